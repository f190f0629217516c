// The Moving AI benchmark maps, against their published lengths.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { movingAi } from '../support/grids.mjs';
import { MOVING_AI, readLevel } from '../support/moving-ai.mjs';
import { finishSearch } from '../support/oracle.mjs';
import { withoutSharedData } from '../support/shared-data.mjs';
import { assertAtLeast, assertAtMost, assertNear, createWorld } from '../support/world.mjs';

for (const [name, [count, rounding]] of Object.entries(MOVING_AI)) {
  test(`every trip on ${name} has its published length, by every method`, { skip: withoutSharedData }, () => {
    const [world, { text, trips }] = [createWorld(), readLevel(name)];
    assert.equal(trips.length, count);
    const map = world.createGrid(movingAi(text));

    /** The cost over the published length. Every trip is sliced too, or every tenth for a named method. */
    const ratioOf = (method) => (trip, number) => {
      const [ends, options] = [trip.slice(0, 4).map((cell) => cell + 0.5), { method, smooth: false }];
      const [path, what] = [world.findPath(map, ...ends, options), `the cost of ${trip} by ${method}`];
      if (method === 'hierarchical') assertAtLeast(path.cost, trip[4] - rounding * 1.02, what);
      else assertNear(path.cost, trip[4], rounding * 1.02, what);
      if (method === 'auto' || number % 10 === 0)
        assert.deepEqual(finishSearch(world, world.startPath(map, ...ends, options), 50).path, path, what);
      return path.cost / trip[4] || 1;
    };
    for (const isPrepared of [false, true]) {
      if (isPrepared) world.prepareMap(map, { hierarchy: true });
      for (const method of ['auto', 'jps', 'astar', 'hierarchical']) {
        const ratios = trips.map(ratioOf(method));
        assertAtMost(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length, 1.05, `the mean ratio by ${method}`);
      }
    }
    world.dispose();
  });
}
