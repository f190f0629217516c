// A body that is built on, or that grows, stays on its own side of older walls.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { box, stage } from '../navmesh/meshes.mjs';
import { drawn, open } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { SHAPES } from '../support/shapes.mjs';
import { createWorld } from '../support/world.mjs';

test('on any shape of grid, a building beside a wall puts a body out on its own side', () => {
  const random = seeded(1);
  for (const [name, shape] of Object.entries(SHAPES)) {
    for (const cells of [0.3, 0.9]) {
      const world = createWorld();
      const map = world.createGrid({ ...open(24, 24), ...shape });
      const build = (columns, rows) =>
        columns.forEach((column) => rows.forEach((row) => world.setWall(map, column, row, true)));
      const range = (first, count) => Array.from({ length: count }, (_, at) => first + at);
      build([14, 15], range(0, 24));
      const [home, start] = [world.cellToWorld(map, 2, 12), world.cellToWorld(map, 13, 11 + random.below(2))];
      const width = Math.min(
        ...world
          .getNeighbors(map, 2, 12)
          .map(({ column, row }, _, __, at = world.cellToWorld(map, column, row)) =>
            Math.hypot(at.x - home.x, at.y - home.y),
          ),
      );
      const agent = world.createAgent({ ...start, radius: 0.8 * cells * width, map });
      world.step();
      build(range(6, 8), range(3, 18));
      world.step(2);
      const { x, y } = world.getPosition(agent);
      assert.ok(world.isReachable(map, x, y, home.x, home.y), `${name}, ${cells}: it is at ${x}, ${y}`);
    }
  }
});

test('a body whose whole room is filled in comes out at the nearest floor', () => {
  const world = createWorld();
  const map = world.createGrid(drawn(['#.#.']));
  const agent = world.createAgent({ x: 1.5, y: 0.5, radius: 0.4, map });
  world.setWall(map, 1, 0, true);
  world.step();
  assert.equal(Math.floor(world.getPosition(agent).x), 3);
});

test('a body that grows in a corridor goes along it to a room, and stays where it is if there is none', () => {
  const world = createWorld();
  const map = world.createGrid(drawn(['..######..', '.......#..']));
  const [first, second] = [0, 1].map(() => world.createAgent({ x: 6.5, y: 1.5, radius: 0.4, map, avoidance: 'none' }));
  world.setTraits(first, { radius: 0.9 });
  assert.equal(Math.round(world.getPosition(first).x), 1);
  world.setWall(map, 3, 1, true);
  world.step();
  world.setTraits(second, { radius: 0.9 });
  world.setWall(map, 0, 0, true);
  world.step(2);
  assert.deepEqual(world.getPosition(second), { x: 6.5, y: 1.5 });
});

test('on a navmesh, a crate puts a body out on its own side of a gap and of an older obstacle', () => {
  for (const isGap of [true, false]) {
    const { world, map } = stage(isGap ? [box(0, 0, 9.8, 20), box(10.2, 0, 20, 20)] : [box(0, 0, 20, 20)]);
    if (!isGap) world.addObstacle(map, { points: box(9.8, -1, 10.2, 21) });
    const agent = world.createAgent({ x: 9.7, y: 10, radius: 0.1, map });
    world.addObstacle(map, { points: box(7, 7, 10, 13) });
    world.step(2);
    const { x, y } = world.getPosition(agent);
    assert.ok(world.isReachable(map, x, y, 1, 1), `it is at ${x}, ${y}`);
  }
});
