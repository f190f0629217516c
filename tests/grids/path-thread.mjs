// The script of a Node worker thread that serves paths.
import { parentPort } from 'node:worker_threads';
import { servePaths } from 'miniwits/worker';

await servePaths(parentPort);
