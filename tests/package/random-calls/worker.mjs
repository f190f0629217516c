// Plays the scripts off the main thread, which can then stop one that hangs inside wasm.
import { parentPort, workerData } from 'node:worker_threads';
import { mutantScript } from './mutants.mjs';
import { loadBuilds, playScript } from './play.mjs';
import { randomScript } from './scripts.mjs';

const { kind, firstSeed, count, progress } = workerData;
const makeScript = { calls: randomScript, mutants: mutantScript }[kind];
const builds = await loadBuilds();
const accepted = new Set();

for (let seed = firstSeed; seed < firstSeed + count; seed++) {
  progress.set([seed, -1]);
  try {
    playScript(builds, makeScript(seed), (_, { log = [] }) => {
      Atomics.add(progress, 1, 1);
      for (const { call, refusal } of log) if (!refusal) accepted.add(call.name);
    });
  } catch (cause) {
    throw new Error(`seed ${seed}, call ${progress[1]}: ${cause.stack}`);
  }
}
parentPort.postMessage(accepted);
