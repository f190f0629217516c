// Maps that never end.
import * as check from '../../base/check.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import { CELL_KEYS, arraysOf, type GridCells } from '../grids.js';
import type { MapId } from '../types.js';

/** Scrolling a grid, and moving the origin. */
export class Endless extends Topic {
  /**
   * Moves a grid over the world by whole cells, so that cell (`columns`, `rows`) becomes cell (0, 0). Agents, links and
   * the cells that stay on the map keep their places in the world. The cells that come in are read from `cells`.
   */
  scrollGrid(map: MapId, columns: number, rows: number, cells?: GridCells): void {
    const { column: width, row: height } = calls.gridSize(this.bridge, map);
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
