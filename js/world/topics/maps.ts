// Making and freeing maps.
import { bytesOf, flagsOf, numbersOf, type Cells } from '../../base/cells.js';
import * as check from '../../base/check.js';
import { MiniwitsError } from '../../base/errors.js';
import * as calls from '../../generated/calls.js';
import type { GridShape } from '../../generated/enums.js';
import { Topic, type Bridge } from '../bridge.js';
import type { Bounds, MapId, SetupId } from '../types.js';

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

const MAX_SIDE = 2048;
const TERRAINS = 256;
const CELL_KEYS = ['walls', 'opaque', 'costs', 'terrain'];
/** The work units between two looks at the clock. */
const SETUP_SLICE = 32;

function arraysOf({ walls, opaque, costs, terrain }: GridCells, width: number, height: number) {
  return {
    walls: walls === undefined ? undefined : flagsOf('walls', walls, width, height),
    opaque: opaque === undefined ? undefined : flagsOf('opaque', opaque, width, height),
    costs: costs === undefined ? undefined : numbersOf('costs', costs, width, height),
    terrain: terrain === undefined ? undefined : bytesOf('terrain', terrain, width, height),
  };
}

/** Returns a map, or `inSlices`, a setup. */
function addGrid(bridge: Bridge, grid: GridOptions, inSlices: boolean): number {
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

/** Grids, and what maps of any kind have in common. */
export class Maps extends Topic {
  /** Makes a map of cells, outside the budget. The arrays are copied. */
  createGrid(grid: GridOptions): MapId {
    return this.bridge.changeMaps(addGrid(this.bridge, grid, false));
  }

  /** Begins `createGrid`, for `stepSetup` to carry out. */
  startGrid(grid: GridOptions): SetupId {
    return addGrid(this.bridge, grid, true);
  }

  /**
   * Moves a grid over the world by whole cells, so that cell (`columns`, `rows`) becomes cell (0, 0). Agents, links and
   * the cells that stay on the map keep their places in the world. The cells that come in are read from `cells`.
   */
  scrollGrid(map: MapId, columns: number, rows: number, cells?: GridCells): void {
    const { column: width, row: height } = calls.readGridSize(this.bridge, map);
    calls.scrollGrid(
      this.bridge,
      map,
      columns,
      rows,
      arraysOf(check.options('cells', cells, CELL_KEYS), width, height),
    );
    this.bridge.pathDelegate?.changed();
  }

  /**
   * Makes a view of a map with its own terrain costs, for swimmers, flyers and the like. Use it wherever a map goes. Its
   * cells are the map's, so an edit through either handle is an edit of both.
   */
  createMovementClass(map: MapId, options: MovementClassOptions): MapId {
    if (options?.costs !== undefined) check.numbers('costs', options.costs, TERRAINS);
    return this.bridge.changeMaps(calls.createMovementClass(this.bridge, map, options));
  }

  /** The box round a map of any kind, in world units. */
  getBounds(map: MapId): Bounds {
    return calls.readBounds(this.bridge, map);
  }

  /** Frees a map that has no agents, flow fields or movement classes. Its links go too, and its searches are cancelled. */
  destroyMap(map: MapId): void {
    calls.destroyMap(this.bridge, map);
    this.bridge.pathDelegate?.changed();
  }

  /** Works on a setup for about this long, and returns the share that is done, which is 1 at the end. */
  stepSetup(setup: SetupId, milliseconds: number): number {
    const { stopwatch } = this.bridge.services;
    if (!(check.number('milliseconds', milliseconds) >= 0)) check.refuse('milliseconds', '0 or more', milliseconds);
    this.bridge.requireIdle();
    const spent = new Float64Array(1);
    stopwatch.start();
    for (;;) {
      const share = calls.stepSetup(this.bridge, setup, SETUP_SLICE);
      stopwatch.lap(spent, 0);
      if (share === 1 || spent[0] >= milliseconds) return share;
    }
  }

  /** Does what is left of a setup at once, frees its handle, and returns the map that it has made or prepared. */
  finishSetup(setup: SetupId): MapId {
    return this.bridge.changeMaps(calls.finishSetup(this.bridge, setup));
  }

  /** Abandons a setup, and frees its handle. */
  cancelSetup(setup: SetupId): void {
    calls.cancelSetup(this.bridge, setup);
  }
}
