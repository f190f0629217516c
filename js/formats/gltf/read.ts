// The triangles of a glTF or GLB file, in the scene's space.
import { MathUtils, WebIO, type Accessor, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import * as check from '../../base/check.js';
import { listOf } from '../level/select.js';
import { MODEL_KEYS, orientationOf, type ModelOptions, type Orientation, type Triangles } from '../model.js';
import { placeOf, quote } from '../source.js';
import { Accessors } from './accessors.js';
import { Container, type Bytes, type ReadBytes } from './container.js';
import { Scene, TRIANGLES, TRIANGLE_FAN, type Instances, type Placement, type Primitive } from './scene.js';

/** What `readGltf` takes. */
export interface GltfOptions extends ModelOptions {
  /** The names of the nodes to read, with all that is under them. The default is the whole scene. */
  nodes?: string | string[];
  /** The names of nodes to leave out, with all that is under them. */
  exclude?: string | string[];
  /** Returns the bytes of a buffer that the file names, or a promise of them. Pictures are never asked for. */
  readFile?: ReadBytes;
}

/** Extensions that a file may require, and that are read or leave its shapes as they are. */
const HARMLESS =
  /^(KHR_mesh_quantization|EXT_mesh_gpu_instancing)$|_(materials?|textures?|lights?|animation)_|(draco_mesh|meshopt)_compression$/;

/** Takes the bytes of a GLB or glTF file, or a glTF file's text or parsed JSON. */
export async function readGltf(source: Bytes | string | object, options?: GltfOptions): Promise<Triangles> {
  const given = check.options('options', options, MODEL_KEYS.concat('nodes', 'exclude', 'readFile'));
  const orientation = orientationOf(given);
  const namesIn = (key: 'nodes' | 'exclude'): string[] => listOf(given[key]).map((name) => check.text(key, name));
  if (given.readFile !== undefined) check.callback('readFile', given.readFile);
  const place = placeOf(given, 'the glTF file');
  const container = new Container(source, place, given.readFile);
  for (const name of container.file.list('extensionsRequired')) {
    if (typeof name !== 'string' || !HARMLESS.test(name))
      place.refuse(`it requires the extension ${quote(name)}, which is not read`);
  }

  const needed = new Accessors(container);
  const picked = given.nodes === undefined ? undefined : namesIn('nodes');
  const { nodes, placements } = new Scene(container.file, needed, picked, namesIn('exclude'));
  if (placements.length === 0) place.refuse(`${picked ? 'the nodes that are picked have' : 'it has'} no triangles`);
  const root = (await new WebIO().readJSON(await needed.withNodes(nodes))).getRoot();

  const placed = root.listNodes();
  const accessors = root.listAccessors();
  const model = new Model(placements, accessors, orientation);
  for (const placement of placements) {
    const toScene = placed[placement.node].getWorldMatrix();
    for (let copy = 0; copy < placement.instances.count; copy++)
      model.add(placement, [instanceMatrix(placement.instances, copy, accessors), toScene]);
  }
  return { positions: model.positions, indices: model.indices };
}

function instanceMatrix({ TRANSLATION, ROTATION, SCALE }: Instances, copy: number, accessors: Accessor[]): mat4 {
  const read = <Vector extends number[]>(accessor: number | undefined, plain: Vector): Vector =>
    accessor === undefined ? plain : accessors[accessor].getElement(copy, plain);
  const move = read<vec3>(TRANSLATION, [0, 0, 0]);
  const turn = read<vec4>(ROTATION, [0, 0, 0, 1]);
  return MathUtils.compose(move, turn, read<vec3>(SCALE, [1, 1, 1]), new Array(16) as mat4);
}

const transform = (p: number[], m: mat4): number[] =>
  [0, 1, 2].map((axis) => m[axis] * p[0] + m[4 + axis] * p[1] + m[8 + axis] * p[2] + m[12 + axis]);

const isMirror = (m: mat4): boolean =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) + m[2] * (m[4] * m[9] - m[5] * m[8]) < 0;

/** Where in a primitive's list the corners of one triangle are. */
function cornersOf(mode: number, triangle: number): number[] {
  if (mode === TRIANGLES) return [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
  if (mode === TRIANGLE_FAN) return [0, triangle + 1, triangle + 2];
  return [triangle + (triangle % 2), triangle + 1 - (triangle % 2), triangle + 2];
}

/** Gathers the copies of meshes into one list of triangles. */
class Model implements Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  private vertexCount = 0;
  private cornerCount = 0;

  constructor(
    placements: Placement[],
    private readonly accessors: Accessor[],
    private readonly orientation: Orientation,
  ) {
    const total = (key: 'vertexCount' | 'triangleCount'): number =>
      placements.reduce(
        (sum, each) => each.primitives.reduce((sum, part) => sum + each.instances.count * part[key], sum),
        0,
      );
    this.positions = new Float32Array(3 * total('vertexCount'));
    this.indices = new Uint32Array(3 * total('triangleCount'));
  }

  /** `matrices` apply in order. */
  add({ primitives, place }: Placement, matrices: mat4[]): void {
    const { scale, turn } = this.orientation;
    for (const primitive of primitives) {
      // A mirrored triangle has its front on the other side.
      this.addTriangles(primitive, matrices.filter(isMirror).length % 2 === 1);
      for (let vertex = 0; vertex < primitive.vertexCount; vertex++) {
        const local = this.accessors[primitive.positions].getElement(vertex, [0, 0, 0] as number[]);
        const point = turn(matrices.reduce(transform, local)).map((value) => Math.fround(value * scale));
        if (!point.every(isFinite)) place.refuse('a vertex of its mesh is not a finite point');
        this.positions.set(point, 3 * this.vertexCount++);
      }
    }
  }

  private addTriangles({ indices, mode, triangleCount, vertexCount, place }: Primitive, isMirrored: boolean): void {
    for (let triangle = 0; triangle < triangleCount; triangle++) {
      const corners = cornersOf(mode, triangle);
      for (const corner of isMirrored ? corners.reverse() : corners) {
        const vertex = indices === undefined ? corner : this.accessors[indices].getScalar(corner);
        if (vertex >= vertexCount) place.refuse(`there is no vertex ${vertex}, since it has ${vertexCount}`);
        this.indices[this.cornerCount++] = this.vertexCount + vertex;
      }
    }
  }
}
