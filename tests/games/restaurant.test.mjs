// The demo's restaurant: bodies of radius 14 on tiles of 32, with doors and aisles of one tile.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAtLeast, assertAtMost, createWorld } from '../support/world.mjs';
import { importFromDemo } from '../support/www-module.mjs';
import { play, TEN_MINUTES, watch } from './watchdog.mjs';

const { Restaurant, distance } = await importFromDemo('scenes/restaurant/restaurant.ts', 'geometry.ts');

const isIn = (world, agent, ...states) => states.some((state) => world.isInState(agent, state));
const assertDistinct = (values, what) => assert.equal(new Set(values).size, values.length, `two share ${what}`);

test('ten minutes in the restaurant', async (t) => {
  const world = createWorld();
  const game = new Restaurant(world);
  const isAtPost = (agent, name) => distance(world.getPosition(agent), world.getPointVar(agent, name)) < 32;
  const isUnclaimed = (guest) => world.isInState(guest, 'wait') && world.getClaimHolders('order', guest).length === 0;
  const watchdog = watch(game, {
    agents: () => [...game.guests, ...game.waiters.keys()],
    // In an aisle, one may have to wait while several come the other way.
    patience: 10,
    hasReason: (agent) =>
      game.guests.has(agent)
        ? isIn(world, agent, 'wait', 'eat') || (world.isInState(agent, 'queue') && isAtPost(agent, 'spot'))
        : !isIn(world, agent, 'cook', 'carry') && ![...game.guests].some(isUnclaimed),
  });
  const [came, ordered, served] = [[], [], []];
  world.on('enter', (guest, state) => ({ queue: came, dine: ordered })[state]?.push(guest));
  world.on('signal', (waiter, signal) => {
    if (signal !== 'served') return;
    const guest = world.getAgentVar(waiter, 'guest');
    served.push(guest);
    assertAtMost(distance(world.getPosition(waiter), world.getPosition(guest)), 64, 'the reach of a waiter');
  });
  const errors = [];
  world.on('error', (error) => errors.push(error.message));

  play(game, TEN_MINUTES, () => {
    watchdog.check();
    if (world.stepCount % 10 > 0) return;
    const diners = [...game.guests].filter((guest) => world.isInState(guest, 'dine'));
    const busy = [...game.waiters.keys()].filter((waiter) => isIn(world, waiter, 'cook', 'carry'));
    assertDistinct(
      diners.map((guest) => world.getAgentVar(guest, 'table')),
      'a table',
    );
    assertDistinct(
      busy.map((waiter) => world.getAgentVar(waiter, 'guest')),
      'an order',
    );
  });

  await t.test('guests reach the counter in the order in which they came', () => {
    assertAtLeast(ordered.length, 200);
    assert.deepEqual(ordered, came.slice(0, ordered.length));
  });
  await t.test('each is served once, at its table', () => {
    assertDistinct(served, 'a meal');
    assert.deepEqual([errors, game.gaveUp], [[], 0]);
  });
  await t.test('nobody is wedged, vibrates or idles', watchdog.assertAllWell);
});

test('at its busiest it serves at least 80% of those that it serves with collisions off', (t) => {
  const [bodies, ghosts] = [true, false].map((hasCollisions) => {
    const game = Object.assign(new Restaurant(createWorld()), { hasCollisions, guestsPerMinute: 90 });
    play(game, 300);
    return game.paid;
  });
  t.diagnostic(`${bodies} to ${ghosts}`);
  assertAtLeast(ghosts, 120);
  assertAtLeast(bodies, 0.8 * ghosts);
});

test('whoever is removed or gives up frees what it held', () => {
  const world = createWorld();
  const game = new Restaurant(world);
  const holders = (claim, fixtures) => [...fixtures].flatMap((each) => world.getClaimHolders(claim, each));
  for (const [claim, fixtures] of [
    ['till', game.tills],
    ['table', game.tables],
    ['order', game.guests],
    ['stove', game.stoves],
  ]) {
    play(game, 10);
    while (holders(claim, fixtures).length === 0 && world.time < 120) play(game, 0.1);
    const fixture = [...fixtures].find((each) => holders(claim, [each]).length > 0);
    const [holder] = holders(claim, [fixture]);
    game.remove(holder);
    assert.ok(!holders(claim, [fixture]).includes(holder), claim);
  }

  // With no waiters, everyone gives up in the end, and the restaurant is left as it began.
  game.staff = 0;
  play(game, 2);
  game.guestsPerMinute = 0;
  play(game, 180);
  assertAtLeast(game.gaveUp, 1);
  assert.deepEqual([game.guests.size, holders('table', game.tables), holders('till', game.tills)], [0, [], []]);
});
