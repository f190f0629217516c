// Watching groups.
import { open } from '../support/grids.mjs';
import { createBlock, stage } from '../support/movement.mjs';
import { stepUntil } from '../support/world.mjs';

/** A grid whose walls are where `isWall(column, row)`. */
export function field(width, height, isWall = () => false) {
  const grid = open(width, height);
  grid.walls.forEach((_, at) => (grid.walls[at] = isWall(at % width, Math.floor(at / width)) ? 1 : 0));
  return grid;
}

/** 64 by 32 cells, with a river from x = 960 to 1088. Each bridge is three cells wide, and starts at one of these rows. */
export const river = (...bridges) =>
  field(64, 32, (x, y) => x >= 30 && x < 34 && !bridges.some((row) => y >= row && y < row + 3));

/** A stage with `count` walkers in a square. `march` steps until a group reports, and returns how many steps that took. */
export function muster(grid, count, { x = 150, y = 400, ...traits } = {}, worldOptions = {}) {
  const scene = stage(grid ?? field(64, 32), {}, worldOptions);
  const { world, map } = scene;
  const members = createBlock(world, count, { x, y, across: Math.ceil(Math.sqrt(count)), map, ...traits });
  const reports = [];
  world.on('group', (group, status) => reports.push([group, status]));
  const march = (afterStep = () => {}, limit = 5400, known = reports.length) =>
    stepUntil(world, () => (afterStep(), reports.length > known), limit);
  const positions = (agents = members) => agents.map((agent) => world.getPosition(agent));
  return { ...scene, members, reports, march, positions };
}

export const spanOf = (numbers) => Math.max(...numbers) - Math.min(...numbers);

export const middleOf = (points) => ({
  x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
  y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
});

export const pairsOf = (items) => items.flatMap((a, at) => items.slice(0, at).map((b) => [a, b]));
