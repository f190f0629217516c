// Scored queries, against trying every candidate; the functions of places; and danger zones.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createDebugger } from 'miniwits/debug';
import { seeded } from '../support/random.mjs';
import { ai, assertNear, assertRefused, createWorld } from '../support/world.mjs';
import { machine, rig, selector, sequence, set, wait } from './rig.mjs';

const find = (among, range, into, fields) => ({ type: 'Find', among, range, into, ...fields });
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

test('the best agent is the one that trying them all gives', () => {
  const queries = [
    [{}, () => true, (it, me) => -apart(it, me)],
    [{ where: 'it.hp < 50', score: '-it.hp' }, (it) => it.hp < 50, (it) => -it.hp],
    [{ tags: 2, score: 'it.radius' }, (it) => it.tags & 2, (it) => it.radius],
    [{ where: 'sees(self, it)', score: 'it.x' }, (it) => it.isInSight, (it) => it.x],
    [
      { score: 'enemiesNear(it, 60)' },
      () => true,
      (it, me, all) => all.filter((other) => other !== it && other.team !== 0 && apart(other, it) <= 60).length,
    ],
  ];
  let found = 0;
  for (let seed = 1; seed <= 90; seed++) {
    const random = seeded(seed);
    const world = createWorld({ budgetWork: Infinity });
    const walls = Uint8Array.from({ length: 400 }, (_, cell) => cell !== 210 && random() < 0.1);
    const map = world.createGrid({ width: 20, height: 20, cellSize: 20, walls });
    const floor = Array.from(walls.keys()).filter((cell) => !walls[cell]);
    const me = { x: 210, y: 210 };
    const all = Array.from({ length: random.pick([5, 40, 250]) }, () => {
      const cell = random.pick(floor);
      const [x, y] = [cell % 20, Math.floor(cell / 20)].map((at) => Math.fround(20 * (at + 0.99 * random())));
      const radius = Math.fround(1 + 5 * random());
      const traits = { x, y, radius, team: random.below(3), tags: 1 + random.below(3) };
      const hp = random.below(100);
      const id = world.createAgent({ ...traits, motion: 'external', vars: { hp } });
      return { ...traits, id, hp, isInSight: world.hasLineOfSight(map, me.x, me.y, x, y) };
    });
    const [[fields, passes, score], among] = [queries[seed % 5], random.pick(['enemies', 'allies', 'agents'])];
    const range = 20 + random.below(250);
    const brain = world.defineBrain({ vars: { best: null }, root: find(among, range, 'best', fields) });
    const seeker = world.createAgent({ ...me, radius: 1, map, brain, motion: 'external' });
    world.step();
    const isAmong = ({ team }) => among === 'agents' || (team === 0) === (among === 'allies');
    const fit = all.filter((it) => isAmong(it) && apart(it, me) <= range && passes(it));
    const [best] = fit.sort((a, b) => score(b, me, all) - score(a, me, all) || a.id - b.id);
    assert.equal(world.getAgentVar(seeker, 'best'), best?.id ?? 0, `seed ${seed}`);
    found += best !== undefined;
    world.dispose();
  }
  assert.ok(found > 60);
});

test('a spot on a ring has room for the body, a clear shot and a route', () => {
  const rows = ['.......', '.###...', '.#.#...', '.###...', '.......'];
  const spotFor = (where, score) => {
    const world = createWorld();
    const map = world.createGrid({
      width: 7,
      height: 5,
      walls: rows.map((row) => [...row].map((cell) => cell === '#')),
    });
    world.createAgent({ x: 4.5, y: 2.5, radius: 0.2, team: 1, map });
    const root = find('ring', 2, 'spot', { around: 'target', count: 4, where, score });
    const brain = world.defineBrain({ vars: { spot: [-1, -1] }, root });
    const agent = world.createAgent({ x: 0.5, y: 2.25, radius: 0.3, map, brain });
    world.step();
    return Object.values(world.getPointVar(agent, 'spot')).map((value) => +value.toFixed(3));
  };
  assert.deepEqual(spotFor(true), [2.5, 2.5]);
  assert.deepEqual(spotFor('reaches(it)'), [4.5, 0.5]);
  assert.deepEqual(spotFor('sees(it, target)', 'it.y'), [4.5, 4.5]);
  assert.deepEqual(spotFor(false), [-1, -1]);
});

test("a brain's own rule picks its target, after a taunt and before its senses", () => {
  const weakest = find('enemies', 500, 'target', { where: 'it.hp < 50', score: '-it.hp' });
  const { world, agent, run } = rig(machine({ hunt: { onUpdate: [weakest] } }));
  const [near, weak, loud] = [90, 10, 99].map((hp, at) =>
    world.createAgent({ x: 50 + 50 * at, y: 0, team: 1, vars: { hp } }),
  );
  const after = (seconds) => (run(seconds), world.getTarget(agent));
  assert.equal(after(0.5), weak);
  world.taunt(agent, loud, 1);
  assert.deepEqual([after(0.9), after(0.4)], [loud, weak]);
  world.setVar(weak, 'hp', 100);
  assert.equal(after(0.5), near);
  world.setVar(weak, 'hp', 1);
  assert.equal(after(0.5), weak);
  world.setBrain(agent, world.defineBrain({ root: wait() }));
  assert.equal(after(0.5), near);
});

test('a query takes over when it finds someone, and until then is given as the reason', () => {
  const feed = { ...sequence(find('agents', 50, 'food'), wait()), name: 'feed' };
  const game = rig({ vars: { food: null }, root: selector(feed, wait()) });
  const debug = createDebugger(game.world);
  game.think();
  assert.match(debug.explain(game.agent), /not running "feed", as candidates > 0 is false/);
  game.world.createAgent({ x: 9, y: 0 });
  game.think();
  assert.equal(debug.label(game.agent), 'feed');
});

test('a computed point leads a moving target, and MoveTo follows one that changes', () => {
  const lead = 'point(target.x + velocityX(target) * 2, target.y + velocityY(target) * 2 + facingY(target))';
  const aimer = rig({ vars: { aim: [0, 0] }, thinkHz: 60, root: set('aim', lead) });
  const runner = aimer.world.createAgent({ x: 100, y: 0, speed: 30, team: 1 });
  aimer.world.moveTo(runner, 100, 900);
  aimer.run(1);
  assertNear(aimer.world.getPointVar(aimer.agent, 'aim').y, aimer.world.getPosition(runner).y + 61, 0.6);

  const follower = rig(
    { vars: { goal: [500, 0] }, root: sequence({ type: 'MoveTo', to: 'goal', follow: true }, wait()) },
    { agent: { speed: 100 } },
  );
  follower.run(1);
  follower.set({ goal: { x: 100, y: 50 } });
  follower.run(2);
  assertNear(apart(follower.world.getPosition(follower.agent), { x: 100, y: 50 }), 0, 0.1);
});

test('zones of each shape count for their time, after the reaction delay, and through a restore and a shift', () => {
  const game = rig(
    { vars: { n: 0 }, thinkHz: 60, senses: { reactionDelay: 0.1 }, root: set('n', 'danger(self)') },
    { agent: { radius: 1 } },
  );
  const { world, agent } = game;
  const zones = (gap) => [
    ['Circle', 10 + gap, 0, 10],
    ['Sector', 10 + gap, 0, 10, -1, 0, 40],
    ['Box', gap, -5, 9, 5],
    ['Line', 2 + gap, -9, 2 + gap, 9, 4],
  ];
  for (const [shape, ...numbers] of [...zones(0.9), ...zones(1.1)]) world[`addDanger${shape}`](...numbers, 0.5);
  world.addDangerSector(5, 0, 10, 1, 0, 90, 0.5);
  const after = (steps, of = world) => (of.step(steps), of.getVar(agent, 'n'));
  assert.deepEqual([after(6), after(1)], [0, 4]);
  const restored = ai.restoreWorld(world.snapshot());
  restored.shiftOrigin(64, 64);
  assert.deepEqual([after(23, restored), after(1, restored)], [4, 0]);
  assertRefused(() => world.addDangerLine(0, 0, 1, 1, -1, 1), 'invalid-argument', /width/);
  assertRefused(() => [...Array(256)].forEach(() => world.addDangerCircle(0, 0, 1, 1)), 'limit', /256/);
});

test('faults in a query are named', () => {
  const refused = (root, message) =>
    assertRefused(() => createWorld().defineBrain({ vars: { hp: 1, who: null }, root }), 'invalid-definition', message);
  refused(find('ring', 1, 'who'), /into: expected a point variable/);
  refused(find('allies', 1, 'hp'), /into: expected an agent or point variable/);
  refused(find('allies', 1, 'who', { score: 'distance(it, hp)' }), /distance needs a place, not a number/);
  refused(find('allies', 1, 'who', { where: 'dangr(it) > 0' }), /did you mean "danger"/);
  refused(set('hp', 'it.x'), /unknown name "it"/);
});
