// Memory that is freed is used again, whatever the sizes and the order.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../support/random.mjs';
import { loadWrapped } from './package.mjs';

test('worlds of all sizes come and go in the memory that the first few took', async () => {
  const { ai, memory } = await loadWrapped((name, run) => run);
  const random = seeded(1);
  const worlds = [];
  function churn(rounds) {
    for (let round = 0; round < rounds; round++) {
      const [world, side, place] = [ai.createWorld(), 8 + random.below(150), random.below(3)];
      const map = world.createGrid({ width: side, height: side, walls: new Uint8Array(side * side) });
      for (let count = random.below(300); count > 0; count--) world.createAgent({ x: 1, y: 1, map });
      world.findPath(map, 0.5, 0.5, side - 0.5, side / 2);
      worlds[place]?.dispose();
      worlds[place] = world;
    }
    return memory.buffer.byteLength;
  }
  const [early, late] = [churn(50), churn(500)];
  assert.ok(late < 1.5 * early, `${early} bytes grew to ${late}`);
});
