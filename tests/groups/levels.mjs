// Random levels on every kind of map, with a test for walls that shares nothing with the library.
import { loadBaker } from 'miniwits/bake';
import { city, largestRegion, wallDepth } from '../support/grids.mjs';
import { gapTo, geometryOf, SHAPES } from '../support/shapes.mjs';
import { ai, createWorld } from '../support/world.mjs';
import { field } from './support.mjs';

const CELL = 32;
const SIDE = 32;
const baker = await loadBaker();

export const KINDS = ['square', 'navmesh', 'hex y odd', 'isometric', 'staggered y odd', 'no map'];

function drawPlan(plan, random) {
  if (plan === 'dungeon') return ai.generateDungeon({ width: SIDE, height: SIDE, seed: random.below(1e6) });
  if (plan === 'city') return city(SIDE, random.below(1e6));
  if (plan === 'forest') return field(SIDE, SIDE, () => random() < 0.06);
  const [bridge, width] = [2 + random.below(24), 1 + random.below(3)];
  return field(SIDE, SIDE, (x, y) => x >= 15 && x < 18 && (y < bridge || y >= bridge + width));
}

/** `floor` has the centres of the cells of the largest region. `depthInWall` is for a body of `radius`. */
export function createLevel(random, kind, radius, worldOptions) {
  const plan = random.pick(['dungeon', 'city', 'forest', 'river']);
  const { width, height, walls } = drawPlan(plan, random);
  const square = { width, height, walls, cellSize: CELL };
  const world = createWorld(worldOptions);
  const cells = largestRegion(square);
  if (kind === 'navmesh' || kind === 'no map') {
    const map = kind === 'navmesh' ? world.createNavMesh(baker.bakeGrid({ ...square, radius })) : 0;
    const floor = cells.map((at) => ({ x: ((at % width) + 0.5) * CELL, y: (Math.floor(at / width) + 0.5) * CELL }));
    return { world, map, plan, floor, depthInWall: ({ x, y }) => (map ? wallDepth(square, x, y, radius) : 0) };
  }
  const grid = { width, height, walls, ...SHAPES[kind] };
  const [map, geometry] = [world.createGrid(grid), geometryOf(grid)];
  const depthInWall = (point) => {
    const near = geometry.near(point, point, radius).filter(({ index }) => index < 0 || walls[index]);
    return radius - Math.min(radius, ...near.map((cell) => gapTo(cell, point)));
  };
  // Cells that are neighbours on squares may not be so in another shape.
  const centres = cells.map((at) => ({ x: geometry.cells[at].x, y: geometry.cells[at].y }));
  const { x, y } = random.pick(centres);
  const floor = centres.filter((to) => world.findPath(map, x, y, to.x, to.y, { radius }).status === 'found');
  return { world, map, plan, floor, depthInWall };
}
