// The request to bake an outline with obstacles.
import * as check from '../base/check.js';
import { MiniwitsError } from '../base/errors.js';
import type { OutlineRequest, ShapeRequest } from '../generated/baker.js';
import type { Points } from '../world/types.js';
import * as range from '../base/ranges.js';

/** A polygon, a circle, or a box round its centre that is turned by `angle` degrees from x towards y. */
export type Shape =
  | { points: Points }
  | { x: number; y: number; radius: number }
  | { x: number; y: number; width: number; height: number; angle?: number };

/** Ground that costs more or less to cross. `cost` defaults to 1, and `terrain` to 0. */
export type Area = Shape & { cost?: number; terrain?: number };

/** What `bakeOutline` takes. */
export interface BakeOutlineOptions {
  /** The floor: a polygon's points, a shape, or several shapes that make it up together. */
  outline: Points | Shape | readonly Shape[];
  /** They may overlap each other and the outline. A polygon with no inside, as of two points, is a thin wall. */
  obstacles?: readonly Shape[];
  /** Where they overlap, the later one counts. */
  areas?: readonly Area[];
  /** The body's. The floor is shrunk by it. */
  radius: number;
}

type Fields = Record<string, unknown>;

const KEYS = ['outline', 'obstacles', 'areas', 'radius'];
const SHAPE_KEYS = ['points', 'x', 'y', 'radius', 'width', 'height', 'angle'];
const AREA_KEYS = SHAPE_KEYS.concat('cost', 'terrain');
const MAX_SHAPES = 100_000;
const MAX_POINTS = 1_000_000;

/** @internal */
export function outlineRequest(options: BakeOutlineOptions): OutlineRequest {
  check.object('options', options);
  const { outline, obstacles = [], areas = [], radius } = check.options('options', options, KEYS, true);
  const reader = new ShapeReader();
  const plain = (name: string, shape: Shape): ShapeRequest => reader.shape(name, shape, SHAPE_KEYS);
  const floor = (): ShapeRequest[] => {
    if (check.isList(outline) && isShape(outline[0])) return each('outline', outline as readonly Shape[], plain);
    return [isShape(outline) ? plain('outline', outline as Shape) : reader.polygon('outline', outline as Points)];
  };
  return {
    radius: range.distance('radius', radius),
    outline: floor(),
    obstacles: each('obstacles', obstacles, plain),
    areas: each('areas', areas, (name, area) => {
      const shape = reader.shape(name, area, AREA_KEYS);
      const { cost = 1, terrain = 0 } = area;
      const ground = { cost: range.cost(`${name}.cost`, cost), terrain: range.terrain(`${name}.terrain`, terrain) };
      return { shape, ground };
    }),
  };
}

function isShape(value: unknown): boolean {
  return typeof value === 'object' && value !== null && ['points', 'radius', 'width'].some((key) => key in value);
}

function each<Given, Read>(name: string, shapes: readonly Given[], read: (name: string, shape: Given) => Read): Read[] {
  return Array.from(range.list(name, shapes, MAX_SHAPES), (shape, at) => read(`${name}[${at}]`, shape));
}

/** Checks shapes, and counts their points. */
class ShapeReader {
  private pointCount = 0;

  shape(name: string, shape: Fields, keys: string[]): ShapeRequest {
    check.object(name, shape);
    const { points, x, y, radius, width, height, angle = 0 } = check.options(name, shape, keys, true);
    if (points !== undefined) return this.polygon(`${name}.points`, points as Points);
    if (radius === undefined && width === undefined)
      check.refuse(name, 'a shape, with points, a radius, or a width and a height', shape);
    const centre = { x: range.coordinate(`${name}.x`, x), y: range.coordinate(`${name}.y`, y) };
    if (radius !== undefined) return { circle: { ...centre, radius: range.distance(`${name}.radius`, radius) } };
    const size = { width: range.distance(`${name}.width`, width), height: range.distance(`${name}.height`, height) };
    return { box: { ...centre, ...size, angle: range.coordinate(`${name}.angle`, angle) } };
  }

  polygon(name: string, given: Points): ShapeRequest {
    const isFlat = typeof range.list<unknown>(name, given, 2 * MAX_POINTS)[0] === 'number';
    const count = isFlat ? range.multiple(name, given, 2, 'x and y in turn') : given.length;
    if (count === 0) check.refuse(`the length of ${name}`, 'above 0', 0);
    if ((this.pointCount += count) > MAX_POINTS)
      throw new MiniwitsError(
        'limit',
        `the shapes can have up to ${MAX_POINTS} points in all, and ${name} passes that`,
      );
    if (isFlat) {
      range.each(name, given, range.coordinate);
      return { polygon: { points: new Float64Array(given as ArrayLike<number>) } };
    }
    const points = new Float64Array(2 * count);
    for (let at = 0; at < count; at++) {
      const point = given[at] as unknown as Fields | undefined;
      points[2 * at] = range.coordinate(`the x of ${name}[${at}]`, point?.x ?? point?.[0]);
      points[2 * at + 1] = range.coordinate(`the y of ${name}[${at}]`, point?.y ?? point?.[1]);
    }
    return { polygon: { points } };
  }
}
