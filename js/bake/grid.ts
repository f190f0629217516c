// The request to bake a grid of rectangular cells.
import { copyCells, type Cells } from '../base/cells.js';
import * as check from '../base/check.js';
import { MiniwitsError } from '../base/errors.js';
import * as range from '../base/ranges.js';
import type { GridRequest } from '../generated/baker.js';

/** What `createGrid` takes for square or rectangular cells, and a radius. */
export interface BakeGridOptions {
  /** Up to 2048. */
  width: number;
  /** Up to 2048. */
  height: number;
  /** Non-zero is a wall. */
  walls: Cells<number | boolean>;
  costs?: Cells<number>;
  terrain?: Cells<number>;
  /** The default is 1. */
  cellSize?: number;
  /** For cells that are not square. The default is `cellSize`. */
  cellWidth?: number;
  cellHeight?: number;
  /** The low corner of the first cell. The default is 0. */
  originX?: number;
  originY?: number;
  /** The body's. The floor is shrunk by it. */
  radius: number;
}

const KEYS = 'width height walls costs terrain cellSize cellWidth cellHeight originX originY radius shape'.split(' ');
const MAX_SIDE = 2048;

/** @internal */
export function gridRequest(grid: BakeGridOptions): GridRequest {
  check.object('grid', grid);
  const { width, height, cellSize = 1, originX = 0, originY = 0 } = check.options('grid', grid, KEYS, true);
  const { cellWidth = range.size('cellSize', cellSize), cellHeight = cellSize } = grid;
  check.choice('shape', (grid as { shape?: unknown }).shape, ['square']);
  if (check.count('width', width) > MAX_SIDE || check.count('height', height) > MAX_SIDE)
    throw new MiniwitsError('limit', `width and height must be at most ${MAX_SIDE}, not ${width} and ${height}`);
  const area = range.within('width', width, 1, MAX_SIDE) * range.within('height', height, 1, MAX_SIDE);
  const layout = {
    width,
    radius: range.distance('radius', grid.radius),
    originX: range.coordinate('originX', originX),
    originY: range.coordinate('originY', originY),
    cellWidth: range.size('cellWidth', cellWidth),
    cellHeight: range.size('cellHeight', cellHeight),
  };
  range.coordinate("the x of the grid's far side", originX + width * cellWidth);
  range.coordinate("the y of the grid's far side", originY + height * cellHeight);

  const walls = new Uint8Array(area);
  copyCells('walls', grid.walls, width, walls, true);
  const read = (name: 'costs' | 'terrain', plain: number, test: typeof range.cost): Float32Array => {
    const values = new Float32Array(area).fill(plain);
    if (grid[name] !== undefined) copyCells(name, grid[name], width, values, false);
    // What a wall is made of does not matter.
    for (let at = 0; at < area; at++) if (walls[at]) values[at] = plain;
    range.each(name, values, test);
    return values;
  };
  const costs = read('costs', 1, range.cost);
  return { ...layout, walls, costs, terrain: new Uint8Array(read('terrain', 0, range.terrain)) };
}
