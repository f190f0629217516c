// Each ready-made brain in a played scene, in metres and in pixels. Distances here are in cells.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import * as brains from 'miniwits/brains';
import { open } from '../support/grids.mjs';
import { assertAtLeast, assertAtMost, assertNear, createWorld, stepUntil } from '../support/world.mjs';

const { bossBrain, critterBrain, guardBrain, kiterBrain, meleeBrain, swarmerBrain, varsFor, withVars } = brains;

for (const unit of [1, 32]) {
  /** An agent of radius 0.4 and speed 4 at (20, 20), with a wall along row 15 from column 10 to 29. */
  function play(definition, traits) {
    const [world, grid] = [createWorld({ seed: 1 }), open(60, 60, { cellSize: unit })];
    grid.walls.fill(1, 15 * 60 + 10, 15 * 60 + 30);
    const [map, brain, hits, states] = [world.createGrid(grid), world.defineBrain(definition), [], []];
    const spawn = (x, y, more) =>
      world.createAgent({ x: x * unit, y: y * unit, radius: 0.4 * unit, speed: 4 * unit, map, brain, ...more });
    const agent = spawn(20, 20, traits);
    const at = (who) => Object.values(world.getPosition(who)).map((value) => value / unit);
    const from = (who, x, y) => Math.hypot(at(who)[0] - x, at(who)[1] - y);
    const apart = (a, b) => from(a, ...at(b));
    world.on('attack', (by, target, skill) =>
      hits.push({ by, target, skill, step: world.stepCount, distance: apart(by, target) }),
    );
    world.on('state', (who, to) => who === agent && states.push(to));
    return {
      world,
      agent,
      spawn,
      hits,
      states,
      from,
      apart,
      enemy: (x, y, more) => spawn(x, y, { team: 1, brain: undefined, motion: 'external', ...more }),
      put: (who, x, y) => world.teleport(who, x * unit, y * unit),
      until: (state, limit = 1200) => stepUntil(world, () => world.isInState(agent, state), limit),
    };
  }

  describe(`with cells of ${unit}`, () => {
    test('a guard patrols, fights, searches where it lost its target, and goes back', () => {
      const { world, agent, enemy, put, until, from, hits, states } = play(guardBrain, {
        patrol: [20, 20, 26, 20].map((cells) => cells * unit),
      });
      const hero = enemy(31, 20);
      world.step(120);
      assertNear(world.getVelocity(agent).x / unit, 2, 0.01);
      stepUntil(world, () => hits.length === 2);
      assert.ok(hits.every(({ target, distance }) => target === hero && distance <= 1.2));
      put(hero, 55, 55);
      until('search');
      stepUntil(world, () => from(agent, 31, 20) < 0.2);
      until('patrol');
      assert.deepEqual(states, ['calm.patrol', 'fight', 'search', 'calm.return', 'calm.patrol']);
      stepUntil(world, () => from(agent, 26, 20) < 0.1);
    });

    test('a guard is blind behind, until a noise, a touch or a blow turns it', () => {
      for (const provoke of [
        ({ world }) => world.makeNoise(16 * unit, 20 * unit, 6 * unit),
        ({ put }, hero) => put(hero, 19.2, 20),
        ({ world, agent }, hero) => world.addThreat(agent, hero, 1),
      ]) {
        const scene = play(guardBrain);
        const hero = scene.enemy(16, 20);
        scene.world.step(120);
        assert.deepEqual(scene.states, ['calm.patrol']);
        provoke(scene, hero);
        stepUntil(scene.world, () => scene.hits.length > 0, 180);
      }
    });

    test('a guard calls an ally round the wall, and both calm down in the end', () => {
      const { world, agent, spawn, enemy, put, hits } = play(guardBrain);
      const [ally, far, hero] = [spawn(20, 13), spawn(50, 50), enemy(24, 20)];
      stepUntil(world, () => hits.some(({ by }) => by === ally), 900);
      assert.equal(world.getState(far), 'calm.patrol');
      put(hero, 2, 58);
      stepUntil(world, () => [agent, ally].every((who) => world.isInState(who, 'patrol')));
    });

    test('a melee fighter strolls, strikes at its own pace, and flees when hurt', () => {
      const { world, agent, enemy, until, from, apart, hits } = play(withVars(meleeBrain, { fleeBelow: 20 }));
      const reach = Array.from({ length: 600 }, () => (world.step(), from(agent, 20, 20)));
      assertNear(Math.max(...reach), 1.7, 0.7);
      const hero = enemy(23.5, 20);
      stepUntil(world, () => hits.length === 4, 500);
      assert.deepEqual(
        hits.slice(1).map(({ step }, at) => step - hits[at].step),
        [72, 72, 72],
      );
      assertAtMost(Math.max(...hits.map(({ distance }) => distance)), 1.2);
      world.setVar(agent, 'hp', 19);
      until('flee', 7);
      world.step(120);
      assertAtLeast(apart(agent, hero), 7);
      assert.equal(hits.length, 4);
    });

    test("parameters are in world units, and an agent's own outrank its brain's", () => {
      const keen = withVars(meleeBrain, { sightRange: 20 * unit, wanderRadius: 0 });
      const { world, agent, spawn, enemy } = play(keen);
      const [dull, hero] = [spawn(20, 22, { vars: varsFor(keen, { sightRange: 3 * unit }) }), enemy(38, 20)];
      world.step(30);
      assert.deepEqual([world.getTarget(agent), world.getTarget(dull)], [hero, 0]);
    });

    test('a kiter keeps shooting at a slower pursuer, who never reaches it', () => {
      const { world, agent, enemy, apart, hits } = play(kiterBrain);
      const hero = enemy(13, 20, { motion: 'steered', speed: 1.8 * unit });
      world.chase(hero, agent);
      const gaps = Array.from({ length: 900 }, () => (world.step(), apart(agent, hero)));
      assertAtLeast(Math.min(...gaps), 2);
      assertAtLeast(hits.length, 8);
      assert.ok(hits.every(({ skill, distance }) => skill === 'shoot' && distance < 5.7));
    });

    test('a kiter holds its fire while the target is behind the wall', () => {
      const { world, agent, enemy, put, hits } = play(withVars(kiterBrain, { wanderRadius: 0 }));
      const hero = enemy(20, 16.5);
      stepUntil(world, () => hits.length === 1);
      put(hero, 20, 14.5);
      world.step(170);
      assert.deepEqual([hits.length, world.getState(agent)], [1, 'fight']);
    });

    test('a boss slams and strikes, turns on threat, and is fiercer when hurt', () => {
      const { world, agent, enemy, hits, states } = play(bossBrain);
      const [tank, mage, cutShort] = [enemy(23, 20), enemy(21, 23), []];
      world.on('skill', (_, skill, phase) => phase === 'interrupted' && cutShort.push(skill));
      const bout = () => (world.step(1200), hits.splice(0));
      const distinct = (list, key) => [...new Set(list.map((hit) => hit[key]))].sort();
      const calm = bout();
      assert.deepEqual([distinct(calm, 'skill'), distinct(calm, 'target'), cutShort], [['slam', 'strike'], [tank], []]);
      world.addThreat(agent, mage, 50);
      world.setVar(agent, 'hp', 29);
      const enraged = bout();
      assert.deepEqual(
        [distinct(enraged, 'skill'), distinct(enraged, 'target')],
        [['barrage', 'slam', 'strike'], [mage]],
      );
      assertAtLeast(enraged.length, calm.length + 1);
      assert.deepEqual(states, ['idle', 'fight', 'enraged']);
    });

    test('a boss that is led past its leash goes home', () => {
      const { world, agent, enemy, until, from } = play(withVars(bossBrain, { leash: 10 * unit }));
      const hero = enemy(24, 20, { motion: 'steered' });
      world.moveTo(hero, 58 * unit, 20 * unit);
      until('fight');
      const strayed = Array.from({ length: 480 }, () => (world.step(), from(agent, 20, 20)));
      // It looks ten times a second, in which time it runs 0.4.
      assertNear(Math.max(...strayed), 10.2, 0.2);
      assert.equal(world.getState(agent), 'idle');
      assertAtMost(from(agent, 20, 20), 0.3);
    });

    test('swarmers find a far hero behind the wall, surround it and bite', () => {
      const { world, agent, spawn, enemy, apart, hits } = play(swarmerBrain);
      const swarm = [agent, ...Array.from({ length: 39 }, (_, number) => spawn(5 + number, 30))];
      const hero = enemy(20, 6);
      world.step(1500);
      assertAtMost(Math.max(...swarm.map((who) => apart(who, hero))), 12);
      assertAtLeast(new Set(hits.map(({ by }) => by)).size, 4);
      assertAtLeast(hits.length, 40);
      assertAtMost(Math.max(...hits.map(({ distance }) => distance)), 1.201);
    });

    test('a critter bolts from an enemy or a noise, calms down, and never attacks', () => {
      for (const scare of [
        ({ enemy }) => enemy(18, 20),
        ({ world }) => world.makeNoise(18 * unit, 20 * unit, 5 * unit),
      ]) {
        const scene = play(critterBrain);
        scene.world.step();
        scare(scene);
        scene.until('flee', 20);
        scene.until('idle', 150);
        assertNear(scene.from(scene.agent, 18, 20), 8.3, 0.3);
        assert.deepEqual(scene.hits, []);
      }
    });

    for (const [name, brain] of Object.entries(brains).filter(([name]) => name.endsWith('Brain'))) {
      test(`${name} lies still at no hp, and gets up when healed`, () => {
        const { world, agent, enemy, until, hits } = play(brain);
        enemy(23, 20);
        world.step(25);
        world.setVar(agent, 'hp', 0);
        until('dead', 12);
        const [place, count] = [world.getPosition(agent), hits.length];
        world.makeNoise(21 * unit, 20 * unit, 9 * unit);
        world.step(200);
        assert.deepEqual([world.getState(agent), world.getPosition(agent), hits.length], ['dead', place, count]);
        world.setVar(agent, 'hp', 100);
        until({ critterBrain: 'flee', healerBrain: 'tend', workerBrain: 'labour' }[name] ?? 'fight', 30);
      });
    }
  });
}
