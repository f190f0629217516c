// Bodies among bodies: passing, pushing, queueing and coming to rest.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crowding } from '../support/crowding.mjs';
import { open } from '../support/grids.mjs';
import {
  assertOutOfWalls,
  createBlock,
  distance,
  distanceBetween,
  distanceTo,
  recordStops,
  settle,
  stage,
  walk,
  WALKER,
  withoutMap,
} from '../support/movement.mjs';
import { assertAtLeast, assertAtMost, assertNear, createWorld } from '../support/world.mjs';

const positionsOf = (world, agents) => agents.map((agent) => world.getPosition(agent));
const countOf = (stops, wanted) => stops.filter(([, status]) => status === wanted).length;

/** How far each agent travels in the next second, there and back included. */
function travelInASecond(world, agents) {
  const travel = agents.map(() => 0);
  for (let step = 0; step < 60; step++) {
    const before = positionsOf(world, agents);
    world.step();
    positionsOf(world, agents).forEach((point, at) => (travel[at] += distance(point, before[at])));
  }
  return { most: Math.max(...travel), mean: travel.reduce((sum, each) => sum + each) / travel.length };
}

for (const [units, scale] of Object.entries({ pixels: 1, metres: 0.03 })) {
  test(`fault: head-on deadlock (${units})`, () => {
    const world = createWorld();
    const stops = recordStops(world);
    const agents = [-100, 100].map((x) => {
      const agent = world.createAgent({ x: x * scale, y: 0, radius: 10 * scale, speed: 100 * scale });
      world.moveTo(agent, -x * scale, 0);
      return agent;
    });
    settle(world, agents, 180, () => assertAtLeast(distanceBetween(world, ...agents) / scale, 19.99, 'the distance'));
    assertAtMost(distanceTo(world, agents[0], 100 * scale, 0), 0.01 * scale, 'the distance left');
    assert.equal(countOf(stops, 'arrived'), 2);
  });
}

test('fault: avoidance pushes into walls', () => {
  const { world, map, grid } = stage(open(60, 2));
  const agents = createBlock(world, 50, { x: 700, y: 16, across: 25, map });
  agents.forEach((agent, at) => world.moveTo(agent, at % 2 ? 16 : 1900, 32));
  for (let step = 0; step < 900; step++) {
    world.step();
    assertOutOfWalls(grid, positionsOf(world, agents), 10);
  }
});

test('fault: same spot, stuck together', () => {
  const part = () => {
    const world = createWorld();
    const agents = createBlock(world, 20, { x: 0, y: 0, across: 20, spacing: 0 });
    world.step(180);
    return positionsOf(world, agents);
  };
  const points = part();
  assertAtMost(crowding(points, 10).deepest, 0.02, 'the deepest overlap');
  assertAtMost(Math.max(...points.map(({ x, y }) => Math.hypot(x, y))), 100, 'how far they scattered');
  assert.deepEqual(part(), points);
});

test('a thousand spawned on one spot spread out', () => {
  const world = createWorld();
  const agents = createBlock(world, 1000, { x: 0, y: 0, across: 1, spacing: 0 });
  world.step(900);
  assert.equal(crowding(positionsOf(world, agents), 10).piled, 0);
});

test('of two that overlap, each gives way in inverse proportion to its mass', () => {
  const world = createWorld();
  const light = world.createAgent({ x: 0, y: 0, radius: 10 });
  const heavy = world.createAgent({ x: 10, y: 0, radius: 10, mass: 4 });
  world.step(60);
  assertNear(world.getPosition(light).x, -8, 0.2, "the light one's x");
  assertNear(world.getPosition(heavy).x, 12, 0.2, "the heavy one's x");
});

test('an external body pushes, and is never pushed', () => {
  const world = createWorld();
  const hero = world.createAgent({ x: 0, y: 0, radius: 10, motion: 'external' });
  const boulder = world.createAgent({ x: 10, y: 0, radius: 10, mass: 1e6 });
  world.step(60);
  assert.deepEqual(world.getPosition(hero), { x: 0, y: 0 });
  assertNear(world.getPosition(boulder).x, 20, 0.1, 'x');
});

test('a point, or a body with no avoidance, passes through others and they through it', () => {
  for (const ghostly of [{ radius: 0 }, { avoidance: 'none' }]) {
    for (const [mover, stander] of [
      [ghostly, {}],
      [{}, ghostly],
    ]) {
      const { world, agent } = withoutMap(mover);
      const other = world.createAgent({ x: 50, y: 1, ...WALKER, ...stander });
      world.moveTo(agent, 100, 0);
      assertNear(walk(world, agent).length, 100, 0.01, 'the distance walked');
      assert.deepEqual(world.getPosition(other), { x: 50, y: 1 });
    }
  }
});

test('maps share one plane, so bodies on different maps part too', () => {
  const { world, spawn } = stage(open(4, 4));
  const upstairs = world.createGrid(open(4, 4, { cellSize: 32 }));
  const agents = [spawn(60, 60), spawn(65, 60, { map: upstairs })];
  world.step(30);
  assertAtLeast(distanceBetween(world, ...agents), 19.9);
});

test('a walker goes round a body that will not move, small or giant', () => {
  for (const radius of [10, 100]) {
    const { world, agent, stops } = withoutMap();
    const rock = world.createAgent({ x: 200, y: 0, radius, motion: 'external' });
    world.moveTo(agent, 400, 0);
    const keepsOut = () => assertAtLeast(distanceBetween(world, agent, rock), radius + 7, 'the distance');
    settle(world, [agent], 500, keepsOut);
    assert.deepEqual(stops, [[agent, 'arrived']]);
  }
});

test('a heavy giant wades through small bodies, and none ends up inside it', () => {
  const { world, agent: giant, stops } = withoutMap({ x: -200, y: 240, radius: 100, mass: 1000, speed: 60 });
  const small = createBlock(world, 400, { x: 0, y: 0, across: 20, radius: 5 });
  world.moveTo(giant, 700, 240);
  settle(world, [giant], 1200, () => {
    const nearest = Math.min(...small.map((agent) => distanceBetween(world, agent, giant)));
    assertAtLeast(nearest, 95, 'the distance to the nearest centre');
  });
  assert.deepEqual(stops, [[giant, 'arrived']]);
});

test('one giant does not make avoidance dear for everyone', () => {
  const workWith = (giants) => {
    const world = createWorld();
    createBlock(world, 2500, { x: 0, y: 0, across: 50 });
    createBlock(world, giants, { x: -1000, y: 0, across: 1, radius: 500 });
    world.step(2);
    return world.stats.stages.avoidance.work;
  };
  assertAtMost(workWith(1), 1.5 * workWith(0), 'the work');
});

test('agents on a circle all cross to the opposite side', () => {
  const world = createWorld();
  const stops = recordStops(world);
  const agents = Array.from({ length: 24 }, (_, at) => {
    const [x, y] = [200 * Math.cos((at * Math.PI) / 12), 200 * Math.sin((at * Math.PI) / 12)];
    const agent = world.createAgent({ x, y, ...WALKER });
    world.moveTo(agent, -x, -y);
    return agent;
  });
  settle(world, agents, 1200, () => assert.equal(crowding(positionsOf(world, agents), 10).piled, 0));
  assert.equal(countOf(stops, 'arrived'), 24);
});

for (const hasMap of [false, true]) {
  for (const count of [5, 150]) {
    test(`${count} sent to one point settle round it, and each arrives once (map: ${hasMap})`, () => {
      const { world, map, stops } = stage(open(40, 30));
      const agents = createBlock(world, count, { x: 30, y: 30, across: 12, map: hasMap ? map : 0 });
      for (const agent of agents) world.moveTo(agent, 900, 500);
      settle(world, agents, 1800);
      world.step(120);
      assert.deepEqual([stops.length, countOf(stops, 'arrived')], [count, count]);
      const furthest = Math.max(...agents.map((agent) => distanceTo(world, agent, 900, 500)));
      assertAtMost(furthest, 25 * Math.sqrt(count), 'the distance of the furthest');
      assertAtMost(crowding(positionsOf(world, agents), 10).deepest, 0.1, 'the deepest overlap');
      assertAtMost(travelInASecond(world, agents).most, 0.5, 'the travel at rest');
    });
  }
}

test('a crowd gets through a door one cell wide, and nobody is stuck or squeezed', () => {
  const rows = Array.from({ length: 15 }, (_, row) => '.'.repeat(12) + (row === 7 ? '.' : '#') + '.'.repeat(25));
  const { world, map, grid, stops } = stage(rows);
  const agents = createBlock(world, 100, { x: 30, y: 100, across: 10, map });
  for (const agent of agents) world.moveTo(agent, 1050, 240);
  settle(world, agents, 5400, () => {
    if (world.stepCount % 10 !== 0) return;
    assertOutOfWalls(grid, positionsOf(world, agents), 10);
    assert.equal(crowding(positionsOf(world, agents), 10).piled, 0);
  });
  assert.equal(countOf(stops, 'arrived'), 100);
  assertAtLeast(Math.min(...positionsOf(world, agents).map(({ x }) => x)), 416, 'the x of the hindmost');
});

for (const [place, x, y] of [
  ['in the open', 640, 640],
  ['in a corner', 1264, 1264],
]) {
  test(`a jam round a hero ${place} neither squeezes nor jitters`, () => {
    const { world, map, spawn } = stage(open(40, 40));
    const hero = spawn(x, y, { motion: 'external' });
    const agents = createBlock(world, 400, { x: 30, y: 30, across: 20, map });
    for (const agent of agents) world.chase(agent, hero);
    world.step(2400);
    const { mean, deepest } = crowding(positionsOf(world, agents), 10);
    assertAtMost(mean, 0.1, 'the mean overlap');
    assertAtMost(deepest, 0.25, 'the deepest overlap');
    assertAtMost(travelInASecond(world, agents).mean, 2, 'the mean travel in a second, of 100 at full speed,');
  });
}
