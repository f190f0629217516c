// Making maps in slices, for a loading screen.
import * as check from '../../base/check.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import { addGrid, type GridOptions } from '../grids.js';
import type { MapId, SetupId } from '../types.js';

/** The work units between two looks at the clock. */
const SETUP_SLICE = 32;

/** Set-up calls in slices. */
export class Setups extends Topic {
  /** Begins `createGrid`, for `stepSetup` to carry out. */
  startGrid(grid: GridOptions): SetupId {
    return addGrid(this.bridge, grid, true);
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
