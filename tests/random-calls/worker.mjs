// Plays the scripts off the main thread, which can then stop one that hangs inside wasm.
import { parentPort, workerData } from 'node:worker_threads';
import { mutantScript } from './mutants.mjs';
import { loadBuilds, playScript } from './play.mjs';
import { interrupt, spoilArguments } from './rough.mjs';
import { randomScript } from './scripts.mjs';

const { kind, firstSeed, count, progress } = workerData;
const builds = await loadBuilds();
const accepted = new Set();

function onCall(_, { log = [] } = {}) {
  Atomics.add(progress, 1, 1);
  for (const { call, refusal } of log) if (!refusal) accepted.add(call.name);
}

const play = {
  calls: (seed) => playScript(builds, randomScript(seed), onCall),
  mutants: (seed) => playScript(builds, mutantScript(seed), onCall),
  arguments: (seed) => spoilArguments(builds[0], seed, onCall),
  interruptions: (seed) => interrupt(builds[0], seed, onCall),
}[kind];

for (let seed = firstSeed; seed < firstSeed + count; seed++) {
  progress.set([seed, -1]);
  try {
    await play(seed);
  } catch (cause) {
    throw new Error(`seed ${seed}, call ${progress[1]}: ${cause.stack}`);
  }
}
parentPort.postMessage(accepted);
