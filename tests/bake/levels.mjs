// Small 3D levels, and the ground's true height in them.

/** Collects quads and boxes as `{ positions, indices }`. */
export function createLevel() {
  const [positions, indices] = [[], []];
  /** Four corners, anticlockwise seen from outside. */
  function quad(...corners) {
    const first = positions.length / 3;
    positions.push(...corners.flat());
    indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => first + corner));
  }
  /** Faces up, and goes from height `y0` at `x0` to `y1` at `x1`. */
  const ramp = (x0, z0, x1, z1, y0, y1 = y0) => quad([x0, y0, z0], [x0, y0, z1], [x1, y1, z1], [x1, y1, z0]);
  function box(x0, z0, x1, z1, bottom, top) {
    const ring = [x0, z0, x0, z1, x1, z1, x1, z0, x0, z0];
    ramp(x0, z0, x1, z1, top);
    ramp(x0, z1, x1, z0, bottom);
    for (let at = 0; at < 8; at += 2) {
      const [ax, az, bx, bz] = ring.slice(at);
      quad([ax, bottom, az], [bx, bottom, bz], [bx, top, bz], [ax, top, az]);
    }
  }
  return { positions, indices, quad, ramp, box, floor: ramp };
}

/** The same level, turned about the y axis. `place` turns a point of the plan likewise. */
export function turned({ positions, indices }, degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const place = (x, z) => [x * cos - z * sin, x * sin + z * cos];
  const moved = [...positions];
  for (let at = 0; at < moved.length; at += 3) [moved[at], moved[at + 2]] = place(moved[at], moved[at + 2]);
  return { positions: moved, indices, place };
}

/** Hills over a square of `side`, with a vertex at every whole coordinate. */
export function createHills(side, heightAt) {
  const level = createLevel();
  const corner = (x, z) => [x, heightAt(x, z), z];
  for (let x = 0; x < side; x++)
    for (let z = 0; z < side; z++) level.quad(corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z));
  return level;
}

/** The heights at which a vertical line meets the level's triangles. */
export function surfacesAt({ positions, indices }, x, z) {
  const heights = [];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
    const weight = (p, q) => (positions[p] - x) * (positions[q + 2] - z) - (positions[q] - x) * (positions[p + 2] - z);
    const [u, v, w] = [weight(b, c), weight(c, a), weight(a, b)];
    if (u + v + w !== 0 && (Math.min(u, v, w) >= 0 || Math.max(u, v, w) <= 0))
      heights.push((u * positions[a + 1] + v * positions[b + 1] + w * positions[c + 1]) / (u + v + w));
  }
  return heights;
}
