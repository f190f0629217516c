// A new method of World is either an `#[input]` in Rust, or is listed in methods.mjs as leaving the simulation alone. The
// determinism scenario must call all the former, and recording.test.mjs replays it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CHANGES, QUERIES } from '../random-calls/scripts.mjs';
import { createWorld } from '../support/world.mjs';
import { changingMethods } from './methods.mjs';

test('the random calls, which check that queries leave the hash alone, class the methods as methods.mjs does', () => {
  const inputs = changingMethods(createWorld());
  assert.deepEqual(
    QUERIES.filter((name) => inputs.includes(name)),
    [],
  );
  assert.deepEqual(CHANGES.filter((name) => !inputs.includes(name)).sort(), ['paused', 'step', 'tick', 'timeScale']);
});
