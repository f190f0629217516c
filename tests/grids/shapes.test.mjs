// Cells, the world and what lies between two points, on every shape of grid.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/grids.mjs';
import { endsOf, forRandomModels, Model } from '../support/model.mjs';
import { distance } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { pointIn, SHAPES } from '../support/shapes.mjs';
import { assertAtLeast, assertAtMost, assertNear, createWorld } from '../support/world.mjs';

const EXTREMES = {
  bricks: { shape: 'hex', cellWidth: 40, cellHeight: 20, sideLength: 20 },
  'hexagons that are nearly diamonds': { shape: 'hex', cellWidth: 32, cellHeight: 32, sideLength: 2, staggerAxis: 'x' },
  'tall diamonds': { shape: 'isometric', cellWidth: 10, cellHeight: 40 },
  'hexagons in metres': { shape: 'hex', cellSize: 0.5 },
};
const addresses = (cells) => cells.map(({ column, row }) => `${column},${row}`).sort();

for (const [name, shape] of Object.entries({ ...SHAPES, ...EXTREMES })) {
  test(`${name}: cells lie where Tiled puts them, on the map and beyond it`, () => {
    const [world, random] = [createWorld(), seeded(1)];
    for (const [width, height, originX, originY, directions] of [
      [1, 1, 0, 0, 8],
      [7, 4, -100.5, 37, 8],
      [4, 9, 12, -64, 4],
    ]) {
      const model = new Model(world, open(width, height, { ...shape, originX, originY, directions }));
      const { map, cells, inner } = model;
      for (const cell of model.all) {
        const { column, row, index } = cell;
        assertAtMost(distance(world.cellToWorld(map, column, row), cell), 1e-4 * inner, `cell ${column}, ${row}`);
        assert.equal(world.isWall(map, column, row), index < 0);
        for (let sample = 0; sample < 8; sample++) {
          const point = pointIn(cell, random);
          assert.deepEqual(world.worldToCell(map, point.x, point.y), { column, row });
          assert.equal(world.findPath(map, ...endsOf(point, point)).status, index < 0 ? 'out-of-bounds' : 'found');
        }
      }
      for (const { column, row, sides, corners } of cells) {
        const expected = [...sides, ...(directions === 8 ? corners : [])].filter((cell) => cell.index >= 0);
        assert.deepEqual(addresses(world.getNeighbors(map, column, row)), addresses(expected));
      }
    }
  });
}

test('conversions fill the object that they are given', () => {
  const [world, point, cell] = [createWorld(), {}, {}];
  const map = world.createGrid(open(3, 3, { cellSize: 10 }));
  assert.equal(world.cellToWorld(map, 1, 2, point), point);
  assert.equal(world.worldToCell(map, -1, 29, cell), cell);
  assert.deepEqual({ ...point, ...cell }, { x: 15, y: 25, column: -1, row: 2 });
});

test('sight and rays stop at the first wall, and sight is the same from either end', () => {
  let blocked = 0;
  const check = ({ world, model, map, random, context }) => {
    for (let round = 0; round < 12; round++) {
      const [a, b] = [0, 1].map(() => pointIn(random.pick(model.floor), random));
      const [sees, share] = [world.hasLineOfSight(map, ...endsOf(a, b)), world.raycast(map, ...endsOf(a, b))];
      assert.equal(world.hasLineOfSight(map, ...endsOf(b, a)), sees, context);
      const clearance = model.clearance(a, b, 0.01 * model.inner, 0.01);
      if (clearance === 0.01 * model.inner) assert.deepEqual([sees, share], [true, 1], context);
      if (clearance >= 0) continue;
      blocked++;
      assert.equal(sees, false, context);
      const hit = { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) };
      assertAtLeast(model.clearance(a, hit, 0), 0, `${context}: the clearance before the hit`);
      assertAtMost(model.clearance(hit, hit, model.inner), 0.01 * model.inner, `${context}: the gap at the hit`);
    }
  };
  forRandomModels(150, check, { hasClass: false, side: 12 });
  assertAtLeast(blocked, 300, 'the number of blocked lines');
});

test('fault: one-way sight, on every shape', () => {
  for (const shape of Object.values(SHAPES)) {
    const model = new Model(createWorld(), open(5, 5, shape));
    model.setWall(model.cells[7], true);
    const sees = (a, b) => model.world.hasLineOfSight(model.map, ...endsOf(a, b));
    for (const a of model.floor) for (const b of model.floor) assert.equal(sees(a, b), sees(b, a));
    const [wall, before] = [model.cells[7], model.cells[7].sides[0]];
    assert.equal(sees(before, { x: 2 * wall.x - before.x, y: 2 * wall.y - before.y }), false);
  }
});

test('the nearest floor is the point itself if the body fits, and otherwise a near place where it does', () => {
  forRandomModels(200, ({ world, model, map, random, context }) => {
    const radius = random.pick([0, 0.25]) * model.inner;
    for (let round = 0; round < 8; round++) {
      const point = pointIn(random.pick(model.all), random);
      const place = world.findNearestFloor(map, point.x, point.y, { radius });
      assertAtLeast(model.clearance(place, place, radius), 0.98 * radius, `${context}: the clearance`);
      // Even a point keeps a twentieth of a cell from the walls, unless cells are squares.
      const room = Math.max(radius, 0.05 * model.inner);
      if (model.clearance(point, point, room) === room) assertNear(distance(place, point), 0, 1e-3, context);
      const nearestCentre = Math.min(...model.floor.map((cell) => distance(cell, point)));
      assertAtMost(distance(place, point), nearestCentre + 0.01 * model.inner, `${context}: the distance`);
    }
  });
});

test('there is no nearest floor on a map of walls, nor for a body that fits nowhere', () => {
  const world = createWorld();
  assert.equal(world.findNearestFloor(world.createGrid({ width: 2, height: 1, walls: [1, 1] }), 1, 0.5), null);
  assert.equal(world.findNearestFloor(world.createGrid(open(2, 9)), 1, 1, { radius: 1.2 }), null);
});
