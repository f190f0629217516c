// Many agents with a long route each, and crowds whose field need not cover the map.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { city, open } from '../support/grids.mjs';
import { createBlock, distanceBetween, stage, walk } from '../support/movement.mjs';
import { createStorm, rooms } from '../support/storm.mjs';
import { ai, assertAtLeast, assertAtMost, assertNear, createWorld, stepUntil } from '../support/world.mjs';

/** How much longer the agents' routes are than those that findPath gives from where they stand. */
function excess(world, { map, trips }) {
  let [walking, shortest] = [0, 0];
  for (const { agent, to } of trips.slice(0, 100)) {
    const { x, y } = world.getPosition(agent);
    walking += world.getDistanceLeft(agent);
    shortest += world.findPath(map, x, y, ...to, { radius: 0.3 }).cost;
  }
  return walking / shortest - 1;
}

test('scenario: in a path storm, 99% of 2,000 agents are under way within 5 s, on the work of a 2 ms budget', () => {
  const world = createWorld({ budgetWork: 10_000 });
  const storm = createStorm(world, rooms(512), 2000);
  world.step();
  storm.breakOut();
  for (let step = 0; step < 300; step++) {
    storm.changeWall();
    world.step();
    assertAtMost(world.stats.work, 11_000, `the work of step ${step}`);
  }
  assertAtLeast(storm.shareUnderWay(), 0.99, 'the share under way');
});

test('routes found in a hurry are a little longer, and become the shortest once the queue has gone', () => {
  const world = createWorld({ budgetWork: 4000 });
  const storm = createStorm(world, rooms(256), 300);
  storm.breakOut();
  stepUntil(world, () => storm.shareUnderWay() === 1, 120);
  assertNear(excess(world, storm), 0.06, 0.05, 'the excess at first');
  stepUntil(world, () => world.stats.stages.paths.deferred === 0, 600);
  assertNear(excess(world, storm), 0, 0.01, 'the excess in the end');
});

test('a hurried route is searched for once more, even in the step that ends the queue', () => {
  const world = createWorld({ budgetWork: 100_000 });
  const storm = createStorm(world, rooms(256), 250);
  storm.breakOut();
  let searches = 0;
  stepUntil(world, () => ((searches += world.stats.searches), world.stats.stages.paths.deferred === 0), 60);
  assert.ok(searches > 250 && searches <= 500, `${searches} searches`);
});

test('a better route that comes late does not send an agent into a wall that it has since gone round', () => {
  // A zigzag along the top leads to a hall, which a long wall divides. One dear cell rules out jump points.
  const side = 160;
  const isWall = (x, y) =>
    (x < 40 && (y === 4 || (y < 4 && x % 3 === 2 && y !== (x % 2) * 3))) || (x === 80 && y < side - 1);
  const walls = Array.from({ length: side * side }, (_, cell) => isWall(cell % side, Math.floor(cell / side)));
  const costs = walls.map((_, cell) => (cell === 0 ? 2 : 1));
  const { world, spawn, setWall, stops } = stage({ width: side, height: side, walls, costs }, {}, { budgetWork: 60 });
  const agent = spawn(16, 48, { speed: 200 });
  world.moveTo(agent, 100 * 32, 16);
  stepUntil(world, () => world.getMoveStatus(agent) === 'moving');
  setWall(80, 100, false);
  const { strides, trail } = walk(world, agent, 9000);
  assert.ok(!strides.some((stride, at) => stride + strides[at + 1] + strides[at + 2] < 2), 'it has stood');
  assertAtMost(Math.max(...trail.map(({ y }) => y / 32)), 102, 'the row of the gap that it took');
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('with nothing put off, no search is hurried', () => {
  const world = createWorld();
  const storm = createStorm(world, rooms(256), 100);
  storm.breakOut();
  world.step();
  assertNear(excess(world, storm), 0, 0.002);
});

/** Chasers near one corner of a large map, after a hero who keeps moving. `work` is that of a second's paths. */
function chaseInCorner(grid) {
  const scene = stage(grid);
  const { world, map, spawn } = scene;
  const hero = spawn(1500, 16, { motion: 'external' });
  for (const agent of createBlock(world, 130, { x: 16, y: 16, across: 44, map })) world.chase(agent, hero);
  const run = (steps) => {
    let work = 0;
    for (let step = 0; step < steps; step++) {
      world.setPosition(hero, 1500 + world.stepCount, 16);
      world.step();
      work += world.stats.stages.paths.work;
    }
    return work;
  };
  return { ...scene, hero, run };
}

test("a crowd's field ends a little beyond the crowd", () => {
  const { world, run } = chaseInCorner(open(512, 512));
  const whole = run(1);
  run(120);
  assert.equal(world.stats.fields, 1);
  assertAtMost(run(32), 0.4 * whole, 'the work of following the hero by one cell');
});

for (const how of ['spawned', 'teleported']) {
  test(`one who is ${how} beyond the end of a field sets out, and catches up`, () => {
    const { world, spawn, hero, run } = chaseInCorner(city(256));
    run(120);
    const [far, late] = [255.5 * 32, spawn(16, 16, { speed: 600 })];
    if (how === 'spawned') world.setPosition(late, far, far);
    world.chase(late, hero);
    if (how === 'teleported') (run(30), world.teleport(late, far, far));
    const before = distanceBetween(world, late, hero);
    run(30);
    assertAtLeast(before - distanceBetween(world, late, hero), 50, 'its headway in half a second');
    assert.equal(world.stats.fields, 1);
    stepUntil(world, () => distanceBetween(world, late, hero) < 300);
  });
}

test('chasers who are all near their target on a large map search, since that is less work than a field', () => {
  const { world, map, spawn } = stage(open(256, 256));
  const hero = spawn(400, 200, { motion: 'external' });
  const agents = createBlock(world, 30, { x: 100, y: 100, across: 6, map });
  for (const agent of agents) world.chase(agent, hero);
  world.step();
  assert.equal(world.stats.fields, 0);
  assert.ok(agents.every((agent) => world.getMoveStatus(agent) === 'moving'));
});

for (const [how, move] of Object.entries({
  teleported: (world, agent, x, y) => world.teleport(agent, x, y),
  placed: (world, agent, x, y) => world.setPosition(agent, x, y),
  knocked: (world, agent, x, y) => world.knockBack(agent, x, y, 1 / 60),
})) {
  test(`one who is ${how} over the end of a field goes on at once, and alike after a restore`, () => {
    const { world, spawn, hero, run, stops } = chaseInCorner(open(256, 256));
    const late = spawn(16, 16);
    world.chase(late, hero);
    run(120);
    move(world, late, 7000, 7000);
    for (let step = 0; step < 3; step++) {
      const copy = ai.restoreWorld(world.snapshot());
      for (const each of [world, copy]) each.step();
      assert.deepEqual(copy.snapshot(), world.snapshot());
      copy.dispose();
    }
    assertAtLeast(distanceBetween(world, late, hero), 5000);
    const { x, y } = world.getVelocity(late);
    assertNear(Math.hypot(x, y), 100, 1, 'its speed');
    assert.deepEqual([world.getDistanceLeft(late) < Infinity, stops], [true, []]);
  });
}
