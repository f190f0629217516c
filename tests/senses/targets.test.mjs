// Whom an agent picks: relations, threat, taunts, stickiness and the leash.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAtMost, assertNear, stepUntil } from '../support/world.mjs';
import { record, scene, withoutSteps } from './scene.mjs';

for (const [kind, senses] of [
  ['with sight', { sightRange: 50 }],
  ['without senses', {}],
]) {
  const targetAfter = (world, agent, steps = 1) => (world.step(steps), world.getTarget(agent));

  test(`${kind}: only enemies are targets, and relations can change`, () => {
    const { world, agent, spawn, enemy } = scene({ senses });
    const [friend, near, far] = [spawn(1, 0), enemy(3, 0), enemy(6, 0, { team: 31 })];
    assert.equal(targetAfter(world, agent), near);
    world.setRelation(2, 1, 'neutral');
    assert.equal(targetAfter(world, agent), far);
    world.setRelation(1, 31, 'ally');
    assert.equal(targetAfter(world, agent), 0);
    world.setRelation(1, 1, 'enemy');
    assert.equal(targetAfter(world, agent), friend);
    world.setTraits(friend, { team: 2 });
    assert.equal(targetAfter(world, agent), 0);
  });

  test(`${kind}: a nearer enemy must beat the target by the stickiness`, () => {
    const { world, agent, enemy } = scene({ senses: { ...senses, stickiness: 0.25 } });
    const [first, second] = [enemy(10, 0), enemy(-20, 0)];
    assert.equal(targetAfter(world, agent), first);
    world.setPosition(second, -8.1, 0);
    assert.equal(targetAfter(world, agent), first);
    world.setPosition(second, -7.4, 0);
    assert.equal(targetAfter(world, agent), second);
  });

  test(`${kind}: the most threat wins, once it is a tenth ahead`, () => {
    const { world, agent, enemy } = scene({ senses });
    const [near, tank, mage] = [enemy(1, 0), enemy(5, 0), enemy(20, 0)];
    for (const [source, amount, expected] of [
      [tank, 100, tank],
      [mage, 109, tank],
      [mage, 2, mage],
      [mage, -500, tank],
      [tank, -100, near],
    ]) {
      world.addThreat(agent, source, amount);
      assert.equal(targetAfter(world, agent), expected);
    }
    assert.equal(world.getThreat(agent, mage), 0);
  });

  test(`${kind}: the top threat survives a raid of twenty`, () => {
    const { world, agent, enemy } = scene({ senses });
    const raid = Array.from({ length: 20 }, (_, number) => enemy(2 + number, 0));
    world.addThreat(agent, raid[19], 100);
    for (const member of raid) world.addThreat(agent, member, 1);
    assert.equal(targetAfter(world, agent, 10), raid[19]);
    assert.equal(world.getThreat(agent, raid[19]), 101);
  });

  test(`${kind}: a neutral is fought once it hurts, until its threat has faded`, () => {
    const { world, agent, enemy } = scene({ senses: { ...senses, threatDecay: 0.5 } });
    const hunter = enemy(3, 0);
    world.setRelation(1, 2, 'neutral');
    assert.equal(targetAfter(world, agent), 0);
    world.addThreat(agent, hunter, 10);
    assert.equal(targetAfter(world, agent), hunter);
    assert.equal(targetAfter(world, agent, 3600), 0);
  });

  test(`${kind}: a taunt outranks threat for exactly its time, and is announced`, () => {
    const { world, agent, enemy } = scene({ senses: { ...senses, hz: 1 } });
    const [mage, tank, log] = [enemy(3, 0), enemy(9, 0), record(world, 'target', agent)];
    world.addThreat(agent, mage, 1000);
    world.step(5);
    world.taunt(agent, tank, 0.5);
    assert.equal(world.getTarget(agent), tank);
    assert.equal(targetAfter(world, agent, 30), tank);
    assert.equal(targetAfter(world, agent), mage);
    assert.deepEqual(withoutSteps(log), [[mage], [tank], [mage]]);
  });

  test(`${kind}: setTarget holds, even for a far ally, until it is released or destroyed`, () => {
    const { world, agent, spawn, enemy } = scene({ senses });
    const [hero, friend] = [enemy(3, 0), spawn(900, 0)];
    for (const release of [() => world.setTarget(agent, null), () => world.destroyAgent(friend)]) {
      world.setTarget(agent, friend);
      assert.equal(targetAfter(world, agent, 600), friend);
      release();
      assert.equal(targetAfter(world, agent), hero);
    }
  });

  test(`${kind}: past its leash an agent forgets, until it is half way home`, () => {
    const root = {
      type: 'Decision',
      when: 'target.exists',
      then: { type: 'Chase', follow: true },
      else: { type: 'GoHome' },
    };
    const { world, agent, enemy } = scene({ senses: { ...senses, leash: 10 }, brain: { root } });
    const [hero, log] = [enemy(30, 0), record(world, 'sense', agent)];
    world.addThreat(agent, hero, 50);
    stepUntil(world, () => world.getTarget(agent) === 0);
    assertNear(world.getPosition(agent).x, 10, 0.11);
    assert.deepEqual([world.getThreat(agent, hero), world.getLastKnown(agent)], [0, null]);
    stepUntil(world, () => world.getTarget(agent) === hero);
    assertNear(world.getPosition(agent).x, 5, 0.11);
    assert.equal(log.filter(([, what]) => what === 'leashed').length, 1);
  });
}

for (const hz of [60, 2]) {
  test(`threat decays by its share each second, at ${hz} looks a second`, () => {
    const { world, agent, enemy } = scene({ senses: { sightRange: 9, threatDecay: 0.5, hz } });
    const hero = enemy(3, 0);
    world.step(59);
    world.addThreat(agent, hero, 100);
    world.step(121);
    assertNear(world.getThreat(agent, hero), 25, 0.5);
  });
}

test('an enemy in view is preferred to a nearer one that is only remembered', () => {
  const { world, agent, enemy } = scene({ senses: { sightRange: 9 } });
  const [near, far] = [enemy(1, 0), enemy(8, 0)];
  world.step();
  world.setPosition(near, 50, 0);
  world.step();
  assert.equal(world.getTarget(agent), far);
});

test('without senses, an agent finds the nearest of hundreds of far enemies within two seconds', () => {
  const { world, agent, enemy } = scene({ senses: { hz: 10, stickiness: 0 } });
  const crowd = Array.from({ length: 300 }, (_, number) => enemy(200 + Math.abs(number - 137), 0));
  assertAtMost(
    stepUntil(world, () => world.getTarget(agent) === crowd[137]),
    120,
  );
});
