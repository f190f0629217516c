// The game's own path queries, on maps small enough to check by eye, and on the largest.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { city, drawn, open } from '../support/grids.mjs';
import { editWall } from '../support/movement.mjs';
import { assertSoundPath, finishSearch, pointsOf } from '../support/oracle.mjs';
import { assertAtLeast, assertAtMost, assertNear, assertRefused, createWorld } from '../support/world.mjs';

function worldWith(grid) {
  const world = createWorld();
  return { world, grid, map: world.createGrid(grid) };
}

const find = (grid, ...request) => {
  const { world, map } = worldWith(grid);
  return world.findPath(map, ...request);
};

const nothing = (status) => ({ status, cost: Infinity, points: new Float32Array() });

test('fault: a search dirties the map', () => {
  const { world, map } = worldWith(open(4, 1));
  for (let time = 0; time < 2; time++) assert.equal(world.findPath(map, 0.5, 0.5, 3.5, 0.5).cost, 3);
});

test('fault: smoothing cuts a corner', () => {
  const grid = drawn(['.#', '..']);
  const path = find(grid, 0.5, 0.5, 1.5, 1.5);
  assertSoundPath(grid, path, 0, 'round the corner');
  assert.deepEqual(Array.from(path.points), [0.5, 0.5, 0.5, 1.5, 1.5, 1.5]);
});

test('fault: body size ignored', () => {
  const grid = drawn(
    ['..........', '..........', '..........', '##.###...#', '..........', '..........', '..........'],
    {
      cellSize: 32,
    },
  );
  assert.equal(find(grid, 80, 48, 80, 176).cost, 128);
  for (const smooth of [true, false]) {
    const path = find(grid, 80, 48, 80, 176, { radius: 20, smooth });
    assertSoundPath(grid, path, 20, `smooth: ${smooth}`);
    assert.ok(pointsOf(path).some(({ x }) => x >= 212));
  }
});

test('fault: needless zigzag', () => {
  const smoothed = find(open(6, 3), 0.5, 1.5, 5.5, 1.5);
  assert.deepEqual(smoothed, { status: 'found', cost: 5, points: Float32Array.of(0.5, 1.5, 5.5, 1.5) });
  const raw = find(open(6, 3), 0.5, 1.5, 5.5, 1.5, { smooth: false });
  assert.equal(raw.cost, 5);
  assert.ok(pointsOf(raw).every(({ y }) => y === 1.5));
});

test('fault: map edited during a search', () => {
  // The wall goes up after each number of slices in turn, so that it meets every phase.
  for (let before = 0; ; before++) {
    const { world, map, grid } = worldWith(open(5, 2));
    const search = world.startPath(map, 0.5, 0.5, 4.5, 0.5);
    for (let slice = 0; slice < before; slice++) {
      if (world.stepPath(search, 1) !== null) return assertAtLeast(before, 5, 'the number of slices');
    }
    editWall(world, map, grid, 2, 0, true);
    assertSoundPath(grid, finishSearch(world, search, 1).path, 0, `after ${before} slices`);
  }
});

test('fault: start inside a wall', () => {
  const { world, map } = worldWith(drawn(['###..', '###..', '###..'], { cellSize: 32 }));
  assert.deepEqual(world.findPath(map, 70, 48, 144, 48), nothing('start-blocked'));
  assert.deepEqual(world.findPath(map, 70, 48, 144, 48, { partial: true }), nothing('start-blocked'));
  assert.deepEqual(world.getPosition(world.createAgent({ x: 70, y: 48, radius: 10, map })), { x: 106, y: 48 });
});

test('fault: unreachable goal floods the map', () => {
  const { world, map } = worldWith(open(512, 512));
  for (const [column, row] of [
    [399, 400],
    [401, 400],
    [400, 399],
    [400, 401],
  ]) {
    world.setWall(map, column, row, true);
  }
  assert.deepEqual(world.stepPath(world.startPath(map, 0.5, 0.5, 400.5, 400.5), 1), nothing('unreachable'));

  const agent = world.createAgent({ x: 0.5, y: 0.5, radius: 0.3, speed: 1, map });
  world.moveTo(agent, 400.5, 400.5);
  world.step();
  assert.equal(world.getMoveStatus(agent), 'unreachable');
  assert.equal(world.stats.searches, 0);
  assertAtMost(world.stats.stages.paths.work, 10, 'the work');
});

test('fault: tolerance depends on scale', () => {
  const costAt = (cellSize) => {
    const grid = drawn(['......', '#####.', '#####.', '#####.'], { cellSize });
    const path = find(grid, ...[0.5, 0.5, 5.5, 3.5].map((cells) => cells * cellSize), { radius: 0.3 * cellSize });
    assertSoundPath(grid, path, 0.3 * cellSize, `cells of ${cellSize}`);
    return path.cost;
  };
  assertNear(costAt(50) / costAt(0.05), 1000, 0.01, 'the ratio');
});

test('scenario: a search that expands 50 nodes a frame returns what the whole search would', () => {
  const { world, map } = worldWith(city(128));
  const frame = () => {
    world.tick(1 / 60);
    world.findPath(map, 0.5, 30.5, 0.5, 0.5);
  };
  for (const [method, leastFrames] of Object.entries({ astar: 10, hierarchical: 10, jps: 3, auto: 3 })) {
    const request = [map, 0.5, 0.5, 127.5, 100.5, { method }];
    const { path, slices } = finishSearch(world, world.startPath(...request), 50, frame);
    assert.equal(path.status, 'found');
    assert.deepEqual(path, world.findPath(...request));
    assertAtLeast(slices, leastFrames, `the number of frames with ${method}`);
  }
});

test('a slice does no more than it is allowed', () => {
  const { world, map } = worldWith(open(1000, 1));
  const search = world.startPath(map, 0.5, 0.5, 999.5, 0.5, { method: 'astar' });
  assertAtLeast(finishSearch(world, search, 50).slices, 20, 'the slices');
});

test('searches can be interleaved', () => {
  const { world, map } = worldWith(city(64));
  const trips = Array.from({ length: 8 }, (_, at) => [0.5, 8 * at + 0.5, 63.5, 60.5 - 8 * at]);
  const searches = trips.map((trip) => world.startPath(map, ...trip));
  const paths = trips.map(() => null);
  while (paths.includes(null)) searches.forEach((search, at) => (paths[at] ??= world.stepPath(search, 5)));
  trips.forEach((trip, at) => assert.deepEqual(paths[at], world.findPath(map, ...trip)));
});

test('a search ends though a wall changes after every slice', () => {
  const { world, map, grid } = worldWith(city(64));
  const flicker = (slices) => editWall(world, map, grid, 63, 0, slices % 2 === 0);
  const { path, slices } = finishSearch(world, world.startPath(map, 0.5, 0.5, 63.5, 50.5), 10, flicker);
  assertSoundPath(grid, path, 0, 'the path');
  assertAtMost(slices, 1000, 'the slices');
});

test('a search notices a wall among hundreds of edits', () => {
  const { world, map, grid } = worldWith(open(40, 3));
  const search = world.startPath(map, 0.5, 0.5, 39.5, 0.5, { method: 'astar' });
  assert.equal(world.stepPath(search, 45), null);
  editWall(world, map, grid, 35, 0, true);
  for (let edit = 0; edit < 600; edit++) editWall(world, map, grid, 0, 2, edit % 2 === 0);
  assertSoundPath(grid, finishSearch(world, search, 10).path, 0, 'the path');
});

test('ending or cancelling a search frees its handle, which never reaches a later search', () => {
  const { world, map } = worldWith(open(50, 50));
  const start = () => world.startPath(map, 0.5, 0.5, 49.5, 0.5);
  const [ended, cancelled] = [start(), start()];
  assert.equal(world.stepPath(ended, Infinity).cost, 49);
  assert.equal(world.stepPath(cancelled, 3), null);
  world.cancelPath(cancelled);
  const later = [start(), start()];
  for (const stale of [ended, cancelled]) {
    assertRefused(() => world.stepPath(stale, 10), 'stale-handle', /search/);
    assertRefused(() => world.cancelPath(stale), 'stale-handle', /search/);
  }
  for (const search of later) assert.equal(world.stepPath(search, Infinity).cost, 49);
});

test('destroying a map cancels its searches', () => {
  const { world, map } = worldWith(open(50, 50));
  const search = world.startPath(map, 0.5, 0.5, 49.5, 0.5);
  world.stepPath(search, 3);
  world.destroyMap(map);
  world.createGrid(open(50, 50));
  assert.deepEqual(world.stepPath(search, 1000), nothing('cancelled'));
});

test('the status says why there is no path', () => {
  const grid = drawn(['..#.', '.##.']);
  assert.deepEqual(find(grid, 0.5, 0.5, 3.5, 0.5), nothing('unreachable'));
  assert.deepEqual(find(grid, 0.5, 0.5, 2.5, 0.5), nothing('goal-blocked'));
  assert.deepEqual(find(grid, 0.5, 0.5, 4, 0.5), nothing('out-of-bounds'));
  assert.deepEqual(find(grid, -0.01, 0.5, 1.5, 0.5), nothing('out-of-bounds'));
  assert.deepEqual(find(grid, 0.5, 0.5, 1.5, 0.5, { radius: 0.9 }), nothing('start-blocked'));
  assert.deepEqual(find(drawn(['.#', '#.']), 0.5, 0.5, 1.5, 1.5), nothing('unreachable'));
});

test('a path to where it starts has both ends and costs nothing', () => {
  for (const x of [0.5, 0.25]) {
    assert.deepEqual(find(open(1, 1), x, x, x, x), { status: 'found', cost: 0, points: Float32Array.of(x, x, x, x) });
  }
});

test('a path across open floor is one straight line, wherever its ends are', () => {
  const points = Float32Array.of(0.125, 0.875, 17.75, 6.25);
  assert.deepEqual(find(open(20, 20), ...points).points, points);
});

test('smoothing goes round dear ground, and straight over ground that is cheap enough', () => {
  const swamp = drawn(['.......', '..999..', '..999..', '..999..', '.......']);
  assertAtMost(find(swamp, 0.5, 2.5, 6.5, 2.5).cost, 4 + 3 * Math.SQRT2, 'the cost');
  assert.equal(find(drawn(['..2..', '..2..', '..2..']), 0.5, 1.5, 4.5, 1.5).cost, 5);
});

test('a body exactly as wide as a gap passes, and a wider one does not', () => {
  for (const [gap, wall] of [
    [1, '###.####'],
    [2, '###..###'],
    [3, '###...##'],
  ]) {
    const room = Array(4).fill('........');
    const through = (radius) => find(drawn([...room, wall, ...room]), 4, 2, 4, 7, { radius }).status;
    assert.deepEqual([through(gap / 2), through(gap / 2 + 0.01)], ['found', 'unreachable'], `a gap of ${gap}`);
  }
});

test('a partial search goes all the way if the door opens meanwhile', () => {
  const { world, map } = worldWith(drawn(['..................#.']));
  const request = [map, 0.5, 0.5, 19.5, 0.5, { partial: true }];
  assert.deepEqual(world.findPath(...request), {
    status: 'partial',
    cost: 17,
    points: Float32Array.of(0.5, 0.5, 17.5, 0.5),
  });
  const search = world.startPath(...request);
  assert.equal(world.stepPath(search, 8), null);
  world.setWall(map, 18, 0, false);
  assert.equal(finishSearch(world, search, 8).path.cost, 19);
});

test("the points are the caller's own copy", () => {
  const { world, map } = worldWith(open(4, 4));
  const { points } = world.findPath(map, 0.5, 0.5, 3.5, 0.5);
  world.findPath(map, 1.5, 1.5, 2.5, 3.5);
  world.createGrid(open(1024, 1024));
  assert.deepEqual(Array.from(points), [0.5, 0.5, 3.5, 0.5]);
});

test('a map of 2048 by 2048 can be crossed, cut in two and joined again', () => {
  const grid = open(2048, 2048);
  for (let row = 0; row < 2047; row++) grid.walls[row * 2048 + 2040] = 1;
  const { world, map } = worldWith(grid);
  const across = (options) => world.findPath(map, 0.5, 0.5, 2047.5, 2047.5, options);
  assertNear(across({ smooth: false }).cost, 2039 * Math.SQRT2 + 16, 1e-6, 'the cost');
  world.setWall(map, 2040, 2047, true);
  assert.equal(across().status, 'unreachable');
  world.setWall(map, 2040, 2047, false);
  assertNear(across().cost, Math.hypot(2039, 2047) + 8, 0.5, 'the smoothed cost');
  world.dispose();
});

test("ends on the edges of cells, even on the map's own edge, give a straight line", () => {
  const world = createWorld();
  const map = world.createGrid(open(6, 3));
  for (const ends of [
    [0, 1, 5, 1],
    [0, 0, 3, 0],
  ]) {
    const { cost, points } = world.findPath(map, ...ends);
    assert.deepEqual([cost, Array.from(points)], [ends[2], ends]);
    assert.equal(world.hasLineOfSight(map, ...ends), true);
  }
});

test("lastPathWork gives each slice's work, and the slices add up to the whole search", () => {
  const world = createWorld();
  const trip = [
    world.createGrid(drawn(['....#....', '....#....', '.........'])),
    0.5,
    0.5,
    8.5,
    0.5,
    { method: 'astar' },
  ];
  const [search, slices] = [world.startPath(...trip), []];
  for (let path = null; path === null; slices.push(world.lastPathWork)) path = world.stepPath(search, 3);
  world.findPath(...trip);
  assert.ok(slices.length > 3);
  assert.equal(
    slices.reduce((sum, work) => sum + work),
    world.lastPathWork,
  );
});
