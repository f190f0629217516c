// Maps that never end.
import * as check from '../../base/check.js';
import * as calls from '../../generated/calls.js';
import { Topic, type Bridge } from '../bridge.js';
import { CELL_KEYS, arraysOf, type GridCells } from '../grids.js';
import type { MapId, SetupId } from '../types.js';

/** Scrolling a grid, and moving the origin. */
export class Endless extends Topic {
  /**
   * Moves a grid over the world by whole cells, so that cell (`columns`, `rows`) becomes cell (0, 0). Agents, links and
   * the cells that stay on the map keep their places in the world. The cells that come in are read from `cells`.
   */
  scrollGrid(map: MapId, columns: number, rows: number, cells?: GridCells): void {
    calls.scrollGrid(this.bridge, map, columns, rows, arraysFor(this.bridge, map, cells));
    this.bridge.pathDelegate?.changed();
  }

  /**
   * Begins `scrollGrid`, for `stepSetup` to carry out. The grid stays where it is until `finishSetup`, and an edit of it
   * meanwhile starts the work again.
   */
  startScroll(map: MapId, columns: number, rows: number, cells?: GridCells): SetupId {
    return calls.startScroll(this.bridge, map, columns, rows, arraysFor(this.bridge, map, cells));
  }

  /**
   * Makes (`x`, `y`) the point (0, 0), by taking it from every position that the world holds. Points that are written in a
   * brain stay as they are written, and promised paths end as `cancelled`.
   */
  shiftOrigin(x: number, y: number): void {
    const { bridge } = this;
    bridge.requireIdle();
    calls.shiftOrigin(bridge, x, y);
    bridge.columns.staleReads = 0;
    bridge.cancelPromises(false);
    bridge.pathDelegate?.changed();
  }
}

function arraysFor(bridge: Bridge, map: MapId, cells: GridCells | undefined): object {
  const { column: width, row: height } = calls.gridSize(bridge, map);
  return arraysOf(check.options('cells', cells, CELL_KEYS), width, height);
}
