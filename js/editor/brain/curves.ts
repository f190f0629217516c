// A consideration's response curve, to draw. src/brain/nodes/utility.rs has the one that counts.
import type { Point } from '../../api.js';
import type { Edit } from '../text/edit.js';
import type { Item, Path } from '../text/items.js';

const SAMPLES = 32;

export const clamp = (value: number): number => Math.min(Math.max(value, 0), 1);

export const round = (value: number): number => Math.round(100 * value) / 100;

/** A setting that is an expression is drawn at its default. */
function numberOf(item: Item | undefined, usual: number): number {
  return item?.kind === 'number' ? (item.value as number) : usual;
}

export const pointsOf = (consideration: Item): Point[] =>
  consideration.childrenOf('points').map((point) => ({
    x: numberOf(point.get(0) ?? point.get('x'), 0),
    y: numberOf(point.get(1) ?? point.get('y'), 0),
  }));

function along(points: Point[], x: number): number {
  const next = points.findIndex((point) => x < point.x);
  if (next <= 0) return points[next === 0 ? 0 : points.length - 1].y;
  const [a, b] = [points[next - 1], points[next]];
  return a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x);
}

/** Both `x` and the result are from 0 to 1. */
export function weigh(consideration: Item, x: number): number {
  const setting = (key: string, usual: number): number => numberOf(consideration.get(key), usual);
  const [points, curve, midpoint] = [pointsOf(consideration), consideration.textOf('curve'), setting('midpoint', 0.5)];
  let y = x;
  if (points.length > 0) y = along(points, x);
  else if (curve === 'power') y = x ** setting('exponent', 2);
  else if (curve === 'step') y = Number(x >= midpoint);
  else if (curve === 'logistic') y = 1 / (1 + Math.exp(setting('steepness', 10) * (midpoint - x)));
  return clamp(consideration.get('invert')?.value === true ? 1 - y : y);
}

/** Gives a consideration's own curve one more point, in its widest gap. A new curve starts as a straight line. */
export function addPoint(edit: Edit, consideration: Path): void {
  const points = pointsOf(edit.at(consideration) as Item);
  const path = [...consideration, 'points'];
  if (points.length < 2)
    return edit.set(path, [
      [0, 0],
      [0.5, 0.5],
      [1, 1],
    ]);
  const gaps = points.slice(1).map(({ x }, at) => x - points[at].x);
  const at = gaps.indexOf(Math.max(...gaps));
  const x = points[at].x + gaps[at] / 2;
  edit.insert(path, at + 1, { text: edit.print([round(x), round(along(points, x))]) });
}

/** An SVG path, in a box with its origin at the top left. */
export function curvePath(consideration: Item, width: number, height: number): string {
  const samples = Array.from({ length: SAMPLES + 1 }, (_, at) => at / SAMPLES);
  const xs = [...samples, ...pointsOf(consideration).map(({ x }) => clamp(x))].sort((a, b) => a - b);
  return `M${xs.map((x) => `${(x * width).toFixed(1)} ${((1 - weigh(consideration, x)) * height).toFixed(1)}`).join('L')}`;
}
