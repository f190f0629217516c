// Paths and places on small meshes whose answers are known.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { finishSearch } from '../support/oracle.mjs';
import { assertAtLeast, assertAtMost, assertNear, createWorld } from '../support/world.mjs';
import { box, BRIDGE, meshOf, pairs, ramp, ROOMS, stage } from './meshes.mjs';

for (const [units, scale] of Object.entries({ metres: 1, pixels: 1000 })) {
  test(`in ${units}, a snapped point is on the mesh`, () => {
    const world = createWorld();
    const map = world.createNavMesh({ vertices: [0, 0, 10, 0, 0, 7].map((v) => v * scale), polygons: [[0, 1, 2]] });
    for (let x = 3; x < 12; x += 0.25) {
      const near = world.findNearestFloor(map, x * scale, 9 * scale);
      assertNear((7 * near.x + 10 * near.y) / scale, 70, 1e-4, 'its offset from the slanted side');
      assert.equal(world.findPath(map, near.x, near.y, scale, scale).status, 'found');
    }
  });

  test(`in ${units}, a narrow L gives a length in proportion`, () => {
    const world = createWorld();
    const map = world.createNavMesh(meshOf([box(0, 0, 1, 0.05), box(0.95, 0.05, 1, 1)], {}, scale));
    const path = world.findPath(map, ...[0.025, 0.025, 0.975, 0.975].map((v) => v * scale));
    assert.equal(path.points.length, 6);
    assertNear(path.cost / scale, 2 * Math.hypot(0.925, 0.025), 1e-6);
  });

  test(`in ${units}, random points in one huge polygon are near, and spread evenly`, () => {
    const world = createWorld();
    const map = world.createNavMesh(meshOf([box(-1000, -1000, 1000, 1000)], {}, scale));
    const distances = Array.from({ length: 2000 }, (_, seed) => {
      const { x, y } = world.findRandomPoint(map, scale, scale, 5 * scale, { seed });
      return Math.hypot(x / scale - 1, y / scale - 1);
    });
    assertAtMost(Math.max(...distances), 5);
    assertNear(distances.filter((distance) => distance < 2.5).length, 500, 60);
  });
}

test('random points fall by area, and only where they can be reached', () => {
  const { world, map } = stage([box(0, 0, 9, 1), box(9, 0, 10, 1), box(0, 2, 10, 3)]);
  const points = Array.from({ length: 2000 }, () => world.findRandomPoint(map, 9.5, 0.5, Infinity));
  assert.ok(points.every(({ y }) => y <= 1));
  assertNear(points.filter(({ x }) => x > 9).length, 200, 50);
  assert.equal(world.findRandomPoint(map, 5, 1.5, 3), null);
});

test('the status says what is wrong with the ends, without a search', () => {
  const { world, map } = stage([...ROOMS, box(21, 0, 22, 1)]);
  for (const [status, ...ends] of [
    ['start-blocked', 10, 10, 1, 1],
    ['goal-blocked', 1, 1, 10, 10],
    ['out-of-bounds', 1, 1, 30, 1],
    ['out-of-bounds', -1, 1, 1, 1],
    ['unreachable', 1, 1, 21.5, 0.5],
  ]) {
    assert.deepEqual(world.findPath(map, ...ends), { status, cost: Infinity, points: new Float32Array() });
    assertAtMost(world.lastPathWork, 2);
  }
  assert.deepEqual(pairs(world.findPath(map, 15, 0.5, 21.5, 0.5, { partial: true }).points).at(-1), [20, 0.5]);
  assert.deepEqual(Array.from(world.findPath(map, 3, 3, 3, 3).points), [3, 3, 3, 3]);
});

test("an end within the mesh's radius of its edge means the edge", () => {
  const { world, map } = stage(ROOMS, { radius: 0.5 });
  assert.deepEqual(Array.from(world.findPath(map, -0.4, 10, 9.4, 10).points), [0, 10, 9, 10]);
  assert.equal(world.findPath(map, 1, 10, 9.6, 10).status, 'goal-blocked');
});

test('floors that touch only at a point are not joined', () => {
  const { world, map } = stage([box(0, 0, 1, 1), box(1, 1, 2, 2)]);
  assert.equal(world.findPath(map, 0.5, 0.5, 1.5, 1.5).status, 'unreachable');
  assertNear(world.raycast(map, 0.5, 0.5, 1.5, 1.5), 0.5, 1e-5);
  for (const [dx, dy] of [
    [0.25, 0.25],
    [0.25, 1],
    [1, 0.125],
  ]) {
    let at = { x: 0.5, y: 0.5 };
    for (let step = 0; step < 8; step++) at = world.moveAlongSurface(map, at.x, at.y, at.x + dx + 1e-3, at.y + dy);
    assertAtMost(Math.max(at.x, at.y), 1);
  }
});

test('of several goals, the nearest on foot is chosen', () => {
  const { world, map } = stage(ROOMS);
  const path = world.findPathToAny(map, 8, 12, [12, 12, 10, 10, 1, 12]);
  assert.deepEqual([path.goal, path.cost], [2, 7]);
});

test('a path goes round dear ground when that pays, and is priced by what it crosses', () => {
  const outlines = [box(0, 0, 4, 10), box(4, 0, 6, 8), box(6, 0, 10, 10), box(4, 8, 6, 10)];
  const costAt = (mud) => {
    const { world, map } = stage(outlines, { costs: [1, mud, 1, 1] });
    return world.findPath(map, 1, 4, 9, 4).cost;
  };
  assertNear(costAt(1.5), 9, 1e-5);
  for (const mud of [10, Infinity]) assertNear(costAt(mud), 12, 1e-5);
});

test('a path makes a detour for a cheap road', () => {
  const { world, map } = stage([box(0, 0, 40, 9), box(0, 9, 40, 10)], { costs: [1, 0.1] });
  // The best possible is 4 to the road, 38 along it and 4 back, less a little for cutting the corners.
  assertNear(world.findPath(map, 1, 5, 39, 5).cost, 11.8, 1.2);
});

test('a movement class has its own costs, and shares the obstacles', () => {
  const { world, map } = stage(ROOMS, { terrain: [0, 0, 1, 0] });
  const crate = world.addObstacle(map, { x: 10, y: 19, width: 1, height: 3 });
  const dry = world.createMovementClass(map, { costs: [2, Infinity] });
  assert.equal(world.findPath(dry, 8, 5, 12, 5).status, 'unreachable');
  world.removeObstacle(crate);
  assertNear(world.findPath(dry, 8, 5, 12, 5).cost, 2 * (2 + 2 * Math.hypot(1, 13)), 1e-4);
  assert.equal(world.findPath(map, 8, 5, 12, 5).cost, 4);
  world.addObstacle(dry, { x: 10, y: 5, radius: 2 });
  assertAtLeast(world.findPath(map, 7, 5, 13, 5).cost, 20);
});

test('a link joins islands, one way or both, for as long as it is open', () => {
  const { world, map } = stage([box(0, 0, 4, 4), box(6, 0, 10, 4)]);
  const link = world.addLink(map, { fromX: 4, fromY: 1, toX: 6, toY: 1, kind: 'jump', oneWay: true, cost: 5 });
  const path = world.findPath(map, 1, 1, 9, 1);
  assert.deepEqual(
    [Array.from(path.points), path.cost, path.links],
    [[1, 1, 4, 1, 6, 1, 9, 1], 11, [{ point: 1, link }]],
  );
  assert.deepEqual([world.isReachable(map, 1, 1, 9, 1), world.isReachable(map, 9, 1, 1, 1)], [true, false]);
  const crate = world.addObstacle(map, { x: 6, y: 1, radius: 0.5 });
  assert.equal(world.findPath(map, 1, 1, 9, 1).status, 'unreachable');
  world.removeObstacle(crate);
  assert.deepEqual(world.findPath(map, 1, 1, 9, 1), path);
  world.setLinkOpen(link, false);
  assert.equal(world.findPath(map, 1, 1, 9, 1).status, 'unreachable');
});

test('teleporters are taken even when they start the wrong way', () => {
  const links = [
    { fromX: 0, fromY: 1, toX: 50, toY: 9, kind: 'teleport' },
    { fromX: 52, fromY: 9, toX: 100, toY: 1, kind: 'teleport' },
  ];
  const { world, map } = stage([box(0, 0, 100, 10)], { links });
  const path = world.findPath(map, 10, 1, 90, 1);
  assert.deepEqual([path.cost, path.links.map(({ point }) => point)], [22, [1, 3]]);
});

test('heights tell a bridge from the ground below it', () => {
  const { world, map } = stage(BRIDGE, { radius: 0.3 });
  const path = world.findPath(map, 12, 5, 12, 5, { toHeight: 3 });
  assert.deepEqual(Array.from(path.points), [12, 5, 10, 2, 2, 2, 2, 4, 12, 5]);
  assert.deepEqual(Array.from(path.heights), [0, 0, 0, 0, 3]);
  assert.equal(world.hasLineOfSight(map, 11, 5, 13, 5, { toHeight: 3 }), false);
  assert.equal(world.hasLineOfSight(map, 1, 5, 13, 5, { toHeight: 3 }), true);
  assert.deepEqual(world.findNearestFloor(map, 12, 6.2, { height: 3 }), { x: 12, y: 6, height: 3 });
  assertNear(world.moveAlongSurface(map, 1, 5, 5, 5).height, 1.5, 1e-5);
  assert.deepEqual(world.moveAlongSurface(map, 11, 5, 13, 9, { height: 3 }), { x: 13, y: 6, height: 3 });
});

test('edges join across a step, and not across a cliff', () => {
  const isJoined = (rise, more) => {
    const { world, map } = stage([ramp(0, 0, 1, 1, 0), ramp(1, 0, 2, 1, rise)], more);
    return world.isReachable(map, 0.5, 0.5, 1.5, 0.5);
  };
  assert.deepEqual([isJoined(0.2, { radius: 0.3 }), isJoined(0.4, { radius: 0.3 })], [true, false]);
  assert.deepEqual([isJoined(0.4, { maxStep: 0.5 }), isJoined(0.4)], [true, false]);
});

test('a sliced search sees an edit, and ends even if there is one after every slice', () => {
  const { world, map } = stage(ROOMS);
  const search = world.startPath(map, 1, 5, 19, 5);
  const block = (slice) =>
    world.addObstacle(map, slice === 2 ? { x: 10, y: 5, radius: 2 } : { x: 19, y: 19, radius: 0.1 });
  const { path, slices } = finishSearch(world, search, 1, block);
  assert.deepEqual(path, world.findPath(map, 1, 5, 19, 5));
  assertAtLeast(path.cost, 30);
  assertAtMost(slices, 12);
});

test('moveAlongSurface slides on a grid too', () => {
  const world = createWorld();
  const map = world.createGrid({ width: 3, height: 2, walls: [0, 0, 0, 1, 1, 1] });
  const { x, y } = world.moveAlongSurface(map, 0.5, 0.5, 2.5, 1.5, { radius: 0.25 });
  assertNear(x, 2.5, 1e-5);
  assertNear(y, 0.75, 1e-5);
});
