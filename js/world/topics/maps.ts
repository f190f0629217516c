// Making and freeing maps.
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import { addGrid, checkClass, type GridOptions, type MovementClassOptions } from '../grids.js';
import type { Bounds, MapId } from '../types.js';

/** Grids, and what maps of any kind have in common. */
export class Maps extends Topic {
  /** Makes a map of cells, outside the budget. The arrays are copied. */
  createGrid(grid: GridOptions): MapId {
    return this.bridge.changeMaps(addGrid(this.bridge, grid, false));
  }

  /**
   * Makes a view of a map with its own terrain costs, for swimmers, flyers and the like. Use it wherever a map goes. Its
   * cells are the map's, so an edit through either handle is an edit of both.
   */
  createMovementClass(map: MapId, options: MovementClassOptions): MapId {
    return this.bridge.changeMaps(calls.createMovementClass(this.bridge, map, checkClass(options)));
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
}
