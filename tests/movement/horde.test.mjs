// Many agents with one goal: the flow fields that they share, and the horde.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crowding } from '../support/crowding.mjs';
import { city, open } from '../support/grids.mjs';
import { createHorde } from '../support/horde.mjs';
import { assertOutOfWalls, createBlock, distanceBetween, hasStopped, settle, stage } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { assertAtLeast, assertAtMost, createWorld } from '../support/world.mjs';

/** Two rooms, with a door in the last three rows of the wall between them. */
const ROOMS = Array.from({ length: 16 }, (_, row) => '.'.repeat(12) + (row < 13 ? '#' : '.') + '.'.repeat(12));

function squadInRooms(count, traits, gridOptions) {
  const scene = stage(ROOMS, gridOptions);
  const agents = createBlock(scene.world, count, { x: 40, y: 40, across: 6, map: scene.map, ...traits });
  return { ...scene, agents };
}

const statusesOf = (world, agents) => Array.from(new Set(agents.map((agent) => world.getMoveStatus(agent))));

test('a few agents search for themselves', () => {
  const { world, agents } = squadInRooms(3);
  for (const agent of agents) world.moveTo(agent, 700, 100);
  world.step();
  assert.deepEqual([world.stats.fields, world.stats.searches], [0, 3]);
});

for (const [name, traits, gridOptions] of [
  ['eight directions', {}, {}],
  ['four directions', {}, { directions: 4 }],
  ['wide bodies', { radius: 20, spacing: 44 }, {}],
]) {
  test(`many with one goal share a field, search for nothing, and free it on arrival (${name})`, () => {
    const { world, grid, agents } = squadInRooms(24, traits, gridOptions);
    for (const agent of agents) world.moveTo(agent, 650, 130);
    world.step();
    assert.deepEqual([world.stats.fields, world.stats.searches], [1, 0]);
    settle(world, agents, 2400, () => {
      // The last few are not worth a field, and may search for themselves.
      const travellers = agents.filter((agent) => !hasStopped(world, agent));
      if (travellers.length >= 4) assert.equal(world.stats.searches, 0);
      for (const agent of agents) assertOutOfWalls(grid, [world.getPosition(agent)], traits.radius ?? 10);
    });
    world.step();
    assert.deepEqual([statusesOf(world, agents), world.stats.fields], [['arrived'], 0]);
    assertAtLeast(Math.min(...agents.map((agent) => world.getPosition(agent).x)), 416, 'the x of the hindmost');
  });
}

test('each goal and each width of body has its own field', () => {
  const { world, map, agents } = squadInRooms(24);
  const wide = createBlock(world, 12, { x: 40, y: 300, across: 6, spacing: 44, radius: 20, map });
  agents.forEach((agent, at) => world.moveTo(agent, 700, at % 2 ? 100 : 400));
  for (const agent of wide) world.moveTo(agent, 700, 100);
  world.step();
  assert.deepEqual([world.stats.fields, world.stats.searches], [3, 0]);
});

test('a field for a goal that stays put is not built again while nobody is held up', () => {
  const { world, agents } = squadInRooms(24, { avoidance: 'none' });
  for (const agent of agents) world.moveTo(agent, 700, 100);
  world.step(10);
  const building = world.stats.stages.paths.work;
  world.step(120);
  assert.equal(world.stats.fields, 1);
  assertAtMost(world.stats.stages.paths.work, building / 10, 'the work of two seconds');
});

test('a field goes round dear ground', () => {
  const rows = Array.from({ length: 12 }, (_, row) => '.'.repeat(8) + (row < 8 ? '9999' : '....') + '.'.repeat(8));
  const { world, map } = stage(rows);
  const agents = createBlock(world, 12, { x: 40, y: 40, across: 4, map, avoidance: 'none' });
  for (const agent of agents) world.moveTo(agent, 600, 40);
  settle(world, agents, 900, () => {
    for (const { x, y } of agents.map((agent) => world.getPosition(agent))) {
      assert.ok(x < 272 || x > 368 || y > 240, `(${x}, ${y}) is deep in the swamp`);
    }
  });
  assert.deepEqual(statusesOf(world, agents), ['arrived']);
});

test('a field follows edits: one door closes and another opens', () => {
  const { world, agents, setWall } = squadInRooms(24);
  for (const agent of agents) world.moveTo(agent, 650, 130);
  world.step(60);
  for (let row = 0; row < 16; row++) setWall(12, row, row > 2);
  settle(world, agents, 1500);
  assert.deepEqual(statusesOf(world, agents), ['arrived']);
});

test('those on a field each report once when the way closes or the goal is walled', () => {
  for (const column of [12, 20]) {
    const { world, agents, stops, setWall } = squadInRooms(24);
    for (const agent of agents) world.moveTo(agent, 650, 130);
    world.step(30);
    for (let row = 0; row < 16; row++) setWall(column, row, true);
    world.step(90);
    assert.deepEqual([statusesOf(world, agents), stops.length, world.stats.fields], [['unreachable'], 24, 0]);
  }
});

test('the last few on a field still arrive when the rest are destroyed and the target moves', () => {
  const { world, agents, spawn } = squadInRooms(24);
  const hero = spawn(700, 100, { motion: 'external' });
  for (const agent of agents) world.chase(agent, hero);
  world.step(30);
  for (const agent of agents.splice(1)) world.destroyAgent(agent);
  world.setPosition(hero, 500, 50);
  settle(world, agents, 900);
  assert.deepEqual([statusesOf(world, agents), world.stats.fields], [['arrived'], 0]);
});

test('destroying the target cancels the whole horde and frees its field', () => {
  const { world, agents, stops, spawn } = squadInRooms(24);
  const hero = spawn(700, 100, { motion: 'external' });
  for (const agent of agents) world.chase(agent, hero);
  world.step(30);
  world.destroyAgent(hero);
  world.step(2);
  assert.deepEqual([statusesOf(world, agents), stops.length, world.stats.fields], [['cancelled'], 24, 0]);
});

test("a horde sent to the hero's position in every frame shares a field and keeps its pace", () => {
  const progressWith = (send) => {
    const { world, map, spawn } = stage(city(128), {}, { budgetWork: 3000 });
    const agents = createBlock(world, 60, { x: 16, y: 16, across: 30, map });
    const hero = spawn(4080, 2000, { motion: 'external' });
    const total = () => agents.reduce((sum, agent) => sum + distanceBetween(world, agent, hero), 0);
    const before = total();
    for (let frame = 0; frame < 600; frame++) {
      world.setPosition(hero, 4080, 2000 + (frame % 300) * 2);
      for (const agent of agents) send(world, agent, hero, world.getPosition(hero));
      world.step();
    }
    world.setPosition(hero, 4080, 2000);
    assert.equal(world.stats.fields, 1);
    return (before - total()) / agents.length;
  };
  const chasing = progressWith((world, agent, hero) => world.chase(agent, hero));
  const sent = progressWith((world, agent, _, { x, y }) => world.moveTo(agent, x, y));
  assertAtLeast(chasing, 600, 'the distance closed by chasing');
  assertAtLeast(sent, 0.8 * chasing, 'the distance closed by moveTo');
});

test('scenario: a horde closes in round walls while it is spawned, destroyed and knocked back', () => {
  const [world, random] = [createWorld(), seeded(5)];
  const { agents, moveHero, spawn, measure } = createHorde(world, city(64), 500);
  const before = measure();
  for (let step = 1; step <= 2400; step++) {
    moveHero(1 / 60);
    const at = random.below(agents.length);
    if (step % 12 === 0) {
      world.destroyAgent(agents[at]);
      agents[at] = spawn();
    } else if (step % 3 === 0) {
      const { x, y } = world.getPosition(agents[at]);
      world.setPosition(agents[at], x + random() * 80 - 40, y + random() * 80 - 40);
    }
    world.tick(1 / 60);
    assert.deepEqual([world.stats.fields, world.stats.searches], [1, 0], `step ${step}`);
    if (step % 60 !== 0) continue;
    const { inWalls, piled } = measure();
    assert.equal(inWalls, 0, `step ${step}`);
    assertAtMost(piled, 0.05, `at step ${step}, the share piled up`);
  }
  assertAtMost(measure().distance, before.distance / 2, 'the mean distance');
  assertAtMost(measure().mean, 0.1, 'the mean overlap');
});

test('scenario: a horde also works with no map', () => {
  const world = createWorld();
  const hero = world.createAgent({ x: 0, y: 0, radius: 10, motion: 'external' });
  const agents = createBlock(world, 400, { x: -1050, y: -1050, across: 20, spacing: 100 });
  for (const agent of agents) world.chase(agent, hero);
  for (let step = 0; step < 1800; step++) {
    world.setPosition(hero, 300 * Math.sin(step / 300), 300 * Math.cos(step / 300) - 300);
    world.step();
  }
  const points = agents.map((agent) => world.getPosition(agent));
  assertAtMost(crowding(points, 10).piled, 0.05, 'the share piled up');
  assertAtMost(Math.max(...agents.map((agent) => distanceBetween(world, agent, hero))), 700, 'the furthest');
});

test('a horde in the open heads straight for its target, not along the eight directions', () => {
  const { world, map, spawn } = stage(open(64, 64));
  const agents = createBlock(world, 12, { x: 16, y: 16, across: 4, map, avoidance: 'none' });
  const hero = spawn(2000, 850, { motion: 'external' });
  for (const agent of agents) world.chase(agent, hero);
  const before = distanceBetween(world, agents[0], hero);
  world.step(600);
  assert.equal(world.stats.fields, 1);
  assertAtLeast(before - distanceBetween(world, agents[0], hero), 980, 'the distance closed, of 1000,');
});
