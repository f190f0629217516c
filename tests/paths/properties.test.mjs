// Paths on random maps, against an independent Dijkstra. A failure names the seed that gives it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wallDepth } from '../support/grids.mjs';
import { centreOf, distance, editWall } from '../support/movement.mjs';
import { assertSoundPath, dijkstra, finishSearch, legsOf, pointsOf, randomGrid } from '../support/oracle.mjs';
import { seeded } from '../support/random.mjs';
import { assertAtMost, assertNear, createWorld } from '../support/world.mjs';

const RAW = { smooth: false };

/** Calls `check` with a random map and two random cells of it, for each seed. */
function forRandomTrips(seeds, check, more = {}) {
  const world = createWorld();
  for (let seed = 1; seed <= seeds; seed++) {
    const random = seeded(seed);
    const grid = randomGrid(random, more);
    const [start, goal] = [random.below(grid.walls.length), random.below(grid.walls.length)];
    grid.walls[start] = grid.walls[goal] = 0;
    const map = world.createGrid(grid);
    const [from, to] = [centreOf(grid, start), centreOf(grid, goal)];
    const flipAWall = () => {
      const [column, row] = [random.below(grid.width), random.below(grid.height)];
      editWall(world, map, grid, column, row, !grid.walls[row * grid.width + column]);
    };
    const anyPoint = () => ({
      x: Math.fround(random() * grid.width * grid.cellSize),
      y: Math.fround(random() * grid.height * grid.cellSize),
    });
    const ends = [from.x, from.y, to.x, to.y];
    check({ world, map, grid, random, start, goal, from, to, ends, flipAWall, anyPoint, context: `seed ${seed}` });
    world.destroyMap(map);
  }
  world.dispose();
}

function expectedOutcome({ grid, start, goal }) {
  const cost = dijkstra(grid, start)[goal];
  if (grid.walls[start]) return { status: 'start-blocked', cost };
  if (grid.walls[goal]) return { status: 'goal-blocked', cost };
  return { status: cost === Infinity ? 'unreachable' : 'found', cost };
}

function assertCheapest(trip, path) {
  const { status, cost } = expectedOutcome(trip);
  assert.equal(path.status, status, trip.context);
  if (status !== 'found') return assert.deepEqual([path.cost, path.points.length], [Infinity, 0], trip.context);
  assertNear(path.cost, cost, 1e-6 * cost, `${trip.context}: the cost`);
  assertSoundPath(trip.grid, path, 0, trip.context);
  assert.deepEqual([pointsOf(path)[0], pointsOf(path).at(-1)], [trip.from, trip.to], trip.context);
}

test('an unsmoothed path is a cheapest one, by moves between neighbouring cells', () => {
  forRandomTrips(600, (trip) => {
    const { world, map, grid, ends, context } = trip;
    const path = world.findPath(map, ...ends, RAW);
    assertCheapest(trip, path);
    const longest = grid.cellSize * (grid.directions === 4 ? 1 : 1.415);
    for (const [a, b] of legsOf(path)) assertAtMost(distance(a, b), longest, `${context}: a move`);
  });
});

test('paths stay cheapest as walls are edited between searches', () => {
  forRandomTrips(120, (trip) => {
    for (let round = 0; round < 12; round++) {
      for (let edits = trip.random.below(12); edits >= 0; edits--) trip.flipAWall();
      assertCheapest(trip, trip.world.findPath(trip.map, ...trip.ends, RAW));
    }
  });
});

test('an edited map answers as a new map with the same walls does, for bodies of any width', () => {
  forRandomTrips(200, ({ world, map, grid, random, flipAWall, anyPoint, ends, context }) => {
    const options = { radius: random.pick([0, 0.9, 1.4]) * grid.cellSize, partial: random() < 0.3 };
    world.findPath(map, ...ends, options);
    for (let edits = 0; edits < 20; edits++) flipAWall();
    const fresh = world.createGrid(grid);
    for (let round = 0; round < 10; round++) {
      const trip = [anyPoint(), anyPoint()].flatMap(({ x, y }) => [x, y]);
      assert.deepEqual(world.findPath(map, ...trip, options), world.findPath(fresh, ...trip, options), context);
    }
    world.destroyMap(fresh);
  });
});

test('a sliced search gives what the whole one does, whatever the options and the slice', () => {
  forRandomTrips(500, ({ world, map, grid, random, anyPoint, context }) => {
    const ends = [anyPoint(), anyPoint()].flatMap(({ x, y }) => [x, y]);
    const radius = random.pick([0, 0.3, 0.9]) * grid.cellSize;
    const options = { radius, smooth: random() < 0.5, partial: random() < 0.5 };
    const { path } = finishSearch(world, world.startPath(map, ...ends, options), random.pick([1, 2, 7, 50]));
    assert.deepEqual(path, world.findPath(map, ...ends, options), context);
  });
});

for (const smooth of [false, true]) {
  test(`a search with edits between its slices is right for the map at its end (smooth: ${smooth})`, () => {
    forRandomTrips(1500, (trip) => {
      const { world, map, grid, random, ends, flipAWall, context } = trip;
      const editing = random.below(60);
      const search = world.startPath(map, ...ends, { smooth });
      const { path } = finishSearch(
        world,
        search,
        random.pick([1, 3, 10]),
        (slices) => slices < editing && flipAWall(),
      );
      assert.equal(path.status, expectedOutcome(trip).status, context);
      if (path.status === 'found') assertSoundPath(grid, path, 0, context);
    });
  });
}

test('a search is still cheapest when walls are only built between its slices', () => {
  forRandomTrips(600, (trip) => {
    const { world, map, grid, random, ends } = trip;
    const build = () => editWall(world, map, grid, random.below(grid.width), random.below(grid.height), true);
    assertCheapest(trip, finishSearch(world, world.startPath(map, ...ends, RAW), 4, (n) => n < 12 && build()).path);
  });
});

test('smoothing keeps out of walls, costs no more, and reports the weighted length', () => {
  forRandomTrips(800, ({ world, map, grid, anyPoint, context }) => {
    const [from, to] = [anyPoint(), anyPoint()];
    const find = (smooth) => world.findPath(map, from.x, from.y, to.x, to.y, { smooth });
    const [raw, smoothed] = [find(false), find(true)];
    assert.equal(smoothed.status, raw.status, context);
    if (raw.status !== 'found') return;
    assertSoundPath(grid, raw, 0, context);
    assertSoundPath(grid, smoothed, 0, context);
    assertAtMost(smoothed.cost, raw.cost * (1 + 1e-6), `${context}: the smoothed cost`);
    assert.deepEqual([pointsOf(smoothed)[0], pointsOf(smoothed).at(-1)], [from, to], context);
  });
});

test('with four directions, a smoothed path between centres runs along rows and columns', () => {
  const check = (trip) => {
    const path = trip.world.findPath(trip.map, ...trip.ends);
    assertCheapest(trip, path);
    for (const [a, b] of legsOf(path)) assert.ok(a.x === b.x || a.y === b.y, trip.context);
  };
  forRandomTrips(200, check, { directions: 4 });
});

test('a body that fits at both ends keeps its radius from the walls all the way', () => {
  let found = 0;
  forRandomTrips(2500, ({ world, map, grid, random, anyPoint, context }) => {
    const radius = random.pick([0.2, 0.45, 0.5, 0.7, 1, 1.3]) * grid.cellSize;
    const fits = ({ x, y }) => wallDepth(grid, x, y, radius) === 0;
    const [from, to] = Array.from({ length: 20 }, anyPoint).filter(fits);
    if (to === undefined) return;
    const path = world.findPath(map, from.x, from.y, to.x, to.y, { radius, smooth: random() < 0.7 });
    if (path.status !== 'found') return;
    found++;
    assertSoundPath(grid, path, radius, `${context}, radius ${radius}`);
  });
  assert.ok(found > 1000, `only ${found} paths were checked`);
});

test('a partial path is a cheapest one to a reachable cell that is nearest to the goal', () => {
  forRandomTrips(800, ({ world, map, grid, random, start, from, context }) => {
    // Some goals are off the map.
    const to = { x: (random() * 40 - 8) * grid.cellSize, y: (random() * 40 - 8) * grid.cellSize };
    const find = (partial) => world.findPath(map, from.x, from.y, to.x, to.y, { partial, smooth: false });
    const path = find(true);
    if (find(false).status === 'found') return assert.deepEqual(path, find(false), context);

    assert.equal(path.status, 'partial', context);
    assertSoundPath(grid, path, 0, context);
    const costs = dijkstra(grid, start);
    const gaps = costs.map((cost, cell) => (cost < Infinity ? distance(centreOf(grid, cell), to) : Infinity));
    const end = pointsOf(path).at(-1);
    assertNear(distance(end, to), Math.min(...gaps), 1e-4 * grid.cellSize, `${context}: the distance left`);
    const cell = Math.floor(end.y / grid.cellSize) * grid.width + Math.floor(end.x / grid.cellSize);
    assertNear(path.cost, costs[cell], 1e-6 * path.cost, `${context}: the cost`);
  });
});

test('of equally near cells, a partial path ends at the cheapest to reach', () => {
  forRandomTrips(300, ({ world, map, grid, random, start, from, context }) => {
    const [costs, goal] = [dijkstra(grid, start), random.below(grid.walls.length)];
    const to = centreOf(grid, goal);
    const gaps = costs.map((cost, cell) => (cost < Infinity ? distance(centreOf(grid, cell), to) : Infinity));
    const least = Math.min(...gaps) + 1e-5 * grid.cellSize;
    const { cost } = world.findPath(map, from.x, from.y, to.x, to.y, { partial: true, smooth: false });
    assertNear(cost, Math.min(...costs.filter((_, cell) => gaps[cell] <= least)), 1e-5 * (cost + 1), context);
  });
});
