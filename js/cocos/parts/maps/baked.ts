// Moves a baked navmesh from its node's local space to the world's.
import { Vec3, type Node } from 'cc';
import type { BakedNavMesh } from '../../../api.js';
import { transformDirection, type Space } from '../scene/space.js';

export function placeNavMesh(mesh: BakedNavMesh, node: Node, space: Space): BakedNavMesh {
  const { across, up } = space;
  const toWorld = space.placement(node);
  const place = (x: number, y: number, height = 0): Vec3 => {
    const spot = space.lift(x, y, new Vec3());
    spot[up] = height;
    return Vec3.transformMat4(spot, spot, toWorld);
  };

  const vertices = new Float32Array(mesh.vertices.length);
  const heights = new Float32Array(vertices.length / 2);
  for (let at = 0; at < heights.length; at++) {
    const spot = place(mesh.vertices[2 * at], mesh.vertices[2 * at + 1], mesh.heights?.[at]);
    vertices[2 * at] = spot.x;
    vertices[2 * at + 1] = spot[across];
    heights[at] = spot[up];
  }
  const links = (mesh.links ?? []).map((link) => {
    const from = place(link.fromX, link.fromY, link.fromHeight);
    const to = place(link.toX, link.toY, link.toHeight);
    const ends = { fromX: from.x, fromY: from[across], toX: to.x, toY: to[across] };
    return { ...link, ...ends, ...(mesh.heights && { fromHeight: from[up], toHeight: to[up] }) };
  });
  const radius = transformDirection(new Vec3(mesh.radius ?? 0, 0, 0), toWorld).length();
  return { ...mesh, vertices, ...(mesh.heights && { heights }), links, radius };
}
