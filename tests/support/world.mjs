// The runtime under test. MINIWITS_BUILD picks the build, and MINIWITS_ENTRY another copy of the shim.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const entry = process.env.MINIWITS_ENTRY || 'miniwits';
export const { load, MiniwitsError } = await import(existsSync(entry) ? pathToFileURL(entry).href : entry);

/** An instance of its own, for tests that depend on how much memory it has used. */
export const loadRuntime = () => load({ build: process.env.MINIWITS_BUILD || undefined });

export const ai = await loadRuntime();

/** A world that puts nothing off unless it is given a budget, so that results do not depend on the machine. */
export function createWorld(options = {}, runtime = ai) {
  return runtime.createWorld('budgetWork' in options ? options : { budgetMs: Infinity, ...options });
}

/** Asserts that `call` throws a MiniwitsError with this code, and a message that matches. */
export function assertRefused(call, code, message = /./) {
  assert.throws(
    call,
    (error) => {
      assert.ok(error instanceof MiniwitsError, `${call} threw ${error}`);
      assert.equal(error.code, code, `${call} threw ${error.code}: ${error.message}`);
      assert.match(error.message, message);
      return true;
    },
    `${call} should be refused`,
  );
}

export function assertNear(actual, expected, tolerance, what = 'the value') {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not within ${tolerance} of ${expected}`);
}

export function assertAtMost(actual, limit, what = 'the value') {
  assert.ok(actual <= limit, `${what} is ${actual}, which is over ${limit}`);
}

export function assertAtLeast(actual, limit, what = 'the value') {
  assert.ok(actual >= limit, `${what} is ${actual}, which is under ${limit}`);
}

/** Steps until `isDone`, and returns how many steps that took. Fails after `limit` steps. */
export function stepUntil(world, isDone, limit = 3600) {
  for (let steps = 1; steps <= limit; steps++) {
    world.step();
    if (isDone()) return steps;
  }
  assert.fail(`still not so after ${limit} steps: ${isDone}`);
}
