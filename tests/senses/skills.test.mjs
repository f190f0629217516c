import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawn } from '../support/grids.mjs';
import { assertNear, stepUntil } from '../support/world.mjs';
import { IDLE, record, scene, withoutSteps } from './scene.mjs';

const SLASH = { range: 1.5, windUp: 0.2, active: 0.1, recovery: 0.2, cooldown: 2 };
const ATTACK = { type: 'Attack', skill: 'slash' };
const signal = (name) => ({ type: 'Signal', signal: name });
/** Attacks once, and signals how that went. */
const ONCE = {
  type: 'MemorySequence',
  children: [
    {
      type: 'MemorySelector',
      children: [{ type: 'MemorySequence', children: [ATTACK, signal('success')] }, signal('failure')],
    },
    IDLE,
  ],
};

function duel({ slash = SLASH, root = { type: 'Selector', children: [ATTACK, IDLE] }, brain, ...more } = {}) {
  const { world, agent, enemy, spawn } = scene({ brain: { skills: { slash }, root, ...brain }, ...more });
  const [log, hits, signals] = ['skill', 'attack', 'signal'].map((event) => record(world, event, agent));
  const phases = () => log.map(([step, , phase]) => `${step} ${phase}`);
  return { world, agent, spawn, hero: enemy(0, 1), log, hits, signals, phases };
}

for (const thinkHz of [60, 10, 0.5]) {
  test(`phases and cooldown are exact at ${thinkHz} thinks a second`, () => {
    const { world, hero, hits, log, phases } = duel({ brain: { thinkHz } });
    world.step(170);
    assert.deepEqual(phases(), [
      '1 windUp',
      '13 active',
      '19 recovery',
      '31 done',
      '151 windUp',
      '163 active',
      '169 recovery',
    ]);
    assert.deepEqual(hits, [
      [13, hero, 'slash'],
      [163, hero, 'slash'],
    ]);
    assert.deepEqual(log[0], [1, 'slash', 'windUp', hero]);
  });
}

test('getSkillPhase and getCooldown follow along, and the agent faces its target', () => {
  const { world, agent } = duel();
  assert.deepEqual([world.getSkillPhase(agent), world.getCooldown(agent, 'slash')], ['done', 0]);
  const seen = [1, 12, 6, 12].map((steps) => (world.step(steps), world.getSkillPhase(agent)));
  assert.deepEqual(seen, ['windUp', 'active', 'recovery', 'done']);
  assert.deepEqual(world.getFacing(agent), { x: 0, y: 1 });
  world.step(30);
  assert.equal(world.getCooldown(agent, 'slash'), 1.5);
});

test('a skill with no times lands at once, and a bounded number of times', () => {
  const { world, hits, phases } = duel({ slash: {}, root: { type: 'Repeat', children: [ATTACK] } });
  world.step();
  assert.deepEqual(phases(), ['1 windUp', '1 active', '1 recovery', '1 done']);
  world.step(59);
  assertNear(hits.length, 11, 1);
});

test("firstCooldown counts from the brain's start", () => {
  const { world, spawn } = duel({ slash: { ...SLASH, firstCooldown: 5 } });
  world.step(100);
  const late = spawn(1, 1);
  assertNear(world.getCooldown(late, 'slash'), 5, 0.02);
  assertNear(
    stepUntil(world, () => world.getSkillPhase(late) === 'windUp'),
    300,
    1,
  );
});

test('each agent may have its own cooldown', () => {
  const { world, spawn, hits } = duel({ slash: { cooldown: 'rest' }, brain: { vars: { rest: 2 } } });
  const quick = record(world, 'attack', spawn(1, 1, { vars: { rest: 0.5 } }));
  world.step(240);
  assert.deepEqual([hits.length, quick.length], [2, 8]);
});

test('a skill waits until the target is in range', () => {
  const { world, agent, hero, log } = duel();
  world.setPosition(hero, 1.51, 0);
  world.step(30);
  assert.deepEqual([log, world.useSkill(agent, 'slash')], [[], false]);
  world.setPosition(hero, 1.5, 0);
  world.step(6);
  assert.equal(world.getSkillPhase(agent), 'windUp');
});

test('nobody is hit for having once stood in range', () => {
  const { world, hero, hits } = duel({ senses: { sightRange: 5 } });
  world.step(40);
  world.setPosition(hero, 500, 0);
  world.step(200);
  assert.deepEqual(hits, [[13, hero, 'slash']]);
});

test('nobody is hit through a wall', () => {
  const { world, hero, hits } = duel({
    slash: { range: 5, cooldown: 1 },
    senses: { sightRange: 9, hearing: 1 },
    grid: drawn(['..#..']),
    at: [1.5, 0.5],
  });
  world.setPosition(hero, 3.5, 0.5);
  world.makeNoise(3.5, 0.5, 20, hero);
  world.step(30);
  assert.deepEqual(hits, []);
});

test('a target destroyed in the wind-up is reported as none', () => {
  const { world, hero, hits } = duel();
  world.step(5);
  world.destroyAgent(hero);
  world.step(30);
  assert.deepEqual(hits, [[13, 0, 'slash']]);
});

for (const [how, end, phase, outcome] of [
  ['finishSkill', (world, agent) => world.finishSkill(agent), 'done', 'success'],
  ['interruptSkill', (world, agent) => world.interruptSkill(agent), 'interrupted', 'failure'],
  ['a stun', (world, agent) => world.applyEffect(agent, 'stun', 0.1), 'interrupted', 'failure'],
  ['disabling the brain', (world, agent) => world.setBrainEnabled(agent, false), 'interrupted'],
]) {
  test(`${how} ends a skill as ${phase}, and starts its cooldown`, () => {
    const { world, agent, hits, signals, phases } = duel({ root: ONCE });
    world.step(5);
    end(world, agent);
    assert.deepEqual([phases(), world.getCooldown(agent, 'slash')], [['1 windUp', `5 ${phase}`], 2]);
    world.step(60);
    assert.deepEqual([hits, phases().length, withoutSteps(signals).flat()], [[], 2, outcome ? [outcome] : []]);
  });
}

test('ending a skill when none is in use does nothing', () => {
  const { world, agent, log } = duel({ root: IDLE });
  world.finishSkill(agent);
  world.interruptSkill(agent);
  assert.deepEqual([log, world.getSkillPhase(agent), world.getCooldown(agent, 'slash')], [[], 'done', 0]);
});

for (const isEnabled of [true, false]) {
  test(`useSkill keeps exact time with the brain ${isEnabled ? 'enabled' : 'disabled'}`, () => {
    const { world, agent, hero, hits, phases } = duel({ root: IDLE });
    world.setBrainEnabled(agent, isEnabled);
    world.step(10);
    assert.deepEqual([world.useSkill(agent, 'slash'), world.useSkill(agent, 'slash')], [true, false]);
    world.step(149);
    assert.deepEqual([phases(), hits], [['10 windUp', '22 active', '28 recovery', '40 done'], [[22, hero, 'slash']]]);
    assert.equal(world.useSkill(agent, 'slash'), false);
    world.step();
    assert.equal(world.useSkill(agent, 'slash'), true);
  });
}

test('a stun holds a skill back for exactly its time, and a root does not', () => {
  for (const [kind, first] of [
    ['stun', '31 windUp'],
    ['root', '1 windUp'],
  ]) {
    const { world, agent, phases } = duel();
    world.applyEffect(agent, kind, 0.5);
    world.step(40);
    assert.equal(phases()[0], first);
  }
});

test('a change of brain interrupts the skill under its own name, and keeps the cooldown', () => {
  const { world, agent, log } = duel();
  world.step(5);
  world.useSkill(agent, 'slash');
  world.setBrain(agent, world.defineBrain({ skills: { bite: {}, slash: SLASH }, root: IDLE }));
  assert.deepEqual(log.at(-1).slice(0, 3), [5, 'slash', 'interrupted']);
  assert.deepEqual([world.getCooldown(agent, 'slash'), world.getCooldown(agent, 'bite')], [2, 0]);
});

test('a listener may interrupt the attacker or destroy its target as the hit lands', () => {
  const { world, agent, phases } = duel();
  world.on('attack', (attacker, target) => (world.interruptSkill(attacker), world.destroyAgent(target)));
  world.step(60);
  assert.deepEqual([phases(), world.getTarget(agent)], [['1 windUp', '13 active', '13 interrupted'], 0]);
});

test("the brain's own attack waits for a skill that the game has started", () => {
  const { world, agent, hero, hits } = duel({ brain: { skills: { slash: SLASH, roar: { windUp: 1 } } } });
  world.setTarget(agent, hero);
  assert.ok(world.useSkill(agent, 'roar'));
  world.step(90);
  assert.deepEqual(
    hits.map(([, , skill]) => skill),
    ['roar', 'slash'],
  );
});
