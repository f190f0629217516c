// The demo's .io game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAtLeast, assertAtMost, createWorld } from '../support/world.mjs';
import { importFromDemo } from '../support/www-module.mjs';
import { DT, play, TEN_MINUTES, watch } from './watchdog.mjs';

const { Field, THUMB, distance } = await importFromDemo('scenes/bots/field.ts', 'geometry.ts');

test('ten minutes of bots', async (t) => {
  const world = createWorld();
  const game = new Field(world);
  const agents = () => game.bots.map(({ agent }) => agent);
  const watchdog = watch(game, { agents, patience: 2 });
  const isAtEdge = ({ x, y }, radius) => Math.min(x, y, game.side - x, game.side - y) < radius + 40;
  const [speedsAtEdge, turns, gains] = [[], [], []];
  let before = [];
  play(game, TEN_MINUTES, () => {
    watchdog.check();
    // Two steps in a row, once a second.
    if (world.stepCount % 60 > 1) return;
    const now = game.bots.map(({ agent, radius }) => {
      const { x, y } = world.getVelocity(agent);
      return { agent, radius, angle: Math.atan2(y, x), speed: Math.hypot(x, y), at: world.getPosition(agent) };
    });
    if (world.stepCount % 60 === 1)
      now.forEach(({ agent, radius, angle, speed, at }, bot) => {
        const last = before[bot];
        if (last?.agent !== agent) return;
        if (isAtEdge(at, radius)) return speedsAtEdge.push(speed / world.getTraits(agent).speed);
        gains.push((speed - last.speed) / DT);
        if (Math.min(speed, last.speed) > 30)
          turns.push((Math.acos(Math.cos(angle - last.angle)) * 180) / Math.PI / DT);
      });
    before = now;
  });
  const most = (values) => values.reduce((a, b) => Math.max(a, b));

  await t.test('60 bots eat 1,000 pellets and each other', () => {
    assert.deepEqual([game.bots.length, game.pellets.size, world.agentCount], [60, 1000, 1060]);
    assertAtLeast(game.eaten, 20_000);
    assertAtLeast(game.swallowed, 100);
  });
  await t.test('they turn and speed up no faster than a thumb', () => {
    assertAtMost(most(turns), 1.02 * THUMB.turnRate, 'the fastest turn');
    assertAtMost(most(gains), 1.02 * THUMB.acceleration, 'the most acceleration');
  });
  await t.test('they do not stall at the edge', () => {
    assertAtLeast(speedsAtEdge.length, 100);
    assertAtLeast(speedsAtEdge.reduce((a, b) => a + b) / speedsAtEdge.length, 0.6, 'their mean share of top speed');
  });
  await t.test('nobody is wedged, vibrates or idles', watchdog.assertAllWell);
});

test('a bot weighs threats, prey and food by size and distance', () => {
  /** Each of `others` is a radius and how far to the east it is. The bot's radius is 20, and a pellet's under 10. */
  function choose(...others) {
    const world = createWorld();
    const game = new Field(world);
    for (const agent of [...game.pellets.keys(), ...game.bots.slice(1).map(({ agent }) => agent)])
      world.destroyAgent(agent);
    const here = { x: 1000, y: 1000 };
    world.teleport(game.hero, here.x, here.y);
    world.setTraits(game.hero, { radius: 20, speed: 1 });
    const placed = others.map(([radius, east]) =>
      world.createAgent({ x: here.x + east, y: here.y, radius, tags: radius < 10 ? 2 : 1, avoidance: 'none' }),
    );
    world.step(60);
    const mood = world.getSymbolVar(game.hero, 'mood');
    const chosen = world.getAgentVar(game.hero, { graze: 'food', hunt: 'prey', flee: 'threat' }[mood]);
    const hasNeared =
      distance(world.getPosition(game.hero), world.getPosition(chosen)) < distance(here, world.getPosition(chosen));
    assert.equal(hasNeared, mood !== 'flee');
    world.dispose();
    return [mood, placed.indexOf(chosen)];
  }
  assert.deepEqual(choose([3, 60], [3, -90]), ['graze', 0], 'the nearer pellet');
  assert.deepEqual(choose([3, 60], [6, -90]), ['graze', 1], 'the larger pellet');
  assert.deepEqual(choose([3, 60], [16, -80]), ['hunt', 1], 'near prey');
  assert.deepEqual(choose([3, 60], [13, -220]), ['graze', 0], 'food before far prey');
  assert.deepEqual(choose([12, 70], [17, -80]), ['hunt', 1], 'the larger prey');
  assert.deepEqual(choose([3, 60], [30, -230]), ['graze', 0], 'food before a far threat');
  assert.deepEqual(choose([3, 60], [60, -190]), ['flee', 1], 'a large threat');
  assert.deepEqual(choose([16, 120], [30, -90]), ['flee', 1], 'a near threat before prey');
});
