// The ready-made brains that choose and share, with nothing but rules in the game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as b from 'miniwits/brains';
import { assertAtLeast, assertAtMost, assertNear, createWorld, stepUntil } from '../support/world.mjs';

const BODY = { radius: 10, speed: 120 };
const apart = (a, other) => Math.hypot(a.x - other.x, a.y - other.y);
const spawner = (world, definition, traits) => {
  const brain = world.defineBrain(definition);
  return (x, y, more) => world.createAgent({ x, y, ...BODY, brain, ...traits, ...more });
};

test('a healer mends the most hurt first, and neither the dead nor an enemy', () => {
  const world = createWorld();
  spawner(world, b.healerBrain)(0, 0);
  const hurt = (hp, at, team) => world.createAgent({ x: 150, y: 60 * at - 120, ...BODY, team, vars: { hp } });
  const allies = [70, 0, 10, 100].map((hp, at) => hurt(hp, at, 0));
  hurt(1, 4, 1);
  const healed = [];
  world.on('attack', (_, patient) => (healed.push(patient), world.setVar(patient, 'hp', 100)));
  world.step(600);
  assert.deepEqual(healed, [allies[2], allies[0]]);
});

test('a charger keeps to the line on which it wound up, though its target steps off it', () => {
  const world = createWorld();
  const hero = world.createAgent({ x: 90, y: 0, radius: 10, team: 1, motion: 'external' });
  const bull = spawner(world, b.chargerBrain, { team: 2 })(0, 0);
  const reach = (phase) => stepUntil(world, () => world.getSkillPhase(bull) === phase);
  reach('windUp');
  const start = world.getPosition(bull);
  world.teleport(hero, 90, 80);
  reach('active');
  assertAtMost(apart(world.getPosition(bull), start), 10);
  reach('recovery');
  assertNear(apart(world.getPosition(bull), { x: start.x + 150, y: 0 }), 0, 12);
});

test('workers share out the jobs, and each is done once', () => {
  const world = createWorld();
  const hire = spawner(world, b.workerBrain, { tags: 1 });
  const workers = [0, 1, 2].map((at) => hire(30 * at, 0));
  const jobs = Array.from({ length: 9 }, (_, at) =>
    world.createAgent({ x: 50 * at, y: 200, tags: 2, avoidance: 'none' }),
  );
  const done = [];
  world.on('attack', (worker, job) => (done.push([worker, job]), world.setTraits(job, { tags: 1 })));
  world.step(900);
  assert.deepEqual(done.map(([, job]) => job).sort(), jobs);
  assert.deepEqual([...new Set(done.map(([worker]) => worker))].sort(), workers);
});

test('companions leave five zones at once, and then come back to fight beside their leader', () => {
  const world = createWorld();
  const player = world.createAgent({ x: 0, y: 0, ...BODY, team: 1, motion: 'external' });
  const recruit = spawner(world, b.companionBrain, { team: 1, vars: { leader: { agent: player } } });
  const companions = [-1, 0, 1].map((side) => recruit(200 * side, 300));
  world.step(240);
  for (const each of companions) assertAtMost(apart(world.getPosition(each), world.getPosition(player)), 75);

  const zones = [...companions.map((each) => world.getPosition(each)), { x: 0, y: 0 }, { x: 0, y: 110 }];
  for (const { x, y } of zones) world.addDangerCircle(x, y, 50, 1.5);
  world.step(90);
  for (const each of companions) for (const zone of zones) assertAtLeast(apart(world.getPosition(each), zone), 59);

  world.createAgent({ x: 0, y: 60, radius: 30, team: 2, motion: 'external' });
  const strikers = new Set();
  world.on('attack', (striker) => strikers.add(striker));
  world.step(360);
  assert.equal(strikers.size, 3);
});
