// Scored queries against trying every candidate: in a brain, across steps under a short budget, and from the game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { find, memorySequence, selector, signal, stateMachine, wait } from 'miniwits/brains';
import { seeded } from '../support/random.mjs';
import { ai, assertAtMost, assertNear, assertRefused, createWorld, stepUntil } from '../support/world.mjs';

const { fround } = Math;
/** In single precision, as the core works it out. */
const apart = (a, b) => fround(Math.sqrt(fround(fround(fround(a.x - b.x) ** 2) + fround(fround(a.y - b.y) ** 2))));
const SPOT = { x: 300, y: 100 };
const SIDE = 20;

/** Each is an expression, and the same in JavaScript. Most fit a formula, and the last few do not. */
const SCORES = [
  [undefined, (it, me) => -apart(it, me)],
  ['-it.hp', (it) => -it.hp],
  ['it.radius', (it) => it.radius],
  ['it.distance', (it, me) => apart(it, me)],
  ['it.radius / (it.distance + 10)', (it, me) => it.radius / (apart(it, me) + 10)],
  ['it.radius / (it.distance - 30)', (it, me) => it.radius / (apart(it, me) - 30)],
  ['(2 - it.radius) / (self.radius + it.distance)', (it, me) => (2 - it.radius) / (me.radius + apart(it, me))],
  ['16 * it.radius - it.distance / greed', (it, me) => 16 * it.radius - apart(it, me) / 2],
  ['it.hp * greed - it.distance', (it, me) => it.hp * 2 - apart(it, me)],
  ['it.radius / distance(spot, it)', (it) => it.radius / apart(it, SPOT)],
  ['-distance(it, point(self.x + 40, self.y))', (it, me) => -apart(it, { x: me.x + 40, y: me.y })],
  ['it.hp - distance(it, nobody)', () => -Infinity],
  ['it.hp / it.radius', (it) => it.hp / it.radius],
  ['it.distance - distance(it, spot)', (it, me) => apart(it, me) - apart(it, SPOT)],
  ['-distance(it, point(it.x, 0))', (it) => -apart(it, { x: it.x, y: 0 })],
  [
    'enemiesNear(it, 60)',
    (it, me, all) => all.filter((other) => other !== it && other.team !== 0 && apart(other, it) <= 60).length,
  ],
];
const FILTERS = [
  [undefined, () => true],
  ['it.hp < 50', (it) => it.hp < 50],
  ['it.radius < self.radius', (it, me) => it.radius < me.radius],
  ['self.radius > it.radius * 1.5 && it.radius >= 1.2', (it, me) => me.radius > it.radius * 1.5 && it.radius >= 1.2],
  [
    'it.hp > 9 && 90 > it.hp && it.hp != 50 && it.radius > 2',
    ({ hp, radius }) => hp > 9 && hp < 90 && hp !== 50 && radius > 2,
  ],
  ['it.hp < 20 || it.distance > 50', (it, me) => it.hp < 20 || apart(it, me) > 50],
  ['it.radius > 2 && sees(self, it)', (it) => it.radius > 2 && it.isInSight],
];

function maze(world, random) {
  const walls = Uint8Array.from({ length: SIDE * SIDE }, (_, cell) => cell !== 210 && random() < 0.15);
  const map = world.createGrid({ width: SIDE, height: SIDE, cellSize: 20, walls });
  const floor = Array.from(walls.keys()).filter((cell) => !walls[cell]);
  const place = (cell = random.pick(floor)) => {
    const [x, y] = [cell % SIDE, Math.floor(cell / SIDE)].map((at) => fround(20 * (at + 0.1 + 0.8 * random())));
    return { x, y };
  };
  return { map, place };
}

/** A world of agents that stand still, a random query, and its candidates that pass, the best first. */
function trial(seed, options) {
  const [random, world] = [seeded(seed), createWorld(options)];
  const { map, place } = maze(world, random);
  const me = { x: 210, y: 210, radius: 4 };
  // The core keeps those that cannot move apart from the others.
  const share = random.pick([0, 0.2, 1]);
  const all = Array.from({ length: random.pick([5, 40, 300]) }, () => {
    const radius = fround(random() < 0.03 ? 30 : 1 + 5 * random());
    const traits = { ...place(), radius, team: random.below(3), tags: 1 + random.below(3) };
    const [hp, motion] = [random.below(100), random() < share ? 'external' : 'steered'];
    const avoidance = motion === 'steered' ? 'none' : random.pick(['none', 'separation']);
    const id = world.createAgent({ ...traits, avoidance, motion, vars: { hp } });
    return { ...traits, id, hp, isInSight: world.hasLineOfSight(map, me.x, me.y, traits.x, traits.y) };
  });
  const [[score, scoreOf], [where, passes]] = [SCORES[seed % SCORES.length], random.pick(FILTERS)];
  const [among, tags] = [random.pick(['enemies', 'allies', 'agents']), random.pick([undefined, 2])];
  const [range, around] = [random.pick([30, 100, 250, 5000]), random.pick([undefined, 'spot'])];
  const isAmong = (it) => (among === 'agents' || (it.team === 0) === (among === 'allies')) && it.tags & (tags ?? 3);
  const expected = all
    .filter((it) => isAmong(it) && apart(it, around ? SPOT : me) <= range && passes(it, me))
    .map((it) => ({ agent: it.id, score: scoreOf(it, me, all) }))
    .sort((a, b) => b.score - a.score || a.agent - b.agent);
  const vars = { best: null, nobody: null, greed: 2, spot: [SPOT.x, SPOT.y] };
  const query = { among, range, around, tags, where, score };
  const root = memorySequence([selector([{ type: 'Find', into: 'best', ...query }, wait(0)]), signal('end'), wait()]);
  const seeker = world.createAgent({ ...me, map, brain: world.defineBrain({ vars, root }), motion: 'external' });
  return { world, seeker, query, expected };
}

function stepsToEnd(world) {
  let hasEnded = false;
  world.on('signal', () => (hasEnded = true));
  return stepUntil(world, () => hasEnded);
}

test('the best agent is the one that trying them all gives, and the game gets them all in that order', () => {
  let found = 0;
  for (let seed = 1; seed <= 320; seed++) {
    const { world, seeker, query, expected } = trial(seed, { budgetWork: Infinity });
    assert.equal(stepsToEnd(world), 1);
    assert.equal(world.getAgentVar(seeker, 'best'), expected[0]?.agent ?? 0, `seed ${seed}`);
    const ranked = world.findBest(seeker, query, { limit: Infinity }).map(({ agent, score }) => ({ agent, score }));
    assert.deepEqual(
      ranked.map(({ agent }) => agent),
      expected.map(({ agent }) => agent),
      `seed ${seed}`,
    );
    assert.ok(ranked.every(({ score }, at) => score === expected[at].score));
    found += expected.length > 0;
    world.dispose();
  }
  assert.ok(found > 200);
});

test('short of budget a query takes several steps, each of little work, and gives the same answer', () => {
  let sliced = 0;
  for (let seed = 1; seed <= 96; seed++) {
    const { world, seeker, expected } = trial(seed, { budgetWork: 30 });
    let [hasEnded, steps] = [false, 0];
    world.on('signal', () => (hasEnded = true));
    for (; !hasEnded; steps++) {
      world.step();
      assertAtMost(world.stats.stages.brains.work, 60);
    }
    assert.equal(world.getAgentVar(seeker, 'best'), expected[0]?.agent ?? 0, `seed ${seed}`);
    sliced += steps > 2;
    world.dispose();
  }
  assert.ok(sliced > 10);
});

test('the answer keeps up with pellets that come, go, change and are moved, also through restores', () => {
  const [world, random] = [createWorld({ budgetWork: 400 }), seeded(3)];
  const anywhere = () => [800 * random() - 400, 9000 * random() - 4000];
  const pellet = ([x, y] = anywhere()) =>
    world.createAgent({ x, y, radius: 1 + random.below(4), tags: 2, avoidance: 'none' });
  const pellets = Array.from({ length: 300 }, () => pellet());
  const query = { among: 'agents', range: 'reach', tags: 2, score: 'it.radius / (it.distance + 10)' };
  const root = { type: 'Find', into: 'food', ...query };
  const brain = world.defineBrain({ vars: { food: null, reach: 0 }, thinkHz: 60, root });
  const bots = [9000, 300, 120].map((reach) => world.createAgent({ x: 0, y: 0, brain, vars: { reach } }));
  const twin = ai.restoreWorld(world.snapshot());
  const changes = [
    (agent) => world.teleport(agent, ...anywhere()),
    (agent) => world.knockBack(agent, 90, 90, 0.2),
    (agent) =>
      world.setTraits(agent, { radius: 1 + random.below(9), speed: random.below(2), tags: 1 + random.below(2) }),
    (agent) => (world.destroyAgent(agent), (pellets[pellets.indexOf(agent)] = pellet())),
    () => pellets.push(pellet()),
  ];
  for (let step = 0; step < 400; step++) {
    for (const bot of bots) random.pick(changes)(world.getAgentVar(bot, 'food') || random.pick(pellets));
    if (step % 10 === 0) for (const bot of bots) world.teleport(bot, ...anywhere());
    if (step === 200) world.shiftOrigin(64, 64);
    const expected = bots.map((bot) => {
      const [here, reach] = [world.getPosition(bot), world.getVar(bot, 'reach')];
      const all = pellets.map((id) => ({ id, ...world.getTraits(id), gap: apart(here, world.getPosition(id)) }));
      const scoreOf = (it) => (it.tags === 2 && it.gap <= reach ? it.radius / (it.gap + 10) : 0);
      return all.reduce((best, it) => (scoreOf(it) > scoreOf(best) ? it : best), { id: 0 }).id;
    });
    twin.restore(world.snapshot());
    for (const each of [world, twin]) each.step();
    assert.deepEqual(
      bots.map((bot) => world.getAgentVar(bot, 'food')),
      expected,
      `step ${step}`,
    );
    assert.deepEqual([twin.hash(), twin.stats.stages.brains.work], [world.hash(), world.stats.stages.brains.work]);
  }
});

test('a query that looks for the best of many looks only at those near enough to win', () => {
  const workFor = (score) => {
    const [world, random] = [createWorld({ budgetWork: Infinity }), seeded(1)];
    for (let at = 0; at < 1000; at++)
      world.createAgent({ x: 900 * random(), y: 900 * random(), radius: 2 + 4 * random() });
    const brain = world.defineBrain({ vars: { food: null }, root: find('agents', 400, 'food', { score }) });
    for (let at = 0; at < 30; at++) world.createAgent({ x: 300 + 10 * at, y: 450, brain });
    world.step();
    return world.stats.stages.brains.work;
  };
  assertAtMost(8 * workFor('it.radius / (it.distance + 10)'), workFor('it.radius / (it.distance - 10)'));
});

/** Several agents in a maze, who each want the chest that is nearest on foot. */
function treasureHunt(seed, options) {
  const [random, world] = [seeded(seed), createWorld(options)];
  const { map, place } = maze(world, random);
  const chests = Array.from({ length: 8 }, () => world.createAgent({ ...place(), team: 1, motion: 'external' }));
  const seek = find('enemies', 900, 'best', { score: '-routeLength(it)', where: 'routeLength(it) > 60' });
  const root = selector([memorySequence([seek, signal('end'), wait()]), wait()]);
  const brain = world.defineBrain({ vars: { best: null }, root });
  const hunters = Array.from({ length: 4 }, () => world.createAgent({ ...place(), map, brain }));
  const nearestTo = (hunter) => {
    const from = world.getPosition(hunter);
    const costs = chests
      .map((chest) => world.getPosition(chest))
      .map((to) => world.findPath(map, from.x, from.y, to.x, to.y).cost);
    return Math.min(...costs.filter((cost) => cost > 60));
  };
  const costOfBest = (hunter) => {
    const [from, to] = [hunter, world.getAgentVar(hunter, 'best')].map((agent) => world.getPosition(agent));
    return world.findPath(map, from.x, from.y, to.x, to.y).cost;
  };
  return { world, hunters, nearestTo, costOfBest };
}

test('routeLength is that of findPath, with any budget, and goes on alike after a restore at every step', () => {
  for (let seed = 1; seed <= 6; seed++) {
    const { world, hunters, nearestTo, costOfBest } = treasureHunt(seed, { budgetWork: seed % 3 ? 40 : Infinity });
    const twin = ai.restoreWorld(world.snapshot());
    const steps = stepUntil(world, () => {
      if (seed % 3) assertAtMost(world.stats.stages.brains.work, 80);
      twin.findBest(hunters[0], { among: 'enemies', range: 900, score: '-routeLength(it)' });
      twin.step();
      twin.restore(twin.snapshot());
      assert.equal(twin.hash(), world.hash());
      return hunters.every((hunter) => world.getAgentVar(hunter, 'best') !== 0);
    });
    assert.equal(steps > 1, seed % 3 !== 0);
    for (const hunter of hunters) assertNear(costOfBest(hunter), nearestTo(hunter), 0.03 * nearestTo(hunter));
  }
});

test('a query that takes several steps opens its branch, and updates its variable from onUpdate', () => {
  const world = createWorld({ budgetWork: 20 });
  const crowd = Array.from({ length: 400 }, (_, at) => world.createAgent({ x: at, y: 9, vars: { hp: 100 } }));
  const hurt = (into) => find('agents', 900, into, { where: 'abs(it.hp) < 50' });
  const branch = memorySequence([hurt('patient'), signal('heal'), wait()]);
  const root = stateMachine({ only: { onUpdate: [hurt('watched')], do: selector([branch, wait()]) } });
  const healer = world.createAgent({
    x: 0,
    y: 0,
    brain: world.defineBrain({ vars: { patient: null, watched: null }, root }),
  });
  world.step(120);
  world.setVar(crowd[300], 'hp', 1);
  assert.ok(stepsToEnd(world) > 2);
  assert.equal(world.getAgentVar(healer, 'patient'), crowd[300]);
  stepUntil(world, () => world.getAgentVar(healer, 'watched') === crowd[300], 120);
});

test('points lie on a ring, in a grid, in a cone, or where they are given', () => {
  const world = createWorld();
  const agent = world.createAgent({ x: 10, y: 20, patrol: [10, 25, 99, 99] });
  world.setFacing(agent, 0, 1);
  const offsets = (query, options) =>
    world
      .findBest(agent, { range: 6, score: 0, ...query }, { limit: 999, ...options })
      .map(({ x, y }) => `${+(x - 10).toFixed(2) + 0},${+(y - 20).toFixed(2) + 0}`)
      .join(' ');
  assert.equal(offsets({ among: 'ring', count: 4 }), '6,0 0,6 -6,0 0,-6');
  assert.equal(offsets({ among: 'grid', count: 3 }), '0,-6 -6,0 0,0 6,0 0,6');
  assert.equal(offsets({ among: 'cone', count: 3, angle: 180 }), '2,0 0,2 -2,0 4,0 0,4 -4,0 6,0 0,6 -6,0');
  assert.equal(offsets({ among: 'cone', count: 1, towards: [0, 20] }), '-2,0 -4,0 -6,0');
  assert.equal(offsets({ among: 'points' }), '0,5');
  assert.equal(offsets({ among: 'points' }, { points: [11, 20, 50, 50, 12, 20] }), '1,0 2,0');
  assert.equal(offsets({ among: 'points' }, { points: [] }), '');
});

test("the game's query reads every kind of variable and a new zone, and changes nothing", () => {
  const world = createWorld({ budgetWork: 100 });
  world.defineBrain({ teamVars: { side: 1 }, root: wait() });
  const [a, b] = [0, 1].map((team) => world.createAgent({ x: 0, y: 0, team, vars: { reach: 5 } }));
  world.setTeamVar(0, 'side', -1);
  world.addDangerCircle(5, 0, 1, 9);
  const [hash, snapshot] = [world.hash(), world.snapshot()];
  const query = { among: 'ring', range: 'reach', count: 4, score: 'team.side * it.y + danger(it) * 0.5' };
  const best = (agent, more) => world.findBest(agent, { ...query, ...more }).map(({ index }) => index);
  assert.deepEqual([best(a), best(b), best(a, { score: 'danger(it)', where: 'it.x > 1' })], [[3], [1], [0]]);
  assert.equal(world.findBest(a, { ...query, score: 'danger(it)' })[0].score, 1);
  const angry = { among: 'enemies', range: 9, where: "it.mood == 'angry'" };
  assert.deepEqual(world.findBest(a, angry), []);
  assertRefused(() => best(a, { score: 'raech' }), 'invalid-definition', /did you mean "reach"/);
  assertRefused(() => best(a, { into: 'reach' }), 'invalid-definition', /unknown key "into"/);
  assertRefused(() => world.findBest(a, query, { limit: 0 }), 'invalid-argument', /limit/);
  assert.deepEqual([world.hash(), world.snapshot()], [hash, snapshot]);
  world.setVar(b, 'mood', 'angry');
  assert.equal(world.findBest(a, angry)[0].agent, b);
});

test('moves pass through allies and round enemies, as a search of the board gives', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const [random, world] = [seeded(seed), createWorld()];
    const walls = Uint8Array.from({ length: 81 }, (_, cell) => cell !== 40 && random() < 0.15);
    const map = world.createGrid({ width: 9, height: 9, walls, directions: 4 });
    const teams = Array.from(walls, (wall, cell) => (cell === 40 ? 0 : wall || random() < 0.7 ? -1 : random.below(2)));
    const pieces = teams.map((team, cell) => {
      if (team < 0) return 0;
      const piece = world.createAgent({ ...world.cellToWorld(map, cell % 9, Math.floor(cell / 9)), team, map });
      return world.occupyCell(piece, cell % 9, Math.floor(cell / 9)) && piece;
    });
    const costs = new Map([[40, 0]]);
    for (const [cell, cost] of costs) {
      for (const next of [cell % 9 > 0 && cell - 1, cell % 9 < 8 && cell + 1, cell - 9, cell + 9])
        if (cost < 4 && walls[next] === 0 && teams[next] !== 1 && !costs.has(next)) costs.set(next, cost + 1);
    }
    const expected = [...costs].filter(([cell]) => cell === 40 || teams[cell] < 0);
    const moves = world.findMoves(pieces[40], 4);
    assert.deepEqual(new Map(moves.map(({ column, row, cost }) => [9 * row + column, cost])), new Map(expected));
    const [{ index }] = world.findBest(pieces[40], { among: 'points', range: 9, score: 'it.x' }, { points: moves });
    assert.equal(moves[index].column, Math.max(...moves.map(({ column }) => column)));
  }
});
