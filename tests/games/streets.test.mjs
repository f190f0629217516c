// Crowded moments in the demo's smaller scenes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadBaker } from 'miniwits/bake';
import { assertAtLeast, assertAtMost, createWorld } from '../support/world.mjs';
import { importFromDemo } from '../support/www-module.mjs';
import { play, watch } from './watchdog.mjs';

const { Market, Village, PLACES, Chase, distance, seeded } = await importFromDemo(
  'scenes/crowd/market.ts',
  'scenes/planner/village.ts',
  'scenes/planner/brain.ts',
  'scenes/platform/chase.ts',
  'geometry.ts',
  'random.ts',
);
const baker = await loadBaker();

/** Plays the market for a minute, and gives the crossings and the longest that anyone took. */
function cross(count, crates, avoidance = 'orca') {
  const game = new Market(createWorld(), baker, seeded(4));
  game.avoidance = avoidance;
  for (const crate of crates) game.drop(crate);
  game.resize(count);
  const neighbours = new Int32Array(3);
  const isHemmedIn = (agent) => {
    const { x, y } = game.world.getPosition(agent);
    return game.world.queryCircle(x, y, 10, neighbours, { except: agent }) === neighbours.length;
  };
  // The denser the crowd, the more it jostles.
  const watchdog = watch(game, {
    agents: () => game.folk.keys(),
    hasReason: isHemmedIn,
    patience: 10,
    mostShaking: count / 25_000,
  });
  const entered = new Map();
  let longest = 0;
  play(game, 60, () => {
    watchdog.check();
    if (game.world.stepCount % 60 > 0) return;
    for (const agent of game.folk.keys()) {
      if (!entered.has(agent)) entered.set(agent, game.world.time);
      longest = Math.max(longest, game.world.time - entered.get(agent));
    }
  });
  game.world.dispose();
  return { crossings: game.crossings, longest, watchdog };
}

for (const [name, rows] of Object.entries({ 'a crate in a street': [260], 'two crates that narrow it': [222, 298] }))
  test(`#crowd keeps moving with ${name}`, (t) => {
    const crates = rows.map((y) => ({ x: 550, y }));
    const [{ crossings, longest, watchdog }, ghosts] = [cross(140, crates), cross(140, crates, 'none')];
    t.diagnostic(`${crossings} crossings, to ${ghosts.crossings} with no avoidance`);
    assertAtLeast(crossings, 0.6 * ghosts.crossings);
    assertAtMost(longest, 50);
    watchdog.assertAllWell();
  });

test('#crowd gets more across with 400 townsfolk than with 140', (t) => {
  const [{ crossings, longest, watchdog }, usual] = [cross(400, []), cross(140, [])];
  t.diagnostic(`${crossings} crossings, to ${usual.crossings}`);
  assertAtLeast(crossings, usual.crossings);
  assertAtMost(longest, 55);
  watchdog.assertAllWell();
});

test('#planner: six villagers who all bring wood to the fire each get to it', () => {
  const game = new Village(createWorld());
  const { world, villagers } = game;
  const [arrivals, stokers] = [new Set(), new Set()];
  world.on('signal', (villager, signal) => signal === 'stoked' && arrivals.has(villager) && stokers.add(villager));
  for (const villager of villagers) {
    for (const [name, value] of Object.entries({ hunger: 0, tiredness: 0, keeper: true, wood: true }))
      world.setVar(villager, name, value);
  }
  play(game, 5, () => {
    game.fuel = 0;
    // The range is 30, and one may stop behind another.
    for (const each of villagers) if (distance(world.getPosition(each), PLACES.fire) < 55) arrivals.add(each);
  });
  assert.equal(stokers.size, villagers.length);
});

test('#planner: nobody is wedged or vibrates in ten minutes round the fire', () => {
  const game = new Village(createWorld());
  const hasReason = (villager) => !/moving|planning|stuck/.test(game.world.getMoveStatus(villager));
  const watchdog = watch(game, { agents: () => game.villagers, hasReason, patience: 3 });
  play(game, 600, watchdog.check);
  watchdog.assertAllWell();
  assertAtLeast(game.meals, 60);
});

test('#platform: enemies catch a hero who hangs on a ladder', () => {
  const STILL = { move: 0, jump: false, up: false, down: false };
  const missed = [];
  for (const [column, rows] of [
    [1, [4.5, 5.5]],
    [16, [4.5, 5.5]],
    [4, [10.5, 11.5, 12.5]],
    [13, [10.5, 11.5, 12.5]],
  ])
    for (const row of rows) {
      const game = new Chase(createWorld(), seeded(1));
      Object.assign(game.hero, { x: 32 * column + 16, y: 32 * row, isClimbing: true, onGround: false });
      while (game.catches === 0 && game.world.time < 15) game.update(1 / 60, STILL);
      if (game.catches === 0) missed.push([column, row]);
      game.world.dispose();
    }
  assert.deepEqual(missed, []);
});
