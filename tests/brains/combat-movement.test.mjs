// Going to where a shot is possible, dashing, circling, leading a target and dodging.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { approach, attack, chase, dodge, selector, set, strafe, wait } from 'miniwits/brains';
import { seeded } from '../support/random.mjs';
import { ai, assertAtMost, assertNear, createWorld, stepUntil } from '../support/world.mjs';
import { once } from './rig.mjs';

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const post = (world, x, y, more) => world.createAgent({ x, y, radius: 10, team: 1, motion: 'external', ...more });
const fighter = (world, x, y, brain, more) =>
  world.createAgent({ x, y, radius: 10, speed: 100, team: 2, brain: world.defineBrain(brain), ...more });

/** Cells of 32: `#` is a wall, and `~` is water, which hides nothing. */
function terrain(world, rows) {
  const cells = [...rows.join('')];
  const [walls, opaque] = [cells.map((cell) => cell !== '.'), cells.map((cell) => cell === '#')];
  return world.createGrid({ width: rows[0].length, height: rows.length, cellSize: 32, walls, opaque });
}

function approaching(rows, range) {
  const world = createWorld();
  const map = terrain(world, rows);
  const target = { x: 400, y: 80 };
  post(world, target.x, target.y);
  const archer = fighter(world, 48, 80, { root: once(approach(range)) }, { map });
  let outcome;
  world.on('signal', (_, name) => (outcome = name));
  stepUntil(world, () => outcome !== undefined);
  const here = world.getPosition(archer);
  const hasShot = apart(here, target) <= range && world.hasLineOfSight(map, here.x, here.y, target.x, target.y);
  return { outcome, hasShot, here };
}

test('Approach stops on the near bank, goes round a wall, and fails where no shot is possible', () => {
  const river = [...Array(7).fill('........~~~....'), '...............'];
  const bank = approaching(river, 170);
  assert.deepEqual([bank.outcome, bank.hasShot, bank.here.x < 256], ['success', true, true]);
  const bridged = approaching(river, 100);
  assert.deepEqual([bridged.outcome, bridged.hasShot, bridged.here.x > 352], ['success', true, true]);
  const screened = approaching(['........~~.....', ...Array(3).fill('.......#~~.....'), '........~~.....'], 260);
  assert.deepEqual([screened.outcome, screened.hasShot], ['success', true]);
  assert.equal(approaching(Array(5).fill('........#......'), 300).outcome, 'failure');
});

const CHARGE = { range: 150, windUp: 0.5, recovery: 0.2, cooldown: 9, dashDistance: 200, dashSpeed: 600 };
const CHARGER = { skills: { charge: CHARGE }, root: selector([attack('charge'), wait()]) };

test('a dash keeps to the line that it showed, through bodies, and hits each enemy on it once', () => {
  let world = createWorld();
  const charger = fighter(world, 0, 0, CHARGER);
  const [hero, near, grazed] = [post(world, 60, 0), post(world, 100, 5), post(world, 150, -19)];
  post(world, 150, 21);
  post(world, 225, 0);
  world.createAgent({ x: 30, y: 2, radius: 10, team: 2, mass: 1000 });
  stepUntil(world, () => world.getSkillPhase(charger) === 'windUp');
  assert.deepEqual(world.getDashEnd(charger), { x: 200, y: 0 });
  world.teleport(hero, 60, 90);
  stepUntil(world, () => world.getSkillPhase(charger) === 'active');
  world.step(3);
  world = ai.restoreWorld(world.snapshot());
  const hits = [];
  world.on('attack', (_, victim) => hits.push(victim));
  world.moveTo(charger, 0, 500);
  let steps = 3;
  for (; world.getSkillPhase(charger) === 'active'; steps++, world.step())
    assertNear(world.getPosition(charger).y, 0, 0.01);
  assertNear(steps, 20, 1);
  assertNear(world.getPosition(charger).x, 200, 2);
  assert.deepEqual([hits, world.getDashEnd(charger)], [[near, grazed], null]);
  world.moveTo(charger, 200, 500);
  world.step(30);
  assertNear(world.getVelocity(charger).y, 100, 1);
});

test('a dash ends at a wall, hits a building there, and is cut short by a stun', () => {
  const world = createWorld();
  const map = terrain(world, Array(5).fill('.'.repeat(12)));
  const tower = world.createBuilding(32, 32, { x: 176, y: 48, team: 1, map });
  const [charger, stunned] = [fighter(world, 48, 48, CHARGER, { map }), fighter(world, 304, 48, CHARGER, { map })];
  const hits = [];
  world.on('attack', (attacker, victim) => hits.push([attacker, victim]));
  stepUntil(world, () => world.getSkillPhase(stunned) === 'active');
  world.applyEffect(stunned, 'stun', 0.1);
  world.step(60);
  assertNear(world.getPosition(charger).x, 150, 1);
  assertNear(world.getPosition(stunned).x, 304, 11);
  assert.deepEqual([hits, world.getDashEnd(stunned)], [[[charger, tower]], null]);
});

test("an enemy that dodges steps off a dash's line, and an ally pays it no heed", () => {
  const world = createWorld();
  fighter(world, 0, 0, CHARGER);
  const brain = { senses: { reactionDelay: 0.1 }, root: selector([dodge(100), wait()]) };
  const [enemy, ally] = [fighter(world, 100, 0, brain, { team: 1 }), fighter(world, 50, 0, brain)];
  world.on('attack', () => assert.fail('it was hit'));
  const errors = [];
  world.on('error', (error) => errors.push(error));
  world.step(90);
  assert.deepEqual([errors, Math.abs(world.getPosition(enemy).y) > 20], [[], true]);
  assertNear(world.getPosition(ally).y, 0, 1);
});

test('a shot along the aim meets a target that keeps its velocity', () => {
  const random = seeded(2);
  for (let round = 0; round < 30; round++) {
    const world = createWorld();
    const [speed, turn] = [round === 0 ? 200 : 190 * random(), round === 0 ? 3 : 7 * random()];
    const runner = world.createAgent({ x: 300, y: 100 * random(), speed, team: 1 });
    world.moveTo(runner, 1e5 * Math.cos(turn), 1e5 * Math.sin(turn));
    const archer = fighter(world, 0, 0, {
      vars: { meeting: [0, 0] },
      thinkHz: 60,
      skills: { shoot: { range: 999, firstCooldown: 0.3, shotSpeed: 200, cooldown: 9 } },
      root: selector([attack('shoot'), set('meeting', 'intercept(target, 200)')]),
    });
    let shot;
    world.on('attack', () => {
      shot = { aim: world.getAim(archer), at: world.getPosition(runner), velocity: world.getVelocity(runner) };
    });
    stepUntil(world, () => shot !== undefined);
    const [{ aim, at, velocity }, meeting] = [shot, world.getPointVar(archer, 'meeting')];
    const closing = { x: 200 * aim.x - velocity.x, y: 200 * aim.y - velocity.y };
    const time = Math.hypot(at.x, at.y) / Math.hypot(closing.x, closing.y);
    assertAtMost(apart({ x: closing.x * time, y: closing.y * time }, at), 0.5);
    assertAtMost(apart({ x: 200 * aim.x * time, y: 200 * aim.y * time }, meeting), 0.05 * 200 * time);
    world.dispose();
  }
});

test('with no shot that can catch the target, the aim is straight at it', () => {
  const world = createWorld();
  world.moveTo(world.createAgent({ x: 100, y: 0, speed: 300, team: 1 }), 1e5, 0);
  const archer = fighter(world, 0, 0, { skills: { shoot: { windUp: 9, shotSpeed: 50 } }, root: attack('shoot') });
  world.step(30);
  assert.deepEqual(world.getAim(archer), { x: 1, y: 0 });
});

test('those who strafe keep to the circle, go round it, and spread out', () => {
  const world = createWorld();
  post(world, 0, 0);
  const pack = [0, 1, 2, 3, 4].map((at) => fighter(world, 200 + 25 * at, 0, { root: strafe(100) }));
  const bearing = (agent) => Math.atan2(world.getPosition(agent).y, world.getPosition(agent).x);
  world.step(900);
  let turned = 0;
  for (let step = 0; step < 300; step++) {
    const before = bearing(pack[0]);
    world.step();
    turned += Math.asin(Math.sin(bearing(pack[0]) - before));
    for (const agent of pack) assertNear(apart(world.getPosition(agent), { x: 0, y: 0 }), 100, 6);
  }
  assertNear(turned, 5, 0.6);
  const bearings = pack.map(bearing).sort((a, b) => a - b);
  for (let at = 1; at < 5; at++) assertNear(bearings[at] - bearings[at - 1], (2 * Math.PI) / 5, 0.25);
});

test('one that strafes turns back at walls, and after the time given', () => {
  const reversals = (rows, options) => {
    const world = createWorld();
    const map = terrain(world, rows);
    post(world, 160, 160);
    const agent = fighter(world, 160, 60, { root: strafe(100, options) }, { map });
    let [count, sense] = [0, 1];
    for (let step = 0; step < 600; step++) {
      world.step();
      const [{ x, y }, velocity] = [world.getPosition(agent), world.getVelocity(agent)];
      if (((x - 160) * velocity.y - (y - 160) * velocity.x) * sense < -1000) [count, sense] = [count + 1, -sense];
    }
    return count;
  };
  const open = Array(10).fill('.'.repeat(10));
  assert.deepEqual([reversals(open), reversals(open, { reverseAfter: 1.05 })], [0, 9]);
  assertNear(reversals(open.slice(0, 6)), 4, 1);
});

test('a dodge leaves five overlapping zones at once, and waits outside until they have gone', () => {
  for (let seed = 1; seed <= 12; seed++) {
    const [world, random] = [createWorld({ budgetWork: seed % 2 ? Infinity : 40 }), seeded(seed)];
    const boss = post(world, 0, 0);
    const brain = { senses: { reactionDelay: 0.2 }, root: selector([dodge(250), chase({ range: 30, follow: true })]) };
    const party = [-22, 0, 22].map((y) => fighter(world, 25, y, brain, { speed: 150 }));
    const zones = Array.from({ length: 5 }, (_, at) => ({
      x: at && 120 * random() - 60,
      y: at && 120 * random() - 60,
    }));
    for (const { x, y } of zones) world.addDangerCircle(x, y, 60, 2);
    const isSafe = (agent) => zones.every((zone) => apart(zone, world.getPosition(agent)) > 70);
    world.step(10);
    assert.ok(party.every((agent) => apart(world.getPosition(agent), { x: 25, y: 0 }) < 25));
    world.step(80);
    for (let step = 0; step < 30; step++, world.step()) assert.ok(party.every(isSafe), `seed ${seed}`);
    world.step(120);
    for (const agent of party) assertAtMost(apart(world.getPosition(agent), world.getPosition(boss)), 50);
  }
});

test('one that has dodged stands firm when others press past, and gives way again afterwards', () => {
  const world = createWorld();
  const agent = fighter(world, 50, 0, { root: selector([dodge(100), wait()]) });
  world.addDangerCircle(0, 0, 60, 3);
  world.step(40);
  const refuge = world.getPosition(agent);
  const shove = () => {
    const passer = world.createAgent({ x: refuge.x + 15, y: refuge.y, radius: 10, speed: 100, mass: 100 });
    world.moveTo(passer, -200, refuge.y);
    world.step(60);
    return apart(world.getPosition(agent), refuge);
  };
  assertAtMost(shove(), 0.01);
  world.step(120);
  assert.ok(shove() > 1);
});

test('a dodge takes a straight way out before a nearer place behind a wall, and changes it when that is covered', () => {
  const world = createWorld();
  const map = terrain(world, ['.'.repeat(14), `.${'#'.repeat(13)}`, '.'.repeat(14)]);
  const agent = fighter(world, 240, 80, { root: selector([dodge(200), wait()]) }, { map });
  world.addDangerBox(140, 64, 320, 96, 9);
  world.step(20);
  assert.ok(world.getVelocity(agent).x > 0);
  world.addDangerBox(320, 64, 448, 96, 9);
  world.step(130);
  assert.ok(world.getPosition(agent).x < 130 && world.getPosition(agent).y > 64);
});
