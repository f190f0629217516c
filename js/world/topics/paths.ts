// The game's own searches.
import * as check from '../../base/check.js';
import * as calls from '../../generated/calls.js';
import type { PathMethod, PathStatus } from '../../generated/enums.js';
import { Topic } from '../bridge.js';
import { ALL_NODES } from '../promises.js';
import type { LinkId, MapId, Points, SearchId } from '../types.js';

/** How to search for a path. */
export interface PathOptions {
  method?: PathMethod;
  /** The default is true. Without it, a path on a grid passes through the centre of each cell. */
  smooth?: boolean;
  /** The radius of the body that must fit. The default is 0. A navmesh has its radius baked in. */
  radius?: number;
  /** If the goal cannot be reached, go to the nearest place that can. The default is false. */
  partial?: boolean;
  /** Keep out of the cells that agents occupy or have reserved, but for those at the two ends. It is never smoothed. */
  avoidOccupied?: boolean;
  /** On a navmesh with storeys, each end is on the one nearest to its height. The default is 0. */
  fromHeight?: number;
  toHeight?: number;
}

/** The result of a search, in world units. */
export interface Path {
  status: PathStatus;
  /** The line's length, weighted by terrain, with each link at its own cost. Infinity when there is no line. */
  cost: number;
  /** The caller's own copy: x and y in turn, both ends included. Empty unless the status is found or partial. */
  points: Float32Array;
  /** One for each point, on a navmesh that has heights. */
  heights?: Float32Array;
  /** If it takes any links: each leads from the point with this number to the next. */
  links?: { point: number; link: LinkId }[];
}

/** The result of a search with several goals. */
export interface PathToAny extends Path {
  /** The number of the goal that it leads to, or -1. */
  goal: number;
}

/** The game's own searches. */
export class Paths extends Topic {
  /** Finds a path at once, outside the budget. */
  findPath(map: MapId, fromX: number, fromY: number, toX: number, toY: number, options?: PathOptions): Path {
    return calls.searchTo(this.bridge, map, fromX, fromY, toX, toY, options);
  }

  /** Finds the path to whichever goal is cheapest to reach, in one search. */
  findPathToAny(map: MapId, fromX: number, fromY: number, goals: Points, options?: PathOptions): PathToAny {
    return calls.searchToAny(this.bridge, map, fromX, fromY, goals ?? [], options);
  }

  /** The work units of the game's last search, or of the last slice of one. One is about a node of a search. */
  get lastPathWork(): number {
    return calls.lastPathWork(this.bridge);
  }

  /** Begins a search that `stepPath` carries out. */
  startPath(map: MapId, fromX: number, fromY: number, toX: number, toY: number, options?: PathOptions): SearchId {
    return calls.startSearchTo(this.bridge, map, fromX, fromY, toX, toY, options);
  }

  /** The same, to whichever goal is cheapest to reach. The path's last point tells which. */
  startPathToAny(map: MapId, fromX: number, fromY: number, goals: Points, options?: PathOptions): SearchId {
    return calls.startSearchToAny(this.bridge, map, fromX, fromY, goals ?? [], options);
  }

  /** Expands up to `maxNodes`. Returns null until the search ends, which frees its handle. */
  stepPath(search: SearchId, maxNodes: number): Path | null {
    const nodes = Math.min(Math.max(Math.floor(check.number('maxNodes', maxNodes)), 0), ALL_NODES);
    return calls.stepSearch(this.bridge, search, nodes);
  }

  /** Abandons a search, and frees its handle. */
  cancelPath(search: SearchId): void {
    calls.cancelPath(this.bridge, search);
  }

  /**
   * Finds a path over the next frames, within the budget, or on a worker if one is attached. It goes on while the world
   * is paused, so long as `tick` is called. Bad arguments reject it. `restore` and `dispose` end it as cancelled.
   */
  findPathAsync(
    map: MapId,
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    options?: PathOptions,
  ): Promise<Path> {
    const { bridge } = this;
    return new Promise((resolve, reject) => {
      calls.checkSearchTo(bridge, map, fromX, fromY, toX, toY, options);
      const request = { map, fromX, fromY, toX, toY, options: { ...options }, resolve, reject };
      if (!bridge.pathDelegate?.take(request)) bridge.promises.requests.push(request);
    });
  }
}
