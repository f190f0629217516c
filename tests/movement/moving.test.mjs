// Orders to single agents: where they end up, and what they report.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawn, open } from '../support/grids.mjs';
import { assertOutOfWalls, distance, distanceTo, stage, walk, WALKER, withoutMap } from '../support/movement.mjs';
import { assertAtLeast, assertAtMost, assertNear, assertRefused, createWorld } from '../support/world.mjs';

const DETOUR = ['....#....', '....#....', '....#....', '....#....', '.........'];
const ISLAND = ['.....#..', '.....#..', '.....#..'];

test('with no map, an agent goes straight at its speed, faces its way, and reports its arrival once', () => {
  const { world, agent, stops } = withoutMap();
  assert.equal(world.getMoveStatus(agent), 'idle');
  world.moveTo(agent, -60, 80);
  world.step(30);
  assert.equal(world.getMoveStatus(agent), 'moving');
  assertAtMost(distanceTo(world, agent, -30, 40), 0.01, 'the error in position');
  assertAtMost(distance(world.getVelocity(agent), { x: -60, y: 80 }), 0.01, 'the error in velocity');
  world.step(90);
  assertAtMost(distanceTo(world, agent, -60, 80), 0.01, 'the distance left');
  assertAtMost(distance(world.getFacing(agent), { x: -0.6, y: 0.8 }), 0.001, 'the error in facing');
  assert.deepEqual(world.getVelocity(agent), { x: 0, y: 0 });
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

for (const [units, cellSize] of Object.entries({ pixels: 32, metres: 1, kilometres: 0.001, millimetres: 1000 })) {
  test(`an agent goes round a wall by the path that findPath gives, in ${units}`, () => {
    const { world, map, grid, stops, spawn } = stage(DETOUR, { cellSize });
    const [radius, speed, from, to] = [0.3 * cellSize, 3 * cellSize, 0.5 * cellSize, 8.5 * cellSize];
    const agent = spawn(from, from, { radius, speed });
    world.moveTo(agent, to, from);
    assert.equal(world.getMoveStatus(agent), 'planning');
    const { trail, strides, length, end, steps } = walk(world, agent);
    const { cost } = world.findPath(map, from, from, to, from, { radius });
    assertOutOfWalls(grid, trail, radius);
    assertNear(length, cost, 0.01 * cost, 'the distance walked');
    assertNear(steps, (60 * cost) / speed, 6, 'the number of steps');
    assertAtMost(Math.max(...strides), (1.001 * speed) / 60, 'the longest stride');
    assertAtMost(distance(end, { x: to, y: from }), 0.001 * cellSize, 'the distance left');
    assert.deepEqual(stops, [[agent, 'arrived']]);
  });
}

for (const stepHz of [1, 10, 240]) {
  test(`an agent gets round a wall at ${stepHz} steps a second`, () => {
    const { world, grid, stops, spawn } = stage(DETOUR, {}, { stepHz });
    const agent = spawn(16, 16);
    world.moveTo(agent, 272, 16);
    assertOutOfWalls(grid, walk(world, agent, 8 * stepHz).trail, 10);
    assert.deepEqual(stops, [[agent, 'arrived']]);
  });
}

test('an agent arrives far from the origin, where floats are coarse', () => {
  const { world, agent, stops } = withoutMap({ x: 1e6, y: -1e6 });
  world.moveTo(agent, 1e6 + 100, -1e6 + 33);
  assertAtMost(distance(walk(world, agent, 90).end, { x: 1e6 + 100, y: -1e6 + 33 }), 1, 'the distance left');
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('an agent prefers cheap ground', () => {
  const { world, spawn } = stage(['.......', '..999..', '..999..', '.......']);
  const agent = spawn(16, 48);
  world.moveTo(agent, 208, 48);
  const inSwamp = walk(world, agent).trail.filter(({ x, y }) => x > 66 && x < 158 && y > 34 && y < 94);
  assert.deepEqual([inSwamp, world.getMoveStatus(agent)], [[], 'arrived']);
});

test('a wide body takes the wide gap', () => {
  const room = Array(3).fill('..........');
  const { world, grid, stops, spawn } = stage([...room, '##.###...#', ...room]);
  const agent = spawn(80, 48, { radius: 20 });
  world.moveTo(agent, 80, 176);
  assertOutOfWalls(grid, walk(world, agent).trail, 20);
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('a body exactly as wide as a bent corridor gets through', () => {
  const { world, grid, stops, spawn } = stage(['....', '###.', '....']);
  const agent = spawn(16, 16, { radius: 16 });
  world.moveTo(agent, 16, 80);
  assertOutOfWalls(grid, walk(world, agent).trail, 16);
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('a goal against a wall is reached as nearly as the body allows', () => {
  const { world, stops, spawn } = stage(DETOUR);
  const agent = spawn(16, 16);
  world.moveTo(agent, 127, 1);
  assertAtMost(distance(walk(world, agent).end, { x: 118, y: 10 }), 0.1, 'the distance from the corner');
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('range stops an agent just inside it, and one already inside does not move', () => {
  const { world, agent, stops } = withoutMap();
  world.moveTo(agent, 200, 0, { range: 50 });
  const { end } = walk(world, agent);
  assertNear(end.x, 151, 1, 'where it stopped');
  world.moveTo(agent, 180, 0, { range: 50 });
  assert.deepEqual(walk(world, agent).end, end);
  assert.deepEqual(stops, Array(2).fill([agent, 'arrived']));
});

test('range is measured along the route, not through a wall', () => {
  const { world, spawn } = stage(DETOUR);
  const agent = spawn(112, 16);
  world.moveTo(agent, 176, 16, { range: 80 });
  assertAtLeast(walk(world, agent).end.x, 160, 'where it stopped');
});

test('fault: old request wins', () => {
  for (const options of [{}, { budgetWork: 5 }]) {
    const { world, stops, spawn } = stage(DETOUR, {}, options);
    const agent = spawn(16, 16);
    world.moveTo(agent, 272, 16);
    world.step(2);
    world.moveTo(agent, 16, 144);
    world.step(600);
    assertAtMost(distanceTo(world, agent, 16, 144), 0.01, 'the distance left');
    assert.deepEqual(stops, [[agent, 'arrived']]);
  }
});

test('fault: no safe teleport', () => {
  const { world, grid, stops, spawn } = stage(DETOUR);
  const agent = spawn(16, 16);
  world.moveTo(agent, 272, 16);
  world.step(20);
  world.teleport(agent, 176, 16);
  const { trail, length } = walk(world, agent);
  assertOutOfWalls(grid, trail, 10);
  assertNear(length, 96, 0.1, 'the distance walked');
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('fault: NaN goal or position', () => {
  const { world, agent } = withoutMap({ x: 50, y: 50 });
  for (const bad of [NaN, undefined, null, Infinity, 1e30, '5']) {
    for (const method of ['moveTo', 'setPosition', 'teleport']) {
      assertRefused(() => world[method](agent, bad, 5), 'invalid-argument', /x/);
      assertRefused(() => world[method](agent, 5, bad), 'invalid-argument', /y/);
    }
    assertRefused(() => world.followPath(agent, [1, 1, 5, bad]), 'invalid-argument', /points/);
    assertRefused(() => world.createAgent({ x: bad, y: 5 }), 'invalid-argument', /x/);
  }
  world.step(10);
  assert.deepEqual([world.getPosition(agent), world.getMoveStatus(agent)], [{ x: 50, y: 50 }, 'idle']);
  assert.equal(world.agentCount, 1);
});

test('fault: no path crashes the follower', () => {
  // On an island, in a wall, and off the map.
  for (const x of [240, 176, 5000]) {
    const { world, stops, spawn } = stage(ISLAND);
    const agent = spawn(16, 48);
    world.moveTo(agent, x, 48);
    world.step(200);
    assert.deepEqual([world.getPosition(agent), world.getMoveStatus(agent)], [{ x: 16, y: 48 }, 'unreachable']);
    assert.deepEqual(stops, [[agent, 'unreachable']]);
  }
});

test('a partial order ends at the nearest place that can be reached', () => {
  const { world, stops, spawn } = stage(ISLAND);
  const agent = spawn(16, 48);
  world.moveTo(agent, 240, 48, { partial: true });
  world.step(400);
  assertAtMost(distanceTo(world, agent, 147, 48), 3.01, 'the distance from the shore');
  assert.deepEqual(stops, [[agent, 'partial']]);
});

test('an agent whose way a body blocks is stuck, once', () => {
  const { world, stops, spawn } = stage(['........']);
  const agent = spawn(16, 16);
  spawn(128, 16, { radius: 16, motion: 'external' });
  world.moveTo(agent, 240, 16);
  world.step(600);
  assertAtMost(world.getPosition(agent).x, 108, 'how far it got');
  assert.deepEqual([stops, world.getMoveStatus(agent)], [[[agent, 'stuck']], 'stuck']);
});

test('stop cancels an order at once, and does nothing without one', () => {
  const { world, agent, stops } = withoutMap();
  world.stop(agent);
  assert.equal(world.getMoveStatus(agent), 'idle');
  world.moveTo(agent, 500, 0);
  world.step(10);
  const place = world.getPosition(agent);
  world.stop(agent);
  assert.deepEqual(stops, [[agent, 'cancelled']]);
  world.stop(agent);
  world.step(10);
  assert.deepEqual([world.getPosition(agent), world.getMoveStatus(agent), stops.length], [place, 'cancelled', 1]);
});

test('repeating moveTo in every frame costs one search and no time', () => {
  const tripWith = (isRepeated) => {
    const { world, spawn } = stage(DETOUR, {}, { budgetWork: 10 });
    const agent = spawn(16, 16);
    world.moveTo(agent, 272, 16);
    let searches = 0;
    for (let frame = 0; frame < 150; frame++) {
      if (isRepeated) world.moveTo(agent, 272, 16);
      world.step();
      searches += world.stats.searches;
    }
    return { searches, ...world.getPosition(agent) };
  };
  assert.deepEqual(tripWith(true), { ...tripWith(false), searches: 1 });
});

test('an agent sent in every frame to a point that drifts gets there, even on a small budget', () => {
  for (const options of [{}, { budgetWork: 10 }]) {
    const { world, spawn } = stage(DETOUR, {}, options);
    const agent = spawn(16, 16);
    for (let frame = 0; frame < 600; frame++) {
      world.moveTo(agent, 272, 16 + frame / 100);
      world.step();
    }
    assertAtMost(distanceTo(world, agent, 272, 22), 1, `the distance left with ${JSON.stringify(options)}`);
  }
});

test('an external agent with an order stays put, and gets there if the game applies its velocity', () => {
  const { world, stops, spawn } = stage(DETOUR);
  const agent = spawn(16, 16, { motion: 'external' });
  world.moveTo(agent, 272, 16);
  world.step(5);
  assert.deepEqual(world.getPosition(agent), { x: 16, y: 16 });
  for (let frame = 0; frame < 400; frame++) {
    const [place, velocity] = [world.getPosition(agent), world.getVelocity(agent)];
    world.setPosition(agent, place.x + velocity.x / 60, place.y + velocity.y / 60);
    world.step();
  }
  assertAtMost(distanceTo(world, agent, 272, 16), 2, 'the distance left');
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('a change of speed takes effect at once, and an agent frozen for a while goes on', () => {
  const { world, agent, stops } = withoutMap();
  world.moveTo(agent, 200, 0);
  world.setTraits(agent, { speed: 50 });
  world.step(60);
  world.setTraits(agent, { speed: 0 });
  world.step(300);
  assertNear(world.getPosition(agent).x, 50, 0.01, 'x');
  world.setTraits(agent, { speed: 150 });
  assertNear(walk(world, agent).steps, 61, 1, 'the number of steps');
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('an agent moved to another map keeps its goal, and minds the new walls', () => {
  const world = createWorld();
  const grid = drawn(DETOUR, { cellSize: 32 });
  const agent = world.createAgent({ x: 16, y: 16, ...WALKER, map: world.createGrid(open(9, 5, { cellSize: 32 })) });
  world.moveTo(agent, 272, 16);
  world.step(10);
  world.setTraits(agent, { map: world.createGrid(grid) });
  assertOutOfWalls(grid, walk(world, agent).trail, 10);
  assert.equal(world.getMoveStatus(agent), 'arrived');
});

test('a bad order is refused, and the last one goes on', () => {
  const { world, agent } = withoutMap();
  const statue = world.createAgent({ x: 0, y: 500 });
  world.moveTo(agent, 100, 0);
  assertRefused(() => world.moveTo(statue, 1, 1), 'invalid-argument', /speed/);
  assertRefused(() => world.chase(statue, agent), 'invalid-argument', /speed/);
  assertRefused(() => world.chase(agent, agent), 'invalid-argument', /target/);
  assertRefused(() => world.moveTo(agent, 1, 1, { range: -1 }), 'invalid-argument', /range/);
  assertRefused(() => world.moveTo(agent, 1, 1, { rnage: 1 }), 'invalid-argument', /did you mean "range"/);
  for (const points of [[], [1, 2, 3], [{ x: 1 }], [null], 'ab', undefined]) {
    assertRefused(() => world.followPath(agent, points), 'invalid-argument', /points/);
  }
  assertNear(walk(world, agent).end.x, 100, 0.01, 'x');
});
