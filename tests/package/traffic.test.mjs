// Agents bound for different places, where there is no room to pass.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/grids.mjs';
import { settle, stage } from '../support/movement.mjs';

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
