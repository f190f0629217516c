// The Find node among others, the functions of places, and danger zones.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createDebugger } from 'miniwits/debug';
import { ai, assertNear, assertRefused, createWorld } from '../support/world.mjs';
import { machine, rig, selector, sequence, set, wait } from './rig.mjs';

const find = (among, range, into, fields) => ({ type: 'Find', among, range, into, ...fields });
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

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
  refused(find('allies', 1, 'who', { angle: 9 }), /only for a cone/);
  refused(set('hp', 'routeLength(target)'), /only for a query/);
  refused(set('hp', 'it.x'), /unknown name "it"/);
});
