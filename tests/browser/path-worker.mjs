// The script of a Web Worker that serves paths.
import { servePaths } from '../../pkg/worker.js';

servePaths(globalThis);
