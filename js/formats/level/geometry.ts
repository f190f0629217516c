// Points, polygons and how much of one covers another.
import type { Point } from '../../world/types.js';
import type { Figure } from './level.js';

export type Transform = (point: Point) => Point;

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function boxAround(points: readonly Point[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

export function middleOf(points: readonly Point[]): Point {
  const { left, top, right, bottom } = boxAround(points);
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

export function rectangle(x: number, y: number, width: number, height: number): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

const STEPS_IN_QUARTER = 8;

/** A rectangle whose corners are quarters of an ellipse. With the greatest radii, it is that ellipse. */
export function rounded(x: number, y: number, width: number, height: number, rx: number, ry: number): Point[] {
  const points: Point[] = [];
  rectangle(x + rx, y + ry, width - 2 * rx, height - 2 * ry).forEach((centre, corner, centres) => {
    const next = centres[(corner + 1) % 4];
    const last = next.x === centre.x && next.y === centre.y ? STEPS_IN_QUARTER - 1 : STEPS_IN_QUARTER;
    const turn = rotation(centre, 90 * corner);
    for (let step = 0; step <= last; step++) {
      const angle = (Math.PI / 2) * (step / STEPS_IN_QUARTER);
      const unit = turn({ x: centre.x - Math.cos(angle), y: centre.y - Math.sin(angle) });
      points.push({ x: centre.x + (unit.x - centre.x) * rx, y: centre.y + (unit.y - centre.y) * ry });
    }
  });
  return points;
}

/** Clockwise on the screen. Right angles are exact, so that a turned box still ends on the edge of its cell. */
export function rotation(centre: Point, degrees: number): Transform {
  if (degrees === 0) return (point) => point;
  const exact = degrees % 90 === 0 ? Math.round : (value: number) => value;
  const cos = exact(Math.cos((degrees * Math.PI) / 180));
  const sin = exact(Math.sin((degrees * Math.PI) / 180));
  return ({ x, y }) => ({
    x: centre.x + (x - centre.x) * cos - (y - centre.y) * sin,
    y: centre.y + (x - centre.x) * sin + (y - centre.y) * cos,
  });
}

/** A figure, which knows whether it is a circle. */
export function figure({ name, type, shape }: Omit<Figure, 'points'>, points: Point[]): Figure {
  if (shape !== 'ellipse') return { name, type, shape, points };
  const { x, y } = middleOf(points);
  const radii = points.map((point) => Math.hypot(point.x - x, point.y - y));
  const isCircle = radii.every((radius) => Math.abs(radius - radii[0]) <= 1e-9 * radius);
  return isCircle
    ? { name, type, shape, points, radius: Number(radii[0].toPrecision(12)) }
    : { name, type, shape, points };
}

export function moved(original: Figure, transform: Transform): Figure {
  return figure(original, original.points.map(transform));
}

/** Positive for a polygon that runs clockwise on the screen. */
export function signedArea(polygon: readonly Point[]): number {
  let twice = 0;
  for (let at = 2; at < polygon.length; at++) twice += cross(polygon[0], polygon[at - 1], polygon[at]);
  return twice / 2;
}

function cross(from: Point, a: Point, b: Point): number {
  return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

/** The part of a polygon that lies within a convex, clockwise window (Sutherland and Hodgman). */
export function clip(polygon: readonly Point[], window: readonly Point[]): readonly Point[] {
  return window.reduce((points, from, corner) => {
    const to = window[(corner + 1) % window.length];
    const kept: Point[] = [];
    points.forEach((a, at) => {
      const b = points[(at + 1) % points.length];
      const sideA = cross(from, to, a);
      const sideB = cross(from, to, b);
      if (sideA >= 0) kept.push(a);
      if (sideA * sideB >= 0) return;
      const share = sideA / (sideA - sideB);
      kept.push({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
    });
    return kept;
  }, polygon);
}

/** The ground that a figure takes up. A line is one pixel thick, and points and text take up none. */
export function polygonsOf({ shape, points }: Figure): Point[][] {
  if (shape === 'text') return [];
  if (shape !== 'polyline') return points.length < 3 || isFlat(points) ? [] : [points];
  const strips: Point[][] = [];
  points.slice(1).forEach((to, at) => {
    const from = points[at];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    if (length > 0) strips.push(rectangle(from.x, from.y - 0.5, length, 1).map(rotation(from, degrees)));
  });
  return strips;
}

function isFlat(points: Point[]): boolean {
  return points.every((point, at) => at < 2 || cross(points[0], points[at - 1], point) === 0);
}
