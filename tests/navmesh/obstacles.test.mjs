import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../support/random.mjs';
import { ai, assertAtLeast, assertAtMost, assertNear, assertRefused, createWorld } from '../support/world.mjs';
import { box, BRIDGE, meshOf, pairs, ROOMS, stage } from './meshes.mjs';

test("each shape keeps the floor the mesh's radius away, and not much more", () => {
  const [cosine, sine] = [Math.cos(Math.PI / 6), Math.sin(Math.PI / 6)];
  const fromBox = (x, y) => Math.hypot(Math.max(Math.abs(x) - 2, 0), Math.max(Math.abs(y) - 1, 0));
  for (const [shape, distanceFrom] of [
    [{ x: 0, y: 0, radius: 2 }, (x, y) => Math.hypot(x, y) - 2],
    [{ x: 0, y: 0, width: 4, height: 2, angle: 30 }, (x, y) => fromBox(x * cosine + y * sine, y * cosine - x * sine)],
    [{ points: box(-2, -1, 2, 1).reverse() }, fromBox],
  ]) {
    const { world, map } = stage([box(-10, -10, 10, 10)], { radius: 0.5 });
    world.addObstacle(map, shape);
    for (let angle = 0; angle < 6.3; angle += 0.05) {
      const [x, y] = [9 * Math.cos(angle), 9 * Math.sin(angle)];
      const left = 1 - world.raycast(map, x, y, 0, 0);
      assertNear(distanceFrom(x * left, y * left), 0.545, 0.046, `the clearance of ${JSON.stringify(shape)}`);
    }
  }
});

test('obstacles split islands and join them again', () => {
  const { world, map } = stage(ROOMS);
  const isOpen = () => world.isReachable(map, 1, 1, 19, 1);
  const doors = [5, 19].map((y) => world.addObstacle(map, { x: 10, y, width: 0.2, height: 2 }));
  assert.equal(isOpen(), false);
  world.removeObstacle(doors[1]);
  assert.equal(isOpen(), true);
  assertRefused(() => world.removeObstacle(doors[1]), 'stale-handle', /obstacle/);
  world.destroyMap(map);
  assertRefused(() => world.removeObstacle(doors[0]), 'stale-handle');
});

test('islands of any size stay right as walls come and go', () => {
  const [side, random] = [24, seeded(3)];
  const { world, map } = stage(
    Array.from({ length: side * side }, (_, at) =>
      box(at % side, Math.floor(at / side), (at % side) + 1, Math.floor(at / side) + 1),
    ),
  );
  const grid = world.createGrid({ width: side, height: side, walls: new Uint8Array(side * side) });
  const [walls, cell] = [new Map(), () => [random.below(side), random.below(side)]];
  const answers = new Set();
  for (let edit = 0; edit < 1500; edit++) {
    const [x, y] = cell();
    const standing = walls.get(x + side * y);
    if (standing) world.removeObstacle(standing);
    walls.set(x + side * y, standing ? 0 : world.addObstacle(map, { points: box(x, y, x + 1, y + 1) }));
    world.setWall(grid, x, y, !standing);
    for (let trip = 0; trip < 10; trip++) {
      const ends = [...cell(), ...cell()].map((value) => value + 0.5);
      assert.equal(world.isReachable(map, ...ends), world.isReachable(grid, ...ends), `edit ${edit}, ${ends}`);
      answers.add(world.isReachable(map, ...ends));
    }
  }
  assert.equal(answers.size, 2);
});

test('an obstacle may be kept to one storey', () => {
  const { world, map } = stage(BRIDGE, { radius: 0.3 });
  const passes = () => [
    world.raycast(map, 9, 5, 15, 5, { fromHeight: 3 }) === 1,
    world.raycast(map, 12, 1, 12, 9) === 1,
  ];
  for (const [range, expected] of [
    [{ minHeight: 3, maxHeight: 4 }, [false, true]],
    [{ maxHeight: 1 }, [true, false]],
    [{}, [false, false]],
  ]) {
    const crate = world.addObstacle(map, { x: 12, y: 5, radius: 0.5, ...range });
    assert.deepEqual(passes(), expected);
    world.removeObstacle(crate);
  }
});

test('once its obstacles are gone, in any order, a mesh is as it was made', () => {
  const [{ world, map }, random] = [stage(ROOMS, { radius: 0.2 }), seeded(1)];
  const state = () => [world.findPath(map, 1, 12, 19, 12), world.lastPathWork, world.hash()];
  const before = state();
  const crates = Array.from({ length: 200 }, () =>
    world.addObstacle(map, { x: 20 * random(), y: 20 * random(), width: 0.5, height: 1, angle: 360 * random() }),
  );
  assert.notEqual(world.hash(), before[2]);
  while (crates.length > 0) world.removeObstacle(crates.splice(random.below(crates.length), 1)[0]);
  assert.deepEqual(state(), before);
});

test('an obstacle may take all of the floor', () => {
  const { world, map, spawn } = stage([box(0, 0, 1, 1)]);
  const agent = spawn(0.5, 0.5);
  world.addObstacle(map, { x: 0, y: 0, radius: 10 });
  world.moveTo(agent, 0.9, 0.9);
  world.step(5);
  assert.deepEqual([world.getMoveStatus(agent), world.getPosition(agent)], ['unreachable', { x: 0.5, y: 0.5 }]);
  assert.equal(world.findNearestFloor(map, 0.5, 0.5), null);
});

test('a search across crates on one huge polygon stays cheap', () => {
  const [world, random] = [createWorld(), seeded(2)];
  const map = world.createNavMesh(meshOf([box(0, 0, 100, 100)], { radius: 0.5 }));
  for (let crate = 0; crate < 100; crate++)
    world.addObstacle(map, { x: 5 + 90 * random(), y: 5 + 90 * random(), width: 2, height: 2 });
  assertAtLeast(world.findPath(map, 1, 1, 99, 99).points.length, 6);
  assertAtMost(world.lastPathWork, 2000);
});

test('rolling back over obstacles gives the mesh that the snapshot alone gives', () => {
  for (let seed = 0; seed < 8; seed++) {
    const random = seeded(seed);
    const { world, map } = stage(ROOMS, { radius: 0.2 });
    const [saved, place] = [[], () => 20 * random()];
    let obstacles = [];
    for (let round = 0; round < 8; round++) {
      for (let edit = 0; edit < 4; edit++) {
        if (obstacles.length > 0 && random() < 0.3)
          world.removeObstacle(obstacles.splice(random.below(obstacles.length), 1)[0]);
        else
          obstacles.push(world.addObstacle(map, { x: place(), y: place(), width: 5, height: 1, angle: 9 * place() }));
        saved.push([world.snapshot(), obstacles.slice()]);
      }
      const [snapshot, standing] = random.pick(saved);
      world.restore(snapshot);
      obstacles = standing.slice();
      const fresh = ai.restoreWorld(snapshot);
      assert.equal(world.hash(), fresh.hash());
      for (let trip = 0; trip < 10; trip++) {
        const find = [map, place(), place(), place(), place(), { partial: true }];
        assert.deepEqual([world.findPath(...find), world.lastPathWork], [fresh.findPath(...find), fresh.lastPathWork]);
      }
      fresh.dispose();
    }
  }
});

test('a partial path to the middle of an obstacle ends on the near side', () => {
  const { world, map } = stage([box(0, 0, 40, 30)]);
  world.addObstacle(map, { x: 20, y: 15, width: 8, height: 8 });
  for (const from of pairs([20, 5, 20, 25, 10, 15, 30, 15]))
    assertNear(world.findPath(map, ...from, 20, 15, { partial: true }).cost, 6, 1e-3);
});
