// Paths and obstacles on a 100 m level with 100 boxes, against recast-navigation. Each side bakes the same triangles.
import { createLevel } from '../../tests/bake/levels.mjs';
import { seeded } from '../../tests/support/random.mjs';
import { figure, race } from '../harness.mjs';

const [RADIUS, HEIGHT, CELL] = [0.5, 2, 0.25];
const RECAST = { cs: CELL, ch: CELL, walkableRadius: RADIUS / CELL, walkableHeight: HEIGHT / CELL, walkableClimb: 2 };

/** These find their wasm beside their own files, so they must stay out of the bundle. */
const unbundled = (name) => import(name);

function createYard(random) {
  const level = createLevel();
  level.floor(0, 0, 100, 100, 0);
  for (let count = 0; count < 100; count++) {
    const [x, z] = [2 + 92 * random(), 2 + 92 * random()];
    level.box(x, z, x + 1 + 3 * random(), z + 1 + 3 * random(), 0, 1.5);
  }
  return level;
}

const lengthOf = (path) =>
  path.reduce((sum, b, at) => sum + Math.hypot(b.x - (path[at - 1] ?? b).x, b.z - (path[at - 1] ?? b).z), 0);

/** Times both sides on every case, after one round to warm up. */
function compare(cases, rounds, ...sides) {
  const turns = sides.map((side) => (turn) => side(cases[turn % cases.length]));
  race(turns, 0, cases.length);
  const [ours, theirs] = race(turns, 0, rounds * cases.length);
  return `${figure(1000 * ours)} µs, recast-navigation ${figure(1000 * theirs)} µs: ${figure(theirs / ours)}x as fast`;
}

export default async function meshPaths(ai, { trips: count }) {
  const { init, NavMeshQuery } = await unbundled('recast-navigation');
  const { generateSoloNavMesh, generateTileCache } = await unbundled('recast-navigation/generators');
  const baker = await (await unbundled('miniwits/bake')).loadBaker();
  await init();

  const [random, world] = [seeded(1), ai.createWorld()];
  const { positions, indices } = createYard(random);
  const mesh = baker.bakeTriangles({
    positions,
    indices,
    radius: RADIUS,
    height: HEIGHT,
    maxStep: 0.5,
    cellSize: CELL,
  });
  const map = world.createNavMesh(mesh);
  const query = new NavMeshQuery(generateSoloNavMesh(positions, indices, RECAST).navMesh);
  const tiled = generateTileCache(positions, indices, { ...RECAST, tileSize: 32 });

  const place = () => {
    const { x, y } = world.findRandomPoint(map, 1, 1, Infinity);
    return { x, y: 0, z: y };
  };
  const trips = Array.from({ length: count }, () => [place(), place()]);
  const ours = ([from, to], options) => world.findPath(map, from.x, from.z, to.x, to.z, options);
  const theirs = ([from, to]) => query.computePath(from, to).path;
  const total = (measure) => trips.reduce((sum, trip) => sum + measure(trip), 0);
  const excess = (length) => `${(100 * (length / total((trip) => ours(trip).cost) - 1)).toFixed(2)}%`;
  const corridor = { method: 'astar' };

  const ourCrate = ([{ x, z }]) =>
    world.removeObstacle(world.addObstacle(map, { x, y: z, width: 1, height: 1, angle: 30 }));
  const rebuild = () => {
    while (!tiled.tileCache.update(tiled.navMesh).upToDate);
  };
  const theirCrate = ([centre]) => {
    const { obstacle } = tiled.tileCache.addBoxObstacle(centre, { x: 0.5, y: 1, z: 0.5 }, Math.PI / 6);
    rebuild();
    tiled.tileCache.removeObstacle(obstacle);
    rebuild();
  };

  return [
    ['polygons', String(mesh.polygons.length)],
    ['a shortest path', compare(trips, 10, ours, theirs)],
    ["a path by 'astar'", compare(trips, 10, (trip) => ours(trip, corridor), theirs)],
    ["extra length by 'astar'", excess(total((trip) => ours(trip, corridor).cost))],
    ['extra length by recast-navigation', excess(total((trip) => lengthOf(theirs(trip))))],
    ['adding and removing a crate', compare(trips.slice(0, 300), 3, ourCrate, theirCrate)],
  ];
}
