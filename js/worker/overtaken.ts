// Judges a path that the worker found on the maps as they were before the latest changes.
import type { PathRequest } from '../world/delegate.js';
import type { Path } from '../world/topics/paths.js';
import type { Point } from '../world/types.js';
import type { World } from '../world/world.js';

/** Whether it can still be walked, at the same cost. `cells` holds the map, the column and the row of each edit since. */
export function stillHolds(world: World, { map, options }: PathRequest, path: Path, cells: number[]): boolean {
  const { status, points, heights, links } = path;
  if (status !== 'found' || links !== undefined) return false;
  try {
    for (let at = 2; at < points.length; at += 2) {
      const from = { fromHeight: heights?.[at / 2 - 1] };
      if (world.raycast(map, points[at - 2], points[at - 1], points[at], points[at + 1], from) < 1) return false;
    }
    // The edit may have come through a movement class, so the cells of every map count.
    for (let at = 0; at < cells.length; at += 3) {
      const centreOf = (right: number, down: number): Point =>
        world.cellToWorld(cells[at], cells[at + 1] + right, cells[at + 2] + down);
      const centre = centreOf(0, 0);
      // No part of a cell of any shape is further from its centre than this.
      const span = Math.max(distance(centre, centreOf(1, 0)), distance(centre, centreOf(0, 1)));
      if (comesWithin(points, centre, span + (options.radius ?? 0))) return false;
    }
    return true;
  } catch {
    // A map is gone. If it is this one, the world will find that too.
    return false;
  }
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

function comesWithin(points: Float32Array, point: Point, reach: number): boolean {
  for (let at = 2; at < points.length; at += 2) {
    const x = point.x - points[at - 2];
    const y = point.y - points[at - 1];
    const across = points[at] - points[at - 2];
    const down = points[at + 1] - points[at - 1];
    const share = Math.min(Math.max((x * across + y * down) / (across * across + down * down) || 0, 0), 1);
    if (Math.hypot(x - share * across, y - share * down) < reach) return true;
  }
  return false;
}
