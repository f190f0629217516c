// A new method of World must be listed in js/replay/inputs.ts, or in methods.mjs if it leaves the simulation alone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { record } from 'miniwits/replay';
import { CHANGES, QUERIES } from '../random-calls/scripts.mjs';
import { createWorld } from '../support/world.mjs';
import { changingMethods, publicMethods } from './methods.mjs';

test('a recorder watches just the methods that change the simulation, and lets go of them when it stops', () => {
  const world = createWorld();
  const watched = () => publicMethods(world).filter((name) => Object.hasOwn(world, name));
  const recorder = record(world);
  assert.deepEqual(watched().sort(), [...changingMethods(world), 'snapshot', 'restore', 'dispose'].sort());
  recorder.stop();
  assert.deepEqual(watched(), []);
});

test('the random calls, which check that queries leave the hash alone, class the methods in the same way', () => {
  const inputs = changingMethods(createWorld());
  assert.deepEqual(
    QUERIES.filter((name) => inputs.includes(name)),
    [],
  );
  assert.deepEqual(CHANGES.filter((name) => !inputs.includes(name)).sort(), ['paused', 'step', 'tick', 'timeScale']);
});
