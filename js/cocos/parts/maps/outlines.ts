// Shapes as lists of corners, and the grid that has a wall wherever one of them reaches.
import { Vec3, type Mat4, type Node, type UITransform } from 'cc';
import { MiniwitsError, type GridOptions, type Point } from '../../../api.js';

export interface Outline {
  readonly points: readonly Readonly<Point>[];
  /** A closed outline is solid. An open one is a line. */
  readonly isClosed: boolean;
}

/** The share of a cell by which a shape may reach into it and not count, so that one drawn on the grid stays on it. */
const SLACK = 1e-3;
const ELLIPSE_CORNERS = 32;
const MAX_SIDE = 2048;

export function box(x: number, y: number, width: number, height: number): Outline {
  const points = [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
  return { points, isClosed: width !== 0 && height !== 0 };
}

export function ellipse(x: number, y: number, radiusX: number, radiusY: number): Outline {
  const points = Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / ELLIPSE_CORNERS;
    return { x: x + radiusX * Math.cos(angle), y: y + radiusY * Math.sin(angle) };
  });
  return { points, isClosed: true };
}

/** The rectangle of a node's UITransform, in its local space. */
export function areaOf(node: Node): Outline | undefined {
  const size = node.getComponent('cc.UITransform') as UITransform | null;
  return size ? box(-size.anchorX * size.width, -size.anchorY * size.height, size.width, size.height) : undefined;
}

export function moved({ points, isClosed }: Outline, move: (point: Readonly<Point>) => Point): Outline {
  return { points: points.map(move), isClosed };
}

export function placed(outline: Outline, matrix: Readonly<Mat4>): Outline {
  return moved(outline, ({ x, y }) => Vec3.transformMat4(new Vec3(), new Vec3(x, y, 0), matrix));
}

/** The grid covers the bounds of `extent`. */
export function rasterise(walls: readonly Outline[], extent: readonly Outline[], cellSize: number): GridOptions {
  if (!(cellSize > 0)) throw new MiniwitsError('invalid-argument', `Cell Size must be more than 0, not ${cellSize}`);
  const low = { x: Infinity, y: Infinity };
  const high = { x: -Infinity, y: -Infinity };
  for (const { points } of extent) {
    for (const { x, y } of points) {
      Object.assign(low, { x: Math.min(low.x, x), y: Math.min(low.y, y) });
      Object.assign(high, { x: Math.max(high.x, x), y: Math.max(high.y, y) });
    }
  }
  const width = Math.max(1, Math.ceil((high.x - low.x) / cellSize - SLACK));
  const height = Math.max(1, Math.ceil((high.y - low.y) / cellSize - SLACK));
  if (width > MAX_SIDE || height > MAX_SIDE)
    throw new MiniwitsError('limit', `the map is ${width} × ${height} cells, over ${MAX_SIDE} a side: raise Cell Size`);

  const cells = new Uint8Array(width * height);
  const fill = (row: number, from: number, to: number): void => {
    const first = Math.max(Math.floor(from + SLACK), 0);
    const end = Math.min(Math.ceil(to - SLACK), width);
    if (first < end) cells.fill(1, row * width + first, row * width + end);
  };
  for (const wall of walls) {
    // A line that lies between two cells must block one of them.
    const nudge = wall.isClosed ? 0 : 3 * SLACK;
    const inCells = moved(wall, ({ x, y }) => ({
      x: (x - low.x) / cellSize + nudge,
      y: (y - low.y) / cellSize + nudge,
    }));
    const ys = inCells.points.map(({ y }) => y);
    const first = Math.max(Math.floor(ys.reduce((a, b) => Math.min(a, b), Infinity)), 0);
    const last = Math.min(Math.floor(ys.reduce((a, b) => Math.max(a, b), -Infinity)), height - 1);
    for (let row = first; row <= last; row++) scanRow(inCells, row, fill);
  }
  return { width, height, walls: cells, cellSize, originX: low.x, originY: low.y };
}

/** Reports the stretches of a row that an outline's edges pass through, and those whose middle line is inside it. */
function scanRow(
  { points, isClosed }: Outline,
  row: number,
  fill: (row: number, from: number, to: number) => void,
): void {
  const bottom = row + SLACK;
  const top = row + 1 - SLACK;
  const middle = row + 0.5;
  const crossings: number[] = [];
  for (let at = isClosed ? 0 : 1; at < points.length; at++) {
    const a = points[(at + points.length - 1) % points.length];
    const b = points[at];
    if (Math.max(a.y, b.y) < bottom || Math.min(a.y, b.y) > top) continue;
    const xAt = (y: number): number => a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);
    const clipped = ({ x, y }: Point): number => (y < bottom ? xAt(bottom) : y > top ? xAt(top) : x);
    fill(row, Math.min(clipped(a), clipped(b)), Math.max(clipped(a), clipped(b)));
    if (isClosed && a.y < middle !== b.y < middle) crossings.push(xAt(middle));
  }
  crossings.sort((left, right) => left - right);
  for (let at = 1; at < crossings.length; at += 2) fill(row, crossings[at - 1], crossings[at]);
}
