// A grid from 2D colliders. Engine classes are named by string, because a project may leave their modules out.
import type { BoxCollider2D, CircleCollider2D, Collider2D, Node, PolygonCollider2D, RigidBody2D } from 'cc';
import { MiniwitsError, type GridOptions } from '../../../api.js';
import type { Space } from '../scene/space.js';
import { areaOf, box, ellipse, moved, placed, rasterise, type Outline } from './outlines.js';

/** `ERigidBody2DType.Static`. */
const STATIC = 0;

export function gridFromColliders(node: Node, cellSize: number, space: Space): GridOptions {
  const walls: Outline[] = [];
  const visit = (at: Node): void => {
    const body = at.getComponent('cc.RigidBody2D') as RigidBody2D | null;
    if (!at.active || at.getComponent('MiniwitsAgent') !== null || (body !== null && body.type !== STATIC)) return;
    for (const collider of at.getComponents('cc.Collider2D') as Collider2D[]) {
      if (collider.enabled && !collider.sensor) walls.push(placed(outlineOf(collider, at), space.placement(at)));
    }
    at.children.forEach(visit);
  };
  visit(node);

  const area = areaOf(node);
  const extent = area ? walls.concat(placed(area, space.placement(node))) : walls;
  if (extent.length === 0)
    throw new MiniwitsError('invalid-argument', 'the node has no UITransform for a size, and no 2D collider under it');
  return rasterise(walls, extent, cellSize);
}

function outlineOf(collider: Collider2D, { worldScale }: Node): Outline {
  const {
    size,
    radius = 0,
    points,
    offset,
  } = collider as Collider2D &
    Partial<Pick<BoxCollider2D, 'size'> & Pick<CircleCollider2D, 'radius'> & Pick<PolygonCollider2D, 'points'>>;
  // The engine scales a circle by x alone, so that it stays round.
  const centred = size
    ? box(-size.width / 2, -size.height / 2, size.width, size.height)
    : points
      ? { points, isClosed: true }
      : ellipse(0, 0, radius, radius * Math.abs(worldScale.x / (worldScale.y || 1)));
  return moved(centred, ({ x, y }) => ({ x: x + offset.x, y: y + offset.y }));
}
