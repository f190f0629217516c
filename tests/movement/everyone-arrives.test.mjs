// The rule of movement: with default options, an agent whose goal can be reached gets there. A failure names its seed.
// For a long run: TRIALS=2000 node --test tests/movement/everyone-arrives.test.mjs
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createErrands } from '../support/errands.mjs';

const TRIALS = Number(process.env.TRIALS ?? 40);

test('walkers in dungeons, mazes and halls all arrive, whatever their size, speed and step rate, through stuns and edits', () => {
  for (let seed = 0; seed < TRIALS; seed++) {
    const { world, context, play } = createErrands(seed);
    assert.deepEqual(play(), [], context);
    world.dispose();
  }
});
