// Debug shapes as flat buffers, which any renderer can draw.
import type { AgentId, Bounds, FieldId, MapId, SearchId } from '../api.js';

/** A shape's kind is its position here. They are listed from the bottom layer to the top. */
export const SHAPE_KINDS = [
  'floor',
  'cost',
  'wall',
  'cell',
  'edge',
  'visited',
  'frontier',
  'trail',
  'flow',
  'link',
  'zone',
  'cone',
  'route',
  'goal',
  'place',
  'rejected',
  'candidate',
  'best',
  'memory',
  'target',
  'body',
  'facing',
  'velocity',
  'label',
] as const;

/** What a shape stands for. */
export type ShapeKind = (typeof SHAPE_KINDS)[number];

/** The arrays may be longer than `count` needs, and are replaced when they grow. */
export interface ShapeList {
  readonly count: number;
  /** Positions in {@link SHAPE_KINDS}. */
  readonly kinds: Uint8Array;
  /** The cost, for ground, flow and searches; 1 or 0 for a link that is open or shut; the seconds left, for a zone; the score, for a candidate; the team, for an agent's shapes. */
  readonly values: Float32Array;
  /** x and y in turn, in world units. */
  readonly points: Float32Array;
}

/** What `shapes` fills in. Draw the lists in this order. */
export interface Shapes {
  /** Polygon `i` has the numbers of `points` from `ends[i - 1]`, or 0, up to `ends[i]`. */
  readonly polygons: ShapeList & { readonly ends: Uint32Array };
  /** Two points each. */
  readonly lines: ShapeList;
  /** One point each. */
  readonly circles: ShapeList & { readonly radii: Float32Array };
  /** One point each, which is the agent's centre, with the agent's radius. */
  readonly labels: ShapeList & { readonly radii: Float32Array; readonly texts: readonly string[] };
}

/** What to draw. Everything is off unless it is given. */
export interface ShapeOptions {
  /** Only this map or movement class, its links and its fields. The default is every map. */
  map?: MapId;
  /** Cells and agents well beyond this box are left out. On a large grid it saves most of the work. */
  bounds?: Bounds;
  /** A grid's walls, and the cells that cost other than 1. */
  grid?: boolean;
  /** The lines between the cells of a grid, if no more than 65536 are in view. */
  cells?: boolean;
  /** A navmesh's polygons, as its obstacles have left them, and its edges. */
  navMesh?: boolean;
  links?: boolean;
  /** Danger zones, and the lines of dashes. */
  zones?: boolean;
  /** An arrow in each cell of these flow fields. `true` is all of them, with those that crowds have been given. */
  fields?: boolean | readonly FieldId[];
  /** What a search from `startPath` has reached. `'ended'` is the last to end, until another starts. */
  search?: SearchId | 'ended';
  /** Whom the options below are for. The default is everyone, up to `maxAgents`. */
  agents?: ArrayLike<AgentId>;
  /** The default is 200. */
  maxAgents?: number;
  /** A circle and a facing. */
  bodies?: boolean;
  /** A line to where it will be in half a second. */
  velocities?: boolean;
  routes?: boolean;
  /** What it can see, cut by walls. */
  cones?: boolean;
  /** A line to its target, and a ring where it last sensed each thing in its mind. */
  memories?: boolean;
  /** A ring on each candidate of its Find nodes, and the scores of the best. It runs them, so name few `agents`. */
  queries?: boolean;
  /** Its state, or in a brain without one, what it is doing. */
  labels?: boolean;
}

export const KIND = {} as Record<ShapeKind, number>;
SHAPE_KINDS.forEach((name, kind) => (KIND[name] = kind));

type Numbers = Uint8Array | Uint32Array | Float32Array;

function withRoom<T extends Numbers>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(2 * length);
  larger.set(array);
  return larger;
}

/** @internal Any of the four lists. A shape is its points, and then `end`. */
export class ListWriter {
  count = 0;
  kinds = new Uint8Array(0);
  values = new Float32Array(0);
  points = new Float32Array(0);
  ends = new Uint32Array(0);
  radii = new Float32Array(0);
  readonly texts: string[] = [];
  private numbers = 0;

  clear(): void {
    this.count = this.numbers = this.texts.length = 0;
  }

  point(x: number, y: number): this {
    this.points = withRoom(this.points, this.numbers + 2);
    this.points[this.numbers++] = x;
    this.points[this.numbers++] = y;
    return this;
  }

  end(kind: number, value = 0, radius = 0): void {
    const at = this.count++;
    if (at >= this.kinds.length) this.reserve();
    this.kinds[at] = kind;
    this.values[at] = value;
    this.radii[at] = radius;
    this.ends[at] = this.numbers;
  }

  append(other: ListWriter): void {
    const { count, numbers } = this;
    this.count += other.count;
    this.reserve();
    this.points = withRoom(this.points, (this.numbers += other.numbers));
    this.points.set(other.points.subarray(0, other.numbers), numbers);
    this.kinds.set(other.kinds.subarray(0, other.count), count);
    this.values.set(other.values.subarray(0, other.count), count);
    for (let at = 0; at < other.count; at++) this.ends[count + at] = numbers + other.ends[at];
  }

  private reserve(): void {
    this.kinds = withRoom(this.kinds, this.count);
    this.values = withRoom(this.values, this.count);
    this.radii = withRoom(this.radii, this.count);
    this.ends = withRoom(this.ends, this.count);
  }
}

/** @internal */
export class ShapeWriter implements Shapes {
  readonly polygons = new ListWriter();
  readonly lines = new ListWriter();
  readonly circles = new ListWriter();
  readonly labels = new ListWriter();

  clear(): void {
    for (const list of [this.polygons, this.lines, this.circles, this.labels]) list.clear();
  }

  line(kind: number, value: number, fromX: number, fromY: number, toX: number, toY: number): void {
    this.lines.point(fromX, fromY).point(toX, toY).end(kind, value);
  }

  circle(kind: number, value: number, x: number, y: number, radius: number): void {
    this.circles.point(x, y).end(kind, value, radius);
  }
}

/** @internal Whether any of a box lies within the bounds, if there are any. */
export function overlaps(bounds: Bounds | undefined, minX: number, minY: number, maxX: number, maxY: number): boolean {
  return (
    bounds === undefined || (maxX >= bounds.minX && minX <= bounds.maxX && maxY >= bounds.minY && minY <= bounds.maxY)
  );
}
