// Seeded random use of the whole API; play.mjs holds what is asserted after each call.
// MINIWITS_SEEDS raises the number of seeds, and MINIWITS_FIRST_SEED says where they start.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { createWorld } from '../support/world.mjs';
import { METHODS } from './rough.mjs';
import { CHANGES, QUERIES } from './scripts.mjs';

const SEEDS = Number(process.env.MINIWITS_SEEDS ?? 40);
const FIRST_SEED = Number(process.env.MINIWITS_FIRST_SEED ?? 1);
/** A call takes a millisecond or so. This is processor time, which a busy machine does not stretch. */
const HANG_MS = 3000;
/** By the clock, for a promise that is never settled. */
const SILENCE_MS = 60_000;

/** Plays `count` scripts, and resolves to the names of the methods that were accepted at least once. */
async function play(kind, count) {
  const progress = new Int32Array(new SharedArrayBuffer(8));
  const workerData = { kind, firstSeed: FIRST_SEED, count, progress };
  const worker = new Worker(new URL('./worker.mjs', import.meta.url), { workerData });
  let watchdog, last;
  const hang = new Promise((_, reject) => {
    watchdog = setInterval(() => {
      const place = `seed ${progress[0]}, call ${progress[1]}`;
      if (place !== last?.place) last = { place, usage: process.cpuUsage(), time: Date.now() };
      if (process.cpuUsage(last.usage).user > 1000 * HANG_MS || Date.now() - last.time > SILENCE_MS)
        reject(new Error(`${place} hangs`));
    }, 500);
  });
  try {
    return (await Promise.race([once(worker, 'message'), hang]))[0];
  } finally {
    clearInterval(watchdog);
    await worker.terminate();
  }
}

test('the scripts know every method of a world', () => {
  const known = [...METHODS, 'constructor', 'dispose', 'delegatePaths'];
  const members = Object.getOwnPropertyNames(Object.getPrototypeOf(createWorld()));
  assert.deepEqual(
    members.filter((name) => !known.includes(name)),
    [],
  );
});

test('random calls are carried out or cleanly refused, alike on both builds and after a restore', async () => {
  const accepted = await play('calls', SEEDS);
  // A method that is always refused has not been tested. A few seeds alone may miss some.
  const missed = [...CHANGES, ...QUERIES].filter((name) => !accepted.has(name));
  if (SEEDS >= 40) assert.ok(missed.length === 0, `never accepted: ${missed}`);
});

test('a damaged brain or condition is refused, or runs', async () => {
  const accepted = await play('mutants', 10 * SEEDS);
  if (SEEDS >= 40) assert.ok(accepted.has('defineCondition') && accepted.has('createAgent'));
});

test('whatever stands in for any argument of any method, only a MiniwitsError comes out', () =>
  play('arguments', METHODS.length * Math.ceil(SEEDS / 40)));

test('promises, listeners, rollbacks and disposal may come at any moment', () => play('interruptions', SEEDS / 2));
