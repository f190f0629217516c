// Small meshes, and the shortest paths on them by a method that shares nothing with the library's.
import { createWorld } from '../support/world.mjs';

/** The corners of a box, anticlockwise. */
export const box = (x0, y0, x1, y1) => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];

/** A box whose floor goes from `low` at x0 to `high` at x1. */
export const ramp = (x0, y0, x1, y1, low, high = low) =>
  box(x0, y0, x1, y1).map(([x, y]) => [x, y, x === x0 ? low : high]);

/** Mesh data in which no two polygons share a vertex. A corner is [x, y] or [x, y, height]. */
export function meshOf(outlines, more = {}, scale = 1) {
  const corners = outlines.flat();
  let count = 0;
  return {
    vertices: corners.flatMap(([x, y]) => [x * scale, y * scale]),
    polygons: outlines.map((outline) => outline.map(() => count++)),
    ...(corners[0].length === 3 && { heights: corners.map((corner) => corner[2] * scale) }),
    ...more,
  };
}

export function stage(outlines, more, worldOptions) {
  const world = createWorld(worldOptions);
  const map = world.createNavMesh(meshOf(outlines, more));
  return { world, map, spawn: (x, y, traits) => world.createAgent({ x, y, radius: 0.4, speed: 4, map, ...traits }) };
}

/** Two rooms, joined by a door at y = 4 to 6 and by a long way round at y = 18 to 20. */
export const ROOMS = [box(0, 0, 9, 20), box(11, 0, 20, 20), box(9, 4, 11, 6), box(9, 18, 11, 20)];

/** A road along y = 4 to 6 climbs to 3 and bridges a yard. At its low end, a path leads round to the yard. */
export const BRIDGE = [
  ramp(0, 0, 2, 10, 0),
  ramp(2, 4, 8, 6, 0, 3),
  ramp(8, 4, 16, 6, 3),
  ramp(2, 0, 10, 2, 0),
  ramp(10, 0, 14, 10, 0),
];

/** A ground floor, and a ramp that turns back to a deck at height 3 above it. */
export const HOUSE = {
  vertices: [0, 0, 10, 0, 10, 2, 0, 2, 12, 0, 12, 4, 10, 4, 4, 4, 4, 2, 0, 4, 0, 0, 4, 0],
  heights: [0, 0, 0, 0, 0, 0, 0, 3, 3, 3, 3, 3],
  polygons: [
    [0, 1, 2, 3],
    [1, 4, 5, 6],
    [2, 6, 7, 8],
    [10, 11, 7, 9],
  ],
  radius: 0.3,
};

export const pairs = (points) =>
  Array.from({ length: points.length / 2 }, (_, at) => [points[2 * at], points[2 * at + 1]]);

const length = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const lengthOf = (points) => pairs(points).reduce((sum, b, at, all) => sum + length(all[at - 1] ?? b, b), 0);

/** Each edge of an anticlockwise outline as [normal x, normal y, offset], moved outwards by `margin`. */
const planesOf = (outline, margin) =>
  outline.map((a, at) => {
    const b = outline[(at + 1) % outline.length];
    const [x, y] = [(b[1] - a[1]) / length(a, b), (a[0] - b[0]) / length(a, b)];
    return [x, y, x * a[0] + y * a[1] + margin];
  });

function enters(planes, a, b) {
  let [first, last] = [0, 1];
  for (const [x, y, offset] of planes) {
    const [from, to] = [offset - x * a[0] - y * a[1] - 1e-9, offset - x * b[0] - y * b[1] - 1e-9];
    if (from <= 0 && to <= 0) return false;
    if (from < 0) first = Math.max(first, from / (from - to));
    if (to < 0) last = Math.min(last, from / (from - to));
  }
  return first < last;
}

/** Dijkstra over the corners of convex `blocks` that see each other. Each is grown by `margin`, so that those that touch join. */
export function visibilityGraph(blocks, margin) {
  const shapes = blocks.map((outline) => planesOf(outline, margin));
  const sees = (a, b = a) => !shapes.some((planes) => enters(planes, a, b));
  const meet = ([ax, ay, a], [bx, by, b]) => [
    (a * by - b * ay) / (ax * by - ay * bx),
    (ax * b - bx * a) / (ax * by - ay * bx),
  ];
  const corners = shapes
    .flatMap((planes) => planes.map((plane, at) => meet(planes.at(at - 1), plane)))
    .filter((corner) => sees(corner));
  const seen = new Map();
  const seenFrom = (corner) =>
    seen.get(corner) ??
    seen
      .set(
        corner,
        corners.filter((other) => sees(corner, other)),
      )
      .get(corner);

  function distance(from, to) {
    const open = new Map(
      corners.filter((corner) => sees(from, corner)).map((corner) => [corner, length(from, corner)]),
    );
    const closed = new Set();
    let best = sees(from, to) ? length(from, to) : Infinity;
    while (open.size > 0) {
      const [corner, cost] = [...open].reduce((a, b) => (b[1] < a[1] ? b : a));
      if (cost >= best) break;
      open.delete(corner);
      closed.add(corner);
      if (sees(corner, to)) best = Math.min(best, cost + length(corner, to));
      for (const next of seenFrom(corner).filter((other) => !closed.has(other)))
        open.set(next, Math.min(open.get(next) ?? Infinity, cost + length(corner, next)));
    }
    return best;
  }
  return { sees, distance };
}
