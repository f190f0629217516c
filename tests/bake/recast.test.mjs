// Public levels, baked here and by Recast with the same settings, give the same answers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readNavMesh } from 'miniwits';
import { loadBaker, writeNavMesh } from 'miniwits/bake';
import { readObj } from 'miniwits/formats';
import { NavMeshQuery, init, setRandomSeed } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { readShared, withoutSharedData } from '../support/shared-data.mjs';
import { assertAtLeast, assertAtMost, assertNear, createWorld } from '../support/world.mjs';

const SETTINGS = { radius: 0.6, height: 2, maxSlope: 45, maxStep: 0.8, cellSize: 0.3, cellHeight: 0.2 };
const IN_CELLS = { cs: 0.3, ch: 0.2, walkableRadius: 2, walkableHeight: 10, walkableClimb: 4, walkableSlopeAngle: 45 };
const PAIRS = 300;

const planLength = (points) =>
  points.slice(1).reduce((sum, { x, z }, at) => sum + Math.hypot(x - points[at].x, z - points[at].z), 0);

for (const name of ['bridge', 'nav_test', 'undulating']) {
  test(`${name}.obj agrees with Recast on what is reachable, and how far`, { skip: withoutSharedData }, async (t) => {
    await init();
    setRandomSeed(1);
    const level = readObj(readShared(`levels/${name}.obj`));
    const query = new NavMeshQuery(generateSoloNavMesh(level.positions, level.indices, IN_CELLS).navMesh, {
      maxNodes: 65535,
    });
    const world = createWorld();
    const map = world.createNavMesh(
      readNavMesh(writeNavMesh((await loadBaker()).bakeTriangles({ ...level, ...SETTINGS }))),
    );

    /** Borders differ by a cell or so, and so points are taken well inside Recast's. */
    function somewhere() {
      for (;;) {
        const { randomPoint: point, randomPolyRef } = query.findRandomPoint();
        const isClear = (dx, dz) =>
          query.raycast(randomPolyRef, point, { ...point, x: point.x + dx, z: point.z + dz }).t > 1;
        if ([-0.4, 0.4].every((dx) => isClear(dx, 0.4) && isClear(dx, -0.4))) return point;
      }
    }

    const ratios = [];
    for (let pair = 0; pair < PAIRS; pair++) {
      const [from, to] = [somewhere(), somewhere()];
      const { path: theirs } = query.computePath(from, to, { maxPathPolys: 2048, maxStraightPathPoints: 2048 });
      const end = theirs.at(-1);
      const isReachable = Math.hypot(end.x - to.x, end.z - to.z) < 0.01 && Math.abs(end.y - to.y) < 1;
      const ours = world.findPath(map, from.x, from.z, to.x, to.z, { fromHeight: from.y, toHeight: to.y });
      assert.equal(ours.status, isReachable ? 'found' : 'unreachable', JSON.stringify({ from, to }));
      if (!isReachable) continue;
      const points = Array.from({ length: ours.points.length / 2 }, (_, at) => ({
        x: ours.points[2 * at],
        z: ours.points[2 * at + 1],
      }));
      ratios.push(planLength(points) / planLength(theirs));
    }
    ratios.sort((a, b) => a - b);
    const mean = ratios.reduce((sum, ratio) => sum + ratio) / ratios.length;
    const near = ratios.filter((ratio) => Math.abs(ratio - 1) <= 0.05).length;
    t.diagnostic(`${ratios.length} paths, ${near} within 5%, from ${ratios[0]} to ${ratios.at(-1)}, mean ${mean}`);
    assertAtLeast(ratios.length, PAIRS / 10);
    assertNear(mean, 1, 0.05, 'the mean ratio of lengths');
    // Recast's paths are not always the shortest, so a single one of ours may be more than 5% shorter, but not longer.
    assertAtMost(ratios.at(-1), 1.05, 'the highest ratio of lengths');
  });
}
