// Followers and their leaders.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { companionBrain, follow } from 'miniwits/brains';
import { createDebugger } from 'miniwits/debug';
import { assertOutOfWalls, distance, distanceBetween, settle, stage } from '../support/movement.mjs';
import { assertAtLeast, assertAtMost, assertNear, assertRefused } from '../support/world.mjs';
import { field, pairsOf } from './support.mjs';

/** Two rooms, joined by a corridor that is one cell wide and has two bends. */
const isCorridor = (x, y) => (y === 9 && x < 12) || (x === 11 && y >= 2 && y <= 9) || (y === 2 && x >= 11);
const DUNGEON = field(30, 12, (x, y) => x >= 8 && x < 15 && !isCorridor(x, y));

/** Moves a player straight from point to point at 90 units a second, whoever is in the way. */
function play(world, player, points, afterStep = () => {}) {
  for (let at = 0; at < points.length; at += 2) {
    const [from, to] = [world.getPosition(player), { x: points[at], y: points[at + 1] }];
    for (let step = 1, steps = Math.ceil(distance(from, to) / 1.5); step <= steps; step++) {
      world.setPosition(player, from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps);
      world.step();
      afterStep();
    }
  }
}

function assertOffset(world, follower, leader, x, y) {
  const [own, its] = [world.getPosition(follower), world.getPosition(leader)];
  assertAtMost(distance({ x: own.x - its.x, y: own.y - its.y }, { x, y }), 4, 'the distance from its place');
}

test('a follower keeps its offset as the leader turns, files through a corridor, and takes it up again', () => {
  for (const hasBrain of [false, true]) {
    const { world, grid, spawn } = stage(DUNGEON);
    const [player, dog] = [spawn(100, 40, { motion: 'external' }), spawn(40, 40, { speed: 130 })];
    if (hasBrain) {
      world.setBrain(dog, world.defineBrain({ vars: { boss: null }, root: follow('boss', { offset: [-20, 40] }) }));
      world.setVar(dog, 'boss', { agent: player });
    } else world.follow(dog, player, { offset: { x: -20, y: 40 } });
    play(world, player, [100, 304]);
    assertOffset(world, dog, player, -40, -20);
    play(world, player, [368, 304, 368, 80, 850, 80], () => {
      assertOutOfWalls(grid, [world.getPosition(dog)], 10);
      assertAtMost(distanceBetween(world, dog, player), 100, 'the distance');
    });
    assertOffset(world, dog, player, -20, 40);
    world.step(120);
    assertOffset(world, dog, player, -20, 40);
    assert.deepEqual([world.getVelocity(dog), world.getMoveStatus(dog)], [{ x: 0, y: 0 }, 'arrived']);
    if (!hasBrain) assert.match(createDebugger(world).explain(dog), /keeps its place beside agent/);
  }
});

test('companions spread out behind a player, and are never walked into, in the open or in a corridor', () => {
  const { world, spawn } = stage(DUNGEON);
  const [player, brain] = [spawn(100, 60, { motion: 'external' }), world.defineBrain(companionBrain)];
  const party = [30, 60, 90].map((y) => spawn(40, y, { speed: 120, brain, vars: { leader: { agent: player } } }));
  play(world, player, [100, 304, 368, 304, 368, 150, 368, 304, 368, 80, 850, 80, 850, 250, 600, 250, 850, 250], () => {
    for (const one of party) assertAtLeast(distanceBetween(world, one, player), 18, `the distance at ${world.time} s`);
  });
  world.step(120);
  for (const one of party) assertNear(distanceBetween(world, one, player), 50, 2);
  for (const [a, b] of pairsOf(party)) assertAtLeast(distanceBetween(world, a, b), 35, 'the gap between two');
  assert.ok(party.every((one) => world.getPosition(one).x < 850));
});

test('a leader who turns back in a corridor loses no time to its followers', () => {
  const [alone, followed] = [0, 3].map((count) => {
    const { world, spawn } = stage(DUNGEON);
    const leader = spawn(200, 304);
    for (let at = 0; at < count; at++) world.follow(spawn(170 - 30 * at, 304, { speed: 130 }), leader);
    world.moveTo(leader, 368, 120);
    settle(world, [leader], 600);
    world.step(60);
    world.moveTo(leader, 100, 304);
    const steps = settle(world, [leader], 900);
    assert.equal(world.getMoveStatus(leader), 'arrived');
    return steps;
  });
  assertAtMost(followed, 1.1 * alone, 'the steps');
});

test('following ends with the leader or with another order, and a bad order is refused', () => {
  const { world, spawn, stops } = stage(DUNGEON);
  const [leader, dog] = [spawn(200, 200), spawn(40, 40)];
  assertRefused(() => world.follow(dog, dog), 'invalid-argument', /leader must be another agent/);
  assertRefused(() => world.follow(dog, leader, { range: -1 }), 'invalid-argument', /range/);
  assertRefused(() => world.follow(dog, leader, { offset: [1, 2] }), 'invalid-argument', /offset/);
  world.follow(dog, leader, { range: 80 });
  world.step(300);
  assertNear(distanceBetween(world, dog, leader), 80, 1);
  world.chase(dog, leader);
  world.step(120);
  assertNear(distanceBetween(world, dog, leader), 20, 2);
  world.follow(dog, leader);
  world.destroyAgent(leader);
  world.step();
  assert.deepEqual(stops.at(-1), [dog, 'cancelled']);
});
