// Seeded levels with all that makes a mesh awkward: T-junctions, collinear corners, slivers, mixed winding and any scale.
import { box, meshOf } from './meshes.mjs';

export const SIDE = 10;

const turn = ([x, y], angle) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

function divide(random, [a, b, c, d]) {
  const sliver = between(a, b, random.pick([0.5, 0.01, 0.001]));
  // prettier-ignore
  const parts = random.pick([
    [[a, b, c, d]],
    [[a, b, c], [a, c, d]],
    [[a, between(a, b, 0.5), b, c, d, between(d, a, 0.3)]],
    [[a, sliver, d], [sliver, b, c, d]],
  ]);
  return parts.map((part) => (random() < 0.5 ? part : part.reverse()));
}

/** `blocks` are what is not floor, in the level's own units. `place` takes those to the mesh's, and `back` returns. */
export function randomLevel(random) {
  const [angle, scale, shift] = [
    random.pick([0, 6 * random()]),
    random.pick([1, 0.01, 32, 1000]),
    random.pick([0, -5, 40]),
  ];
  const place = (point) => turn(point, angle).map((value) => (value + shift) * scale);
  const back = (point) => turn([point[0] / scale - shift, point[1] / scale - shift], -angle);

  const [far, density, largest] = [SIDE + 5, random.pick([0, 0.1, 0.25]), random.pick([1, 3, SIDE])];
  const blocks = [box(-5, -5, far, 0), box(-5, SIDE, far, far), box(-5, -5, 0, far), box(SIDE, -5, far, far)];
  const isFree = Array.from({ length: SIDE }, (_, y) =>
    Array.from({ length: SIDE }, (_, x) => random() >= density || !blocks.push(box(x, y, x + 1, y + 1))),
  );
  const outlines = [];
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      let [right, top] = [x, y];
      for (let more = 1 + random.below(largest); more > 0 && isFree[y][right]; more--) right++;
      if (right === x) continue;
      for (let more = 1 + random.below(largest); more > 0 && isFree[top]?.slice(x, right).every(Boolean); more--)
        isFree[top++].fill(false, x, right);
      outlines.push(...divide(random, box(x, y, right, top)));
    }
  }
  return { mesh: meshOf(outlines.map((outline) => outline.map(place))), blocks, scale, place, back };
}

/** Boxes and diamonds that line up with the walls, planks that do not, and round things. */
export function randomObstacle(random) {
  const [x, y, size] = [random.below(2 * SIDE) / 2, random.below(2 * SIDE) / 2, () => (1 + random.below(4)) / 2];
  const [angle, corners, reach] = [6 * random(), 3 + random.below(10), 0.1 + random()];
  const ring = (count, radius, first) =>
    Array.from({ length: count }, (_, at) => turn([radius, 0], first + (2 * Math.PI * at) / count));
  const outline = random.pick([
    box(0, 0, size(), size()),
    ring(4, 1, 0),
    box(0, 0, 4 * reach, 0.1 + random()).map((corner) => turn(corner, angle)),
    ring(corners, reach, angle),
  ]);
  return outline.map((corner) => [x + corner[0], y + corner[1]]);
}
