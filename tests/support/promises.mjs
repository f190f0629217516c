// Waiting for promised paths.
import assert from 'node:assert/strict';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { city } from './grids.mjs';
import { createWorld } from './world.mjs';

/** From corner to corner of the town. */
export const LONG = [0.5, 0.5, 95.5, 95.5];

/** `ask` makes a request, and returns an object that gains its `path` or its `error`. */
export function town(options) {
  const world = createWorld(options);
  const map = world.createGrid(city(96));
  const ask = (ends = LONG, pathOptions = undefined, on = map) => {
    const answer = {};
    world.findPathAsync(on, ...ends, pathOptions).then(
      (path) => (answer.path = path),
      (error) => (answer.error = error),
    );
    return answer;
  };
  return { world, map, ask };
}

/** Ticks until every answer is in, and returns the number of frames. */
export async function tickUntilAnswered(world, answers, afterFrame = () => {}) {
  for (let frames = 1; frames <= 20_000; frames++) {
    world.tick(1 / 60);
    afterFrame();
    await nextTurn();
    if (answers.every((answer) => answer.path ?? answer.error)) return frames;
  }
  assert.fail('a promise is never settled');
}

/** Waits for another thread, without ticking. */
export async function waitUntil(isSo) {
  for (let waits = 0; !isSo(); waits++) {
    assert.ok(waits < 12_000, `still not so: ${isSo}`);
    await sleep(5);
  }
}

export const CANCELLED = { status: 'cancelled', cost: Infinity, points: new Float32Array(0) };
