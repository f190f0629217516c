// The longest calls on maps, against one flood fill of the same map in plain JavaScript; and paths on hexagons.
import { createPlatformer, startPlatformer } from 'miniwits/platformer';
import { city } from '../../tests/support/grids.mjs';
import { randomLevel } from '../../tests/platformer/levels.mjs';
import { seeded } from '../../tests/support/random.mjs';
import { figure, time } from '../harness.mjs';
import { duration, meshOfSquares, randomTrips, timeTrips } from './levels.mjs';

const SIDE = 256;
const BODY = { bodyWidth: 0.8, bodyHeight: 1.6, jumpHeight: 3.4, runSpeed: 6, gravity: 40 };

function floodFill({ walls }) {
  const [seen, queue] = [walls.slice(), new Int32Array(walls.length)];
  let count = (seen[0] = 1);
  const add = (cell) => seen[cell] === 0 && ((seen[cell] = 1), (queue[count++] = cell));
  for (let at = 0; at < count; at++) {
    const cell = queue[at];
    if (cell % SIDE > 0) add(cell - 1);
    if (cell % SIDE < SIDE - 1) add(cell + 1);
    add(cell - SIDE);
    add(cell + SIDE);
  }
}

function platformLevel() {
  const lines = randomLevel(seeded(1), 200, 40);
  const layer = (mark) => Uint8Array.from(lines.join(''), (cell) => cell === mark);
  const layers = { solids: layer('#'), oneWays: layer('-'), ladders: layer('H'), hazards: layer('^') };
  return { width: 200, height: 40, ...layers, ...BODY };
}

export default function stalls(ai, { rounds }) {
  const [grid, level] = [city(SIDE), platformLevel()];
  /** The least time of the call that `prepare` returns, each time in a new world. */
  const least = (prepare) => {
    const times = Array.from({ length: rounds }, (_, __, world = ai.createWorld()) => {
      const ms = time(prepare(world, world.createGrid(grid)));
      world.dispose();
      return ms;
    });
    return Math.min(...times);
  };
  const flood = least(() => () => floodFill(grid));
  const row = (label, prepare, ms = least(prepare)) => [
    label,
    `${duration(ms)}: ${figure(ms / flood)}x the flood fill`,
  ];

  /** Its start, its finish, or a slice of a millisecond in between, whichever takes longest. */
  const sliced = (label, start) => {
    const longest = Array.from({ length: rounds }, (_, __, world = ai.createWorld()) => {
      const map = world.createGrid(grid);
      let [setup, share] = [0, 0];
      const times = [time(() => (setup = start(world, map)))];
      while (share < 1) times.push(time(() => (share = world.stepSetup(setup, 1))));
      times.push(time(() => world.finishSetup(setup)));
      world.dispose();
      return Math.max(...times);
    });
    return row(`${label}, the longest slice`, undefined, Math.min(...longest));
  };

  const paths = (shape) => {
    const world = ai.createWorld();
    const map = world.createGrid({ ...grid, shape });
    const trips = randomTrips(grid, 100).map(([a, b, c, d]) => [
      world.cellToWorld(map, a, b),
      world.cellToWorld(map, c, d),
    ]);
    return timeTrips(trips, rounds, ([from, to]) => world.findPath(map, from.x, from.y, to.x, to.y)).ms;
  };
  const [onSquares, onHexagons] = ['square', 'hex'].map(paths);

  return [
    ['a flood fill by hand', duration(flood)],
    row('createGrid', (world) => () => world.createGrid(grid)),
    row('the first body of a new width', (world, map) => () => world.createAgent({ x: 1, y: 1, radius: 0.9, map })),
    row('a wall that splits the map', (world, map) => {
      for (let y = 1; y < SIDE; y++) world.setWall(map, SIDE / 2, y, true);
      return () => world.setWall(map, SIDE / 2, 0, true);
    }),
    row('scrollGrid', (world, map) => () => world.scrollGrid(map, 8, 0, { walls: grid.walls })),
    sliced('startScroll', (world, map) => world.startScroll(map, 8, 0, { walls: grid.walls })),
    sliced('a new width', (world, map) => world.startPreparation(map, { radius: 0.9, landmarks: 0 })),
    row('createFlowField', (world, map) => () => world.createFlowField(map, [0.5, 0.5])),
    sliced('startFlowField', (world, map) => world.startFlowField(map, [0.5, 0.5])),
    row('createMovementClass', (world, map) => () => world.createMovementClass(map, { costs: [2] })),
    sliced('startMovementClass', (world, map) => world.startMovementClass(map, { costs: [2] })),
    row('an obstacle on a mesh of 2,000 polygons', (world) => {
      const mesh = world.createNavMesh(meshOfSquares(2000));
      return () => world.addObstacle(mesh, { x: 20, y: 20, radius: 0.8 });
    }),
    row('a platformer of 200 by 40', (world) => () => createPlatformer(world, level)),
    row('starting it in slices', (world) => () => startPlatformer(world, level)),
    row('finishing it', (world) => {
      const setup = startPlatformer(world, level);
      world.stepSetup(setup, Infinity);
      return () => world.finishSetup(setup);
    }),
    ['a path on hexagons', `${duration(onHexagons)}: ${figure(onHexagons / onSquares)}x one on squares`],
  ];
}
