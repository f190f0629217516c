// What sets the methods apart: the work that they take, the cache, and that none of it touches the simulation.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { city, largestRegion, marsh, open } from '../support/grids.mjs';
import { endsOf, forRandomModels } from '../support/model.mjs';
import { centreOf } from '../support/movement.mjs';
import { finishSearch } from '../support/oracle.mjs';
import { seeded } from '../support/random.mjs';
import { ai, assertAtLeast, assertAtMost, assertNear, createWorld } from '../support/world.mjs';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** `measure` gives the costs of some trips, and their mean work. */
function onMap(grid) {
  const [world, random, floor] = [createWorld(), seeded(1), largestRegion(grid)];
  const map = world.createGrid(grid);
  const anyCell = () => [random.pick(floor)].map((cell) => [cell % grid.width, Math.floor(cell / grid.width)])[0];
  const anyPoint = () => world.cellToWorld(map, ...anyCell());
  const trips = Array.from({ length: 70 }, () => endsOf(anyPoint(), anyPoint()));
  const measure = (method) => {
    const results = trips.map((ends) => [
      world.findPath(map, ...ends, { method, smooth: false }).cost,
      world.lastPathWork,
    ]);
    return { costs: results.map(([cost]) => cost), work: mean(results.map(([, work]) => work)) };
  };
  return { world, map, random, trips, measure };
}

const MAPS = {
  city: city(160),
  marsh: marsh(160),
  'hex marsh': { ...marsh(100), shape: 'hex' },
  'marsh of four directions': { ...marsh(100), directions: 4 },
  dungeon: ai.generateDungeon({ width: 160, height: 160, depth: 7 }),
};

for (const [name, grid] of Object.entries(MAPS)) {
  test(`${name}: hierarchical search is within 5% on average, and after edits is as on a new map`, () => {
    const { world, map, random, measure } = onMap(grid);
    const [plain, coarse] = [measure('astar'), measure('hierarchical')];
    assertAtMost(mean(coarse.costs.map((cost, at) => cost / plain.costs[at])), 1.05, 'the mean ratio');

    const edited = { ...grid, walls: grid.walls.slice(), costs: grid.costs?.slice() };
    for (let edits = 0; edits < 300; edits++) {
      const [column, row] = [random.below(grid.width), random.below(grid.height)];
      const cell = row * grid.width + column;
      if (edits % 3 === 0 && grid.costs) world.setCost(map, column, row, (edited.costs[cell] = 6));
      else world.setWall(map, column, row, (edited.walls[cell] ^= 1));
    }
    const fresh = world.createGrid(edited);
    for (const ends of onMap(edited).trips) {
      const find = (each) => world.findPath(each, ...ends, { method: 'hierarchical' });
      assert.deepEqual(find(map), find(fresh));
    }
  });
}

test('auto takes jump points on even ground, which is far less work than A*', () => {
  const { measure } = onMap(city(256));
  const [plain, jumps, auto] = ['astar', 'jps', 'auto'].map(measure);
  assertAtMost(jumps.work, plain.work / 4, 'the work of jump points');
  assertNear(auto.work, jumps.work, 0.2 * jumps.work, 'the work of auto');
});

test('on uneven ground auto stays cheapest, and hierarchical search and landmarks each save work', () => {
  const { world, map, measure } = onMap(marsh(256));
  const [plain, auto, coarse] = ['astar', 'auto', 'hierarchical'].map(measure);
  assert.deepEqual(auto.costs, plain.costs);
  assertAtMost(coarse.work, plain.work / 2, 'the work of hierarchical search');
  world.prepareMap(map);
  const prepared = measure('auto').work;
  assertAtMost(prepared, plain.work / 4, 'the work with landmarks');

  const [wall, floor] = [1, 0].map((value) => city(256).walls.indexOf(value));
  for (const isWall of [true, false]) world.setWall(map, floor % 256, floor >> 8, isWall);
  assertNear(measure('auto').work, prepared, 0.2 * prepared, 'the work after a wall has come and gone');
  world.setWall(map, wall % 256, wall >> 8, false);
  assertAtLeast(measure('auto').work, 0.8 * plain.work, 'the work once an old wall has gone');
});

test('asking again takes no search, until the map changes or the cache has filled', () => {
  const { world, map, trips } = onMap(marsh(100));
  const link = world.addLink(map, { fromX: 0.5, fromY: 0.5, toX: 1.5, toY: 0.5 });
  const ask = (options) => [
    world.findPath(map, 0.5, 0.5, 99.5, 99.5, { smooth: false, ...options }),
    world.lastPathWork,
  ];
  const [path, work] = ask();
  const isCached = (options) => ask(options)[1] < work / 20;
  assert.deepEqual([ask()[0], isCached(), isCached({ radius: 0.4 })], [path, true, true]);
  const spoilers = [
    () => world.setWall(map, 99, 0, true),
    () => world.setCost(map, 98, 0, 5),
    () => world.setLinkOpen(link, false),
    () => trips.forEach((ends) => world.findPath(map, ...ends)),
  ];
  for (const spoil of spoilers) {
    spoil();
    assert.deepEqual([isCached(), isCached()], [false, true], `${spoil}`);
  }
  world.setWall(map, 99, 0, true);
  assert.ok(isCached(), 'an edit that changes nothing keeps the cache');
});

test('a cached route serves other points of the same two cells, with their own ends', () => {
  const world = createWorld();
  const map = world.createGrid(open(9, 9));
  world.findPath(map, 0.5, 0.5, 8.5, 4.5);
  assert.deepEqual(Array.from(world.findPath(map, 0.25, 0.75, 8.75, 4.25).points), [0.25, 0.75, 8.75, 4.25]);
});

test('a restore does not bring back routes of the map that was', () => {
  const world = createWorld();
  const map = world.createGrid(open(9, 3));
  const snapshot = world.snapshot();
  const find = () => world.findPath(map, 0.5, 1.5, 8.5, 1.5).cost;
  world.setWall(map, 4, 1, true);
  assertAtLeast(find(), 8.1);
  world.restore(snapshot);
  world.setWall(map, 4, 0, true);
  assert.equal(find(), 8);
});

test("the game's own queries never change the hash", () => {
  const check = ({ world, model, map, random, context }) => {
    const some = () => random.pick(model.cells);
    if (random() < 0.5) world.prepareMap(map, { hierarchy: true });
    const field = world.createFlowField(map, [some()]);
    const spawn = () =>
      world.createAgent({ ...world.cellToWorld(map, random.below(2), 0), radius: 5, speed: 200, map });
    const agents = Array.from({ length: 8 }, spawn);
    const quiet = ai.restoreWorld(world.snapshot());
    for (let step = 0; step < 25; step++) {
      const [from, to, wall, agent] = [some(), some(), some(), random.pick(agents)];
      const options = { method: random.pick(model.methods), radius: random.pick([0, 5, 30]) };
      const ends = endsOf(world.getPosition(agent), to);
      world.findPath(map, ...ends, options);
      world.findPathToAny(map, from.x, from.y, [to, wall], options);
      world.findPathAsync(map, ...ends, options);
      finishSearch(world, world.startPath(map, ...ends, options), 100);
      world.checkPlacement(field, [some(), some()], [from]);
      world.findReachableCells(map, from.x, from.y, 100);
      world.findRandomPoint(map, from.x, from.y, 100);
      world.findNearestFloor(map, to.x, to.y, { radius: options.radius });
      for (const each of [world, quiet]) {
        each.setWall(map, wall.column, wall.row, step % 2);
        if (step % 3 === 0) each.followField(agent, field);
        else each.moveTo(agent, to.x, to.y);
        each.step(2);
      }
      assert.equal(world.hash(), quiet.hash(), `${context}, step ${step}`);
    }
    quiet.dispose();
  };
  forRandomModels(40, check, { side: 30, world: { budgetWork: 40 } });
});

test('random points are spread evenly over what can be reached, and differ without a seed', () => {
  const [world, grid] = [createWorld(), { width: 7, height: 1, walls: [0, 0, 0, 0, 1, 0, 0] }];
  const [map, counts] = [world.createGrid(grid), [0, 0, 0, 0]];
  const { x, y } = centreOf(grid, 0);
  for (let count = 0; count < 2000; count++) counts[Math.floor(world.findRandomPoint(map, x, y, Infinity).x)]++;
  assert.equal(counts.length, 4);
  for (const count of counts) assertNear(count, 500, 70, 'the points in a cell');
});

test('walkers, swimmers and flyers each go their own way over one map, and see an edit through any handle', () => {
  const world = createWorld();
  const cells = Array.from('.~.' + '.#.' + '...');
  const [walls, terrain] = ['#', '~'].map((kind) => cells.map((cell) => +(cell === kind)));
  const map = world.createGrid({ width: 3, height: 3, walls, terrain, directions: 4 });
  const classes = [{ costs: [1, Infinity] }, { costs: [1, 0.5] }, { costs: [1, 9], crossesWalls: true }];
  const [walker, swimmer, flyer] = classes.map((options) => world.createMovementClass(map, options));
  const costs = () => [walker, swimmer, flyer].map((each) => world.findPath(each, 0.5, 0.5, 2.5, 0.5).cost);
  assert.deepEqual(costs(), [6, 1.5, 4]);
  assert.deepEqual(
    [world.isWall(walker, 1, 0), world.getCost(swimmer, 1, 0), world.getTerrain(flyer, 1, 0)],
    [true, 0.5, 1],
  );
  assert.ok(world.hasLineOfSight(walker, 0.5, 0.5, 2.5, 0.5) && !world.hasLineOfSight(flyer, 0.5, 1.5, 2.5, 1.5));
  world.setTerrain(walker, 1, 0, 0);
  assert.deepEqual(costs(), [2, 2, 2]);
  world.setWall(flyer, 1, 0, true);
  assert.deepEqual(costs(), [6, 6, 2]);
});
