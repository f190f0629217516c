// How the game describes a grid, and a movement class.
import { bytesOf, flagsOf, numbersOf, type Cells } from '../base/cells.js';
import * as check from '../base/check.js';
import { MiniwitsError } from '../base/errors.js';
import * as calls from '../generated/calls.js';
import type { GridShape } from '../generated/enums.js';
import type { Bridge } from './bridge.js';

/** On a square grid, cell (column, row) covers x from `column * cellSize` and y from `row * cellSize`. */
export interface GridOptions {
  /** Up to 2048. */
  width: number;
  /** Up to 2048. */
  height: number;
  /** Non-zero is a wall. */
  walls: Cells<number | boolean>;
  /** Non-zero blocks sight and muffles sound. Without it, the walls do. Water is a wall that is not opaque. */
  opaque?: Cells<number | boolean>;
  /** What distance in each cell is multiplied by, from 0.001 to 1000000. */
  costs?: Cells<number>;
  /** The kind of ground in each cell, from 0 to 255, to which each movement class gives its own cost. */
  terrain?: Cells<number>;
  /** A square's side, a diamond's width, or the distance between the centres of regular hexagons. The default is 1. */
  cellSize?: number;
  /** The default is 8. Diagonal moves never cut a corner. A hex grid has its own six. */
  directions?: 4 | 8;
  /** The default is `'square'`. The layouts are those of Tiled. */
  shape?: GridShape;
  /** The box round one cell, in place of `cellSize`. Give both. */
  cellWidth?: number;
  cellHeight?: number;
  /** The length of a hexagon's two sides that are parallel to that box. The default is half the box's side. */
  sideLength?: number;
  /** `'y'`, the default, shifts every other row, and hexagons are pointy. `'x'` shifts columns, and they are flat. */
  staggerAxis?: 'x' | 'y';
  /** Which rows or columns are shifted. The default is `'odd'`. */
  staggerIndex?: 'odd' | 'even';
  /** The low corner of the box round the map. The default is 0. */
  originX?: number;
  originY?: number;
}

/**
 * What `scrollGrid` takes. Each array is for the whole grid in its new place, but the cells that were on the map already
 * keep what they have. What is left out is plain floor.
 */
export type GridCells = Partial<Pick<GridOptions, 'walls' | 'opaque' | 'costs' | 'terrain'>>;

/** What `createMovementClass` takes. */
export interface MovementClassOptions {
  /** What the map's own costs are multiplied by, for each terrain number. Infinity blocks. Those left out are 1. */
  costs?: ArrayLike<number>;
  /** The walls of a grid do not stop it. */
  crossesWalls?: boolean;
}

type CellArrays = Record<keyof GridCells, ArrayLike<number> | undefined>;

const MAX_SIDE = 2048;
const TERRAINS = 256;
/** @internal */
export const CELL_KEYS = ['walls', 'opaque', 'costs', 'terrain'];

/** @internal */
export function arraysOf({ walls, opaque, costs, terrain }: GridCells, width: number, height: number): CellArrays {
  return {
    walls: walls === undefined ? undefined : flagsOf('walls', walls, width, height),
    opaque: opaque === undefined ? undefined : flagsOf('opaque', opaque, width, height),
    costs: costs === undefined ? undefined : numbersOf('costs', costs, width, height),
    terrain: terrain === undefined ? undefined : bytesOf('terrain', terrain, width, height),
  };
}

/** @internal */
export function checkClass(options: MovementClassOptions): MovementClassOptions {
  if (options?.costs !== undefined) check.numbers('costs', options.costs, TERRAINS);
  return options;
}

/** @internal Returns a map, or `inSlices`, a setup. */
export function addGrid(bridge: Bridge, grid: GridOptions, inSlices: boolean): number {
  check.object('grid', grid);
  const { width, height } = check.options('grid', grid, calls.GridGeometryKeys.concat(CELL_KEYS), true);
  // Checked here as well as in the core, so that nothing is allocated for a map that will be refused.
  if (check.count('width', width) > MAX_SIDE || check.count('height', height) > MAX_SIDE) {
    throw new MiniwitsError('limit', `width and height must be at most ${MAX_SIDE}, not ${width} and ${height}`);
  }
  if ((grid.cellWidth === undefined) !== (grid.cellHeight === undefined))
    throw new MiniwitsError('invalid-argument', 'give both cellWidth and cellHeight, or neither');
  const {
    walls = check.refuse('walls', 'an array', undefined),
    opaque,
    costs,
    terrain,
  } = arraysOf(grid, width, height);
  return calls.addGrid(bridge, check.pick(grid, calls.GridGeometryKeys), walls, opaque, costs, terrain, inSlices);
}
