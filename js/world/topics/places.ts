// Questions about places on a map. They change nothing that agents depend on.
import * as check from '../../base/check.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import type { Cell, MapId, Point } from '../types.js';
import type { PathOptions } from './paths.js';

/** The options that questions about places share. */
export interface PlaceOptions {
  /** The radius of the body that must fit. The default is 0. */
  radius?: number;
  /** On a navmesh with storeys, the one nearest to this height is meant. The default is 0. */
  height?: number;
}

/** How to pick a random point. */
export interface RandomPointOptions extends PlaceOptions {
  /** The same seed gives the same point. Without one, each call gives another. */
  seed?: number;
}

/** A point, and the height of the floor there. */
export interface Place extends Point {
  height: number;
}

/** A cell, with the cost of getting there. */
export interface ReachableCell extends Cell {
  cost: number;
}

type Heights = Pick<PathOptions, 'fromHeight' | 'toHeight'>;

const HEIGHT_KEYS = ['fromHeight', 'toHeight'];
const REACH_KEYS = ['radius', 'fromHeight', 'toHeight'];
const PLACE_KEYS = ['radius', 'height'];
const RANDOM_KEYS = ['radius', 'height', 'seed'];

/** Questions about places on a map. */
export class Places extends Topic {
  /** Whether nothing opaque lies between two points. The answer is the same from either end. */
  hasLineOfSight(map: MapId, fromX: number, fromY: number, toX: number, toY: number, options?: Heights): boolean {
    const { fromHeight, toHeight } = check.options('options', options, HEIGHT_KEYS);
    return calls.hasLineOfSight(this.bridge, map, fromX, fromY, fromHeight, toX, toY, toHeight);
  }

  /** Whether a body can get from one point to another at all. This needs no search. */
  isReachable(
    map: MapId,
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    options?: Heights & Pick<PathOptions, 'radius'>,
  ): boolean {
    const { fromHeight, toHeight, radius = 0 } = check.options('options', options, REACH_KEYS);
    return calls.isReachable(this.bridge, map, fromX, fromY, fromHeight, toX, toY, toHeight, radius);
  }

  /** The share of the way from one point to another that comes before the first wall. It is 1 if there is none. */
  raycast(map: MapId, fromX: number, fromY: number, toX: number, toY: number, options?: Heights): number {
    const { fromHeight } = check.options('options', options, HEIGHT_KEYS);
    return calls.raycast(this.bridge, map, fromX, fromY, fromHeight, toX, toY);
  }

  /** The point itself if a body can stand there, or else the nearest where it can. Null if there is none. */
  findNearestFloor(map: MapId, x: number, y: number, options?: PlaceOptions, out?: Point): Place | null {
    const { radius = 0, height } = check.options('options', options, PLACE_KEYS);
    return calls.nearestFloor(this.bridge, map, x, y, height, radius, out);
  }

  /** A point within `distance`, which may be Infinity, that a body can get to. Null if it cannot stand at (x, y). */
  findRandomPoint(
    map: MapId,
    x: number,
    y: number,
    distance: number,
    options?: RandomPointOptions,
    out?: Point,
  ): Place | null {
    const { radius = 0, height, seed } = check.options('options', options, RANDOM_KEYS);
    return calls.randomPoint(this.bridge, map, x, y, height, distance, radius, seed, out);
  }

  /** Every cell of a grid that can be reached from (x, y) within a path cost, the cheapest first. */
  findReachableCells(
    map: MapId,
    x: number,
    y: number,
    cost: number,
    options?: Pick<PathOptions, 'radius' | 'avoidOccupied'>,
  ): ReachableCell[] {
    return calls.listReachableCells(
      this.bridge,
      map,
      x,
      y,
      cost,
      check.options('options', options, ['radius', 'avoidOccupied']),
    );
  }

  /**
   * Where a body ends up that heads from one point to another, sliding along the walls that it meets, on a map of any
   * kind. One that starts off the floor is first put on it. Null if there is no floor that it fits on.
   */
  moveAlongSurface(
    map: MapId,
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    options?: PlaceOptions,
    out?: Point,
  ): Place | null {
    const { radius = 0, height } = check.options('options', options, PLACE_KEYS);
    return calls.moveAlongSurface(this.bridge, map, fromX, fromY, height, toX, toY, radius, out);
  }
}
