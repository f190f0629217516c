// Set-up calls in slices give what they give at once, however they are sliced.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createPlatformer, startPlatformer } from 'miniwits/platformer';
import { box, meshOf } from '../navmesh/meshes.mjs';
import { optionsFor } from '../platformer/game.mjs';
import { randomLevel } from '../platformer/levels.mjs';
import { city, marsh } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { ai, assertAtLeast, assertRefused, createWorld } from '../support/world.mjs';

const squares = Array.from({ length: 400 }, (_, at) => [3 * (at % 20), 3 * Math.floor(at / 20)]);
const MESH = meshOf(
  squares.filter((_, at) => at % 7 !== 3).map(([x, y]) => box(x, y, x + 3, y + 3)),
  { links: [{ fromX: 1, fromY: 1, toX: 40, toY: 40, kind: 'teleport' }] },
);
const LEVEL = optionsFor(randomLevel(seeded(1)));
const PREPARATION = { landmarks: 3, hierarchy: true };

const SWIMMER = { costs: [2, 1, Infinity] };
const WIDE = { radius: 0.9, landmarks: 0 };

/** A map with terrain, a link, a movement class and a wide body. */
function createTown(world) {
  const terrain = Uint8Array.from({ length: 128 * 128 }, (_, cell) => (cell % 97 === 0 ? 2 : (cell >> 10) & 1));
  const map = world.createGrid({ ...city(128), terrain });
  world.addLink(map, { fromX: 20.5, fromY: 0.5, toX: 100.5, toY: 0.5, kind: 'teleport' });
  world.createAgent({ x: 40, y: 1, radius: 0.9, map: world.createMovementClass(map, { crossesWalls: true }) });
  return map;
}

const ENTERING = { walls: marsh(128).walls };

/** Each makes a map at once, and starts the same in slices. */
const KINDS = {
  grid: [(world) => world.createGrid(city(128)), (world) => world.startGrid(city(128))],
  navmesh: [(world) => world.createNavMesh(MESH), (world) => world.startNavMesh(MESH)],
  platformer: [(world) => createPlatformer(world, LEVEL).map, (world) => startPlatformer(world, LEVEL)],
  preparation: [
    (world, map = world.createGrid(marsh(64))) => (world.prepareMap(map, PREPARATION), map),
    (world) => world.startPreparation(world.createGrid(marsh(64)), PREPARATION),
  ],
  'width of body': [
    (world, map = createTown(world)) => (world.prepareMap(map, WIDE), map),
    (world) => world.startPreparation(createTown(world), WIDE),
  ],
  'movement class': [
    (world) => world.createMovementClass(createTown(world), SWIMMER),
    (world) => world.startMovementClass(createTown(world), SWIMMER),
  ],
  'scrolled grid': [
    (world, map = createTown(world)) => (world.scrollGrid(map, 9, -3, ENTERING), map),
    (world) => world.startScroll(createTown(world), 9, -3, ENTERING),
  ],
};

/** The world's bytes, and some paths with their work. */
function stateOf(world, map) {
  const [{ minX, minY, maxX, maxY }, random] = [world.getBounds(map), seeded(2)];
  const point = () => world.findNearestFloor(map, minX + random() * (maxX - minX), minY + random() * (maxY - minY));
  const paths = Array.from({ length: 10 }, (_, __, [from, to] = [point(), point()]) => [
    world.findPath(map, from.x, from.y, to.x, to.y),
    world.lastPathWork,
  ]);
  return { map, hash: world.hash(), paths };
}

for (const [name, [create, start]] of Object.entries(KINDS)) {
  test(`a ${name} is the same in slices, finished early, or finished from a snapshot`, () => {
    const [whole, world] = [createWorld(), createWorld()];
    const [expected, setup, shares] = [stateOf(whole, create(whole)), start(world), []];
    const hash = world.hash();
    while (shares.length < 3) shares.push(world.stepSetup(setup, 0));
    const copy = ai.restoreWorld(world.snapshot());
    while (shares.at(-1) < 1) shares.push(world.stepSetup(setup, 0));
    assertAtLeast(shares.length, 8, 'the number of slices');
    assert.ok(shares.every((share, at) => share >= (shares[at - 1] ?? 0)));
    assert.equal(world.hash(), hash);
    for (const each of [world, copy]) assert.deepEqual(stateOf(each, each.finishSetup(setup)), expected);
    assertRefused(() => world.stepSetup(setup, 1), 'stale-handle', /setup/);
  });
}

test('a preparation takes in the edits that are made while it is under way', () => {
  const [expected, actual] = [false, true].map((isSliced) => {
    const world = createWorld();
    const map = world.createGrid(marsh(64));
    const setup = world.startPreparation(map, PREPARATION);
    if (isSliced) assert.equal(world.stepSetup(setup, Infinity), 1);
    for (let cell = 0; cell < 64; cell++) world.setWall(map, cell, cell, false);
    return stateOf(world, world.finishSetup(setup));
  });
  assert.deepEqual(actual, expected);
});

test('a flow field is the same in slices, from a snapshot, or after an edit that came too late', () => {
  const [exits, options] = [[1, 1, 126, 1], { radius: 0.9 }];
  const edit = (world, map) => Array.from({ length: 100 }, (_, row) => world.setWall(map, 64, row, true));
  const samplesOf = (world, field) =>
    Array.from({ length: 400 }, (_, at) => world.sampleField(field, (at * 37) % 128, (at * 11) % 127));
  const [whole, world] = [createWorld(), createWorld()];
  const [map, ownMap] = [whole, world].map(createTown);
  edit(whole, map);
  const expected = samplesOf(whole, whole.createFlowField(map, exits, options));
  assertAtLeast(expected.filter(Number.isFinite).length, 200, 'the samples that have a way');

  const [setup, shares] = [world.startFlowField(ownMap, exits, options), []];
  assert.equal(world.stepSetup(setup, Infinity), 1);
  edit(world, ownMap);
  const copy = ai.restoreWorld(world.snapshot());
  while (shares.at(-1) !== 1) shares.push(world.stepSetup(setup, 0));
  assertAtLeast(shares.length, 8, 'the number of slices');
  assert.ok(shares.every((share, at) => share >= (shares[at - 1] ?? 0)));
  for (const each of [world, copy]) {
    assert.deepEqual(samplesOf(each, each.finishSetup(setup)), expected);
    assert.equal(each.hash(), whole.hash());
  }
});

test('a scroll takes in the edits, the classes and the widths that come while it is under way', () => {
  const changes = [
    (world, map) => world.setWall(map, 50, 0, true),
    (world, map) => world.createMovementClass(map, SWIMMER),
    (world, map) => world.createAgent({ x: 60, y: 1, radius: 1.4, map }),
  ];
  for (const change of changes) {
    const [expected, actual] = [false, true].map((isSliced) => {
      const world = createWorld();
      const map = createTown(world);
      const setup = world.startScroll(map, 9, 0, ENTERING);
      if (isSliced) assert.equal(world.stepSetup(setup, Infinity), 1);
      change(world, map);
      if (isSliced) world.finishSetup(setup);
      else world.scrollGrid(map, 9, 0, ENTERING);
      const [agent] = world.view.ids.filter(Boolean).slice(-1);
      world.setTraits(agent, { speed: 20 });
      world.moveTo(agent, 70, 90, { partial: true });
      world.step(60);
      return stateOf(world, map);
    });
    assert.deepEqual(actual, expected);
  }
});

test('a setup is refused at its start for what the call at once would be', () => {
  const world = createWorld();
  const map = world.createGrid(city(32));
  assertRefused(() => world.startFlowField(map, [40, 1]), 'invalid-argument', /exits/);
  assertRefused(() => world.startFlowField(map, [1, 1], { radius: 17 }), 'limit', /radius/);
  assertRefused(() => world.startPreparation(map, { radius: 17 }), 'limit', /radius/);
  assertRefused(() => world.startMovementClass(map, { costs: [0] }), 'invalid-argument', /costs/);
  assertRefused(() => world.startScroll(map, 2e6, 0), 'invalid-argument', /columns and rows/);
  const setup = world.startScroll(map, 1, 0);
  world.destroyMap(map);
  assertRefused(() => world.finishSetup(setup), 'stale-handle', /map/);
});

test('a setup that is refused stays refused until it is cancelled, and adds nothing', () => {
  const world = createWorld();
  const hash = world.hash();
  const dart = { vertices: [0, 0, 4, 2, 0, 4, 1, 2], polygons: [[0, 1, 2, 3]] };
  const setup = world.startNavMesh(dart);
  for (const call of [() => world.stepSetup(setup, 5), () => world.finishSetup(setup), () => world.stepSetup(setup, 5)])
    assertRefused(call, 'invalid-argument', /convex/);
  assertRefused(() => world.stepSetup(setup, -1), 'invalid-argument', /milliseconds/);
  assertRefused(() => world.startGrid({ width: 2, height: 2, walls: [0] }), 'invalid-argument', /walls/);
  world.cancelSetup(setup);
  assertRefused(() => world.finishSetup(setup), 'stale-handle', /setup/);
  assert.equal(world.hash(), hash);
});
