// The Moving AI benchmark maps, against their published lengths.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { movingAi } from '../support/grids.mjs';
import { finishSearch } from '../support/oracle.mjs';
import { readShared, withoutSharedData } from '../support/shared-data.mjs';
import { assertNear, createWorld } from '../support/world.mjs';

/** Each map's number of rows, and how far its file rounds their lengths. */
const MAPS = {
  arena: [160, 5e-5],
  den520d: [296, 5e-4],
  lak303d: [265, 5e-4],
  AR0011SR: [256, 5e-3],
  darkforest: [250, 5e-3],
  Aftershock: [259, 5e-4],
  '8room_000': [278, 5e-4],
  'maze512-4-0': [295, 5e-3],
  'random512-10-0': [279, 5e-4],
  Berlin_0_256: [233, 1e-7],
};

for (const [name, [count, rounding]] of Object.entries(MAPS)) {
  test(`every row of ${name} gives its published length, whole and sliced`, { skip: withoutSharedData }, () => {
    const world = createWorld();
    const map = world.createGrid(movingAi(readShared(`movingai/${name}.map`)));
    const rows = readShared(`movingai/${name}.map.scen`).trim().split(/\r?\n/).slice(1);
    assert.equal(rows.length, count);
    for (const row of rows) {
      const numbers = row.trim().split(/\s+/).slice(4).map(Number);
      const ends = numbers.slice(0, 4).map((cell) => cell + 0.5);
      const whole = world.findPath(map, ...ends, { smooth: false });
      assert.equal(whole.status, 'found', row);
      assertNear(whole.cost, numbers[4], rounding * 1.02, `the cost of "${row}"`);
      assert.deepEqual(finishSearch(world, world.startPath(map, ...ends, { smooth: false }), 50).path, whole, row);
    }
    world.dispose();
  });
}
