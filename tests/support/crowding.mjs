/**
 * How much equal bodies overlap: the mean over agents of their deepest penetration as a share of the diameter, the
 * deepest of all, and the share of agents whose centre is inside another's body.
 */
export function crowding(points, radius) {
  const cells = new Map();
  const key = (x, y) => `${Math.floor(x / (2 * radius))},${Math.floor(y / (2 * radius))}`;
  for (const point of points) {
    const name = key(point.x, point.y);
    if (!cells.has(name)) cells.set(name, []);
    cells.get(name).push(point);
  }
  const depths = points.map((point) => {
    let nearest = 2 * radius;
    for (let beside = 0; beside < 9; beside++) {
      const name = key(point.x + ((beside % 3) - 1) * 2 * radius, point.y + (Math.floor(beside / 3) - 1) * 2 * radius);
      for (const other of cells.get(name) ?? []) {
        if (other !== point) nearest = Math.min(nearest, Math.hypot(other.x - point.x, other.y - point.y));
      }
    }
    return 1 - nearest / (2 * radius);
  });
  return {
    mean: depths.reduce((sum, depth) => sum + depth, 0) / points.length,
    deepest: depths.reduce((most, depth) => Math.max(most, depth), 0),
    piled: depths.filter((depth) => depth > 0.5).length / points.length,
  };
}
