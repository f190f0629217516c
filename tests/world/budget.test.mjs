// The budget and the statistics. These count work units, which are the same on every machine, and never time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crowding } from '../support/crowding.mjs';
import { city, largestRegion, open } from '../support/grids.mjs';
import { createHorde } from '../support/horde.mjs';
import { centreOf, createBlock, distanceTo, stage } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { createSkirmish } from '../support/skirmish.mjs';
import { assertAtLeast, assertAtMost, assertNear, createWorld, stepUntil } from '../support/world.mjs';

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** Agents that ask for distinct routes in one step. */
function storm(count, budgetWork, traitsOf = () => ({})) {
  const scene = stage(city(96), {}, { budgetWork });
  const [floor, random] = [largestRegion(scene.grid), seeded(1)];
  const send = (agent) => {
    const { x, y } = centreOf(scene.grid, random.pick(floor));
    scene.world.moveTo(agent, x, y);
  };
  const agents = Array.from({ length: count }, (_, at) => {
    const { x, y } = centreOf(scene.grid, random.pick(floor));
    return scene.spawn(x, y, traitsOf(at));
  });
  agents.forEach(send);
  return { ...scene, agents, send };
}

/** How many steps each agent waits for its route. */
function waitsOf(world, agents, afterStep = () => {}) {
  const waits = agents.map(() => 0);
  stepUntil(world, () => {
    afterStep();
    agents.forEach((agent, at) => (waits[at] ||= world.getMoveStatus(agent) === 'planning' ? 0 : world.stepCount));
    return !waits.includes(0);
  });
  return waits;
}

test('the statistics add up over the stages and over the steps of a frame', () => {
  const [whole, single] = [0, 1].map(() => storm(40, 300).world);
  whole.step(3);
  const works = [0, 1, 2].map(() => (single.step(), single.stats.work));
  const { steps, work, ms, deferred, stages } = whole.stats;
  assert.deepEqual(Object.keys(stages), ['index', 'senses', 'brains', 'paths', 'steering', 'avoidance', 'movement']);
  const total = (key) => Object.values(stages).reduce((sum, each) => sum + each[key], 0);
  assert.deepEqual([steps, work, ms, deferred], [3, total('work'), total('ms'), total('deferred')]);
  assertNear(work, 3 * mean(works), 1e-6, 'the work');
  assert.ok(deferred > 0 && deferred === single.stats.deferred);
  whole.tick(0);
  assert.deepEqual([whole.stats.steps, whole.stats.work, whole.stats.ms, whole.stats.searches], [0, 0, 0, 0]);
});

test('with no limit nothing is put off, and a quota that is never reached changes nothing', () => {
  const [free, ample] = [createWorld(), createWorld({ budgetWork: 1e9 })];
  const [{ play }] = [createSkirmish(free, 2), createSkirmish(ample, 2)];
  for (let step = 0; step < 400; step++) {
    play(free);
    play(ample);
    assert.deepEqual([free.stats.deferred, free.stats.movementOverBudget, free.hash()], [0, false, ample.hash()]);
  }
});

for (const quota of [400, 2000]) {
  test(`a storm of searches and edits uses a quota of ${quota}, stays near it, and serves everyone`, () => {
    const { world, agents, setWall } = storm(300, quota);
    const works = [];
    waitsOf(world, agents, () => {
      setWall(95, 95, world.stepCount % 2 === 0);
      works.push(world.stats.work);
    });
    // The first step has no earlier one to tell it what movement will cost.
    assertAtMost(Math.max(...works.slice(1)), 1.15 * quota, 'the most work in a step');
    assertAtLeast(mean(works), 0.8 * quota, 'the mean work');
  });
}

test('a horde on a large map stays near the quota while its field is built and rebuilt', () => {
  const world = createWorld({ budgetWork: 1500 });
  const { moveHero, measure } = createHorde(world, city(256), 500);
  const before = measure();
  world.step();
  for (let step = 0; step < 600; step++) {
    moveHero(1 / 60);
    world.step();
    assertAtMost(world.stats.work, 1.15 * 1500, `the work of step ${step}`);
  }
  assertAtLeast(before.distance - measure().distance, 600, 'the distance closed');
});

test('chasing a target deep inside a wall stays near the quota', () => {
  const plan = open(256, 256);
  plan.walls.fill(1, 256 * 8);
  const { world, map, spawn } = stage(plan, {}, { budgetWork: 500 });
  const bird = spawn(4000, 8000, { motion: 'external' });
  const agents = createBlock(world, 3, { x: 16, y: 16, across: 3, map });
  for (const agent of agents) world.chase(agent, bird);
  waitsOf(world, agents, () => assertAtMost(world.stats.work, 1.5 * 500, 'the work'));
});

test('when movement alone is over the quota, the statistics say so and everyone is still served', () => {
  const { world, agents } = storm(60, 3, () => ({ speed: 3 }));
  const starts = agents.map((agent) => world.getPosition(agent));
  stepUntil(world, () => world.stats.stages.paths.deferred === 0, 60_000);
  world.step(30);
  assert.equal(world.stats.movementOverBudget, true);
  agents.forEach((agent, at) => assertAtLeast(distanceTo(world, agent, starts[at].x, starts[at].y), 1, 'its travel'));
});

test('important agents get their routes sooner', () => {
  const levels = ['low', 'normal', 'high'];
  const { world, agents } = storm(300, 1000, (at) => ({ importance: levels[at % 3] }));
  const waits = waitsOf(world, agents);
  const [low, normal, high] = levels.map((_, level) => mean(waits.filter((_, at) => at % 3 === level)));
  assertAtMost(high, 0.8 * normal, 'the mean wait of the important');
  assertAtMost(normal, 0.9 * low, 'the mean wait of the normal, beside that of the unimportant,');
});

test('the unimportant get routes though the important never stop asking', () => {
  const { world, agents, send } = storm(60, 300, (at) => ({ importance: at < 40 ? 'high' : 'low' }));
  const askAgain = () =>
    agents.slice(0, 40).forEach((agent) => world.getMoveStatus(agent) !== 'planning' && send(agent));
  assertAtMost(Math.max(...waitsOf(world, agents.slice(40), askAgain)), 600, 'the longest wait');
});

test('short of budget, important agents avoid more often, and the unimportant still do', () => {
  const world = createWorld({ budgetWork: 100 });
  const groups = ['low', 'normal', 'high'].map((importance, level) =>
    // Pairs that overlap by half.
    [0, 10].flatMap((x) => createBlock(world, 150, { x, y: 2000 * level, across: 15, spacing: 100, importance })),
  );
  const overlapOf = (agents) =>
    crowding(
      agents.map((agent) => world.getPosition(agent)),
      10,
    );
  world.step(40);
  assertAtLeast(world.stats.stages.avoidance.deferred, 1, 'the number put off');
  const [low, normal, high] = groups.map((agents) => overlapOf(agents).mean);
  assert.ok(high < normal && normal < low, `the overlaps are ${high}, ${normal} and ${low}`);
  world.step(1200);
  assertAtMost(overlapOf(groups[0]).deepest, 0.02, 'the deepest overlap of the unimportant');
});

test('a jam that is short of budget for avoidance does not pile up', () => {
  const { world, map, spawn } = stage(open(40, 40), {}, { budgetWork: 35 });
  const hero = spawn(640, 640, { motion: 'external' });
  const agents = createBlock(world, 400, { x: 30, y: 30, across: 20, map });
  for (const agent of agents) world.chase(agent, hero);
  world.step(1800);
  assertAtLeast(world.stats.stages.avoidance.deferred, 10, 'the number put off');
  const points = agents.map((agent) => world.getPosition(agent));
  assertAtMost(crowding(points, 10).piled, 0.05, 'the share piled up');
});

test('a budget in milliseconds puts work off and still finishes it', () => {
  const { world, spawn } = stage(city(256), {}, { budgetMs: 0.05 });
  const agents = [16, 48, 80].map((x) => spawn(x, 16));
  agents.forEach((agent, at) => world.moveTo(agent, 8180, 5000 + 500 * at));
  world.step();
  assertAtLeast(world.stats.stages.paths.deferred, 1, 'the number put off');
  stepUntil(world, () => agents.every((agent) => world.getMoveStatus(agent) === 'moving'), 100_000);
});
