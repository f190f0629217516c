// Walks a glTF scene, and lists the triangles of the nodes that are picked.
import type { GLTF } from '@gltf-transform/core';
import { Fields, isObject } from '../json.js';
import { refuseName } from '../level/select.js';
import { Allowance, MAX_DEPTH, quote, quoteAll, type Place } from '../source.js';
import { entryOf, refuseCompression, type Accessors } from './accessors.js';

const MAX_NODES = 100_000;
/** As many as the baker takes. Each copy of a mesh counts. */
const MAX_TRIANGLES = 2_000_000;
const DRACO = 'KHR_draco_mesh_compression';
const INSTANCING = 'EXT_mesh_gpu_instancing';
const TRANSFORM_LENGTHS = { translation: 3, rotation: 4, scale: 3, matrix: 16 };
const INSTANCE_TYPES = { TRANSLATION: 'VEC3', ROTATION: 'VEC4', SCALE: 'VEC3' } as const;
/** A primitive's modes. Strips are between these two, and points and lines below. */
export const TRIANGLES = 4;
export const TRIANGLE_FAN = 6;

/** Its accessors go by their numbers in `Accessors`. */
export interface Primitive {
  positions: number;
  indices: number | undefined;
  mode: number;
  vertexCount: number;
  triangleCount: number;
  place: Place;
}

export interface Instances extends Partial<Record<keyof typeof INSTANCE_TYPES, number>> {
  count: number;
}

/** A mesh in the scene. */
export interface Placement {
  node: number;
  primitives: Primitive[];
  instances: Instances;
  place: Place;
}

export class Scene {
  /** Only their transforms and their children. */
  readonly nodes: GLTF.INode[] = [];
  readonly placements: Placement[] = [];
  private readonly seen = new Set<unknown>();
  private readonly names = new Set<string>();
  private readonly meshes = new Map<unknown, Primitive[]>();
  private readonly triangles = new Allowance(MAX_TRIANGLES, 'triangles, with each copy of a mesh');
  private readonly vertices = new Allowance(3 * MAX_TRIANGLES, 'vertices, with each copy of a mesh');

  constructor(
    private readonly file: Fields,
    private readonly accessors: Accessors,
    private readonly picked: string[] | undefined,
    private readonly excluded: string[],
  ) {
    if (file.list('nodes').length > MAX_NODES) file.place.exceed(`it has over ${MAX_NODES} nodes`);
    for (const root of this.roots()) this.visit(root, file.place, picked === undefined ? 'picked' : 'passed', 1);
    const unknown = excluded.concat(picked ?? []).find((name) => !this.names.has(name));
    if (unknown !== undefined)
      refuseName(
        `${file.place.label}: there is no node ${quote(unknown)}; the nodes are ${quoteAll(Array.from(this.names))}`,
      );
  }

  /** Those of the scene that the file shows, or with no scenes, all nodes that have no parent. */
  private roots(): unknown[] {
    const { file } = this;
    if (file.list('scenes').length > 0)
      return entryOf(file, 'scenes', 'scene', file.get('scene') ?? 0, file.place).list('nodes');
    const children = new Set<unknown>();
    for (const node of file.objects('nodes', 'node')) node.list('children').forEach((child) => children.add(child));
    return Array.from(file.list('nodes').keys()).filter((node) => !children.has(node));
  }

  private visit(number: unknown, parent: Place, above: 'picked' | 'passed' | 'excluded', depth: number): number {
    const node = entryOf(this.file, 'nodes', 'node', number, parent);
    if (this.seen.has(number)) node.place.refuse('it has two parents, or contains itself');
    if (depth > MAX_DEPTH) node.place.exceed(`it is nested over ${MAX_DEPTH} levels deep`);
    this.seen.add(number);
    const name = node.text('name', '');
    if (name !== '') this.names.add(name);
    const state = this.excluded.includes(name)
      ? 'excluded'
      : above === 'passed' && this.picked?.includes(name)
        ? 'picked'
        : above;

    const kept = transformOf(node);
    const at = this.nodes.push(kept) - 1;
    // A skinned mesh is a character, and its bones say where it is.
    if (state === 'picked' && node.has('mesh') && !node.has('skin')) this.place(node, at);
    kept.children = node.list('children').map((child) => this.visit(child, node.place, state, depth + 1));
    return at;
  }

  private place(node: Fields, number: number): void {
    const mesh = entryOf(this.file, 'meshes', 'mesh', node.get('mesh'), node.place);
    const primitives = this.meshes.get(mesh.json) ?? this.primitivesOf(mesh);
    this.meshes.set(mesh.json, primitives);
    const instances = this.instancesOf(node);
    for (const { triangleCount, vertexCount } of primitives) {
      this.triangles.take(instances.count * triangleCount, this.file.place);
      this.vertices.take(instances.count * vertexCount, this.file.place);
    }
    if (primitives.length > 0) this.placements.push({ node: number, primitives, instances, place: node.place });
  }

  private primitivesOf(mesh: Fields): Primitive[] {
    const primitives: Primitive[] = [];
    for (const primitive of mesh.objects('primitives', 'primitive')) {
      const { place } = primitive;
      const mode = primitive.integer('mode', 0, TRIANGLES);
      const attributes = primitive.object('attributes');
      if (mode > TRIANGLE_FAN) primitive.refuse('mode', `at most ${TRIANGLE_FAN}`);
      if (mode < TRIANGLES || !attributes.has('POSITION')) continue;
      // A file may hold an uncompressed copy too.
      const stored = this.file.list('accessors')[attributes.integer('POSITION', 0)];
      if (primitive.object('extensions').has(DRACO) && !(isObject(stored) && 'bufferView' in stored))
        refuseCompression(place, DRACO);
      const positions = this.accessors.add(attributes, 'POSITION', 'VEC3');
      const indices = primitive.has('indices') ? this.accessors.add(primitive, 'indices', 'SCALAR') : undefined;
      const { count } = indices ?? positions;
      const triangleCount = mode === TRIANGLES ? Math.floor(count / 3) : count - 2;
      const numbers = { positions: positions.number, indices: indices?.number };
      if (triangleCount > 0) primitives.push({ ...numbers, mode, vertexCount: positions.count, triangleCount, place });
    }
    return primitives;
  }

  private instancesOf(node: Fields): Instances {
    const attributes = node.object('extensions').object(INSTANCING).object('attributes');
    const keys = (Object.keys(INSTANCE_TYPES) as (keyof typeof INSTANCE_TYPES)[]).filter((key) => attributes.has(key));
    const instances: Instances = { count: 1 };
    for (const key of keys) {
      const { number, count } = this.accessors.add(attributes, key, INSTANCE_TYPES[key]);
      if (key !== keys[0] && count !== instances.count)
        node.place.refuse('the lists of its instances differ in length');
      Object.assign(instances, { [key]: number, count });
    }
    if (instances.count === 0) node.place.refuse('the lists of its instances are empty');
    return instances;
  }
}

function transformOf(node: Fields): GLTF.INode {
  const transform: GLTF.INode = {};
  for (const key of Object.keys(TRANSFORM_LENGTHS) as (keyof typeof TRANSFORM_LENGTHS)[]) {
    if (!node.has(key)) continue;
    const numbers = node.list(key);
    const length = TRANSFORM_LENGTHS[key];
    if (numbers.length !== length || !numbers.every(Number.isFinite)) node.refuse(key, `${length} numbers`);
    transform[key] = numbers as number[];
  }
  return transform;
}
