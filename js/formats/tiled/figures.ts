// The outline of an object, on a map or in a tile's collision editor.
import type { Point } from '../../world/types.js';
import { Fields } from '../json.js';
import { figure, rectangle, rotation, rounded, type Transform } from '../level/geometry.js';
import type { Figure } from '../level/level.js';
import { typeOf } from './properties.js';

export const SHAPE_KEYS = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'] as const;

/** From an isometric map's object coordinates, which count tile heights along both axes, to the screen. */
export function isometricProjection(tileWidth: number, tileHeight: number, rows: number): Transform {
  const top = Math.floor((rows * tileWidth) / 2);
  return ({ x, y }) => ({ x: top + ((x - y) * tileWidth) / (2 * tileHeight), y: (x + y) / 2 });
}

export function shapeOf(object: Fields): (typeof SHAPE_KEYS)[number] | undefined {
  return SHAPE_KEYS.find((key) => object.get(key));
}

export function positionOf(object: Fields): Point {
  return { x: object.number('x', 0), y: object.number('y', 0) };
}

/** Any object but a tile. It is projected, and then turned about its position. */
export function readFigure(object: Fields, project: Transform): Figure {
  const { x, y } = positionOf(object);
  const width = object.number('width', 0);
  const height = object.number('height', 0);
  const anchor = project({ x, y });
  const isSized = width !== 0 || height !== 0;
  const written = shapeOf(object) ?? 'rectangle';
  // Before Tiled had points, people placed rectangles of no size.
  const shape = isSized || written === 'polygon' || written === 'polyline' ? written : 'point';

  let points: Point[];
  if (shape === 'polygon' || shape === 'polyline') {
    const corners = object.list(shape).map((corner) => new Fields(corner, object.place));
    points = corners.map((corner) => ({ x: x + corner.number('x'), y: y + corner.number('y') }));
    if (points.length === 0) object.place.refuse(`its ${shape} has no points`);
  } else if (shape === 'ellipse') {
    points = rounded(x, y, width, height, width / 2, height / 2);
  } else if (shape === 'capsule') {
    points = rounded(x, y, width, height, Math.min(width, height) / 2, Math.min(width, height) / 2);
  } else {
    points = shape === 'point' ? [{ x, y }] : rectangle(x, y, width, height);
  }
  // Text stays upright.
  const onScreen = shape === 'text' ? rectangle(anchor.x, anchor.y, width, height) : points.map(project);
  const turn = rotation(anchor, object.number('rotation', 0));
  return figure({ name: object.text('name', ''), type: typeOf(object), shape }, onScreen.map(turn));
}
