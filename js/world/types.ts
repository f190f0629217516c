// The plain types that several groups of methods share.
import * as check from '../check.js';
import type { Core } from '../core.js';

/** Handles are small positive integers. One whose object is gone is refused, and never reaches another. */
export type AgentId = number;
export type BrainId = number;
export type FieldId = number;
export type GraphId = number;
export type LinkId = number;
export type MapId = number;
export type ObstacleId = number;
export type RunId = number;
export type SearchId = number;
export type SteeringId = number;

export interface Point {
  x: number;
  y: number;
}

export interface Cell {
  column: number;
  row: number;
}

/** x and y in turn, or a list of points, each `{ x, y }` or `[x, y]`. */
export type Points = ArrayLike<number> | ReadonlyArray<Readonly<Point> | readonly number[]>;

const MAX_POINTS = 1 << 22;

/** @internal Copies points into the core's float buffer. */
export function writePoints(core: Core, name: string, points: Points): void {
  copyPoints(name, points, core);
}

/** @internal x and y in turn. */
export function readPoints(name: string, points: Points): number[] {
  return Array.from(copyPoints(name, points));
}

function copyPoints(name: string, points: Points, core?: Core): Float32Array {
  if (!check.isList(points) || !(points.length <= MAX_POINTS))
    check.refuse(name, `a list of up to ${MAX_POINTS} points`, points);
  const isFlat = typeof points[0] === 'number';
  if (isFlat && points.length % 2 !== 0)
    check.refuse(`the length of ${name}`, 'even, for x and y in turn', points.length);
  const length = isFlat ? points.length : 2 * points.length;
  const floats = core === undefined ? new Float32Array(length) : core.floatBuffer(length);
  for (let at = 0; at < floats.length; at++) {
    const point = points[isFlat ? at : at >> 1] as Record<string, unknown> | undefined;
    const value = isFlat ? point : (point?.[at & 1 ? 'y' : 'x'] ?? point?.[at & 1]);
    if (typeof value !== 'number')
      check.refuse(`${name}[${isFlat ? at : at >> 1}]`, isFlat ? 'a number' : 'a point', point);
    floats[at] = value;
  }
  return floats;
}
