// Making and editing grids, and what they and path queries refuse.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/grids.mjs';
import { assertRefused, createWorld } from '../support/world.mjs';

test('walls may be flat or rows, numbers or booleans, and anything but zero is a wall', () => {
  const world = createWorld();
  const forms = [
    [0, 1, 0, 0, 0, 1],
    [0, 256, 0, 0, 0, -0.5],
    [false, true, false, false, false, true],
    Uint32Array.of(0, 0x80000000, 0, 0, 0, 512),
    [Uint8Array.of(0, 1, 0), [0, 0, true]],
  ];
  for (const walls of forms) {
    const map = world.createGrid({ width: 3, height: 2, walls });
    const read = Array.from({ length: 6 }, (_, cell) => world.isWall(map, cell % 3, Math.floor(cell / 3)));
    assert.deepEqual(read, [false, true, false, false, false, true], String(walls));
  }
});

test('a grid copies its arrays, and everything outside it is wall', () => {
  const [world, grid] = [createWorld(), open(2, 2)];
  const map = world.createGrid(grid);
  grid.walls.fill(1);
  assert.equal(world.isWall(map, 1, 1), false);
  assert.deepEqual([world.isWall(map, -1, 0), world.isWall(map, 2, 0), world.isWall(map, 0, 2)], [true, true, true]);
});

test('maps are independent', () => {
  const world = createWorld();
  const [one, other] = [world.createGrid(open(3, 1)), world.createGrid(open(3, 1))];
  world.setWall(one, 1, 0, true);
  assert.equal(world.findPath(one, 0.5, 0.5, 2.5, 0.5).status, 'unreachable');
  assert.equal(world.findPath(other, 0.5, 0.5, 2.5, 0.5).status, 'found');
});

test('a wall may have any cost, and is cheap floor once opened', () => {
  const world = createWorld();
  const map = world.createGrid({ width: 4, height: 1, walls: [0, 1, 1, 0], costs: [2, 0, Infinity, 2] });
  world.setWall(map, 1, 0, false);
  world.setWall(map, 2, 0, false);
  assert.equal(world.findPath(map, 0.5, 0.5, 3.5, 0.5).cost, 6);
});

test('a bad grid is refused by the name of what is wrong', () => {
  const world = createWorld();
  const faults = {
    width: [0, -1, 1.5, NaN, '2', undefined],
    height: [0, -1, Infinity, null],
    walls: [undefined, '0000', [0, 0, 0], [0, 0, 0, 0, 0], [[0, 0], [0]], [[0, 0]], [0, 0, 0, '1'], [0, 0, 0, NaN]],
    costs: [[1], [1, 1, 1, 0], [1, 1, 1, -1], [1, 1, 1, NaN], [1, 1, 1, Infinity], [1, 1, 1, true], 1],
    cellSize: [0, -1, NaN, Infinity, 1e7, '32'],
    directions: [6, '4', null],
  };
  const hash = world.hash();
  for (const [name, values] of Object.entries(faults)) {
    for (const value of values) {
      assertRefused(() => world.createGrid({ ...open(2, 2), [name]: value }), 'invalid-argument', new RegExp(name));
    }
  }
  assertRefused(() => world.createGrid(), 'invalid-argument', /grid/);
  assertRefused(() => world.createGrid(open(2, 2, { cellsize: 32 })), 'invalid-argument', /did you mean "cellSize"/);
  assertRefused(() => world.createGrid(open(2049, 1)), 'limit', /2048/);
  assertRefused(() => world.createGrid({ width: 1e9, height: 1e9, walls: [] }), 'limit', /2048/);
  assert.equal(world.hash(), hash);
});

test('a bad edit is refused', () => {
  const world = createWorld();
  const map = world.createGrid(open(2, 2));
  for (const column of [-1, 2, 0.5, NaN, '1', 2 ** 32]) {
    assertRefused(() => world.setWall(map, column, 0, true), 'invalid-argument', /column/);
  }
  assertRefused(() => world.setWall(map, 0, 2, true), 'invalid-argument', /row/);
  assertRefused(() => world.setWall(map, 0, 0), 'invalid-argument', /wall/);
});

test('a bad path query is refused, whole or sliced', () => {
  const world = createWorld();
  const map = world.createGrid(open(4, 4));
  for (const method of ['findPath', 'startPath']) {
    ['fromX', 'fromY', 'toX', 'toY'].forEach((name, at) => {
      for (const value of [NaN, Infinity, 1e30, undefined, '1']) {
        assertRefused(() => world[method](map, ...[1, 1, 2, 2].with(at, value)), 'invalid-argument', new RegExp(name));
      }
    });
    const query = (options) => () => world[method](map, 1, 1, 2, 2, options);
    for (const options of [{ radius: -1 }, { radius: NaN }, { smooth: 1 }, { partial: 'yes' }, { method: 'best' }]) {
      assertRefused(query(options), 'invalid-argument', new RegExp(Object.keys(options)[0]));
    }
    assertRefused(query({ smoth: true }), 'invalid-argument', /did you mean "smooth"/);
    assertRefused(query({ radius: 17 }), 'limit', /radius/);
  }
  const search = world.startPath(map, 0.5, 0.5, 3.5, 0.5, { method: 'astar' });
  for (const nodes of [0, -1, NaN, undefined]) {
    assertRefused(() => world.stepPath(search, nodes), 'invalid-argument', /maxNodes/);
  }
  assert.equal(world.stepPath(search, 100).cost, 3);
});

test('a map cannot be destroyed under an agent, and its handle is stale once it is', () => {
  const world = createWorld();
  const map = world.createGrid(open(2, 2));
  const agent = world.createAgent({ x: 1, y: 1, map });
  assertRefused(() => world.destroyMap(map), 'invalid-argument', /agents/);
  world.setTraits(agent, { map: 0 });
  world.destroyMap(map);
  assert.notEqual(world.createGrid(open(2, 2)), map);
  for (const call of [
    () => world.destroyMap(map),
    () => world.isWall(map, 0, 0),
    () => world.setWall(map, 0, 0, true),
    () => world.findPath(map, 0, 0, 1, 1),
    () => world.createAgent({ x: 1, y: 1, map }),
    () => world.setTraits(agent, { map }),
  ]) {
    assertRefused(call, 'stale-handle', /map/);
  }
});
