// Brains that choose and share, with nothing but rules in the game: the ready-made ones, a raid and a restaurant.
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

test('in a raid, companions leave five zones at once, and then come back to fight beside their leader', () => {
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

test('in a raid, two minions attack at a time, all get a turn, and the rest stand all round', () => {
  const world = createWorld();
  const player = world.createAgent({ x: 0, y: 0, radius: 10, team: 1, motion: 'external' });
  const surround = b.claim('ring', b.repeat(b.moveTo('post', { follow: true, range: 4 })), {
    of: 'target',
    capacity: 6,
    place: 'post',
    radius: 90,
  });
  const assault = b.memorySequence([b.chase({ range: 25 }), b.attack('stab')]);
  const root = b.claim('token', assault, { of: 'target', capacity: 2, waiting: surround });
  const summon = spawner(
    world,
    { vars: { post: [0, 0] }, skills: { stab: { windUp: 1, recovery: 1 } }, root },
    { team: 2 },
  );
  const minions = Array.from({ length: 8 }, (_, at) => summon(300, 30 * at));
  const [strikers, sixths] = [new Set(), new Set()];
  world.on('attack', (striker) => strikers.add(striker));
  for (let step = 0; step < 1200; step++) {
    world.step();
    assertAtMost(minions.filter((each) => /windUp|recovery/.test(world.getSkillPhase(each))).length, 2);
  }
  // A place may be changing hands just now.
  while (world.getClaimHolders('ring', player).length < 6 && world.time < 21) world.step();
  for (const each of world.getClaimHolders('ring', player)) {
    const { x, y } = world.getPointVar(each, 'post');
    sixths.add(Math.round((3 * Math.atan2(y, x)) / Math.PI + 6) % 6);
  }
  assert.deepEqual([strikers.size, sixths.size], [8, 6]);
});

test('in a restaurant, guests are served in the order in which they came, and no two share a table', () => {
  const world = createWorld();
  const fixture = (x, y, tags) => world.createAgent({ x, y, tags, avoidance: 'none', motion: 'external' });
  const counter = fixture(0, 0, 1);
  const tables = [0, 1, 2].map((at) => fixture(200, 80 * at, 4));
  const toSpot = b.moveTo('spot', { follow: true, range: 4 });
  const order = b.memorySequence([toSpot, b.wait(0.3), b.signal('ordered')]);
  const dine = b.memorySequence([
    b.chase({ target: 'table', range: 20 }),
    b.signal('sat'),
    b.wait(3),
    b.signal('left'),
  ]);
  const sitDown = b.memorySequence([
    b.find('agents', 999, 'table', { tags: 4, where: "claimants('seat', it) == 0" }),
    b.claim('seat', dine, { of: 'table' }),
  ]);
  const root = b.memorySequence([
    b.claim('service', order, { of: 'counter', place: 'spot', queueStep: [0, 30], waiting: toSpot }),
    b.retry(sitDown),
  ]);
  const admit = spawner(
    world,
    { vars: { counter: null, table: null, spot: [0, 0] }, root },
    { tags: 1, vars: { counter: { agent: counter } } },
  );
  const [came, ordered, seated] = [[], [], new Set()];
  let served = 0;
  world.on('signal', (guest, what) => {
    const table = world.getAgentVar(guest, 'table');
    if (what === 'ordered') return ordered.push(guest);
    if (what === 'sat') return seated.has(table) ? ordered.push('clash') : seated.add(table);
    served++;
    seated.delete(table);
    world.destroyAgent(guest);
  });
  while (came.length < 12) (came.push(admit(0, 400)), world.step(20));
  world.step(2400);
  assert.deepEqual([ordered, served], [came, 12]);
  assert.deepEqual(
    tables.flatMap((table) => world.getClaimHolders('seat', table)),
    [],
  );
});
