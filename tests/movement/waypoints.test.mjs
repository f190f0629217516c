// Following the game's own points.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertOutOfWalls, distance, distanceTo, stage, walk, withoutMap } from '../support/movement.mjs';
import { assertAtMost, assertNear } from '../support/world.mjs';

const DETOUR = ['....#....', '....#....', '....#....', '....#....', '.........'];

test('fault: waypoint overshoot', () => {
  const { world, agent, stops } = withoutMap({ speed: 600 });
  world.followPath(agent, [10, 0, 20, 0]);
  world.tick(0.1);
  assert.deepEqual([world.getPosition(agent), stops], [{ x: 20, y: 0 }, [[agent, 'arrived']]]);
});

test('waypoints closer than a stride do not slow an agent down', () => {
  const { world, agent } = withoutMap({ speed: 600 });
  const points = Array.from({ length: 100 }, (_, at) => [3 * (at + 1), 0]);
  world.followPath(agent, points);
  assertNear(walk(world, agent).steps, 31, 2, 'the number of steps for 300 units at 10 a step');
});

test('fault: tolerances fight', () => {
  const { world, agent, stops } = withoutMap();
  world.followPath(agent, [50, 0, 100, 0, 100, 10], { waypointRange: 20, range: 2 });
  world.step(300);
  assertAtMost(distanceTo(world, agent, 100, 10), 2, 'the distance left');
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('followPath visits each point in turn, in any of their forms, even round a loop', () => {
  const corners = [100, 0, 100, 100, 0, 100, 0, 0];
  const pairs = [0, 2, 4, 6].map((at) => corners.slice(at, at + 2));
  for (const points of [corners, Float32Array.from(corners), pairs, pairs.map(([x, y]) => ({ x, y }))]) {
    const { world, agent, stops } = withoutMap();
    world.followPath(agent, points);
    const { trail, length } = walk(world, agent);
    assertNear(length, 400, 2, 'the distance walked');
    for (const [x, y] of pairs) assert.ok(trail.some((point) => distance(point, { x, y }) < 1));
    assert.deepEqual(stops, [[agent, 'arrived']]);
  }
});

test('followPath through a wall finds its own way to the last point', () => {
  const { world, grid, stops, spawn } = stage(DETOUR);
  const agent = spawn(16, 16);
  world.followPath(agent, [100, 16, 272, 16]);
  assertOutOfWalls(grid, walk(world, agent).trail, 10);
  assertAtMost(distanceTo(world, agent, 272, 16), 0.01, 'the distance left');
  assert.deepEqual(stops, [[agent, 'arrived']]);
});
