// What a step costs follows what is going on. These count work units, and never time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadBaker } from 'miniwits/bake';
import { city, largestRegion, open } from '../support/grids.mjs';
import { centreOf, createBlock, distanceBetween, stage, WALKER } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { ai, assertAtLeast, assertAtMost, assertNear, createWorld, stepUntil } from '../support/world.mjs';

function meanWork(world, steps = 120) {
  world.step(steps);
  return world.stats.work / steps;
}

function horde(count, world = createWorld()) {
  const hero = world.createAgent({ x: 3000, y: 0, radius: 10, motion: 'external' });
  const agents = createBlock(world, count, { x: 0, y: 0, across: 20, spacing: 30 });
  for (const agent of agents) world.chase(agent, hero);
  world.step(30);
  return { world, hero, agents };
}

test('agents at rest cost next to nothing, and wake when something touches them', () => {
  const world = createWorld();
  const [first] = createBlock(world, 2000, { x: 0, y: 0, across: 50 });
  world.step(20);
  assertAtMost(meanWork(world), 1, 'the work');
  const ram = world.createAgent({ x: -100, y: 0, radius: 10, motion: 'external' });
  world.step();
  world.setPosition(ram, -12, 0);
  world.step(30);
  assertAtLeast(distanceBetween(world, ram, first), 19.5, 'the distance');
});

test('the slots of a wave that has died cost next to nothing', () => {
  const [few, many] = [horde(100), horde(5000)];
  many.agents.slice(100).forEach((agent) => many.world.destroyAgent(agent));
  many.world.step(30);
  assertAtMost(meanWork(many.world), 1.25 * meanWork(few.world), 'the work');
});

test('a horde is spread evenly over the steps, at a small share of a work unit each', () => {
  const { world } = horde(1000);
  const works = Array.from({ length: 60 }, () => meanWork(world, 1));
  assertAtMost(Math.max(...works), 300, 'the most work');
});

test('an order, a hit and a lost target each take effect in the very next step, whenever they come', () => {
  const { world, hero, agents } = horde(100);
  for (let at = 0; at < 16; at++) {
    const [sent, hit, stunned] = [agents[at], agents[80 + at], agents[40 + at]];
    world.moveTo(sent, world.getPosition(sent).x, -1000);
    world.knockBack(hit, 0, 60, 0.1);
    world.applyEffect(stunned, 'stun', 1 / 60);
    world.step();
    assertAtMost(world.getVelocity(sent).y, -50, 'the speed of the one sent');
    assertAtLeast(world.getVelocity(hit).y, 550, 'the speed of the one hit');
    assertNear(world.getVelocity(stunned).x, 0, 0.01, 'the speed of the one stunned');
  }
  world.destroyAgent(hero);
  world.step();
  assert.deepEqual(new Set(agents.slice(16).map((agent) => world.getMoveStatus(agent))), new Set(['cancelled']));
});

test('a horde with twenty targets is under twice the work of one with one', () => {
  const workWith = (targets) => {
    const { world, grid, spawn } = stage(city(128));
    const [floor, random] = [largestRegion(grid), seeded(1)];
    const place = (traits, { x, y } = centreOf(grid, random.pick(floor))) => spawn(x, y, traits);
    const heroes = Array.from({ length: targets }, () => place({ motion: 'external' }));
    for (let at = 0; at < 2000; at++) world.chase(place(), heroes[at % targets]);
    world.step(60);
    return meanWork(world, 240);
  };
  assertAtMost(workWith(20), 2 * workWith(1), 'the work');
});

test('a horde on a navmesh shares its routes, which are nearly the shortest, and goes on alike after a restore', async () => {
  const [grid, random] = [{ ...city(96), cellSize: 32 }, seeded(1)];
  const [world, floor] = [createWorld({ budgetWork: 300 }), largestRegion(grid)];
  const map = world.createNavMesh((await loadBaker()).bakeGrid({ ...grid, radius: 10 }));
  const goal = centreOf(grid, floor[0]);
  const hero = world.createAgent({ ...goal, motion: 'external' });
  const agents = Array.from({ length: 300 }, () =>
    world.createAgent({ ...centreOf(grid, random.pick(floor)), ...WALKER, speed: 1, map }),
  );
  for (const agent of agents) world.chase(agent, hero);
  world.step(3);
  const copy = ai.restoreWorld(world.snapshot());
  const steps = stepUntil(world, () => agents.every((agent) => world.getMoveStatus(agent) !== 'planning'), 90);
  copy.step(steps);
  assert.equal(copy.hash(), world.hash());
  const excesses = agents.map((agent, _, __, { x, y } = world.getPosition(agent)) => {
    const route = [x, y, ...world.getRoute(agent)];
    for (let at = 2; at < route.length; at += 2) assert.ok(world.hasLineOfSight(map, ...route.slice(at - 2, at + 2)));
    return world.getDistanceLeft(agent) / Math.max(world.findPath(map, x, y, goal.x, goal.y).cost, 32) - 1;
  });
  assertAtMost(excesses.reduce((sum, excess) => sum + excess) / agents.length, 0.08, 'the mean excess');
});

test('the statistics say which stage cannot keep up, once it has been behind for a second', () => {
  const { world, spawn } = stage(open(200, 200), {}, { budgetWork: 40 });
  const brain = world.defineBrain({ thinkHz: 60, vars: { n: 0 }, root: { type: 'Set', var: 'n', value: 'n + 1' } });
  const agents = Array.from({ length: 600 }, () => spawn(16, 16, { radius: 0, brain }));
  world.step(30);
  assert.deepEqual([world.stats.stages.brains.deferred > 0, world.stats.overloaded], [true, false]);
  world.step(40);
  const { overloaded, stages } = world.stats;
  assert.deepEqual([overloaded, Object.keys(stages).filter((name) => stages[name].overloaded)], [true, ['brains']]);
  agents.forEach((agent) => world.destroyAgent(agent));
  world.step(2);
  assert.equal(world.stats.overloaded, false);
});

test('short of budget, one important agent among many thinks twice as often as a normal one', () => {
  const world = createWorld({ budgetWork: 40 });
  const brain = world.defineBrain({ thinkHz: 60, vars: { n: 0 }, root: { type: 'Set', var: 'n', value: 'n + 1' } });
  createBlock(world, 700, { x: 0, y: 0, across: 30, radius: 0, brain });
  const probes = ['high', 'normal', 'low'].map((importance) => world.createAgent({ x: 0, y: 0, brain, importance }));
  world.step(1200);
  const [high, normal, low] = probes.map((agent) => world.getVar(agent, 'n'));
  assertNear(high / normal, 2, 0.3, 'high to normal');
  assertNear(normal / low, 2, 0.3, 'normal to low');
});
