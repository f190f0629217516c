// The demo's survivor game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAtLeast, assertAtMost, createWorld } from '../support/world.mjs';
import { importFromDemo } from '../support/www-module.mjs';
import { median, play, TEN_MINUTES, watch } from './watchdog.mjs';

const { Survival, KINDS, SIGHT, Plan, distance } = await importFromDemo(
  'scenes/horde/survival.ts',
  'scenes/horde/horde.ts',
  'level/plan.ts',
  'geometry.ts',
);

/** How far a point is from the line through two others. */
const offLine = (point, from, to) =>
  Math.abs((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)) / distance(from, to);

test('ten minutes of the survivor game', async (t) => {
  const world = createWorld();
  const shown = {};
  const dashes = new Map();
  const game = new Survival(world, 1, (what, where) => {
    shown[what] = (shown[what] ?? 0) + 1;
    if (what !== 'shift') return;
    watchdog.shift(where);
    dashes.clear();
  });
  const { horde, hero, land } = game;
  const toHero = (agent) => distance(world.getPosition(agent), world.getPosition(hero));
  const watchdog = watch(game, {
    agents: () => [hero, ...horde.enemies.keys()],
    // Far behind, a guard's beat may have scrolled off the map.
    hasReason: (agent) =>
      (agent !== hero && toHero(agent) < (horde.byKind.kiter.has(agent) ? 380 : 130)) ||
      (horde.byKind.guard.has(agent) && toHero(agent) > SIGHT),
  });

  const [skills, strays, shotsFrom] = [new Set(), [], []];
  world.on('skill', (agent, skill, phase) => {
    skills.add(skill);
    if (skill === 'shoot' && phase === 'windUp') shotsFrom.push(toHero(agent));
    if (skill !== 'charge') return;
    const [at, line] = [world.getPosition(agent), dashes.get(agent)];
    if (phase === 'active') dashes.set(agent, [at, world.getDashEnd(agent)]);
    if (phase === 'recovery' && line && distance(at, line[0]) > 100) strays.push(offLine(at, ...line));
  });
  const createAgent = world.createAgent.bind(world);
  let nearestSpawn = Infinity;
  world.createAgent = (options) => {
    if (options.team) nearestSpawn = Math.min(nearestSpawn, distance(options, world.getPosition(hero)));
    return createAgent(options);
  };
  let [inWalls, knocked, gemsSeen, fewestBullets] = [0, 0, 0, Infinity];
  play(game, TEN_MINUTES, () => {
    watchdog.check();
    game.upgrade(game.health < 0.5 ? 'heal' : 'power');
    if (world.stepCount % 300 > 0) return;
    fewestBullets = Math.min(fewestBullets, game.bullets.count);
    gemsSeen += game.gems.size;
    for (const enemy of horde.enemies.keys()) {
      const { x, y } = world.getPosition(enemy);
      inWalls += land.level.walls[Math.floor(y / 32) * land.level.width + Math.floor(x / 32)];
      knocked += world.getEffectTime(enemy, 'knockback') > 0;
    }
  });

  t.diagnostic(`${Math.round(game.slain / TEN_MINUTES)} deaths a second`);
  await t.test('waves spawn off screen, in several sizes, and die by the hundred each second', () => {
    assertAtLeast(nearestSpawn, SIGHT);
    assertAtLeast(new Set(Array.from(horde.enemies.keys(), (enemy) => world.getTraits(enemy).radius)).size, 5);
    assertAtLeast(game.slain / TEN_MINUTES, 100, 'the deaths a second');
  });
  await t.test('the boss and the guards strike, kiters keep away, and chargers keep to their line', () => {
    assert.deepEqual([...skills].sort(), ['charge', 'shoot', 'slam', 'strike', 'volley']);
    assertAtLeast(median(shotsFrom), 250);
    assertAtLeast(strays.length, 20);
    assertAtMost(median(strays), 2);
  });
  await t.test('300 bullets fly and knock enemies back, and gems are picked up', () => {
    assertAtLeast(fewestBullets, 290);
    assertAtLeast(knocked, 100);
    assertAtLeast(gemsSeen, 100);
    assertAtLeast(shown.level, 5);
  });
  await t.test('the map scrolls on, and nobody stands in its walls', () => {
    assertAtLeast(Math.hypot(land.origin.x, land.origin.y), 5 * 32 * land.level.width);
    assert.equal(inWalls, 0);
  });
  await t.test('nobody is wedged, vibrates or idles', watchdog.assertAllWell);
});

test('heavy guards pass each other, and the horde, in a street of two cells', () => {
  const [house, street] = ['.........############.........', '.'.repeat(30)];
  const level = new Plan([house, house, house, house, street, street, house, house, house, house], '');
  const ends = [200, 760].map((x) => ({ x, y: 160 }));
  for (const chasers of [0, 60]) {
    const world = createWorld();
    const { horde, hero } = new Survival(world, 0, undefined, level);
    world.setBrainEnabled(hero, false);
    horde.resize(chasers);
    for (const enemy of [...horde.byKind.charger, ...horde.byKind.kiter, ...horde.byKind.guard]) horde.remove(enemy);
    const guards = [0, 1, 0, 1].map((end) => {
      horde.spawn('guard', ends[end]);
      const guard = [...horde.byKind.guard].at(-1);
      world.setVar(guard, 'sight', 0);
      world.setPatrol(guard, [ends[1 - end], ends[end]]);
      return { guard, goal: 1 - end, trips: 0 };
    });
    assertAtLeast(2 * KINDS.guard.radius, 33, 'the width of a guard');
    // The hero changes ends, so that the horde streams through the street.
    const update = (dt) => {
      if (world.stepCount % 900 === 0) world.teleport(hero, world.stepCount % 1800 ? 900 : 60, 60);
      world.tick(dt);
    };
    const game = { world, update };
    const watchdog = watch(game, { agents: () => guards.map(({ guard }) => guard), patience: 15 });
    play(game, 180, () => {
      watchdog.check();
      for (const each of guards)
        if (distance(world.getPosition(each.guard), ends[each.goal]) < 80)
          Object.assign(each, { goal: 1 - each.goal, trips: each.trips + 1 });
    });
    // Alone, a guard would make fourteen.
    for (const { trips } of guards) assertAtLeast(trips, 5, `the trips among ${chasers} chasers`);
    watchdog.assertAllWell();
  }
});
