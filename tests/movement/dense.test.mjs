// A packed horde on open ground.
import { test } from 'node:test';
import { crowding } from '../support/crowding.mjs';
import { createBlock } from '../support/movement.mjs';
import { assertAtMost, createWorld } from '../support/world.mjs';

test('a dense horde keeps up with a slower hero, and neither piles up nor vibrates', () => {
  const world = createWorld();
  const hero = world.createAgent({ x: 900, y: 300, radius: 10, motion: 'external' });
  const agents = createBlock(world, 625, { x: 0, y: 0, across: 25 });
  for (const agent of agents) world.chase(agent, hero);
  let [reversals, last] = [0, []];
  for (let step = 1; step <= 2400; step++) {
    world.setPosition(hero, 900 + step, 300);
    world.step();
    const now = world.view.velocities;
    for (let at = 0; at < now.length; at += 2)
      reversals += now[at] * last[at] + now[at + 1] * last[at + 1] < 0 && Math.hypot(now[at], now[at + 1]) > 10;
    last = now.slice();
  }
  const points = agents.map((agent) => world.getPosition(agent));
  assertAtMost(points.reduce((sum, { x }) => sum + 3300 - x, 0) / 625, 400, 'the mean distance behind, 612 at first,');
  assertAtMost(crowding(points, 10).piled, 0.01, 'the share piled up');
  assertAtMost(reversals / 625 / 40, 0.5, 'the reversals of an agent in a second');
});

test('a block that is sent to one point keeps its width', () => {
  const world = createWorld();
  const agents = createBlock(world, 100, { x: 0, y: 0, across: 10, spacing: 26 });
  for (const agent of agents) world.moveTo(agent, 117, 1400);
  for (let second = 0; second < 20; second++) {
    world.step(60);
    const xs = agents.map((agent) => world.getPosition(agent).x);
    assertAtMost(Math.max(...xs) - Math.min(...xs), 1.3 * 234, 'the width');
  }
});
