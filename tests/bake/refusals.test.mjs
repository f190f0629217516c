// Bad and oversized input is refused by name, and the baker carries on.
import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { loadBaker } from 'miniwits/bake';
import { seeded } from '../support/random.mjs';
import { assertRefused } from '../support/world.mjs';
import { createLevel } from './levels.mjs';

const baker = await loadBaker();
const ROOM = { outline: [0, 0, 10, 0, 10, 10, 0, 10], radius: 1 };
const GRID = { width: 2, height: 2, walls: [0, 0, 0, 1], radius: 0.25 };
const FLOOR = { positions: [0, 0, 0, 0, 0, 9, 9, 0, 9, 9, 0, 0], indices: [0, 1, 2, 0, 2, 3], radius: 0.5, height: 2 };
const outline = (change) => () => baker.bakeOutline({ ...ROOM, ...change });
const grid = (change) => () => baker.bakeGrid({ ...GRID, ...change });
const triangles = (change) => () => baker.bakeTriangles({ ...FLOOR, ...change });

afterEach(() => assert.equal(baker.bakeOutline(ROOM).polygons.length, 1));

test('a bad argument is named', () => {
  for (const [call, message] of [
    [() => baker.bakeOutline(), /options must be an object/],
    [outline({ radius: undefined }), /radius must be a number/],
    [outline({ radius: -1 }), /radius must be from 0/],
    [outline({ obstacle: [] }), /did you mean "obstacles"/],
    [outline({ outline: [0, 0, 1] }), /length of outline/],
    [outline({ outline: [] }), /length of outline/],
    [outline({ outline: [0, 0, 5, NaN, 0, 5] }), /outline\[3\]/],
    [outline({ outline: [[0, 0], [5]] }), /the y of outline\[1\]/],
    [outline({ obstacles: [{ x: 1, y: 1 }] }), /obstacles\[0\] must be a shape/],
    [outline({ obstacles: [null] }), /obstacles\[0\] must be an object/],
    [outline({ obstacles: [{ x: 1, y: Infinity, radius: 1 }] }), /obstacles\[0\]\.y/],
    [outline({ areas: [{ x: 1, y: 1, radius: 1, cost: 0 }] }), /areas\[0\]\.cost/],
    [grid({ walls: [0] }), /length of walls/],
    [grid({ costs: [1, -1, 1, 1] }), /costs\[1\]/],
    [grid({ cellSize: 0 }), /cellSize/],
    [grid({ shape: 'hex' }), /shape must be one of "square"/],
    [triangles({ indices: [0, 1, 4] }), /indices\[2\] must be from 0 to 3/],
    [triangles({ indices: [] }), /number of triangles/],
    [triangles({ indices: undefined }), /length of positions/],
    [triangles({ height: undefined }), /height/],
    [triangles({ radius: 0 }), /radius/],
    [triangles({ maxSlope: 90 }), /maxSlope/],
    [triangles({ maxStep: 3 }), /maxStep must be from 0 to 2, not 3/],
    [triangles({ jumpReach: '2' }), /jumpReach must be a number/],
    [triangles({ jumpHieght: 1 }), /did you mean "jumpHeight"/],
    [triangles({ dropHeight: -1 }), /dropHeight/],
    [() => baker.importNavMesh({ positions: FLOOR.positions, indices: [0, 1, 1] }), /no triangle is wider/],
    [() => baker.importNavMesh({ ...FLOOR, tolerance: -1 }), /tolerance/],
  ])
    assertRefused(call, 'invalid-argument', message);
});

test('a bake that leaves nothing says why', () => {
  assertRefused(outline({ outline: [0, 0, 5, 5, 9, 9] }), 'invalid-argument', /encloses nothing/);
  assertRefused(triangles({ indices: [0, 2, 1, 0, 3, 2] }), 'invalid-argument', /no triangle faces up/);
  const covered = outline({ obstacles: [{ x: 5, y: 5, radius: 20 }] });
  for (const call of [outline({ radius: 16 }), covered, grid({ walls: [1, 1, 1, 1] }), triangles({ radius: 16 })])
    assertRefused(call, 'invalid-argument', /no floor is left/);
});

test('what is too large is refused', () => {
  const random = seeded(1);
  const tower = createLevel();
  for (let storey = 0; storey < 70; storey++) tower.floor(0, 0, 3, 3, 3 * storey);
  const moved = (change) => triangles({ positions: FLOOR.positions.map(change) });
  assertRefused(outline({ outline: Array.from({ length: 20_000 }, random) }), 'limit', /tangled/);
  assertRefused(outline({ obstacles: { length: 100_001 } }), 'limit', /obstacles/);
  assertRefused(outline({ obstacles: Array(40_000).fill({ x: 0, y: 0, radius: 99 }) }), 'limit', /1048576 edges/);
  assertRefused(grid({ width: 2049 }), 'limit', /2048/);
  const costs = Array.from({ length: 320 * 320 }, (_, at) => 1 + (at % 3));
  assertRefused(grid({ width: 320, height: 320, walls: costs.map(() => 0), costs }), 'limit', /102400 polygons/);
  assertRefused(grid({ originX: 1e7 }), 'limit', /too far from the origin/);
  assertRefused(
    moved((value) => value * 1000),
    'limit',
    /raise cellSize/,
  );
  assertRefused(
    moved((value) => value + 1e6),
    'limit',
    /too far from the origin/,
  );
  assertRefused(triangles(tower), 'limit', /60 floors/);
});

test('extreme numbers anywhere never crash it', () => {
  const random = seeded(2);
  const odd = (usual) => (random() < 0.15 ? random.pick([0, 1e-30, 1e-6, 1e-3, 1, 90, 16e6, -16e6]) : usual);
  const oddly = (fields) => Object.fromEntries(Object.entries(fields).map(([key, usual]) => [key, odd(usual)]));
  const shapes = () => [
    oddly({ x: 2, y: 2, radius: 1 }),
    oddly({ x: 5, y: 5, width: 3, height: 1, angle: 20 }),
    { points: [1, 8, 3, 8, 2, 9].map(odd) },
  ];
  const settings = { radius: 0.5, height: 2, maxSlope: 45, maxStep: 0.4, cellSize: 0.5, cellHeight: 0.2 };
  let baked = 0;
  for (let round = 0; round < 300; round++) {
    for (const call of [
      outline({ outline: ROOM.outline.map(odd), obstacles: shapes(), areas: shapes(), radius: odd(0.5) }),
      grid(oddly({ radius: 0.25, cellWidth: 1, cellHeight: 1, originX: 0 })),
      triangles({ positions: FLOOR.positions.map(odd), ...oddly(settings) }),
      triangles(oddly({ jumpHeight: 1, jumpReach: 1, dropHeight: 2, linkSpacing: 3 })),
      () => baker.importNavMesh({ ...FLOOR, positions: FLOOR.positions.map(odd), ...oddly({ tolerance: 0.01 }) }),
    ]) {
      try {
        assert.ok(call().vertices.every(Number.isFinite));
        baked++;
      } catch (error) {
        assert.match(`${error.code}`, /^(invalid-argument|limit)$/, `round ${round}: ${error}`);
      }
    }
  }
  assert.ok(baked > 300);
});
