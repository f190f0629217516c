// Noises, touch and alerts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawn } from '../support/grids.mjs';
import { record, scene, withoutSteps } from './scene.mjs';

/** Whether a noise 10 away is heard, along one row of cells. */
function hears(senses, row, range, more) {
  const { world, agent } = scene({ senses, grid: drawn([row], more), at: [0.5, 0.5] });
  const log = record(world, 'sense', agent);
  world.makeNoise(10.5, 0.5, range);
  world.step(3);
  return log.length === 1;
}

for (const [what, senses, row, least, more] of [
  ['in the open', { hearing: 1 }, '...........', 10],
  ['with keen ears', { hearing: 2 }, '...........', 5],
  ['through a wall', { hearing: 1 }, '....#......', 20],
  ['through a thick wall', { hearing: 1 }, '....###....', 20],
  ['through two walls', { hearing: 1 }, '..#....#...', 40],
  ['through a wall that lets a quarter pass', { hearing: 1, throughWalls: 0.25 }, '....#......', 40],
  ['across water', { hearing: 1 }, '....#......', 10, { opaque: new Uint8Array(11) }],
]) {
  test(`${what}, a noise 10 away needs a range of ${least}`, () => {
    assert.deepEqual(
      [0.99, 1.01].map((share) => hears(senses, row, least * share, more)),
      [false, true],
    );
  });
}

test('an agent is deaf by default', () => {
  assert.equal(hears({ sightRange: 1 }, '...........', 1000), false);
});

test('a noise without a source gives a place, and no target', () => {
  const { world, agent } = scene({ senses: { hearing: 1, hz: 2 } });
  const log = record(world, 'sense', agent);
  world.step(2);
  assert.equal(world.getLastKnown(agent), null);
  world.makeNoise(3, 4, 6);
  world.step(120);
  assert.deepEqual(withoutSteps(log), [['heard', 0]]);
  assert.deepEqual([world.getTarget(agent), world.getLastKnown(agent)], [0, { x: 3, y: 4 }]);
});

test("an enemy's noise gives it away where it was made, and an ally's is ignored", () => {
  const { world, agent, spawn, enemy } = scene({ senses: { hearing: 1 } });
  const [hero, friend, log] = [enemy(3, 4), spawn(1, 1), record(world, 'sense', agent)];
  world.makeNoise(1, 1, 9, friend);
  world.makeNoise(3, 4, 9, hero);
  world.setPosition(hero, 50, 50);
  world.step(5);
  assert.deepEqual(log, [[1, 'heard', hero]]);
  assert.deepEqual([world.getTarget(agent), world.getLastKnown(agent)], [hero, { x: 3, y: 4 }]);
});

test('a noise from before an agent was created, or had a brain, is not heard', () => {
  const { world, brain, spawn } = scene({ senses: { hearing: 1 } });
  const statue = spawn(2, 0, { brain: undefined });
  world.makeNoise(1, 1, 9);
  world.step(600);
  const newcomer = spawn(0, 2);
  world.setBrain(statue, brain);
  world.step(5);
  assert.deepEqual([world.getLastKnown(newcomer), world.getLastKnown(statue)], [null, null]);
});

test("a crowd's footsteps far away do not drown a shot nearby", () => {
  const { world, agent } = scene({ senses: { hearing: 1, hz: 1 / 0.3 } });
  world.step(18);
  world.makeNoise(1, 1, 9);
  for (let step = 0; step < 18; step++) {
    for (let walker = 0; walker < 20; walker++) world.makeNoise(500, walker, 2);
    world.step();
  }
  assert.deepEqual(world.getLastKnown(agent), { x: 1, y: 1 });
});

test('a touch from behind is felt once, and only with touch', () => {
  for (const touch of [true, false]) {
    const { world, agent, enemy } = scene({
      senses: { sightRange: 5, sightAngle: 90, touch },
      traits: { motion: 'external' },
    });
    const [hero, log] = [enemy(-0.7, 0), record(world, 'sense', agent)];
    world.step(5);
    world.setPosition(hero, -0.5, 0);
    world.step(30);
    assert.deepEqual(log, touch ? [[6, 'touched', hero]] : []);
    assert.equal(world.getTarget(agent), touch ? hero : 0);
  }
});

test('an alert reaches the allies in range, through walls, and nobody else', () => {
  const { world, agent, spawn, enemy } = scene({
    senses: { sightRange: 2 },
    grid: drawn(['....#...........']),
    at: [2.5, 0.5],
  });
  world.setRelation(1, 3, 'ally');
  world.setRelation(1, 4, 'neutral');
  world.setRelation(3, 4, 'neutral');
  const hero = enemy(1, 0.5);
  const others = [spawn(5.5, 0.5), spawn(7.5, 0.5, { team: 3 }), spawn(9.5, 0.5, { team: 4 }), spawn(12.6, 0.5)];
  const logs = [agent, ...others].map((who) => record(world, 'sense', who));
  world.step();
  world.alertAllies(agent, 10);
  world.step(3);
  assert.deepEqual(logs, [[[1, 'seen', hero]], [[2, 'alerted', hero]], [[2, 'alerted', hero]], [], []]);
  assert.deepEqual([world.getTarget(others[0]), world.getLastKnown(others[0])], [hero, { x: 1, y: 0.5 }]);
});

test('an alert without a target passes on the last known place', () => {
  const { world, agent, spawn } = scene({ senses: { hearing: 1 } });
  const friend = spawn(-8, 0);
  world.makeNoise(2, 0, 3);
  world.step();
  assert.equal(world.getLastKnown(friend), null);
  world.alertAllies(agent, 10);
  world.step();
  assert.deepEqual([world.getTarget(friend), world.getLastKnown(friend)], [0, { x: 2, y: 0 }]);
});

test('guards that pass an alert on still forget in the end', () => {
  const relay = ['seen', 'alerted'].map((on) => ({ to: 'shout', on }));
  const states = { calm: {}, shout: { onEnter: [{ type: 'Alert', range: 10 }] } };
  const { world, agent, spawn, enemy } = scene({
    senses: { sightRange: 3, memory: 1, hz: 10 },
    brain: { root: { type: 'StateMachine', states, transitions: relay } },
  });
  const [friend, hero] = [spawn(-5, 0), enemy(2, 0)];
  world.step(30);
  assert.equal(world.getTarget(friend), hero);
  world.setPosition(hero, 99, 99);
  world.step(600);
  assert.deepEqual([world.getTarget(agent), world.getTarget(friend)], [0, 0]);
});
