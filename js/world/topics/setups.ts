// Making maps in slices, for a loading screen.
import * as check from '../../base/check.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import { addGrid, checkClass, type GridOptions, type MovementClassOptions } from '../grids.js';
import type { FieldId, MapId, Points, SetupId } from '../types.js';

/** The work units between two looks at the clock. */
const SETUP_SLICE = 32;

/** Set-up calls in slices. */
export class Setups extends Topic {
  /** Begins `createGrid`, for `stepSetup` to carry out. */
  startGrid(grid: GridOptions): SetupId {
    return addGrid(this.bridge, grid, true);
  }

  /** Begins `createMovementClass`. An edit of the map meanwhile starts the work again. */
  startMovementClass(map: MapId, options: MovementClassOptions): SetupId {
    return calls.startMovementClass(this.bridge, map, checkClass(options));
  }

  /** Begins `createFlowField`. An edit of the map meanwhile starts the work again. */
  startFlowField(map: MapId, exits: Points, options?: { radius?: number }): SetupId {
    const { radius = 0 } = check.options('options', options, ['radius']);
    return calls.startFlowField(this.bridge, map, exits, radius);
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

  /** Does what is left of a setup at once, frees its handle, and returns the map or the field that it has made or changed. */
  finishSetup(setup: SetupId): MapId | FieldId {
    return this.bridge.changeMaps(calls.finishSetup(this.bridge, setup));
  }

  /** Abandons a setup, and frees its handle. */
  cancelSetup(setup: SetupId): void {
    calls.cancelSetup(this.bridge, setup);
  }
}
