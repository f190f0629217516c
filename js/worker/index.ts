// `miniwits/worker`: serves `findPathAsync` on another thread.
export { attachWorker } from './attach.js';
export type { AttachOptions, PathWorker } from './attach.js';
export type { WorkerPort } from './port.js';
export { servePaths } from './serve.js';
