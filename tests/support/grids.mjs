// Maps for tests and benchmarks. Nothing here needs Node, so it also runs in jsc and in browsers.
import { seeded } from './random.mjs';

/** A grid from rows of text: `#` is a wall, a digit is a cost, and anything else is floor. */
export function drawn(rows, more = {}) {
  const cells = Array.from(rows.join(''));
  const grid = { width: rows[0].length, height: rows.length, walls: Uint8Array.from(cells, (cell) => cell === '#') };
  if (cells.some((cell) => /\d/.test(cell))) grid.costs = cells.map((cell) => Number(cell) || 1);
  return { ...grid, ...more };
}

export function open(width, height, more = {}) {
  return { width, height, walls: new Uint8Array(width * height), ...more };
}

/** A well-formed Moving AI map. */
export function movingAi(text) {
  const rows = text.trim().split(/\r?\n/).slice(4);
  return drawn(rows.map((row) => row.replace(/[^.GS]/g, '#')));
}

/** Blocks of buildings between streets of mixed widths. */
export function city(side, seed = 1) {
  const [grid, random] = [open(side, side), seeded(seed)];
  for (let top = 2; top < side - 4; top += 16) {
    for (let left = 2; left < side - 4; left += 16) {
      const [x, y] = [left + random.below(4), top + random.below(4)];
      const [right, bottom] = [Math.min(x + 4 + random.below(9), side - 1), Math.min(y + 4 + random.below(9), side)];
      for (let row = y; row < bottom; row++) grid.walls.fill(1, row * side + x, row * side + right);
    }
  }
  return grid;
}

/** A city with patches of dear ground. */
export function marsh(side) {
  const [grid, random] = [city(side), seeded(2)];
  const patches = Array.from({ length: side * side }, () => random.pick([1, 1, 2, 4, 8]));
  const patchOf = (cell) => Math.floor((cell % side) / 5) + side * Math.floor(cell / side / 5);
  return { ...grid, costs: Array.from(grid.walls, (_, cell) => patches[patchOf(cell)]) };
}

/** The indexes of the cells of the largest connected stretch of floor, in order. */
export function largestRegion({ width, walls }) {
  const seen = Uint8Array.from(walls);
  let largest = [];
  for (let first = 0; first < seen.length; first++) {
    if (seen[first]) continue;
    const region = [first];
    seen[first] = 1;
    for (const cell of region) {
      const sides = [
        cell % width > 0 ? cell - 1 : -1,
        (cell + 1) % width > 0 ? cell + 1 : -1,
        cell - width,
        cell + width,
      ];
      for (const next of sides) {
        if (seen[next] !== 0) continue;
        seen[next] = 1;
        region.push(next);
      }
    }
    if (region.length > largest.length) largest = region;
  }
  return largest.sort((a, b) => a - b);
}

/** How far a circle reaches into the walls. Everything outside the map is wall. */
export function wallDepth({ width, height, walls, cellSize = 1 }, x, y, radius) {
  let depth = 0;
  for (let row = Math.floor((y - radius) / cellSize); row * cellSize <= y + radius; row++) {
    for (let column = Math.floor((x - radius) / cellSize); column * cellSize <= x + radius; column++) {
      if (row >= 0 && column >= 0 && row < height && column < width && !walls[row * width + column]) continue;
      const dx = Math.max(column * cellSize - x, 0, x - (column + 1) * cellSize);
      const dy = Math.max(row * cellSize - y, 0, y - (row + 1) * cellSize);
      depth = Math.max(depth, radius - Math.hypot(dx, dy));
    }
  }
  return depth;
}
