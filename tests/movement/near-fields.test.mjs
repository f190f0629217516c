// On a large map, a shared field follows its goal closely only near it, and is rebuilt slowly further out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { city, marsh } from '../support/grids.mjs';
import { createHorde } from '../support/horde.mjs';
import { distanceBetween } from '../support/movement.mjs';
import { ai, assertAtMost, createWorld } from '../support/world.mjs';

function hordeUnderWay(count) {
  const world = createWorld();
  const horde = createHorde(world, city(192), count);
  const step = () => (horde.moveHero(1 / 60), world.step());
  for (let steps = 0; steps < 60; steps++) step();
  return { world, step, ...horde };
}

/** How much longer each agent's way is than the shortest on the grid, and how long that is, in cells. */
function detoursOf({ world, map, hero, agents }) {
  const to = world.getPosition(hero);
  return agents.map((agent) => {
    const { x, y } = world.getPosition(agent);
    const shortest = world.findPath(map, x, y, to.x, to.y, { smooth: false }).cost / 32;
    return { shortest, error: Math.abs(world.getDistanceLeft(agent) / 32 - shortest) };
  });
}

test('a horde that chases a moving hero pays for its field in proportion to its size', () => {
  const { world, step } = hordeUnderWay(300);
  let work = 0;
  for (let steps = 0; steps < 600; steps++) work += (step(), world.stats.stages.paths.work);
  assert.equal(world.stats.fields, 1);
  assertAtMost(work / 600, 300 / 8, 'the work of a step');
});

test('the way is up to date near the hero, and further out it is wrong by little', () => {
  const horde = hordeUnderWay(100);
  for (const agent of horde.agents) horde.world.setTraits(agent, { avoidance: 'none', speed: 30 });
  for (let steps = 1; steps <= 1200; steps++) {
    horde.step();
    for (const { shortest, error } of steps % 100 === 0 ? detoursOf(horde) : [])
      assertAtMost(error, shortest < 20 ? 3 : 27, `at step ${steps}, the error in a way of ${shortest}`);
  }
});

test('the whole field catches up at once with a hero who jumps, and with an edit', () => {
  const horde = hordeUnderWay(100);
  const { world, map, hero, agents } = horde;
  for (const agent of agents) world.setTraits(agent, { avoidance: 'none' });
  const jump = () => world.teleport(hero, 150 * 32, 16);
  const wallOff = () => {
    world.teleport(hero, 148 * 32, 16);
    for (let row = 0; row < 150; row++) world.setWall(map, 145, row, true);
  };
  for (const change of [jump, wallOff]) {
    change();
    world.step(60);
    for (const { error } of detoursOf(horde)) assertAtMost(error, 3, `after ${change.name}, the error`);
  }
});

test('a snapshot goes on as its world does, at any point of the two rebuilds', () => {
  const { world, hero, moveHero } = hordeUnderWay(100);
  for (let round = 0; round < 5; round++) {
    const copy = ai.restoreWorld(world.snapshot());
    for (let steps = 0; steps < 37; steps++) {
      moveHero(1 / 60);
      const { x, y } = world.getPosition(hero);
      copy.setPosition(hero, x, y);
      for (const each of [world, copy]) each.step();
      assert.deepEqual([copy.hash(), copy.stats.work], [world.hash(), world.stats.work]);
    }
    copy.dispose();
  }
});

test('twenty small packs on a large map search, for under twice the work of one horde', () => {
  const [one, twenty] = [1, 20].map((packs) => {
    const world = createWorld();
    const { agents, hero } = createHorde(world, city(256), 520);
    const heroes = agents.splice(0, 20);
    const { x, y } = world.getPosition(hero);
    for (const each of heroes)
      (world.setTraits(each, { speed: 60 }), world.moveTo(each, 8192 - x - 32 * (each % 20), y));
    agents.forEach((agent, at) => world.chase(agent, heroes[at % packs]));
    world.step(120);
    let work = 0;
    for (let steps = 0; steps < 300; steps++) work += (world.step(), world.stats.work);
    return { work, fields: world.stats.fields };
  });
  assert.deepEqual([one.fields, twenty.fields], [1, 0]);
  assertAtMost(twenty.work, 2 * one.work, 'the work');
});

for (const [name, options, radius] of [
  ['hexagons', { shape: 'hex' }, 10],
  ['diamonds', { shape: 'isometric', cellSize: 64 }, 10],
  ['four directions', { directions: 4 }, 10],
  ['dear ground', { costs: marsh(128).costs }, 10],
  ['wide bodies', {}, 24],
]) {
  test(`chasers catch a hero who runs along the edge of a large map (${name})`, () => {
    const world = createWorld();
    const map = world.createGrid({ ...city(128), cellSize: 32, ...options });
    const [from, to] = [world.cellToWorld(map, 1, 1), world.cellToWorld(map, 60, 1)];
    const body = { radius, map, avoidance: 'none' };
    const hero = world.createAgent({ ...from, ...body, speed: 200 });
    const chasers = Array.from({ length: 40 }, (_, at) =>
      world.createAgent({ ...world.cellToWorld(map, 3 * at, 126), ...body, speed: 600 }),
    );
    world.moveTo(hero, to.x, to.y, { partial: true });
    for (const agent of chasers) world.chase(agent, hero);
    world.step(200);
    assert.equal(world.stats.fields, 1);
    world.step(1300);
    assertAtMost(Math.max(...chasers.map((agent) => distanceBetween(world, agent, hero))), 3 * radius, 'the gap');
  });
}
