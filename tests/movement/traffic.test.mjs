// Agents bound for different places, where there is no room to pass.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/grids.mjs';
import { distanceBetween, distanceTo, settle, stage } from '../support/movement.mjs';
import { assertAtMost } from '../support/world.mjs';

/** Two rooms joined by a passage. */
function rooms(length, width) {
  const wall = (row) => (row >= 5 && row < 5 + width ? '.' : '#').repeat(length);
  return stage(Array.from({ length: 11 }, (_, row) => '.'.repeat(10) + wall(row) + '.'.repeat(10)));
}

function assertAllArrive(world, agents) {
  settle(world, agents, 3600);
  assert.deepEqual(new Set(agents.map((agent) => world.getMoveStatus(agent))), new Set(['arrived']));
}

for (const [passage, length, width] of [
  ['a door', 1, 1],
  ['a corridor one cell wide', 8, 1],
  ['a corridor two cells wide', 14, 2],
]) {
  for (const count of [1, 3, 10]) {
    test(`${count} from each side get through ${passage}`, () => {
      const { world, spawn } = rooms(length, width);
      const far = (20 + length) * 32;
      const agents = Array.from({ length: 2 * count }, (_, number) => {
        const [column, y] = [(number >> 1) % 5, 176 + 40 * Math.floor(number / 10)];
        const [from, to] =
          number % 2 ? [far - 71 - 30 * column, 50 + 40 * column] : [60 + 30 * column, far - 60 - 40 * column];
        const agent = spawn(from, y);
        world.moveTo(agent, to, y - 100);
        return agent;
      });
      assertAllArrive(world, agents);
    });
  }
}

test('a formation gets through a door, each to a place of its own', () => {
  const { world, spawn } = rooms(1, 1);
  const agents = Array.from({ length: 30 }, (_, number) => {
    const [column, y] = [number % 5, 50 + 40 * Math.floor(number / 5)];
    const agent = spawn(30 + 30 * column, y);
    world.moveTo(agent, 450 + 40 * column, y);
    return agent;
  });
  assertAllArrive(world, agents);
});

test('a walker wedged between a wall and a standing body goes round the other side', () => {
  for (const [from, to] of [
    [100, 300],
    [300, 100],
  ]) {
    const { world, spawn } = stage(open(20, 5));
    spawn(200, 20, { motion: 'external' });
    const agent = spawn(from, 16);
    world.moveTo(agent, to, 16);
    assertAllArrive(world, [agent]);
  }
});

test('creeps of mixed speeds all get through a maze', () => {
  const isWall = (x, y) => x % 4 === 3 && (x % 8 === 3 ? y < 10 : y > 0);
  const { world, spawn } = stage(
    Array.from({ length: 11 }, (_, y) => Array.from({ length: 21 }, (_, x) => (isWall(x, y) ? '#' : '.')).join('')),
  );
  const creeps = Array.from({ length: 30 }, (_, number) => {
    const creep = spawn(16, 16, { speed: number % 10 === 0 ? 50 : 100 });
    world.moveTo(creep, 656, 16);
    world.step(60);
    return creep;
  });
  assertAllArrive(world, creeps);
});

test('chasers as wide as a door all get through it', () => {
  const { world, spawn } = rooms(1, 1);
  const hero = spawn(600, 176, { motion: 'external' });
  const agents = Array.from({ length: 30 }, (_, number) =>
    spawn(30 + 40 * (number % 5), 50 + 40 * Math.floor(number / 5), { radius: 16 }),
  );
  for (const agent of agents) world.chase(agent, hero);
  world.step(3600);
  assert.deepEqual(
    agents.filter((agent) => world.getPosition(agent).x < 336),
    [],
  );
});

test('a chaser gets near enough to touch, and does not shove its target along', () => {
  for (const motion of ['external', 'steered']) {
    const { world, spawn } = stage(open(20, 5));
    const [target, chaser] = [spawn(300, 80, { motion, radius: 14 }), spawn(100, 80, { radius: 14 })];
    world.chase(chaser, target);
    world.step(600);
    assertAtMost(distanceBetween(world, chaser, target), 28, 'the distance');
    assertAtMost(distanceTo(world, target, 300, 80), 1, 'how far the target was pushed');
  }
});

test("a chaser arrives though its target's body blocks the last bend", () => {
  for (let y = 16; y < 50; y += 2) {
    const { world, spawn } = stage(['...', '##.', '##.']);
    const [target, chaser] = [spawn(81, y, { radius: 15, motion: 'external' }), spawn(16, 16, { radius: 15 })];
    world.chase(chaser, target);
    world.step(300);
    assert.equal(world.getMoveStatus(chaser), 'arrived', `with the target at ${y}`);
  }
});
