// How the game describes a link, to the world and to the baker.
import type { LinkKind } from '../generated/enums.js';

/** A way from one point to another that does not follow the floor. */
export interface LinkOptions {
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
  /** On a navmesh with storeys, each end is on the one nearest to its height. The default is 0. */
  fromHeight?: number;
  toHeight?: number;
  /** The world sees to `'walk'`, the default, and `'teleport'`. At any other kind the agent waits for `finishLink`. */
  kind?: LinkKind;
  /** The default is false. */
  oneWay?: boolean;
  /** What it adds to a path's cost. The default is its length, or 0 for a teleporter. */
  cost?: number;
  /** The default is true. */
  open?: boolean;
}
