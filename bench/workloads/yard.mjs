// A 100 m level with 100 boxes. Each side bakes the same triangles.
import { createLevel } from '../../tests/bake/levels.mjs';

export const [RADIUS, HEIGHT] = [0.5, 2];
const CELL = 0.25;
export const SETTINGS = { radius: RADIUS, height: HEIGHT, maxStep: 0.5, cellSize: CELL };
export const RECAST = {
  cs: CELL,
  ch: CELL,
  walkableRadius: RADIUS / CELL,
  walkableHeight: HEIGHT / CELL,
  walkableClimb: 2,
};

/** These find their wasm beside their own files, so they must stay out of the bundle. */
const unbundled = (name) => import(name);

export async function loadBakers() {
  const names = ['recast-navigation', 'recast-navigation/generators', 'miniwits/bake', 'miniwits/formats'];
  const [recast, generators, { loadBaker }, formats] = await Promise.all(names.map(unbundled));
  await recast.init();
  return { recast, generators, formats, baker: await loadBaker() };
}

export function createYardLevel(random) {
  const level = createLevel();
  level.floor(0, 0, 100, 100, 0);
  for (let count = 0; count < 100; count++) {
    const [x, z] = [2 + 92 * random(), 2 + 92 * random()];
    level.box(x, z, x + 1 + 3 * random(), z + 1 + 3 * random(), 0, 1.5);
  }
  return level;
}

export async function createYard(world, random) {
  const { recast, generators, baker } = await loadBakers();
  const { generateSoloNavMesh, generateTileCache } = generators;
  const { positions, indices } = createYardLevel(random);
  const mesh = baker.bakeTriangles({ positions, indices, ...SETTINGS });
  const map = world.createNavMesh(mesh);
  return {
    mesh,
    map,
    recast,
    theirMesh: generateSoloNavMesh(positions, indices, RECAST).navMesh,
    createTileCache: () => generateTileCache(positions, indices, { ...RECAST, tileSize: 32 }),
    place() {
      const { x, y } = world.findRandomPoint(map, 1, 1, Infinity);
      return { x, y: 0, z: y };
    },
  };
}
