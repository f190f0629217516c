// What a game reads of movement, and agents that begin outside their grid.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertOutOfWalls, stage, walk } from '../support/movement.mjs';
import { assertAtMost, assertNear, createWorld } from '../support/world.mjs';

const DETOUR = ['....#....', '....#....', '.........'];

test('getRoute gives the corners that are still ahead', () => {
  const { world, map, spawn } = stage(DETOUR);
  const agent = spawn(16, 16);
  assert.equal(world.getRoute(agent).length, 0);
  world.moveTo(agent, 272, 16);
  world.step();
  const { points } = world.findPath(map, 16, 16, 272, 16, { radius: 10 });
  assert.deepEqual([...world.getRoute(agent)], [...points.slice(2)]);
  world.step(170);
  assert.deepEqual([...world.getRoute(agent)], [272, 16]);
});

test("the view's statuses are those of getMoveStatus", () => {
  const { world, spawn } = stage(DETOUR);
  const agents = [16, 48, 80, 112].map((x) => spawn(x, 16));
  world.moveTo(agents[0], 16, 16);
  world.moveTo(agents[1], 48, 80);
  world.step();
  world.moveTo(agents[2], 272, 16);
  const wanted = ['arrived', 'moving', 'planning', 'idle'].map((status) => world.getStatusNumber(status));
  assert.deepEqual([...world.view.statuses], wanted);
  assert.equal(new Set(wanted).size, 4);
});

for (const fps of [30, 45, 60, 90, 120, 144]) {
  test(`an external agent's velocity is right at ${fps} frames a second, and is zero once it stops`, () => {
    const world = createWorld();
    const hero = world.createAgent({ x: 0, y: 0, motion: 'external' });
    for (let frame = 1; frame < 2 * fps; frame++) {
      world.setPosition(hero, (100 * frame) / fps, 0);
      world.tick(1 / fps);
      if (frame > fps / 2) assertNear(world.getVelocity(hero).x, 100, 5, `the speed in frame ${frame}`);
    }
    world.step(4);
    assert.deepEqual(world.getVelocity(hero), { x: 0, y: 0 });
  });
}

test('an agent that is created outside its grid stays there, walks in when it is sent, and then minds the walls', () => {
  const { world, grid, spawn, stops } = stage(DETOUR);
  const agent = spawn(-200, 16);
  world.step(10);
  assert.deepEqual(world.getPosition(agent), { x: -200, y: 16 });
  world.moveTo(agent, 272, 16);
  const { trail, strides } = walk(world, agent);
  assertAtMost(Math.max(...strides), 100 / 60 + 0.01, 'the longest stride');
  assertOutOfWalls(
    grid,
    trail.filter(({ x }) => x > 12),
    10,
  );
  assert.deepEqual(stops, [[agent, 'arrived']]);
});
