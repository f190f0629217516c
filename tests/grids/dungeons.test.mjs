// Generated dungeons.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { largestRegion } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { ai, assertAtLeast, assertAtMost, assertRefused, createWorld } from '../support/world.mjs';

const SCENARIO = { width: 80, height: 80, minRoomSize: 6, depth: 5 };

const holds = ({ x, y, width, height }, { column, row }, margin = 0) =>
  column >= x - margin && row >= y - margin && column < x + width + margin && row < y + height + margin;

function assertSound(options) {
  const dungeon = ai.generateDungeon(options);
  const { width, height, walls, rooms, corridors, doors, start, exit } = dungeon;
  const context = JSON.stringify(options);
  const isFloor = ({ column, row }) => walls[row * width + column] === 0;
  const floor = largestRegion(dungeon).map((index) => ({ column: index % width, row: Math.floor(index / width) }));
  assert.equal(floor.length, walls.filter((wall) => wall === 0).length, `${context}: all floor is connected`);
  assert.ok(
    floor.every((cell) => holds({ x: 0, y: 0, width, height }, cell, -1)),
    `${context}: the edge is wall`,
  );

  assertAtMost(rooms.length, 2 ** options.depth, `${context}: the number of rooms`);
  rooms.forEach((room, number) => {
    assertAtLeast(Math.min(room.width, room.height), options.minRoomSize, `${context}: a room's side`);
    const near = floor.filter((cell) => holds(room, cell, 1));
    const rim = near.filter((cell) => !holds(room, cell));
    assert.equal(near.length - rim.length, room.width * room.height, `${context}: a room is all floor`);
    const own = doors.filter((door) => door.room === number);
    assert.ok(
      own.every((door) => isFloor(door) && holds(room, door, 1) && !holds(room, door)),
      `${context}: doors`,
    );
    const isDoor = (cell) => own.some(({ column, row }) => column === cell.column && row === cell.row);
    assert.ok(
      options.minRoomSize < 3 || rim.every(isDoor),
      `${context}: the only gaps in room ${number} are its doors`,
    );
  });

  const joined = new Set([0]);
  for (const room of joined)
    for (const { from, to } of corridors) if (from === room || to === room) joined.add(from).add(to);
  assert.deepEqual([joined.size, corridors.length], [rooms.length, rooms.length - 1], `${context}: a tree`);
  assert.deepEqual(
    corridors.flatMap((corridor) => corridor.doors),
    doors,
    context,
  );
  assert.ok(holds(rooms[start.room], start) && holds(rooms[exit.room], exit), `${context}: the ends`);
  return dungeon;
}

test('scenario: rooms joined by corridors, all of it reachable, with the start far from the exit', () => {
  const world = createWorld();
  for (let seed = 0; seed < 20; seed++) {
    const dungeon = assertSound({ ...SCENARIO, seed });
    assertAtLeast(dungeon.rooms.length, 24, 'the number of rooms');
    const map = world.createGrid(dungeon);
    const [start, exit] = [dungeon.start, dungeon.exit].map(({ column, row }) => world.cellToWorld(map, column, row));
    const furthest = world.findReachableCells(map, start.x, start.y, Infinity).at(-1).cost;
    const { cost } = world.findPath(map, start.x, start.y, exit.x, exit.y, { smooth: false });
    assertAtLeast(cost, Math.max(0.8 * furthest, 80), `seed ${seed}: the way from the start to the exit`);
  }
});

test('scenario: the same seed gives the same dungeon, and another gives another', () => {
  const generate = (seed) => ai.generateDungeon({ ...SCENARIO, seed });
  const first = generate(7);
  assert.notDeepEqual(generate(8).walls, first.walls);
  assert.deepEqual(generate(7), first);
});

test('dungeons of any size and depth are sound', () => {
  const random = seeded(1);
  for (let seed = 0; seed < 300; seed++) {
    const minRoomSize = 1 + random.below(7);
    const [width, height] = [0, 1].map(() => minRoomSize + 2 + random.below(random.pick([3, 20, 50])));
    assertSound({ width, height, minRoomSize, depth: random.below(8), seed });
  }
});

test('the largest dungeon can be made and crossed', () => {
  const [world, dungeon] = [createWorld(), ai.generateDungeon({ width: 2048, height: 2048, depth: 16 })];
  const [start, exit] = [dungeon.start, dungeon.exit].map(({ column, row }) => [column + 0.5, row + 0.5]);
  assert.ok(world.isReachable(world.createGrid(dungeon), ...start, ...exit));
  world.dispose();
});

test('fault: impossible dungeon', () => {
  assertRefused(() => ai.generateDungeon({ width: 9, height: 5, minRoomSize: 6 }), 'invalid-argument', /minRoomSize/);
});

test('bad options are refused by name', () => {
  const refused = (options, ...how) => assertRefused(() => ai.generateDungeon({ ...SCENARIO, ...options }), ...how);
  for (const name of ['width', 'height', 'minRoomSize', 'depth'])
    for (const value of [-1, 2.5, NaN, '9']) refused({ [name]: value }, 'invalid-argument', new RegExp(name));
  refused({ minRoomSize: 0 }, 'invalid-argument', /minRoomSize/);
  refused({ seed: NaN }, 'invalid-argument', /seed/);
  refused({ minRoomsize: 4 }, 'invalid-argument', /minRoomSize/);
  refused({ width: 2049 }, 'limit', /2048/);
  refused({ depth: 17 }, 'limit', /16/);
  assertRefused(() => ai.generateDungeon(), 'invalid-argument', /options/);
});
