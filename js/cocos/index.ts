// The components for Cocos Creator 3.8, with the whole library beside them.
export * from '../api.js';
export { load, loadMiniwits } from './load.js';
export { MiniwitsAgent } from './MiniwitsAgent.js';
export { MiniwitsClip } from './MiniwitsClip.js';
export { MiniwitsCrowd } from './MiniwitsCrowd.js';
export { MiniwitsDebug } from './MiniwitsDebug.js';
export { MiniwitsMap } from './MiniwitsMap.js';
export { MiniwitsWorld, type SceneStats } from './MiniwitsWorld.js';
export { MiniwitsEvent, MiniwitsMotion, MiniwitsPlane, MiniwitsSource, MiniwitsTurning } from './choices.js';
export { MiniwitsVar } from './MiniwitsVar.js';
