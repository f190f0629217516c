// How often agents think and look, and how that is spread over the steps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAtMost, assertNear, createWorld } from '../support/world.mjs';
import { IDLE } from './scene.mjs';

function crowd(count, definition, traits, options) {
  const world = createWorld(options);
  const brain = world.defineBrain({ root: IDLE, ...definition });
  const agents = Array.from({ length: count }, () => world.createAgent({ x: 0, y: 0, brain, ...traits }));
  return { world, agents };
}

const thinksOver = (world, steps) => Array.from({ length: steps }, () => (world.step(), world.stats.thinks));

for (const [thinkHz, each] of [
  [undefined, 20],
  [60, 120],
  [1000, 120],
  [2, 4],
]) {
  test(`120 agents with thinkHz ${thinkHz} make ${each} thinks in every step`, () => {
    const { world } = crowd(120, { thinkHz });
    world.step();
    assert.deepEqual(thinksOver(world, 60), Array(60).fill(each));
  });
}

test('rates are in seconds, whatever the step rate', () => {
  const { world } = crowd(30, {}, {}, { stepHz: 30 });
  world.step();
  world.step(30);
  assert.equal(world.stats.thinks, 300);
});

/** How many of the crowd notice a newcomer, in each step after it appears. */
function noticesOver(world, steps) {
  const counts = Array(steps).fill(0);
  const first = world.stepCount + 1;
  world.on('sense', () => counts[world.stepCount - first]++);
  world.createAgent({ x: 1, y: 0, team: 1 });
  world.step(steps);
  return counts;
}

test('looks every 0.3 s are spread evenly over 18 steps', () => {
  const { world } = crowd(90, { senses: { sightRange: 5, hz: 1 / 0.3 } });
  world.step(7);
  assert.deepEqual(noticesOver(world, 20), [...Array(18).fill(5), 0, 0]);
});

test('news wakes a slow brain in the same step', () => {
  const root = {
    type: 'StateMachine',
    states: { calm: { transitions: [{ to: 'alarmed', on: 'seen' }] }, alarmed: {} },
  };
  const { world, agents } = crowd(5, { thinkHz: 0.1, senses: { sightRange: 5, hz: 60 }, root });
  world.step(7);
  noticesOver(world, 1);
  assert.deepEqual(
    agents.map((agent) => world.getState(agent)),
    Array(5).fill('alarmed'),
  );
});

for (const [away, importance, each] of [
  [99, 'normal', 16],
  [101, 'normal', 8],
  [201, 'low', 4],
  [401, 'normal', 2],
  [9000, 'normal', 2],
  [9000, 'high', 16],
]) {
  test(`${away} from a focus of range 100, 96 agents of ${importance} importance think and look ${each} a step`, () => {
    const { world } = crowd(96, { senses: { sightRange: 5 } }, { importance });
    world.setFocus(away, 0, 100);
    world.step();
    assert.deepEqual(thinksOver(world, 48), Array(48).fill(each));
    assert.deepEqual(noticesOver(world, 96 / each), Array(96 / each).fill(each));
  });
}

test('clearFocus restores the full rate within one slow period', () => {
  const { world } = crowd(96, {});
  world.setFocus(9000, 0, 100);
  world.step(10);
  world.clearFocus();
  world.step(48);
  assert.deepEqual(thinksOver(world, 12), Array(12).fill(16));
});

test('a small budget delays looks and starves nobody', () => {
  const budgetWork = 150;
  const { world, agents } = crowd(0, {}, {}, { budgetWork });
  const brain = world.defineBrain({ senses: { sightRange: 900, hz: 60 }, thinkHz: 60, root: { type: 'Face' } });
  for (let number = 0; number < 300; number++) {
    agents.push(world.createAgent({ x: 0, y: number, brain, importance: ['low', 'normal', 'high'][number % 3] }));
  }
  const hero = world.createAgent({ x: -1, y: -500, team: 1 });
  let waits = 0;
  for (let step = 0; step < 300; step++) {
    world.step();
    waits += world.stats.stages.senses.deferred > 0;
    assertAtMost(world.stats.work, 1.25 * budgetWork, `the work of step ${step}`);
  }
  assert.equal(waits, 300);
  for (const agent of agents) {
    assert.equal(world.getTarget(agent), hero);
    assertNear(world.getFacing(agent).y, -1, 1e-3);
  }
});

test('on a short budget, a single agent of high importance thinks twice as often as the rest, and a low one half', () => {
  const world = createWorld({ budgetWork: 20 });
  const brain = world.defineBrain({ vars: { n: 0 }, root: { type: 'Set', var: 'n', value: 'n + 1' } });
  for (let x = 0; x < 400; x++) world.createAgent({ x, y: 0, brain });
  const few = ['high', 'normal', 'low'].map((importance) => world.createAgent({ x: 0, y: 0, brain, importance }));
  world.step(3000);
  const [high, normal, low] = few.map((agent) => world.getVar(agent, 'n'));
  assert.ok(high > 1.7 * normal && normal > 1.7 * low && low > 0, `${high}, ${normal}, ${low}`);
});
