// The any-angle benchmark meshes, against their published lengths.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { finishSearch } from '../support/oracle.mjs';
import { readShared, withoutSharedData } from '../support/shared-data.mjs';
import { assertNear, createWorld } from '../support/world.mjs';

const rowsOf = (name) =>
  readShared(`anyangle/${name}`)
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((row) => row.trim().split(/\s+/).map(Number));

/** Version 3 of the format counts vertices from 1, and starts each polygon with whether it can be walked on. */
function readMesh(name) {
  const [[version], [vertexCount], ...rows] = rowsOf(name);
  const faces = rows.slice(vertexCount);
  const floors = version === 3 ? faces.filter((face) => face[0] === 1).map((face) => face.slice(1)) : faces;
  return {
    vertices: rows.slice(0, vertexCount).flatMap((row) => row.slice(0, 2)),
    polygons: floors.map(([count, ...rest]) => rest.slice(0, count).map((vertex) => vertex - (version - 2))),
  };
}

for (const [name, queries, count] of [
  ['arena.mesh', 'arena.euclid.tsv', 160],
  ['arena-merged.mesh', 'arena.euclid.tsv', 160],
  ['scene_mp_2p_01.mesh', 'scene_mp_2p_01.mesh.scen', 2000],
]) {
  test(`every query on ${name} gives its published length, whole and sliced`, { skip: withoutSharedData }, () => {
    const [world, rows] = [createWorld(), rowsOf(queries)];
    const map = world.createNavMesh(readMesh(name));
    assert.equal(rows.length, count);
    for (const [number, row] of rows.entries()) {
      const ends = row.slice(-5, -1);
      const whole = world.findPath(map, ...ends);
      assertNear(whole.cost, row.at(-1), 1e-4, `the cost of ${ends}`);
      // Slicing all of the large mesh's would double the time.
      if (number % (count > 1000 ? 8 : 1) !== 0) continue;
      assert.deepEqual(finishSearch(world, world.startPath(map, ...ends), 50).path, whole, String(ends));
    }
  });
}
