// The five zones of each of the boss's attacks.
import type { Point, World } from 'miniwits';
import { along, distance, heading } from '../../geometry.js';

export type Zone =
  | { shape: 'circle'; at: Point; radius: number }
  | { shape: 'line'; at: Point; end: Point; width: number }
  | { shape: 'sector'; at: Point; way: Point; radius: number; degrees: number };

/** Five ways round a circle, of which the first is towards `aim`. */
function fiveWays(from: Point, aim: Point): Point[] {
  const first = Math.atan2(aim.y - from.y, aim.x - from.x);
  return [0, 1, 2, 3, 4].map((turn) => heading(first + (2 * Math.PI * turn) / 5));
}

/** By skill. `party` has the places of the hero and the three companions. */
export const PATTERNS: Record<string, ((boss: Point, party: Point[]) => Zone[]) | undefined> = {
  rain: (boss, party) => [...party, boss].map((at) => ({ shape: 'circle', at, radius: 58 })),
  beams: (at, party) =>
    fiveWays(at, party[1]).map((way) => ({ shape: 'line', at, end: along(at, way, 340), width: 46 })),
  fan: (at, party) => fiveWays(at, party[2]).map((way) => ({ shape: 'sector', at, way, radius: 250, degrees: 38 })),
};

/** Tells the brains. */
export function telegraph(world: World, zone: Zone, seconds: number): void {
  const { x, y } = zone.at;
  if (zone.shape === 'circle') world.addDangerCircle(x, y, zone.radius, seconds);
  else if (zone.shape === 'line') world.addDangerLine(x, y, zone.end.x, zone.end.y, zone.width, seconds);
  else world.addDangerSector(x, y, zone.radius, zone.way.x, zone.way.y, zone.degrees, seconds);
}

/** A body is hit if its centre is in the zone. */
export function covers(zone: Zone, place: Point): boolean {
  const [x, y, away] = [place.x - zone.at.x, place.y - zone.at.y, distance(zone.at, place)];
  if (zone.shape === 'circle') return away < zone.radius;
  if (zone.shape === 'sector')
    return away < zone.radius && x * zone.way.x + y * zone.way.y >= away * Math.cos((zone.degrees * Math.PI) / 360);
  const way = { x: zone.end.x - zone.at.x, y: zone.end.y - zone.at.y };
  const share = Math.min(Math.max((x * way.x + y * way.y) / (way.x ** 2 + way.y ** 2), 0), 1);
  return distance(along(zone.at, way, share), place) < zone.width / 2;
}
