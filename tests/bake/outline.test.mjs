// Baking in the plane, against distances worked out directly from the shapes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadBaker } from 'miniwits/bake';
import { seeded } from '../support/random.mjs';
import { assertAtLeast, assertAtMost, assertNear } from '../support/world.mjs';
import { signedDistance, survey } from './geometry.mjs';
import { assertUsable } from './runtime.mjs';

const baker = await loadBaker();
const SCENES = Number(process.env.MINIWITS_SCENES ?? 40);
const square = (side) => [0, 0, side, 0, side, side, 0, side];

function inRoom(obstacles, radius) {
  const mesh = baker.bakeOutline({ outline: square(100), obstacles, radius });
  assertUsable(mesh, seeded(1));
  return survey(mesh);
}

/** With `step`, everything is on a coarse grid, so that edges and corners often coincide. */
function randomScene(random, unit, step) {
  const length = (most) => unit * (step ? step * (1 + random.below(most / step)) : random() * most);
  const point = () => ({ x: length(100), y: length(100) });
  const near = ({ x, y }) => ({ x: x + length(30) - 15 * unit, y: y + length(30) - 15 * unit });
  const shapes = [
    () => ({ ...point(), radius: length(10) }),
    () => ({ ...point(), width: length(30), height: length(10), angle: random.pick([0, 90, 45, random() * 360]) }),
    (centre = point()) => ({ points: Array.from({ length: step ? 3 : 3 + random.below(5) }, () => near(centre)) }),
  ];
  const points = Array.from({ length: 12 }, (_, at) => {
    const [angle, reach] = [(at * Math.PI) / 6, (35 + 30 * random()) * unit];
    return { x: 50 * unit + reach * Math.cos(angle), y: 50 * unit + reach * Math.sin(angle) };
  });
  return {
    outline: { points: random() < 0.5 ? points : points.reverse() },
    obstacles: Array.from({ length: random.below(25) }, () => random.pick(shapes)()),
    areas: Array.from({ length: random.below(8) }, (_, at) => ({
      ...random.pick(shapes)(),
      cost: at + 2,
      terrain: at,
    })),
    radius: unit * random.pick([0, 0.3, 1, 2.5]),
  };
}

function assertFaithful(scene, random, unit) {
  const mesh = baker.bakeOutline(scene);
  const { border, polygonsAt, assertConvex } = survey(mesh);
  const clearance = (point) =>
    Math.min(-signedDistance(point, scene.outline), ...scene.obstacles.map((shape) => signedDistance(point, shape)));
  // Corners are cut from outside the true arcs, and circles have at most 32 sides.
  const [least, most] = [scene.radius - 1e-4 * unit, scene.radius * 1.09 + 0.06 * unit];
  assertConvex();
  assertUsable(mesh, random);
  // A crack inside the mesh would be a border with too much clearance.
  for (const [a, b] of border) {
    for (const share of [0, 0.3, 0.5]) {
      const found = clearance({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
      assertAtLeast(found, least, "the border's clearance");
      assertAtMost(found, most, "the border's clearance");
    }
  }
  for (let sample = 0; sample < 150; sample++) {
    const point = { x: random() * 100 * unit, y: random() * 100 * unit };
    const found = polygonsAt(point);
    if (clearance(point) < least) assert.equal(found.length, 0);
    if (clearance(point) <= most) continue;
    assert.equal(found.length, 1);
    if (scene.areas.some((area) => Math.abs(signedDistance(point, area)) < most - scene.radius)) continue;
    const area = scene.areas.findLast((shape) => signedDistance(point, shape) < 0);
    assert.equal(mesh.costs?.[found[0]] ?? 1, area?.cost ?? 1);
    assert.equal(mesh.terrain?.[found[0]] ?? 0, area?.terrain ?? 0);
  }
}

for (const [name, unit, step] of [
  ['in pixels', 32, 0],
  ['in metres', 0.01, 0],
  ['whose shapes touch', 1, 5],
]) {
  test(`random scenes ${name} are covered once, just where the body fits`, () => {
    for (let seed = 0; seed < SCENES; seed++) {
      const random = seeded(seed);
      assertFaithful(randomScene(random, unit, step), random, unit);
    }
  });
}

test('an empty room is one polygon, exactly the radius in from its walls', () => {
  const { rings, area } = inRoom([], 10);
  assert.equal(rings.length, 1);
  assert.deepEqual(rings[0].map(({ x, y }) => `${x},${y}`).sort(), ['10,10', '10,90', '90,10', '90,90']);
  assert.equal(area, 6400);
});

test('a box takes its own area and a rim, and leaves few polygons', () => {
  const box = { x: 50, y: 50, width: 20, height: 10 };
  assert.equal(inRoom([box], 0).area, 10000 - 200);
  assert.equal(inRoom([box], 0).rings.length, 4);
  const octagon = 8 * Math.tan(Math.PI / 8) * 5 ** 2;
  assertNear(inRoom([box], 5).area, 8100 - 200 - 60 * 5 - octagon, 0.01);
  assertAtMost(inRoom([box], 5).rings.length, 8);
});

test('every way to write an outline gives the same floor', () => {
  const pairs = [0, 2, 4, 6].map((at) => square(100).slice(at, at + 2));
  const halves = [25, 75].map((x) => ({ x, y: 50, width: 50, height: 100 }));
  const objects = pairs.map(([x, y]) => ({ x, y }));
  const closed = [...pairs, pairs[0], pairs[0]];
  const twice = [...pairs, ...pairs];
  const box = { x: 50, y: 50, width: 100, height: 100, angle: -270 };
  for (const outline of [new Float32Array(square(100)), pairs.toReversed(), objects, closed, twice, box, halves])
    assert.equal(survey(baker.bakeOutline({ outline, radius: 10 })).area, 6400);
});

test('an outline that crosses itself encloses all that it winds round', () => {
  const bowTie = survey(baker.bakeOutline({ outline: [0, 0, 100, 100, 100, 0, 0, 100], radius: 0 }));
  assertNear(bowTie.area, 5000, 0.1);
  const outline = [0, 2, 4, 1, 3].map((at) => [Math.cos(at * 0.4 * Math.PI), Math.sin(at * 0.4 * Math.PI)]);
  const star = survey(baker.bakeOutline({ outline, radius: 0.05 }));
  assert.equal(star.islandCount, 1);
  assertAtLeast(star.polygonsAt({ x: 0.01, y: 0.02 }).length, 1);
});

test('obstacles that are wound opposite ways do not cancel', () => {
  const points = [20, 20, 60, 20, 60, 60, 20, 60];
  assert.equal(inRoom([{ points }, { points: [40, 40, 40, 80, 80, 80, 80, 40] }], 0).area, 10000 - 2800);
});

test('obstacles that only touch leave no crack, at any angle', () => {
  for (const angle of [0, 17, 30, 45, 90]) {
    const [dx, dy] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    const brick = (_, at) => ({ x: 50 + (at - 10) * 8.5 * dx, y: 50 + (at - 10) * 8.5 * dy, width: 8.5, angle });
    const wall = Array.from({ length: 21 }, brick).map((box, at) => ({ ...box, height: 2 + (at % 3) }));
    assert.equal(inRoom(wall, 0).islandCount, 2);
  }
});

test('a line is a thin wall, and a point is a post', () => {
  assertNear(inRoom([{ points: [50, 0, 50, 100] }], 5).area, 90 * 80, 0);
  assert.equal(inRoom([{ points: [50, 0, 50, 100] }], 0).islandCount, 2);
  assertNear(inRoom([{ points: [50, 50] }], 5).area, 8100 - 25 * Math.PI, 5);
});

test('a door is open only to a body that fits through', () => {
  const wall = [20, 80].map((y) => ({ x: 50, y, width: 4, height: 40 }));
  assert.equal(inRoom(wall, 9.99).islandCount, 1);
  assert.equal(inRoom(wall, 10).islandCount, 2);
});

test('a baker gives the same mesh every time, whatever it baked before', async () => {
  const scene = randomScene(seeded(3), 1, 0);
  assert.deepEqual(baker.bakeOutline(scene), (await loadBaker()).bakeOutline(scene));
});

test('random grids are covered where the body fits, with the cost and terrain of each cell', () => {
  for (let seed = 0; seed < SCENES; seed++) {
    const random = seeded(seed);
    const [width, height, cellSize] = [12, 9, random.pick([0.1, 1, 32])];
    const cells = (values) => Array.from({ length: width * height }, () => random.pick(values));
    const [walls, costs, terrain] = [cells([0, 0, 0, 0, 1]), cells([1, 1, 1, 3]), cells([0, 0, 0, 7])];
    const [originX, originY, radius] = [-5, 3, random.pick([0, 0.2, 0.45, 0.5])].map((cells) => cells * cellSize);
    const mesh = baker.bakeGrid({ width, height, walls, costs, terrain, cellSize, originX, originY, radius });
    const { border, polygonsAt, assertConvex } = survey(mesh);
    const place = (column, row) => ({ x: originX + column * cellSize, y: originY + row * cellSize });
    const whole = { ...place(width / 2, height / 2), width: width * cellSize, height: height * cellSize };
    const block = (at) => ({ ...place((at % width) + 0.5, Math.floor(at / width) + 0.5), width: cellSize });
    const blocks = walls.flatMap((wall, at) => (wall ? [{ ...block(at), height: cellSize }] : []));
    const clearance = (point) =>
      Math.min(-signedDistance(point, whole), ...blocks.map((box) => signedDistance(point, box)));

    assertConvex();
    assertUsable(mesh, random);
    for (const [a, b] of border)
      assertNear(
        clearance({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }),
        radius * 1.045,
        radius * 0.045 + cellSize / 1e4,
      );
    walls.forEach((_, at) => {
      const point = place((at % width) + random(), Math.floor(at / width) + random());
      const found = polygonsAt(point);
      if (clearance(point) < radius) assert.equal(found.length, 0);
      if (clearance(point) <= radius * 1.09) return;
      assert.deepEqual(
        found.map((polygon) => [mesh.costs[polygon], mesh.terrain[polygon]]),
        [[costs[at], terrain[at]]],
      );
    });
  }
});

test('walls that meet at a corner part the floor, and cells need not be square', () => {
  const walls = [
    [0, 1],
    [1, 0],
  ];
  const { islandCount, area } = survey(
    baker.bakeGrid({ width: 2, height: 2, walls, cellWidth: 4, cellHeight: 3, radius: 0 }),
  );
  assert.deepEqual([islandCount, area], [2, 24]);
});
