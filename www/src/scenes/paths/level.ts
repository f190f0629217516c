// A visitor's 3D level, seen from above: its navmesh, and a path across it.
import type { AgentId, MapId, Path, Point, World } from 'miniwits';
import type { Baker, BakeResult } from 'miniwits/bake';
import type { Triangles } from 'miniwits/formats';

/** In metres. */
export const SETTINGS = { radius: 0.4, height: 1.8, jumpHeight: 0, jumpReach: 0, isNavMesh: false };
export type Settings = typeof SETTINGS;

/** A level wider than this is taken to be in centimetres. */
const WIDEST = 1000;
/** Along the longer side. It keeps a bake to about a second. */
const MOST_CELLS = 1200;

export interface Spot extends Point {
  height: number;
}

export class Level {
  readonly mesh: BakeResult;
  readonly map: MapId;
  readonly width: number;
  readonly height: number;
  /** The polygons' corners, the lowest polygon first. */
  readonly floors: { points: number[]; middle: Spot }[];
  readonly ends: Spot[];
  readonly runner: AgentId;
  path!: Path;

  constructor(
    readonly world: World,
    baker: Baker,
    model: Triangles,
    readonly settings: Settings,
  ) {
    const { positions, size } = inMetresFromOrigin(model.positions);
    const { isNavMesh, ...body } = settings;
    const triangles = { positions, indices: model.indices };
    const cellSize = Math.max(body.radius / 2, Math.max(size[0], size[2]) / MOST_CELLS);
    this.mesh = isNavMesh ? baker.importNavMesh(triangles) : baker.bakeTriangles({ ...triangles, ...body, cellSize });
    this.map = world.createNavMesh(this.mesh);
    [this.width, , this.height] = size;
    this.floors = floorsOf(this.mesh);

    const goal = this.furthestFrom(this.mesh.islands[0]);
    this.ends = [this.furthestFrom(goal), goal];
    this.runner = world.createAgent({ ...this.ends[0], map: this.map, radius: body.radius, speed: size[0] / 5 });
    world.on('link', (agent) => world.finishLink(agent));
    this.run();
  }

  /** To the highest floor there that is below `ceiling`. Off the mesh, the end stays where it is. */
  moveEnd(end: number, { x, y }: Point, ceiling: number): void {
    const under = this.floors.filter(({ points, middle }) => middle.height <= ceiling && contains(points, x, y));
    if (under.length === 0) return;
    this.ends[end] = { x, y, height: under[under.length - 1].middle.height };
    this.run();
  }

  run(): void {
    const { world, runner } = this;
    const [from, to] = this.ends;
    this.path = world.findPath(this.map, from.x, from.y, to.x, to.y, { fromHeight: from.height, toHeight: to.height });
    world.teleport(runner, from.x, from.y, from.height);
    world.moveTo(runner, to.x, to.y, { height: to.height });
  }

  private furthestFrom(from: Spot): Spot {
    const gap = (to: Spot): number => Math.hypot(to.x - from.x, to.y - from.y, 4 * (to.height - from.height));
    const canReach = ({ x, y, height }: Spot): boolean =>
      this.world.isReachable(this.map, from.x, from.y, x, y, { fromHeight: from.height, toHeight: height });
    const { x, y, height } =
      this.floors
        .map(({ middle }) => middle)
        .sort((a, b) => gap(b) - gap(a))
        .find(canReach) ?? from;
    return { x, y, height };
  }
}

function inMetresFromOrigin(positions: Float32Array): { positions: Float32Array; size: number[] } {
  const [low, high] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  positions.forEach((value, at) => {
    low[at % 3] = Math.min(low[at % 3], value);
    high[at % 3] = Math.max(high[at % 3], value);
  });
  const scale = Math.max(high[0] - low[0], high[2] - low[2]) > WIDEST ? 0.01 : 1;
  return {
    positions: positions.map((value, at) => (value - low[at % 3]) * scale),
    size: high.map((value, axis) => (value - low[axis]) * scale),
  };
}

function floorsOf({ vertices, polygons, heights }: BakeResult): Level['floors'] {
  const floors = polygons.map((corners) => {
    const mean = (valueAt: (corner: number) => number): number =>
      corners.reduce((sum, corner) => sum + valueAt(corner), 0) / corners.length;
    const [x, y] = [0, 1].map((axis) => mean((corner) => vertices[2 * corner + axis]));
    const points = corners.flatMap((corner) => [vertices[2 * corner], vertices[2 * corner + 1]]);
    return { points, middle: { x, y, height: mean((corner) => heights?.[corner] ?? 0) } };
  });
  return floors.sort((a, b) => a.middle.height - b.middle.height);
}

/** The baker's polygons are convex and anticlockwise. */
function contains(points: number[], x: number, y: number): boolean {
  for (let at = 0, before = points.length - 2; at < points.length; before = at, at += 2) {
    if ((points[before] - x) * (points[at + 1] - y) < (points[before + 1] - y) * (points[at] - x)) return false;
  }
  return true;
}
