// A grid from the shapes of an object layer.
import type { Node, TiledObjectGroup, UITransform } from 'cc';
import type { GridOptions, Point } from '../../../api.js';
import type { Space } from '../scene/space.js';
import { areaOf, box, ellipse, moved, placed, rasterise, type Outline } from './outlines.js';
import { ISOMETRIC, refuseLayer, tiledMapOf } from './tiled-map.js';

/** The engine's `TMXObjectType`. */
const ELLIPSE = 1;
const TILE = 4;
const TEXT = 5;

type TiledObject = ReturnType<TiledObjectGroup['getObjects']>[number];

export function gridFromTiledObjects(node: Node, name: string, cellSize: number, space: Space): GridOptions {
  const map = tiledMapOf(node);
  const names = map.getObjectGroups().map((group) => group.getGroupName() ?? '');
  const group = map.getObjectGroup(name) ?? refuseLayer('object', name, names);
  const { width, height, anchorX, anchorY } = group.node.getComponent('cc.UITransform') as UITransform;
  const isIsometric = map.getMapOrientation() === ISOMETRIC;
  const tile = map.getTileSize();
  // The engine projects an isometric object's position, but not its shape.
  const project = ({ x, y }: Point): Point => ({ x: ((x + y) * tile.width) / tile.height / 2, y: (y - x) / 2 });

  const toWorld = space.placement(group.node);
  const walls = group
    .getObjects()
    .filter(
      (object) => object.type !== TEXT && (object.points || object.polylinePoints || object.width || object.height),
    )
    .map((object) => {
      const shape = shapeOf(object, isIsometric);
      const cos = Math.cos((object.rotation * Math.PI) / 180);
      const sin = Math.sin((object.rotation * Math.PI) / 180);
      const inGroup = moved(isIsometric && object.type !== TILE ? moved(shape, project) : shape, ({ x, y }) => ({
        x: object.x + x * cos + y * sin - anchorX * width,
        y: object.y - x * sin + y * cos - anchorY * height,
      }));
      return placed(inGroup, toWorld);
    });
  return rasterise(walls, [placed(areaOf(node) as Outline, space.placement(node))], cellSize);
}

/** With y up, round the point that the object turns about. */
function shapeOf({ type, width, height, points, polylinePoints }: TiledObject, isIsometric: boolean): Outline {
  if (points) return { points, isClosed: true };
  if (polylinePoints) return { points: polylinePoints, isClosed: false };
  if (type === ELLIPSE) return ellipse(width / 2, -height / 2, width / 2, height / 2);
  if (type === TILE) return box(isIsometric ? -width / 2 : 0, 0, width, height);
  return box(0, -height, width, height);
}
