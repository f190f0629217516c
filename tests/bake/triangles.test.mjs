// Baking in space: slopes, steps, headroom and storeys.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadBaker } from 'miniwits/bake';
import { seeded } from '../support/random.mjs';
import { assertAtLeast, assertAtMost, assertNear } from '../support/world.mjs';
import { signedDistance, survey } from './geometry.mjs';
import { createHills, createLevel, surfacesAt, turned } from './levels.mjs';
import { assertUsable } from './runtime.mjs';

const baker = await loadBaker();
const SCENES = Number(process.env.MINIWITS_SCENES ?? 40) / 4;
const BODY = { radius: 0.4, height: 1.8, maxStep: 0.4 };

function bake(level, options) {
  const mesh = baker.bakeTriangles({ ...level, ...BODY, ...options });
  assertUsable(mesh, seeded(1));
  const found = survey(mesh);
  found.assertConvex();
  /** The island of the floor at about `height`, if there is one. */
  const islandAt = (x, height, z) =>
    found.floorsAt({ x, y: z }).find((floor) => Math.abs(floor.height - height) < 0.3)?.island;
  const joins = (from, to) => islandAt(...from) !== undefined && islandAt(...from) === islandAt(...to);
  return { ...found, islandAt, joins };
}

test('a flat floor is one polygon at exactly its height', () => {
  for (const height of [0, -3, 12.5]) {
    const level = createLevel();
    level.floor(-5, -5, 5, 5, height);
    const { rings, area } = bake(level);
    assert.deepEqual(
      rings.map((ring) => ring.map((corner) => corner.height)),
      [[height, height, height, height]],
    );
    assertNear(Math.sqrt(area), 10 - 2 * 0.5, 0.41);
  }
});

test('a ramp joins two floors only if it is no steeper than maxSlope', () => {
  for (const degrees of [10, 30, 44, 46, 60]) {
    const [level, top] = [createLevel(), 4 * Math.tan((degrees * Math.PI) / 180)];
    level.floor(0, 0, 4, 4, 0);
    level.ramp(4, 0, 8, 4, 0, top);
    level.floor(8, 0, 12, 4, top);
    for (const maxStep of [0, 0.4]) {
      assert.equal(bake(level, { maxStep }).joins([2, 0, 2], [10, top, 2]), degrees < 45, `${degrees} degrees`);
      assert.ok(bake(level, { maxStep, maxSlope: 61 }).joins([2, 0, 2], [10, top, 2]));
    }
  }
});

test('stairs are climbed only if no step is above maxStep', () => {
  for (const rise of [0.15, 0.3, 0.4, 0.55]) {
    const level = createLevel();
    level.floor(0, 0, 12, 4, 0);
    for (let step = 1; step <= 6; step++) level.box(3 + 0.6 * step, 0, 12, 4, 0, step * rise);
    assert.equal(bake(level).joins([2, 0, 2], [10, 6 * rise, 2]), rise <= 0.4, `steps of ${rise}`);
  }
});

test('any stairs within the default step and slope are joined: solid or open, and facing any way', () => {
  const random = seeded(1);
  for (let round = 0; round < 120; round++) {
    const [radius, height] = random.pick([
      [0.5, 2],
      [0.3, 1.7],
      [0.6, 1.8],
      [0.5, 1],
      [1, 2],
    ]);
    const rise = (height / 4) * random.pick([1, 0.2 + 0.8 * random()]);
    const run = rise * random.pick([1, 1 + random()]);
    const [level, isOpen, top] = [createLevel(), random() < 0.3, 4 + 9 * run];
    level.floor(0, 0, random.pick([4, top]), 5, 0);
    for (let step = 1; step < 10; step++)
      level.box(4 + (step - 1) * run, 0, 4 + step * run, 5, isOpen ? (step - 0.2) * rise : 0, step * rise);
    level.box(top, 0, top + 4, 5, 0, 10 * rise);
    const { place, ...triangles } = turned(level, random.pick([0, 90, 180, 270, 360 * random(), 360 * random()]));
    const { floorsAt } = survey(baker.bakeTriangles({ ...triangles, radius, height }));
    const [foot, head] = [place(2, 2.5), place(top + 2, 2.5)].map(([x, y]) => floorsAt({ x, y }).at(-1).island);
    assert.equal(foot, head, JSON.stringify({ round, radius, height, rise, run, isOpen }));
  }
});

test('a ledge above maxStep is never taken for stairs', () => {
  const level = createLevel();
  level.floor(0, 0, 12, 4, 0);
  level.box(6.1, 0, 12, 4, 0, 0.4);
  assert.equal(bake(level, { radius: 0.5, height: 1, maxStep: 0.25 }).islandCount, 2);
});

test('a beam bars the way only to a body that is too tall', () => {
  const level = createLevel();
  level.floor(0, 0, 12, 4, 0);
  level.box(5, 0, 7, 4, 1.5, 2.5);
  assert.ok(!bake(level).joins([2, 0, 2], [10, 0, 2]));
  assert.ok(bake(level, { height: 1.2 }).joins([2, 0, 2], [10, 0, 2]));
});

test('a bridge is a second floor over the road, in metres and in centimetres', () => {
  const level = createLevel();
  level.floor(0, 0, 30, 12, 0);
  level.ramp(2, 4, 10, 8, 0, 3);
  level.box(10, 4, 20, 8, 2.75, 3);
  for (const unit of [1, 100]) {
    const positions = level.positions.map((value) => value * unit);
    const body = { radius: 0.4 * unit, height: 1.8 * unit, maxStep: 0.4 * unit };
    const [road, deck, ...others] = bake({ ...level, positions }, body).floorsAt({ x: 15.1 * unit, y: 6.2 * unit });
    assert.deepEqual([others, road.island], [[], deck.island]);
    assertNear(road.height / unit, 0, 0.1);
    assertNear(deck.height / unit, 3, 0.1);
  }
});

test('a spiral ramp passes over itself three times', () => {
  const level = createLevel();
  const at = (step, reach) => [reach * Math.cos(step * 0.2), step * 0.1, reach * Math.sin(step * 0.2)];
  for (let step = 0; step < 100; step++) level.quad(at(step, 2), at(step + 1, 2), at(step + 1, 5), at(step, 5));
  const { floorsAt, islandCount } = bake(level);
  const floors = floorsAt({ x: 0.01, y: 3.5 });
  assert.deepEqual([floors.length, islandCount], [3, 1]);
  floors.forEach(({ height }, storey) => assertNear(height, Math.PI / 4 + storey * Math.PI, 0.225));
});

test('the mesh follows hills to within heightTolerance', () => {
  const level = createHills(24, (x, z) => 1.5 * Math.sin(x / 3) * Math.cos(z / 4));
  const random = seeded(1);
  const counts = [0.05, 0.2, 0.6].map((heightTolerance) => {
    const { floorsAt, rings } = bake(level, { heightTolerance });
    for (let sample = 0; sample < 200; sample++) {
      const [x, y] = [1 + 22 * random(), 1 + 22 * random()];
      const floors = floorsAt({ x, y });
      assert.equal(floors.length, 1);
      // Heights are checked at every other cell, and the ground can bend in between.
      assertNear(floors[0].height, surfacesAt(level, x, y)[0], heightTolerance + 0.02);
    }
    return rings.length;
  });
  assert.ok(counts[0] > counts[1] && counts[1] > counts[2], `${counts}`);
});

test('among random pillars the floor keeps clear of each, and covers what is well clear of all', () => {
  for (let seed = 0; seed < SCENES; seed++) {
    const [random, level] = [seeded(seed), createLevel()];
    level.floor(0, 0, 20, 20, 0);
    const pillars = Array.from({ length: 25 }, () => {
      const [x, y, width, height, angle] = [20 * random(), 20 * random(), 3 * random(), 0.6 * random(), 180 * random()];
      const first = level.positions.length;
      level.box(-width / 2, -height / 2, width / 2, height / 2, 0, 3);
      const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
      for (let at = first; at < level.positions.length; at += 3) {
        const [along, , across] = level.positions.slice(at, at + 3);
        level.positions[at] = x + along * cos - across * sin;
        level.positions[at + 2] = y + along * sin + across * cos;
      }
      return { x, y, width, height, angle };
    });
    const clearance = (point) => Math.min(...pillars.map((pillar) => signedDistance(point, pillar)));
    const { border, polygonsAt } = bake(level, { cellSize: 0.1, minArea: 0 });
    for (const [a, b] of border.filter(([a]) => a.height < 1)) {
      for (const share of [0, 0.25, 0.5, 0.75])
        assertAtLeast(clearance({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share }), 0.4 - 2 * 0.1);
    }
    for (let sample = 0; sample < 200; sample++) {
      const point = { x: 1 + 18 * random(), y: 1 + 18 * random() };
      if (clearance(point) > 0.4 + 3 * 0.1) assert.equal(polygonsAt(point).length, 1);
    }
  }
});

test('heaps of random triangles give convex polygons', () => {
  for (let seed = 0; seed < SCENES; seed++) {
    const [random, level] = [seeded(seed), createLevel()];
    level.floor(0, 0, 16, 16, 0);
    const whole = seed % 2 === 0 ? Math.round : (value) => value;
    const corner = (y) => [whole(16 * random()), whole(y + 2 * random()), whole(16 * random())];
    for (let y = 0; y < 12; y += 0.5) level.quad(corner(y), corner(y), corner(y), corner(y));
    assertAtLeast(bake(level, { radius: 0.2, height: 0.8, cellSize: 0.2, minArea: 0 }).rings.length, 2);
  }
});

test('islands under minArea are left out', () => {
  const level = createLevel();
  level.floor(0, 0, 10, 10, 0);
  level.box(4, 4, 6.4, 6.4, 0, 1);
  assert.equal(bake(level).islandCount, 2);
  assert.equal(bake(level, { minArea: 4 }).islandCount, 1);
});

test('triangles need no indices, and the same level always gives the same mesh', async () => {
  const level = createHills(10, (x, z) => Math.sin(x + z) / 3);
  const positions = level.indices.flatMap((at) => level.positions.slice(3 * at, 3 * at + 3));
  const mesh = baker.bakeTriangles({ ...level, ...BODY });
  assert.deepEqual((await loadBaker()).bakeTriangles({ positions, ...BODY }), mesh);
  assertAtMost(mesh.polygons.length, 200);
});
