// The shapes of danger zones, and of a query's candidates.
import type { AgentId } from '../api.js';
import type { Reader } from './reader.js';
import { KIND, type ShapeWriter } from './shapes.js';
import type { Zone } from './types.js';
import { round } from './wording.js';

/** The points of a whole circle. */
const ARC_POINTS = 32;
/** How many of a query's best candidates have their scores written. */
const SCORED = 3;

function addArc({ polygons }: ShapeWriter, x: number, y: number, radius: number, middle: number, angle: number): void {
  const gaps = Math.max(Math.ceil((ARC_POINTS * angle) / (2 * Math.PI)), 1);
  for (let at = 0; at <= gaps; at++) {
    const turn = middle + angle * (at / gaps - 0.5);
    polygons.point(x + radius * Math.cos(turn), y + radius * Math.sin(turn));
  }
}

/** All go the same way round, since those that overlap are filled as one path. */
function addZone(shapes: ShapeWriter, { shape, from, to, breadth, seconds }: Zone): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  if (shape === 'box') {
    shapes.polygons.point(from.x, from.y).point(to.x, from.y).point(to.x, to.y).point(from.x, to.y);
  } else if (shape === 'line') {
    addArc(shapes, to.x, to.y, breadth / 2, heading, Math.PI);
    addArc(shapes, from.x, from.y, breadth / 2, heading + Math.PI, Math.PI);
  } else {
    if (shape === 'sector') shapes.polygons.point(from.x, from.y);
    addArc(shapes, from.x, from.y, length, heading, shape === 'sector' ? (breadth * Math.PI) / 180 : 2 * Math.PI);
  }
  shapes.polygons.end(KIND.zone, seconds ?? 0);
}

/** @internal */
export function addZones(shapes: ShapeWriter, reader: Reader): void {
  for (const zone of reader.ask('zones')) addZone(shapes, zone);
}

/** @internal */
export function addCandidates(shapes: ShapeWriter, reader: Reader, agent: AgentId, ownRadius: number): void {
  for (const { candidates } of reader.ask('queries', agent)) {
    candidates.forEach(({ agent: other, position: { x, y }, score, passes }, rank) => {
      const radius = (other === 0 ? 0 : reader.world.getTraits(other).radius) + ownRadius / 3;
      shapes.circle(!passes ? KIND.rejected : rank === 0 ? KIND.best : KIND.candidate, score, x, y, radius);
      if (!passes || rank >= SCORED) return;
      shapes.labels.texts.push(round(score));
      shapes.labels.point(x, y).end(KIND.label, score, radius);
    });
  }
}
