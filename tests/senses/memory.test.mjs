// Memory, reaction delay and aim.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAtLeast, assertAtMost, assertNear, stepUntil } from '../support/world.mjs';
import { record, scene } from './scene.mjs';

test('a lost target is remembered where it was, for as long as memory lasts', () => {
  const { world, agent, enemy } = scene({ senses: { sightRange: 5, memory: 2 } });
  const [hero, targets] = [enemy(3, 0), record(world, 'target', agent)];
  world.step(9);
  world.setPosition(hero, 4, 1);
  world.step();
  world.setPosition(hero, 40, 0);
  world.step(200);
  assert.deepEqual(targets, [
    [1, hero],
    [131, 0],
  ]);
  const out = { x: 0, y: 0 };
  assert.equal(world.getLastKnown(agent, out), out);
  assert.deepEqual(out, { x: 4, y: 1 });
});

test('expressions read what is remembered, not what is true', () => {
  const set = (name, value) => ({ type: 'Set', var: name, value });
  const root = {
    type: 'Sequence',
    children: [set('x', 'target.x'), set('visible', 'target.visible'), set('lost', 'target.lostFor')],
  };
  const { world, agent, enemy } = scene({
    senses: { sightRange: 5 },
    brain: { vars: { x: 0, visible: false, lost: 0 }, thinkHz: 60, root },
  });
  const [hero, read] = [enemy(3, 0), () => ['x', 'visible', 'lost'].map((name) => world.getVar(agent, name))];
  world.step();
  assert.deepEqual(read(), [3, true, 0]);
  world.setPosition(hero, 40, 0);
  world.step(90);
  assert.deepEqual(read(), [3, false, 1.5]);
});

test('a destroyed target is dropped at once, and not confused with the next agent in its place', () => {
  const { world, agent, enemy } = scene({ senses: { sightRange: 5 } });
  const [hero, targets] = [enemy(3, 0), record(world, 'target', agent)];
  world.step();
  world.destroyAgent(hero);
  enemy(50, 0);
  assert.equal(world.getTarget(agent), 0);
  world.step(3);
  assert.deepEqual(targets, [
    [1, hero],
    [2, 0],
  ]);
});

for (const hz of [60, 1]) {
  test(`a reaction delay is exact at ${hz} looks a second`, () => {
    const { world, agent, enemy } = scene({ senses: { sightRange: 5, reactionDelay: 0.4, hz } });
    const [hero, log] = [enemy(3, 0), record(world, 'sense', agent)];
    assert.equal(
      stepUntil(world, () => world.getTarget(agent) === hero),
      25,
    );
    assert.deepEqual(log, [[25, 'seen', hero]]);
  });
}

test('a glimpse shorter than the delay goes unnoticed', () => {
  const { world, agent, enemy } = scene({ senses: { sightRange: 5, reactionDelay: 0.4 } });
  const [hero, log] = [enemy(3, 0), record(world, 'sense', agent)];
  world.step(20);
  world.setPosition(hero, 40, 0);
  world.step(60);
  assert.deepEqual([log, world.getTarget(agent), world.getLastKnown(agent)], [[], 0, null]);
});

test('noises wait for the delay, even when they keep coming; being hurt does not', () => {
  const { world, agent, enemy } = scene({ senses: { hearing: 1, reactionDelay: 0.5 } });
  const hasHeard = () => (world.makeNoise(1, 0, 5), world.getLastKnown(agent) !== null);
  world.makeNoise(1, 0, 5);
  assert.equal(stepUntil(world, hasHeard), 31);
  const sniper = enemy(90, 0);
  world.addThreat(agent, sniper, 1);
  world.step();
  assert.deepEqual([world.getTarget(agent), world.getLastKnown(agent)], [sniper, { x: 90, y: 0 }]);
});

test('an agent without senses also has a reaction delay', () => {
  const { world, agent, enemy } = scene({ senses: { reactionDelay: 0.5 } });
  const hero = enemy(900, 0);
  assert.equal(
    stepUntil(world, () => world.getTarget(agent) === hero),
    31,
  );
});

test('aim is true without an error, and along the facing without a target', () => {
  const { world, agent, enemy } = scene();
  assert.deepEqual(world.getAim(agent), { x: 1, y: 0 });
  enemy(-3, 4);
  world.step();
  assertNear(world.getAim(agent).x, -0.6, 1e-6);
  assertNear(world.getAim(agent).y, 0.8, 1e-6);
});

test('aim errs evenly to both sides, differently for each agent, and asking changes nothing', () => {
  const { world, agent, spawn, enemy } = scene({ senses: { aimError: 10 } });
  const [twin, errors] = [spawn(-1, 0), []];
  enemy(9, 0);
  for (let step = 0; step < 600; step++) {
    world.step();
    const [hash, aim] = [world.hash(), world.getAim(agent)];
    assert.deepEqual(world.getAim(agent), aim);
    assert.notDeepEqual(world.getAim(twin), aim);
    assert.equal(world.hash(), hash);
    assertNear(Math.hypot(aim.x, aim.y), 1, 1e-5);
    errors.push((Math.atan2(aim.y, aim.x) * 180) / Math.PI);
  }
  assertAtMost(Math.max(...errors.map(Math.abs)), 10.001);
  for (const low of [-10, -5, 0, 5])
    assertAtLeast(errors.filter((error) => error >= low && error < low + 5).length, 110);
});
