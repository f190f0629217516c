// The triangles of the meshes under a node. Engine classes are named by string, because a project may leave their
// modules out.
import { Mat4, Vec3, type gfx, type Mesh, type MeshRenderer, type Node, type RigidBody } from 'cc';
import { MiniwitsError } from '../../../api.js';
import type { Space } from '../scene/space.js';

/** `ERigidBodyType.STATIC`. */
const STATIC = 2;
/** Of `gfx.PrimitiveMode`. */
const TRIANGLE_LIST = 7;
const TRIANGLE_STRIP = 8;
const TRIANGLE_FAN = 9;
const POSITION = 'a_position' as gfx.AttributeName;

export interface Triangles {
  positions: number[];
  indices: number[];
}

/** In the world's space. What moves is left out: agents, skinned meshes, and bodies that are not static. */
export function trianglesUnder(node: Node, space: Space): Triangles {
  const level: Triangles = { positions: [], indices: [] };
  const visit = (at: Node): void => {
    const body = at.getComponent('cc.RigidBody') as RigidBody | null;
    if (!at.active || at.getComponent('MiniwitsAgent') !== null || (body !== null && body.type !== STATIC)) return;
    for (const renderer of at.getComponents('cc.MeshRenderer') as MeshRenderer[]) {
      if (renderer.enabled && renderer.mesh && !('skeleton' in renderer))
        addMesh(level, renderer.mesh, space.placement(at), at.name);
    }
    at.children.forEach(visit);
  };
  visit(node);
  if (level.indices.length === 0)
    throw new MiniwitsError('invalid-argument', 'there is no MeshRenderer under the node');
  return level;
}

function addMesh({ positions, indices }: Triangles, mesh: Mesh, toWorld: Mat4, name: string): void {
  if (!mesh.allowDataAccess)
    throw new MiniwitsError('invalid-argument', `the mesh of "${name}" cannot be read: tick its Allow Data Access`);
  // A mirrored triangle has its front on the other side.
  const order = Mat4.determinant(toWorld) < 0 ? [0, 2, 1] : [0, 1, 2];
  const point = new Vec3();
  mesh.struct.primitives.forEach(({ primitiveMode: mode }, primitive) => {
    const local = mesh.readAttribute(primitive, POSITION);
    if (local === null || mode < TRIANGLE_LIST || mode > TRIANGLE_FAN) return;
    if (local.BYTES_PER_ELEMENT < 4)
      throw new MiniwitsError('invalid-argument', `the mesh of "${name}" is quantized: turn that off for its model`);
    const first = positions.length / 3;
    for (let at = 0; at < local.length; at += 3) {
      Vec3.transformMat4(point, point.set(local[at], local[at + 1], local[at + 2]), toWorld);
      positions.push(point.x, point.y, point.z);
    }
    const listed = mesh.readIndices(primitive);
    for (let at = 0; at + 2 < (listed?.length ?? local.length / 3); at += mode === TRIANGLE_LIST ? 3 : 1) {
      const isTurned = mode === TRIANGLE_STRIP && at % 2 === 1;
      const corners = isTurned ? [at + 1, at, at + 2] : [mode === TRIANGLE_FAN ? 0 : at, at + 1, at + 2];
      for (const corner of order) indices.push(first + (listed ? listed[corners[corner]] : corners[corner]));
    }
  });
}
