// A level as a grid.
import * as check from '../../base/check.js';
import type { GridOptions } from '../../world/grids.js';
import type { Level } from './level.js';
import { Raster } from './raster.js';
import { GROUND_KEYS, flagRules, groundFor, readRules, type Ground, type GroundRules } from './rules.js';
import type { Selection } from './select.js';

/** What `toGrid` takes: which parts of a level are walls, dear ground and so on. */
export interface GridRules extends GroundRules {
  /** What blocks sight. Without it, the walls do. */
  opaque?: Selection;
  /** A cell is a wall when shapes cover more than this share of it. The default is 0: any overlap blocks. */
  minCover?: number;
}

/** What `createGrid` takes. */
export interface GridData extends Omit<GridOptions, 'directions'> {
  walls: Uint8Array;
  opaque?: Uint8Array;
  costs?: Float32Array;
  terrain?: Uint8Array;
}

/** Floor, costs and terrain go to the cells that they mostly cover. */
const MOSTLY = 0.5;

/** The level as `createGrid` takes it, in the same coordinates as its objects. */
export function toGrid(level: Level, rules: GridRules): GridData {
  const { opaque, minCover = 0 } = check.options('rules', rules, GROUND_KEYS.concat('opaque', 'minCover'));
  if (check.number('minCover', minCover) < 0 || minCover > 1) check.refuse('minCover', 'from 0 to 1', minCover);
  const { walls, floor, costs, terrain } = readRules(level, rules ?? {});
  const raster = new Raster(groundFor(level, floor.concat(walls, costs, terrain)));
  const flags = (): Uint8Array => new Uint8Array(raster.size);

  const outside = floor.length === 0 ? flags() : raster.fill(flags(), floor, MOSTLY).map((isFloor) => 1 - isFloor);
  const grid: GridData = { ...layoutOf(raster.ground), walls: raster.fill(outside, walls, minCover) };
  if (opaque !== undefined) grid.opaque = raster.fill(flags(), flagRules(level, 'opaque', opaque), minCover);
  if (costs.length > 0) grid.costs = raster.fill(new Float32Array(raster.size).fill(1), costs, MOSTLY);
  if (terrain.length > 0) grid.terrain = raster.fill(flags(), terrain, MOSTLY);
  return grid;
}

function layoutOf({ lattice, range }: Ground): Omit<GridData, 'walls'> {
  const { cellWidth, cellHeight } = lattice;
  const { orientation, staggerAxis, sideLength } = lattice.level;
  const { x, y } = lattice.origin(range);
  const frame = { width: range.width, height: range.height, originX: x, originY: y };
  if (orientation === 'orthogonal' && cellWidth === cellHeight) return { ...frame, cellSize: cellWidth };
  const sized = { ...frame, cellWidth, cellHeight };
  if (!lattice.isStaggered) return { ...sized, shape: orientation === 'isometric' ? 'isometric' : 'square' };
  // The grid counts from the range's first cell, which in an infinite map may be an odd one.
  const staggerIndex = lattice.isShifted(staggerAxis === 'x' ? range.column : range.row) ? 'even' : 'odd';
  if (orientation === 'staggered') return { ...sized, shape: 'staggered', staggerAxis, staggerIndex };
  return { ...sized, shape: 'hex', staggerAxis, staggerIndex, sideLength };
}
