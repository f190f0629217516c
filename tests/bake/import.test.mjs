// Navmeshes that other tools have made come in as they are.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadBaker } from 'miniwits/bake';
import { readObj } from 'miniwits/formats';
import { NavMeshQuery, getNavMeshPositionsAndIndices, init, setRandomSeed } from 'recast-navigation';
import { generateTiledNavMesh } from 'recast-navigation/generators';
import { seeded } from '../support/random.mjs';
import { readShared, withoutSharedData } from '../support/shared-data.mjs';
import { assertAtMost, assertNear, createWorld } from '../support/world.mjs';
import { survey } from './geometry.mjs';
import { createLevel, turned } from './levels.mjs';
import { assertUsable } from './runtime.mjs';

const baker = await loadBaker();

/** A slope of 20 by 20 in tiles, each cut its own way and with vertices of its own, a little off their places. */
function untidySlope(random, noise) {
  const level = createLevel();
  const off = () => noise * (2 * random() - 1);
  const corner = (x, z) => [x + off(), x / 4 + off(), z + off()];
  for (let tile = 0; tile < 16; tile++) {
    const [left, top, count] = [5 * (tile % 4), 5 * (tile >> 2), 1 + random.below(3)];
    for (let cell = 0; cell < count * count; cell++) {
      const [x, z, side] = [
        left + (5 * (cell % count)) / count,
        top + (5 * Math.floor(cell / count)) / count,
        5 / count,
      ];
      const corners = [corner(x, z), corner(x, z + side), corner(x + side, z + side), corner(x + side, z)];
      level.quad(...(random() < 0.5 ? corners : corners.reverse()));
      if (random() < 0.1) level.quad(...corners.reverse());
    }
  }
  return level;
}

test('either winding, repeated faces and vertices, T-junctions and seams give one floor, whole and at its heights', () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = seeded(seed);
    const { place, ...triangles } = turned(untidySlope(random, seed % 2 ? 0.001 : 0), seed < 4 ? 0 : 360 * random());
    const mesh = baker.importNavMesh({ ...triangles, radius: 0.5 });
    const [{ area, floorsAt, assertConvex }, world] = [survey(mesh), createWorld()];
    assertConvex();
    assertUsable(mesh, random);
    assertNear(area, 400, 0.1);
    const map = world.createNavMesh(mesh);
    for (let trip = 0; trip < 20; trip++) {
      const [x, z, toX, toZ] = Array.from({ length: 4 }, () => 0.1 + 19.8 * random());
      const [from, to] = [place(x, z), place(toX, toZ)];
      assertNear(floorsAt({ x: from[0], y: from[1] })[0].height, x / 4, 0.01);
      assertNear(world.findPath(map, ...from, ...to).cost, Math.hypot(toX - x, toZ - z), 0.001, `seed ${seed}`);
    }
    world.dispose();
  }
});

test('real gaps, storeys and cliffs stay apart, unless the options join them', () => {
  const islands = (x, height, options) => {
    const level = createLevel();
    level.floor(0, 0, 10, 4, 0);
    level.floor(x, 1, x + 10, 3, height);
    return baker.importNavMesh({ ...level, ...options }).islands.length;
  };
  assert.deepEqual([islands(10.001, 0.05), islands(10.05, 0), islands(10, 1), islands(0, 3)], [1, 2, 2, 2]);
  assert.deepEqual([islands(10.05, 0, { tolerance: 0.1 }), islands(10, 1, { maxStep: 1 })], [1, 1]);
});

for (const name of ['nav_test', 'undulating']) {
  test(`Recast's tiled navmesh of ${name}.obj keeps its routes`, { skip: withoutSharedData }, async () => {
    await init();
    setRandomSeed(1);
    const level = readObj(readShared(`levels/${name}.obj`));
    const config = { cs: 0.3, ch: 0.2, walkableRadius: 2, walkableHeight: 10, walkableClimb: 4, tileSize: 48 };
    const { navMesh } = generateTiledNavMesh(level.positions, level.indices, config);
    const [positions, indices] = getNavMeshPositionsAndIndices(navMesh);
    const [query, world] = [new NavMeshQuery(navMesh, { maxNodes: 65535 }), createWorld()];
    const map = world.createNavMesh(baker.importNavMesh({ positions, indices, radius: 0.6 }));
    for (let trip = 0; trip < 200; trip++) {
      const [from, to] = [0, 1].map(() => query.findRandomPoint().randomPoint);
      const { path } = query.computePath(from, to, { maxPathPolys: 2048, maxStraightPathPoints: 2048 });
      const isReachable =
        Math.hypot(path.at(-1).x - to.x, path.at(-1).z - to.z) < 0.01 && Math.abs(path.at(-1).y - to.y) < 1;
      const ours = world.findPath(map, from.x, from.z, to.x, to.z, { fromHeight: from.y, toHeight: to.y });
      assert.equal(ours.status, isReachable ? 'found' : 'unreachable', JSON.stringify({ from, to }));
      const length = path.slice(1).reduce((sum, { x, z }, at) => sum + Math.hypot(x - path[at].x, z - path[at].z), 0);
      if (isReachable) assertAtMost(ours.cost, 1.001 * length);
    }
  });
}
