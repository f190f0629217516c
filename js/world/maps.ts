// Maps, and the game's own path queries.
import * as check from '../check.js';
import { MiniwitsError } from '../errors.js';
import { PATH_METHODS, PATH_STATUSES, type PathMethod, type PathStatus } from '../generated/enums.js';
import { WorldBase } from './base.js';
import type { MapId, SearchId } from './types.js';

/** One value for each cell: flat and row by row, or as a list of rows. */
type Cells<Value> = ArrayLike<Value> | ReadonlyArray<ArrayLike<Value>>;

/** Cell (column, row) covers x from `column * cellSize` and y from `row * cellSize`. */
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
  /** The default is 1. */
  cellSize?: number;
  /** The default is 8. Diagonal moves never cut a corner. */
  directions?: 4 | 8;
}

export interface PathOptions {
  method?: PathMethod;
  /** The default is true. Without it, the path is a cheapest route through the centre of each cell. */
  smooth?: boolean;
  /** The radius of the body that must fit. The default is 0. */
  radius?: number;
  /** If the goal cannot be reached, go to the nearest place that can. The default is false. */
  partial?: boolean;
}

export interface Path {
  status: PathStatus;
  /** The line's length, weighted by terrain. Infinity when there is no line. */
  cost: number;
  /** The caller's own copy: x and y in turn, both ends included. Empty unless the status is found or partial. */
  points: Float32Array;
}

const GRID_KEYS = ['width', 'height', 'walls', 'opaque', 'costs', 'cellSize', 'directions'];
const PATH_KEYS = ['method', 'smooth', 'radius', 'partial'];
const MAX_SIDE = 2048;

export abstract class WorldMaps extends WorldBase {
  createGrid(grid: GridOptions): MapId {
    check.object('grid', grid);
    const { width, height, walls, opaque, costs, cellSize, directions } = check.options('grid', grid, GRID_KEYS, true);
    const { core, id } = this;
    // Checked here as well as in the core, so that nothing is allocated for a map that will be refused.
    if (check.count('width', width) > MAX_SIDE || check.count('height', height) > MAX_SIDE) {
      throw new MiniwitsError('limit', `width and height must be at most ${MAX_SIDE}, not ${width} and ${height}`);
    }
    const area = width * height;
    const flags = core.byteBuffer(opaque === undefined ? area : 2 * area);
    copyCells('walls', walls, width, flags.subarray(0, area), true);
    if (opaque !== undefined) copyCells('opaque', opaque, width, flags.subarray(area), true);
    if (costs !== undefined) copyCells('costs', costs, width, core.floatBuffer(area), false);
    const isFourWay = check.choice('directions', directions, [4, 8]) === 0;
    return core.call.create_grid(
      id,
      width,
      height,
      costs !== undefined,
      check.optional('cellSize', cellSize, check.number),
      isFourWay,
    );
  }

  /** Frees a map that no agent is on. Its searches end as cancelled. */
  destroyMap(map: MapId): void {
    this.core.call.destroy_map(this.id, check.handle('map', map));
  }

  /** Builds or removes a wall. Routes catch up by themselves, and the next step moves out anyone walled in. */
  setWall(map: MapId, column: number, row: number, wall: boolean): void {
    const isWall = typeof wall === 'number' ? check.number('wall', wall) !== 0 : check.flag('wall', wall);
    this.core.call.set_wall(
      this.id,
      check.handle('map', map),
      check.integer('column', column),
      check.integer('row', row),
      isWall,
    );
  }

  /** Everything outside the map is wall. */
  isWall(map: MapId, column: number, row: number): boolean {
    return (
      this.core.call.is_wall(
        this.id,
        check.handle('map', map),
        check.integer('column', column),
        check.integer('row', row),
      ) === 1
    );
  }

  /** Finds a path at once, outside the budget. */
  findPath(map: MapId, fromX: number, fromY: number, toX: number, toY: number, options?: PathOptions): Path {
    return this.readPath(this.requestPath(map, fromX, fromY, toX, toY, options, false));
  }

  /** Begins a search that `stepPath` carries out. */
  startPath(map: MapId, fromX: number, fromY: number, toX: number, toY: number, options?: PathOptions): SearchId {
    return this.requestPath(map, fromX, fromY, toX, toY, options, true);
  }

  /** Expands up to `maxNodes`. Returns null until the search ends, which frees its handle. */
  stepPath(search: SearchId, maxNodes: number): Path | null {
    const nodes = Math.min(Math.max(Math.floor(check.number('maxNodes', maxNodes)), 0), 0x3fffffff);
    const result = this.core.call.step_path(this.id, check.handle('search', search), nodes);
    return result === 0 ? null : this.readPath(result);
  }

  /** Abandons a search, and frees its handle. */
  cancelPath(search: SearchId): void {
    this.core.call.cancel_path(this.id, check.handle('search', search));
  }

  private requestPath(
    map: MapId,
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    options: PathOptions | undefined,
    isSliced: boolean,
  ): number {
    const { method, smooth, radius, partial } = check.options('options', options, PATH_KEYS);
    this.putEnds(fromX, fromY, toX, toY);
    return this.core.call.request_path(
      this.id,
      check.handle('map', map),
      isSliced,
      check.choice('method', method, PATH_METHODS),
      check.optional('smooth', smooth, check.flag),
      check.optional('radius', radius, check.number),
      check.optional('partial', partial, check.flag),
    );
  }

  private readPath(result: number): Path {
    const { registers, floats } = this.core;
    const start = registers[1] >>> 2;
    return {
      status: PATH_STATUSES[result - 1],
      cost: registers[0],
      points: floats.slice(start, start + 2 * registers[2]),
    };
  }
}

function copyCells(
  name: string,
  cells: unknown,
  width: number,
  out: Uint8Array | Float32Array,
  asFlags: boolean,
): void {
  if (!check.isList(cells)) check.refuse(name, 'an array', cells);
  const hasRows = check.isList(cells[0]);
  const rows = hasRows ? cells : [cells];
  const rowLength = hasRows ? width : out.length;
  if (rows.length * rowLength !== out.length)
    check.refuse(`the number of rows in ${name}`, `the height, ${out.length / width}`, rows.length);
  for (let number = 0; number < rows.length; number++) {
    const row = rows[number];
    const rowName = hasRows ? `${name}[${number}]` : name;
    if (!check.isList(row)) check.refuse(rowName, 'an array', row);
    if (row.length !== rowLength)
      check.refuse(
        `the length of ${rowName}`,
        `${hasRows ? 'the width,' : 'width * height ='} ${rowLength}`,
        row.length,
      );
    for (let at = 0; at < rowLength; at++) {
      const value = row[at];
      const fits = typeof value === 'number' ? !asFlags || value === value : asFlags && typeof value === 'boolean';
      if (!fits) check.refuse(`${rowName}[${at}]`, 'a number', value);
      out[number * rowLength + at] = asFlags ? (value ? 1 : 0) : (value as number);
    }
  }
}
