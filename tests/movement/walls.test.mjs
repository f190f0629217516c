// Agents and walls: edits under routes and on top of bodies, knock-back, and never standing in one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { marsh, open, wallDepth } from '../support/grids.mjs';
import { assertOutOfWalls, centreOf, distance, distanceTo, stage, walk } from '../support/movement.mjs';
import { randomGrid } from '../support/oracle.mjs';
import { seeded } from '../support/random.mjs';
import { assertAtLeast, assertAtMost } from '../support/world.mjs';

const DETOUR = ['....#....', '....#....', '....#....', '....#....', '.........'];

test('a wall built across a route is walked round', () => {
  const { world, grid, stops, spawn, setWall } = stage(open(12, 5));
  const agent = spawn(16, 16);
  world.moveTo(agent, 368, 16);
  world.step(30);
  for (let row = 0; row < 4; row++) setWall(6, row, true);
  assertOutOfWalls(grid, walk(world, agent, 260).trail, 10);
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('a wall built away from a route costs no search', () => {
  const { world, spawn, setWall } = stage(DETOUR);
  world.moveTo(spawn(16, 16), 272, 16);
  world.step();
  setWall(8, 4, true);
  for (let step = 0; step < 60; step++) {
    world.step();
    assert.equal(world.stats.searches, 0);
  }
});

test('closing the only way, or walling the goal, makes an agent stop as unreachable', () => {
  for (const [column, row] of [
    [4, 4],
    [8, 0],
  ]) {
    const { world, stops, spawn, setWall } = stage(DETOUR);
    const agent = spawn(16, 16);
    world.moveTo(agent, 272, 16);
    world.step(10);
    setWall(column, row, true);
    world.step(30);
    assert.deepEqual(stops, [[agent, 'unreachable']]);
  }
});

test('a door that opens is taken if it is a real shortcut, or the end of a partial route', () => {
  for (const lastRow of ['.........', '....#....']) {
    const { world, stops, spawn, setWall } = stage([...Array(12).fill('....#....'), lastRow]);
    const agent = spawn(16, 16);
    world.moveTo(agent, 272, 16, { partial: true });
    world.step(5);
    setWall(4, 0, false);
    assertAtMost(walk(world, agent).length, 300, 'the distance walked');
    assert.deepEqual(stops, [[agent, 'arrived']]);
  }
});

test('a wall built on or against an agent moves it just clear in the next step', () => {
  for (const [x, radius] of [
    [150, 10],
    [165, 10],
    [150, 30],
    [175, 30],
  ]) {
    const { world, grid, spawn, setWall } = stage(open(9, 9));
    const agent = spawn(x, 144, { radius });
    world.step();
    setWall(4, 4, true);
    world.step();
    assertOutOfWalls(grid, [world.getPosition(agent)], radius);
    assertAtMost(distanceTo(world, agent, x, 144), 16 + radius, 'the distance moved');
  }
});

test('an agent left with no floor at all is moved to the first that opens', () => {
  const { world, grid, spawn, setWall } = stage(['.##']);
  const agent = spawn(16, 16);
  setWall(0, 0, true);
  world.step(5);
  setWall(2, 0, false);
  world.step();
  assertOutOfWalls(grid, [world.getPosition(agent)], 10);
});

test('placing or growing an agent keeps it out of walls, unless the game owns its position', () => {
  const { world, grid, spawn } = stage(DETOUR);
  const [agent, ghost] = [spawn(16, 16), spawn(144, 16, { motion: 'external' })];
  for (const method of ['setPosition', 'teleport']) {
    for (const x of [140, 125, -500, 1e6]) {
      world[method](agent, x, 48);
      assertOutOfWalls(grid, [world.getPosition(agent)], 10, method);
    }
  }
  world.setTraits(agent, { radius: 40 });
  assertOutOfWalls(grid, [world.getPosition(agent)], 40);
  world.step();
  assert.deepEqual(world.getPosition(ghost), { x: 144, y: 16 });
});

test('an agent knocked back round a corner still arrives', () => {
  const { world, grid, stops, spawn } = stage(DETOUR);
  const agent = spawn(176, 100);
  world.moveTo(agent, 272, 16);
  world.step(10);
  world.setPosition(agent, 112, 16);
  assertOutOfWalls(grid, walk(world, agent, 240).trail, 10);
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('a very fast agent does not pass through a wall', () => {
  const { world, spawn } = stage(['....#....']);
  const agent = spawn(16, 16, { speed: 60_000 });
  world.followPath(agent, [272, 16]);
  assertAtMost(walk(world, agent).end.x, 118.01, 'x');
  assert.equal(world.getMoveStatus(agent), 'unreachable');
});

test('on random maps, a lone agent of any size arrives exactly when findPath says that it can', () => {
  let arrivals = 0;
  for (let seed = 1; seed <= 600; seed++) {
    const random = seeded(seed);
    const plan = randomGrid(random);
    const { world, map, grid, stops, spawn } = stage(plan, { cellSize: plan.cellSize });
    const radius = random.pick([0, 0.2, 0.45, 0.5, 0.7, 1, 1.3]) * grid.cellSize;
    const [from, to] = [0, 1].map(() => centreOf(grid, random.below(grid.walls.length)));
    const { status, cost } = world.findPath(map, from.x, from.y, to.x, to.y, { radius });
    if (status !== 'start-blocked') {
      const agent = spawn(from.x, from.y, { radius, speed: random.pick([3, 10, 50]) * grid.cellSize });
      world.moveTo(agent, to.x, to.y);
      const { trail, end } = walk(world, agent);
      assertOutOfWalls(grid, trail, radius, `seed ${seed}:`);
      assert.deepEqual(stops, [[agent, cost < Infinity ? 'arrived' : 'unreachable']], `seed ${seed}: ${stops}`);
      if (cost < Infinity) assertAtMost(distance(end, to), 2 * radius + 0.01 * grid.cellSize, `seed ${seed}: the miss`);
      if (cost < Infinity) arrivals++;
    }
    world.dispose();
  }
  assertAtLeast(arrivals, 200, 'the number of arrivals');
});

for (const [bodies, radii] of Object.entries({ narrow: [0.1, 0.3, 0.5], mixed: [0.3, 0.5, 0.8, 1.2] })) {
  test(`nobody is ever inside a wall, whatever the game does (${bodies} bodies)`, () => {
    for (let seed = 1; seed <= 30; seed++) {
      const random = seeded(seed);
      const plan = open(20, 20);
      // The top left corner stays clear, so that every body has somewhere to stand.
      const isKept = (column, row) => column < 4 && row < 4;
      plan.walls = plan.walls.map((_, cell) => !isKept(cell % 20, cell / 20) && random() < 0.15);
      const cellSize = random.pick([32, 1, 0.1]);
      const { world, grid, spawn, setWall } = stage(plan, { cellSize }, seed % 3 ? {} : { budgetWork: 60 });
      const anywhere = () => [0, 1].map(() => (random() * 22 - 1) * cellSize);
      const onGrid = () => [0, 1].map(() => random() * 20 * cellSize);
      const create = () => {
        const [radius, speed] = [random.pick(radii) * cellSize, random.pick([2, 6, 60]) * cellSize];
        return { radius, id: spawn(...onGrid(), { radius, speed, mass: random.pick([1, 1, 50]) }) };
      };
      const agents = Array.from({ length: 40 }, create);
      const deeds = [
        ({ id }) => world.moveTo(id, ...anywhere(), { partial: true }),
        ({ id }) => id !== agents[0].id && world.chase(id, agents[0].id),
        ({ id }) => world.followPath(id, [anywhere(), anywhere()]),
        ({ id }) => world[random.pick(['setPosition', 'teleport'])](id, ...anywhere()),
        (agent) => {
          const before = world.getPosition(agent.id);
          world.setTraits(agent.id, { radius: (agent.radius = random.pick(radii) * cellSize) });
          // One that grows in a pocket with no room stays squeezed there, until the game moves it.
          const { x, y } = world.getPosition(agent.id);
          const isSqueezed = wallDepth(grid, x, y, agent.radius) > 0.01 * agent.radius;
          if (isSqueezed && x === before.x && y === before.y) world.teleport(agent.id, x, y);
        },
        (agent) => {
          world.destroyAgent(agent.id);
          Object.assign(agent, create());
        },
        () => {
          const [column, row] = [random.below(20), random.below(20)];
          if (!isKept(column, row)) setWall(column, row, random() < 0.5);
        },
      ];
      for (let step = 0; step < 300; step++) {
        for (let deed = 0; deed < 2; deed++) random.pick(deeds)(random.pick(agents));
        world.step();
        for (const { id, radius } of agents) {
          assertOutOfWalls(grid, [world.getPosition(id)], radius, `seed ${seed}, step ${step}, radius ${radius}:`);
        }
      }
      world.dispose();
    }
  });
}

test('a body pinned to a wall by a huge push costs little', () => {
  const { world, spawn } = stage(open(70, 70));
  world.knockBack(spawn(1100, 1100, { radius: 500 }), 16e6, 1, 1);
  world.step(2);
  world.step();
  assertAtMost(world.stats.work, 2000, 'the work of a step');
});

test('bodies on a map with no floor left do not search it at every step', () => {
  const { world, map, spawn } = stage(open(128, 128));
  for (let count = 0; count < 20; count++) spawn(2000, 2000);
  for (let cell = 0; cell < 128 * 128; cell++) world.setWall(map, cell % 128, cell >> 7, true);
  world.step();
  assertAtMost(world.stats.work, 200, 'the work of a step');
});

for (const [when, steps, partial] of [
  ['is yet to be looked at', 0, false],
  ['is yet to be looked at, and may fall short', 0, true],
  ['is being searched for', 5, false],
]) {
  test(`an agent that is built on while its route ${when} is moved clear, and is not called unreachable`, () => {
    const { world, spawn, setWall, stops } = stage(marsh(64), {}, { budgetWork: 20 });
    const agent = spawn(16, 16, { speed: 600 });
    world.moveTo(agent, 63.5 * 32, 63.5 * 32, { partial });
    world.step(steps);
    assert.equal(world.getMoveStatus(agent), 'planning');
    setWall(0, 0, true);
    walk(world, agent);
    assert.deepEqual(stops, [[agent, 'arrived']]);
  });
}
