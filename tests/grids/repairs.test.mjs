// What a grid works out from its cells is repaired at each edit and each rollback, and must stay as on a new map.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { city, marsh } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { ai, assertAtMost, createWorld } from '../support/world.mjs';

/** A path and its work between random cells, for narrow and wide bodies. */
function searches(world, map, { width, height }, seed, options = {}) {
  const random = seeded(seed);
  const anywhere = () => Object.values(world.cellToWorld(map, random.below(width), random.below(height)));
  return Array.from({ length: 24 }, (_, at) => {
    const search = world.startPath(map, ...anywhere(), ...anywhere(), { radius: at % 3 ? 0 : 0.7, ...options });
    return [world.stepPath(search, 1e9), world.lastPathWork];
  });
}

/** Each cell's region by a flood fill, or -1 for a wall. */
function regionsOf(world, map, { width, walls }) {
  const regions = Array.from(walls, () => -1);
  for (let first = 0; first < walls.length; first++) {
    for (const waiting = [first]; waiting.length > 0;) {
      const cell = waiting.pop();
      if (walls[cell] || regions[cell] >= 0) continue;
      regions[cell] = first;
      for (const { column, row } of world.getNeighbors(map, cell % width, Math.floor(cell / width)))
        waiting.push(row * width + column);
    }
  }
  return regions;
}

for (const [shape, width] of [
  ['square', 64],
  ['square', 131],
  ['hex', 70],
  ['staggered', 63],
]) {
  test(`a ${shape} map ${width} wide has the regions of a flood fill, and the paths of a new map, through edits`, () => {
    const [world, random, height] = [createWorld(), seeded(width), 9];
    const walls = Uint8Array.from({ length: width * height }, () => random() < 0.3);
    const grid = { shape, width, height, walls, ...(shape === 'hex' ? {} : { directions: 4 }) };
    const map = world.createGrid(grid);
    const centre = (cell) => Object.values(world.cellToWorld(map, cell % width, Math.floor(cell / width)));
    for (let round = 0; round < 12; round++) {
      const fresh = world.createGrid(grid);
      assert.deepEqual(searches(world, map, grid, round), searches(world, fresh, grid, round));
      const regions = regionsOf(world, map, grid);
      for (let cell = 0; cell < walls.length; cell++) {
        const other = Math.min(cell + random.below(3) * width + random.below(12), walls.length - 1);
        const isJoined = regions[cell] >= 0 && regions[cell] === regions[other];
        assert.equal(world.isReachable(map, ...centre(cell), ...centre(other)), isJoined, `${cell} and ${other}`);
      }
      for (let edit = 0; edit < 150; edit++) {
        const cell = random.below(walls.length);
        world.setWall(map, cell % width, Math.floor(cell / width), (walls[cell] = +(random() < 0.3)));
      }
    }
  });
}

test('costs that are set and put back leave searches as they were, whether they were higher or lower', () => {
  for (const grid of [city(64), marsh(64), { ...city(64), shape: 'hex' }]) {
    const world = createWorld();
    const map = world.createGrid(grid);
    const [before, hash, cost] = [searches(world, map, grid, 1), world.hash(), world.getCost(map, 1, 1)];
    for (const other of [50, 0.25]) {
      world.setCost(map, 1, 1, other);
      assert.notEqual(world.hash(), hash);
      world.setCost(map, 1, 1, cost);
      assert.deepEqual(searches(world, map, grid, 1), before);
      assert.equal(world.hash(), hash);
    }
  }
});

test('on even hexagons, auto takes jump points, with a fraction of the work of A*', () => {
  const [world, grid] = [createWorld(), { ...city(128), shape: 'hex' }];
  const map = world.createGrid(grid);
  const [plain, auto] = ['astar', 'auto'].map((method) => searches(world, map, grid, 1, { method, smooth: false }));
  const total = (results) => results.reduce((sum, [, work]) => sum + work, 0);
  assertAtMost(total(auto), total(plain) / 2.5, 'the work of jump points');
});

for (const [name, grid, preparation] of [
  ['an even grid', city(48)],
  ['a prepared grid', marsh(48), { landmarks: 4, hierarchy: true }],
  ['hexagons', { ...marsh(48), shape: 'hex' }],
]) {
  test(`rolling back over edits of ${name} gives the map that the snapshot alone gives`, () => {
    const [world, random] = [createWorld(), seeded(2)];
    const base = world.createGrid(grid);
    const maps = [base, world.createMovementClass(base, { costs: [1, 3] })];
    if (preparation) world.prepareMap(base, preparation);
    const cell = () => [random.below(48), random.below(48)];
    const links = [0, 1, 2].map(() => {
      const [from, to] = [0, 1].map(() => world.cellToWorld(base, ...cell()));
      return world.addLink(base, { fromX: from.x, fromY: from.y, toX: to.x, toY: to.y, kind: 'teleport' });
    });
    const edits = [
      () => world.setWall(base, ...cell(), true),
      () => world.setLinkOpen(random.pick(links), random() < 0.5),
      () => world.setWall(base, ...cell(), false),
      () => world.setCost(base, ...cell(), random.pick([0.5, 4])),
      () => world.setTerrain(base, ...cell(), 1),
    ];
    const saved = [];
    for (let round = 0; round < 10; round++) {
      saved.push(world.snapshot());
      for (let edit = 0; edit < 6; edit++) random.pick(edits.slice(0, round < 5 ? 2 : 5))();
      const snapshot = random.pick(saved);
      saved.push(world.snapshot());
      world.restore(snapshot);
      const fresh = ai.restoreWorld(snapshot);
      const options = { method: round % 2 ? 'auto' : 'hierarchical' };
      for (const map of maps)
        assert.deepEqual(searches(world, map, grid, round, options), searches(fresh, map, grid, round, options));
      fresh.dispose();
    }
  });
}
