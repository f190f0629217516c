// Bodies that are in each other's way, and bodies that will not move.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createDebugger } from 'miniwits/debug';
import { open } from '../support/grids.mjs';
import { createBlock, distanceTo, settle, stage, walk } from '../support/movement.mjs';
import { ai, assertAtLeast, assertAtMost, assertNear } from '../support/world.mjs';

const statusesOf = (world, agents) => [...new Set(agents.map((agent) => world.getMoveStatus(agent)))];
/** Two rooms, with doors in these rows. */
const rooms = (...doors) =>
  stage(Array.from({ length: 11 }, (_, row) => '.'.repeat(10) + (doors.includes(row) ? '.' : '#') + '.'.repeat(10)));

test('of two who meet in a corridor, the later to set out walks back at full speed', () => {
  const { world, spawn } = stage(['...########...', '..............', '...########...']);
  const [first, second] = [spawn(432, 48), spawn(16, 48)];
  world.moveTo(first, 16, 16);
  world.step();
  world.moveTo(second, 432, 16);
  let fastest = 0;
  const steps = settle(world, [first, second], 600, () => {
    assertAtMost(world.getVelocity(first).x, 10, 'how fast the first goes back');
    fastest = Math.max(fastest, -world.getVelocity(second).x);
  });
  assertAtLeast(fastest, 90, 'how fast the second goes back');
  assertAtMost(steps, 500, 'the steps');
  assert.deepEqual(statusesOf(world, [first, second]), ['arrived']);
});

test('one who has arrived in a door steps aside, and goes back without an event', () => {
  const { world, spawn, stops } = rooms(5);
  const [porter, walker] = [spawn(300, 176), spawn(100, 176)];
  world.moveTo(porter, 336, 176);
  world.step(60);
  world.moveTo(walker, 600, 176);
  world.step(600);
  assertAtMost(distanceTo(world, porter, 336, 176), 0.1, 'the distance from its place');
  assert.deepEqual(stops, [
    [porter, 'arrived'],
    [walker, 'arrived'],
  ]);
});

for (const [what, fix] of Object.entries({
  external: (world, agent) => world.setTraits(agent, { motion: 'external' }),
  rooted: (world, agent) => world.applyEffect(agent, 'root', 1000),
  'holding its position': (world, agent) => world.holdPosition(agent),
})) {
  test(`a body in the only door that is ${what} is not moved, and all behind it are stuck and say who is in the way`, () => {
    const { world, map, spawn } = rooms(5);
    const guard = spawn(336, 176, { radius: 14 });
    fix(world, guard);
    const agents = createBlock(world, 9, { x: 150, y: 150, across: 3, map });
    for (const agent of agents) world.moveTo(agent, 600, 176);
    settle(world, agents, 1200);
    assert.deepEqual(statusesOf(world, agents), ['stuck']);
    assertAtMost(distanceTo(world, guard, 336, 176), 0.1, 'how far the guard has moved');
    const debug = createDebugger(world);
    assert.ok(agents.some((agent) => debug.explain(agent).includes(`agent ${guard} in its way`)));
  });

  test(`with a body that is ${what} in one door, walkers take the other`, () => {
    const { world, map, spawn } = rooms(2, 9);
    fix(world, spawn(336, 80, { radius: 14 }));
    const agents = createBlock(world, 3, { x: 150, y: 80, across: 3, map });
    agents.forEach((agent, at) => world.moveTo(agent, 500 + 40 * at, 80));
    settle(world, agents, 1200);
    assert.deepEqual(statusesOf(world, agents), ['arrived']);
  });
}

test('holding a position outlasts a restore, and ends with the next order', () => {
  const { world, spawn } = stage(open(20, 1));
  const [guard, walker] = [spawn(300, 16), spawn(200, 16)];
  world.holdPosition(guard);
  world.moveTo(walker, 500, 16);
  const copy = ai.restoreWorld(world.snapshot());
  copy.step(400);
  assert.deepEqual([copy.getPosition(guard).x, copy.getMoveStatus(walker)], [300, 'stuck']);
  world.moveTo(guard, 301, 16);
  world.step(400);
  assert.equal(world.getMoveStatus(walker), 'arrived');
});

test('a walker goes round a row of bodies that will not move', () => {
  const { world, map, spawn } = stage(open(20, 20));
  createBlock(world, 9, { x: 300, y: 220, across: 1, spacing: 21, map, motion: 'external' });
  const agent = spawn(100, 310);
  world.moveTo(agent, 500, 310);
  assertAtMost(walk(world, agent, 900).length, 700, 'the distance walked');
  assert.equal(world.getMoveStatus(agent), 'arrived');
});

test('a creep that is blocked says so, and goes on when the way clears', () => {
  const { world, map, spawn, stops } = stage(open(20, 1));
  const [hero, creep] = [spawn(300, 16, { motion: 'external' }), spawn(16, 16)];
  world.followField(creep, world.createFlowField(map, [{ x: 620, y: 16 }]));
  world.step(480);
  world.destroyAgent(hero);
  world.step(300);
  assert.deepEqual(stops, [
    [creep, 'stuck'],
    [creep, 'arrived'],
  ]);
});

test('a goal inside a body that stands is reached at that body, with no orbit', () => {
  const { world, spawn } = stage(open(20, 20));
  spawn(300, 300, { radius: 20, motion: 'external' });
  const agent = spawn(100, 300);
  world.moveTo(agent, 305, 300);
  assertAtMost(walk(world, agent, 600).length, 280, 'the distance walked');
  assert.equal(world.getMoveStatus(agent), 'arrived');
  assertNear(distanceTo(world, agent, 300, 300), 30, 3, 'the distance from the body');
});

test('a block that crosses a bridge ends with everyone on its own place', () => {
  const river = '######...############...######';
  const { world, spawn } = stage(Array.from({ length: 50 }, (_, row) => (row >> 1 === 12 ? river : '.'.repeat(30))));
  const units = Array.from({ length: 100 }, (_, at) => {
    const [x, y] = [363 + (at % 10) * 26, 200 + Math.floor(at / 10) * 26];
    const agent = spawn(x, y, { radius: 10, speed: 80 });
    world.moveTo(agent, x, y + 1000);
    return [agent, x, y + 1000];
  });
  world.step(60 * 60);
  for (const unit of units) assertAtMost(distanceTo(world, ...unit), 10, 'the distance from its place');
});

test('two whose places exclude each other come to rest', () => {
  const corridor = ['.'.repeat(20)];
  for (const [rows, apart] of [
    [corridor, 60],
    [Array(5).fill(corridor[0]), 8],
  ]) {
    const { world, spawn } = stage(rows);
    const y = 16 * rows.length;
    const agents = [100, 540].map((x) => spawn(x, y, { radius: 12 }));
    world.moveTo(agents[0], 320 + apart / 2, y);
    world.moveTo(agents[1], 320 - apart / 2, y);
    world.step(60 * 60);
    const places = () => agents.map((agent) => world.getPosition(agent));
    const before = places();
    for (let second = 0; second < 5; second++) {
      world.step(60);
      assert.deepEqual(places(), before);
    }
  }
});

test('one who is far into a corridor goes before one who set out earlier, and has only just come in', () => {
  const { world, spawn } = stage(['.........############...', '........................', '.........############...']);
  const [early, inside] = [spawn(16, 48), spawn(700, 48)];
  world.moveTo(early, 750, 16);
  world.step();
  world.moveTo(inside, 100, 16);
  settle(world, [early, inside], 900, () => assertAtMost(world.getVelocity(inside).x, 10, 'how fast it goes back'));
  assert.deepEqual(statusesOf(world, [early, inside]), ['arrived']);
});

test('one who backs out to a junction takes the branch that the other does not need', () => {
  const plan = ['.....#.#####', '.....#.#####', '.......#####', ...Array(4).fill('.....#.#####'), '######......'];
  const { world, spawn } = stage(plan);
  const [waiter, guest] = [spawn(48, 80, { radius: 14 }), spawn(368, 240, { radius: 14, priority: 1 })];
  world.moveTo(guest, 48, 16);
  world.step(60);
  world.moveTo(waiter, 368, 240);
  let hasEntered = false;
  settle(world, [waiter, guest], 900, () => {
    const { x } = world.getPosition(waiter);
    if (hasEntered) assertAtLeast(x, 190, 'the x of the one who makes way');
    hasEntered ||= x > 200;
  });
  assert.deepEqual(statusesOf(world, [waiter, guest]), ['arrived']);
});

test('once two have met in a door, routes avoid the door that others are coming through', () => {
  for (const hasTraffic of [false, true]) {
    const { world, spawn } = rooms(4, 7);
    const send = (from, to) => {
      const agent = spawn(from, 144, { radius: 14 });
      world.moveTo(agent, to, 144);
      return agent;
    };
    const pass = (agents) => {
      settle(world, agents, 900);
      agents.forEach((agent) => world.destroyAgent(agent));
    };
    pass([send(236, 500), send(436, 170)]);
    if (hasTraffic)
      for (let wave = 0; wave < 4; wave++) pass([0, 1, 2, 3, 4].map((at) => send(290 - 40 * at, 580 - 40 * at)));
    const walker = spawn(600, 176, { radius: 14 });
    world.moveTo(walker, 70, 160);
    const { y } = walk(world, walker, 900).trail.find(({ x }) => x < 336);
    assert.equal(Math.floor(y / 32), hasTraffic ? 7 : 4);
  }
});

test('creeps that are made on top of each other in a corridor of hexagons all get out', () => {
  for (const radius of [10.5, 12, 13.5, 14.5, 15.4]) {
    const { world, map, spawn } = stage(['#'.repeat(12), '#'.repeat(12), '#.........##', '#'.repeat(12)], {
      shape: 'hex',
    });
    const [start, exit] = [1, 9].map((column) => world.cellToWorld(map, column, 2));
    const field = world.createFlowField(map, [exit]);
    let arrivals = 0;
    world.on('stop', (agent, status) => {
      if (status !== 'arrived') return;
      arrivals++;
      world.destroyAgent(agent);
    });
    for (let made = 0; made < 30; made++) {
      world.followField(spawn(start.x, start.y, { radius, speed: 80 }), field);
      world.step(20);
    }
    world.step(60 * 30);
    assert.equal(arrivals, 30, `with a radius of ${radius}`);
  }
});
