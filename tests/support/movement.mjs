// Watching agents move.
import { drawn, wallDepth } from './grids.mjs';
import { assertAtMost, createWorld, stepUntil } from './world.mjs';

/** A body in pixels, for cells of 32. */
export const WALKER = { radius: 10, speed: 100 };

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export const distanceTo = (world, agent, x, y) => distance(world.getPosition(agent), { x, y });

export const distanceBetween = (world, one, other) => distance(world.getPosition(one), world.getPosition(other));

export const centreOf = ({ width, cellSize = 1 }, cell) => ({
  x: ((cell % width) + 0.5) * cellSize,
  y: (Math.floor(cell / width) + 0.5) * cellSize,
});

export const hasStopped = (world, agent) => !['planning', 'moving', 'crossing'].includes(world.getMoveStatus(agent));

/** A list that gains `[agent, status]` at each stop event. */
export function recordStops(world) {
  const stops = [];
  world.on('stop', (agent, status) => stops.push([agent, status]));
  return stops;
}

/** Steps until all the agents have stopped, and returns how many steps that took. */
export function settle(world, agents, limit, afterStep = () => {}) {
  const haveAllStopped = () => {
    afterStep();
    return agents.every((agent) => hasStopped(world, agent));
  };
  return stepUntil(world, haveAllStopped, limit);
}

/** Steps until the agent stops. Returns its positions, the first included, and their line's length. */
export function walk(world, agent, limit) {
  const trail = [world.getPosition(agent)];
  const steps = settle(world, [agent], limit, () => trail.push(world.getPosition(agent)));
  const strides = trail.slice(1).map((point, at) => distance(point, trail[at]));
  return { trail, steps, strides, length: strides.reduce((sum, stride) => sum + stride, 0), end: trail.at(-1) };
}

export function assertOutOfWalls(grid, points, radius, context = '') {
  for (const { x, y } of points) {
    assertAtMost(wallDepth(grid, x, y, radius), 0.01 * radius, `${context} the depth in a wall at (${x}, ${y})`);
  }
}

/** Edits the world's map and the test's own copy alike. */
export function editWall(world, map, grid, column, row, wall) {
  world.setWall(map, column, row, wall);
  grid.walls[row * grid.width + column] = wall ? 1 : 0;
}

/** `count` agents in rows, `across` to a row. */
export function createBlock(world, count, { x, y, across, spacing = 24, ...traits }) {
  return Array.from({ length: count }, (_, at) =>
    world.createAgent({
      x: x + (at % across) * spacing,
      y: y + Math.floor(at / across) * spacing,
      ...WALKER,
      ...traits,
    }),
  );
}

/** A world with one map, in pixels, from rows of text or a grid. `spawn` adds a walker to it. */
export function stage(plan, gridOptions = {}, worldOptions = {}) {
  const world = createWorld(worldOptions);
  const grid = { ...(Array.isArray(plan) ? drawn(plan) : plan), cellSize: 32, ...gridOptions };
  const map = world.createGrid(grid);
  return {
    world,
    grid,
    map,
    stops: recordStops(world),
    spawn: (x, y, traits) => world.createAgent({ x, y, ...WALKER, map, ...traits }),
    setWall: (column, row, wall) => editWall(world, map, grid, column, row, wall),
  };
}

/** A world with one walker at the origin. */
export function withoutMap(traits, options) {
  const world = createWorld(options);
  return { world, stops: recordStops(world), agent: world.createAgent({ x: 0, y: 0, ...WALKER, ...traits }) };
}
