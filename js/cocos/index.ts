// The components for Cocos Creator 3.8, with the whole library beside them.
export * from '../index.js';
export { loadMiniwits } from './load.js';
export { MiniwitsAgent } from './MiniwitsAgent.js';
export { MiniwitsDebug } from './MiniwitsDebug.js';
export { MiniwitsMap } from './MiniwitsMap.js';
export { MiniwitsWorld } from './MiniwitsWorld.js';
export { MiniwitsEvent, MiniwitsMotion, MiniwitsPlane, MiniwitsSource, MiniwitsTurning } from './choices.js';
export { MiniwitsVar } from './MiniwitsVar.js';
