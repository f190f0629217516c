// Navmeshes and their obstacles.
import * as check from '../../base/check.js';
import { MiniwitsError } from '../../base/errors.js';
import type { LinkOptions } from '../../base/link-options.js';
import * as calls from '../../generated/calls.js';
import { SLOT_MASK } from '../../generated/enums.js';
import { Topic } from '../bridge.js';
import type { MapId, ObstacleId, Points, SetupId } from '../types.js';

/** What the baker makes and `readNavMesh` returns, or a mesh of your own. */
export interface NavMeshData {
  /** x and y in turn. For a 3D level they are its x and z. */
  vertices: ArrayLike<number>;
  /** Up to 100000. Each is convex, and lists the numbers of its vertices, either way round. */
  polygons: ArrayLike<ArrayLike<number>>;
  /** One for each vertex: a 3D level's y. With them, floors may lie over each other. */
  heights?: ArrayLike<number>;
  /** What distance in each polygon is multiplied by, from 0.001 to 1000000. Infinity blocks. */
  costs?: ArrayLike<number>;
  /** The kind of ground in each polygon, from 0 to 255, to which each movement class gives its own cost. */
  terrain?: ArrayLike<number>;
  /** What the floor was shrunk by. Obstacles grow by it. The default is 0. */
  radius?: number;
  /** Edges join where their heights differ by no more than this. The default is the radius. */
  maxStep?: number;
  /** Added for good. Use `addLink` for one that you need the handle of. */
  links?: readonly LinkOptions[];
}

/** A convex polygon, a circle, or a box round its centre and turned by an angle in degrees. */
export type ObstacleShape = (
  | { points: Points }
  | { x: number; y: number; radius: number }
  | { x: number; y: number; width: number; height: number; angle?: number }
) & {
  /** It blocks only the floors from this height up. The default is all. */
  minHeight?: number;
  /** And only those up to this one. */
  maxHeight?: number;
};

const MESH_KEYS = ['vertices', 'polygons', 'heights', 'costs', 'terrain', 'radius', 'maxStep', 'links'];
const MAX_NUMBERS = 4000000;
const MAX_LINKS = SLOT_MASK + 1;

function list(name: string, value: unknown): ArrayLike<unknown> {
  return check.isList(value) ? value : check.refuse(name, 'an array', value);
}

function readMesh(mesh: NavMeshData): { options: object; links: ArrayLike<object> } {
  check.object('mesh', mesh);
  const { polygons, radius, maxStep, links = [] } = check.options('mesh', mesh, MESH_KEYS, true);
  let total = 0;
  const read = (name: string, values: unknown, item: typeof check.number, numbers: number[] = []): number[] => {
    const items = list(name, values);
    if ((total += items.length) > MAX_NUMBERS)
      throw new MiniwitsError('limit', `a navmesh is made of at most ${MAX_NUMBERS} numbers`);
    for (let at = 0; at < items.length; at++) numbers.push(item(`${name}[${at}]`, items[at]));
    return numbers;
  };
  const vertices = read('vertices', mesh.vertices, check.number);
  const corners: number[] = [];
  const ends: number[] = [];
  for (let at = 0; at < list('polygons', polygons).length; at++, total++)
    ends.push(read(`polygons[${at}]`, polygons[at], check.count, corners).length);
  const heights = read('heights', mesh.heights ?? [], check.number);
  const costs = read('costs', mesh.costs ?? [], check.number);
  const terrain = read('terrain', mesh.terrain ?? [], check.byte);
  if (list('links', links).length > MAX_LINKS)
    throw new MiniwitsError('limit', `a world holds ${MAX_LINKS} links at most`);
  return { options: { vertices, corners, ends, heights, costs, terrain, radius, maxStep }, links };
}

/** Navmeshes and their obstacles. */
export class Meshes extends Topic {
  /** Makes a map of convex polygons, outside the budget, from your own data or from a baked mesh. */
  createNavMesh(mesh: NavMeshData): MapId {
    const { options, links } = readMesh(mesh);
    return this.bridge.changeMaps(calls.createLinkedMesh(this.bridge, options, links));
  }

  /** Begins `createNavMesh`, for `stepSetup` to carry out. */
  startNavMesh(mesh: NavMeshData): SetupId {
    const { options, links } = readMesh(mesh);
    return calls.startNavMesh(this.bridge, options, links);
  }

  /**
   * Carves a shape, grown by the mesh's radius, out of a navmesh and all its movement classes. Routes catch up by
   * themselves, and the next step moves out anyone inside.
   */
  addObstacle(map: MapId, shape: ObstacleShape): ObstacleId {
    check.object('shape', shape);
    const fields = check.options('shape', shape, calls.ObstacleOptionsKeys) as Record<string, unknown>;
    const { points, radius, width, height } = fields;
    if ([points, radius, width ?? height].filter((field) => field !== undefined).length !== 1)
      check.refuse('shape', 'one of { points }, { x, y, radius } and { x, y, width, height }', shape);
    const required = points !== undefined ? [] : radius !== undefined ? ['x', 'y'] : ['x', 'y', 'width', 'height'];
    for (const key of required) check.number(key, fields[key]);
    return this.bridge.changeMaps(calls.carveObstacle(this.bridge, map, shape));
  }

  /** Gives back the floor that an obstacle took. */
  removeObstacle(obstacle: ObstacleId): void {
    calls.removeObstacle(this.bridge, obstacle);
    this.bridge.pathDelegate?.changed();
  }
}
