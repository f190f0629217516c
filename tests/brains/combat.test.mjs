// Whom brains attack, and from where.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { kiterBrain, meleeBrain, swarmerBrain, withVars } from 'miniwits/brains';
import { HOUSE } from '../navmesh/meshes.mjs';
import { assertAtMost, createWorld, stepUntil } from '../support/world.mjs';
import { rig, selector } from './rig.mjs';

const attack = (skill) => ({ type: 'Attack', skill });
const post = (world, x, y, more) => world.createAgent({ x, y, radius: 10, team: 1, motion: 'external', ...more });
const hunter = (world, x, y, brain, more) =>
  world.createAgent({ x, y, radius: 10, speed: 100, team: 2, brain: world.defineBrain(brain), ...more });

function victimsOf(world, steps) {
  const victims = new Set();
  world.on('attack', (_, target) => victims.add(target));
  world.step(steps);
  return [...victims];
}

/** Water is a wall that hides nothing. */
function riverside(world, rows) {
  const [width, height] = [rows[0].length, rows.length];
  const walls = rows.flatMap((row) => [...row].map((cell) => cell === '~'));
  return world.createGrid({ width, height, cellSize: 32, walls, opaque: new Uint8Array(width * height) });
}

for (const [name, brain] of Object.entries({ meleeBrain, swarmerBrain })) {
  test(`${name} passes over the dead and what is no combatant, until they are targets again`, () => {
    const world = createWorld();
    const corpse = post(world, 25, 0, { brain: world.defineBrain(meleeBrain), vars: { hp: 0 } });
    const [gem, hero] = [post(world, 0, 25), post(world, -60, 0)];
    world.setTargetable(gem, false);
    world.step(12);
    const orc = hunter(world, 0, 0, brain);
    assert.deepEqual(victimsOf(world, 180), [hero]);
    world.destroyAgent(hero);
    world.step(60);
    assert.equal(world.getTarget(orc), 0);
    world.setVar(corpse, 'hp', 5);
    stepUntil(world, () => world.getTarget(orc) === corpse);
    world.destroyAgent(corpse);
    world.setTargetable(gem, true);
    stepUntil(world, () => world.getTarget(orc) === gem);
  });

  test(`${name} turns from an enemy across the water to one on its own bank, and back once there is a bridge`, () => {
    const world = createWorld();
    const map = riverside(world, Array(5).fill('.....~.....'));
    const [across, beside] = [post(world, 204, 80), post(world, 20, 80)];
    const orc = hunter(world, 140, 80, withVars(brain, brain === meleeBrain ? { sightRange: 300 } : {}), { map });
    assert.deepEqual(victimsOf(world, 600), [beside]);
    world.destroyAgent(beside);
    world.setWall(map, 5, 0, false);
    assert.ok(victimsOf(world, 600).includes(across));
    assert.equal(world.getTarget(orc), across);
  });
}

test('an archer walks to its own bank and shoots from there', () => {
  const world = createWorld();
  const map = riverside(world, [
    ...Array(10).fill('.'.repeat(20)),
    `.${'~'.repeat(19)}`,
    ...Array(4).fill('.'.repeat(20)),
  ]);
  const hero = post(world, 500, 400);
  const archer = hunter(world, 500, 100, withVars(kiterBrain, { attackRange: 160, sightRange: 400 }), { map });
  assert.deepEqual(victimsOf(world, 180), [hero]);
  assertAtMost(Math.abs(world.getPosition(archer).x - 500), 30);
});

test('neither a blow nor a touch goes through a floor, and the attacker takes the ramp', () => {
  const world = createWorld();
  const map = world.createNavMesh(HOUSE);
  post(world, 1, 1, { height: 3, radius: 0.3, map });
  const below = { height: 0, radius: 0.3, speed: 4, map };
  const biter = hunter(
    world,
    1.5,
    1,
    { skills: { bite: { range: 1.2, cooldown: 1 } }, root: selector(attack('bite'), { type: 'Chase', range: 1 }) },
    below,
  );
  const feeler = hunter(world, 1, 0.5, { senses: { touch: true }, root: { type: 'Wait' } }, below);
  const heights = new Set();
  world.on('attack', () => heights.add(world.getHeight(biter)));
  world.step(600);
  assert.deepEqual([[...heights], world.getTarget(feeler)], [[3], 0]);
});

test('an attack that comes off cooldown lets the one in progress end', () => {
  const skills = { slam: { windUp: 0.2, cooldown: 0.5 }, hit: { windUp: 0.6, recovery: 0.4 } };
  const game = rig({ skills, root: selector(attack('slam'), attack('hit')) });
  game.world.on('skill', (_, skill, phase) => /done|interrupted/.test(phase) && game.log.push(`${skill} ${phase}`));
  assert.deepEqual(game.run(2.6), ['slam done', 'hit done', 'slam done', 'hit done']);
});

for (const [name, brain] of Object.entries({ swarmerBrain, meleeBrain: withVars(meleeBrain, { sightRange: 900 }) })) {
  test(`a dozen of ${name} all get to strike a building of wall cells, but not one behind another wall`, () => {
    const strikers = (isFenced) => {
      const world = createWorld({ budgetWork: Infinity });
      const ring = (cell) => Math.max(Math.abs((cell % 30) - 15), Math.abs(Math.floor(cell / 30) - 15));
      const walls = Uint8Array.from({ length: 900 }, (_, cell) => ring(cell) <= (isFenced ? 2 : 1));
      const map = world.createGrid({ width: 30, height: 30, cellSize: 32, walls });
      post(world, 496, 496, { radius: 48 });
      for (let at = 0; at < 12; at++) hunter(world, 200 - 24 * Math.floor(at / 3), 300 + 24 * (at % 3), brain, { map });
      const found = new Set();
      world.on('attack', (attacker) => found.add(attacker));
      world.step(1200);
      return found.size;
    };
    assert.deepEqual([strikers(false), strikers(true)], [12, 0]);
  });
}
