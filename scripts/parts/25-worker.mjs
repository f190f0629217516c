// Both sides of the path worker.
import { bundleEntry } from '../bundling.mjs';

export default function buildWorker() {
  return bundleEntry('worker', 'js/worker/index.ts');
}
