// The part of a level that the cameras show.
import { Mat4, renderer, Vec3, type Node } from 'cc';

export interface Bounds {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

const toLevel = new Mat4();
const fromClip = new Mat4();
const corner = new Vec3();

/** Bounds, in the level's space, of what any camera sees of `node`'s layer. A perspective camera may see all of it. */
export function findVisible(node: Node, level: Node, out: Bounds): Bounds {
  out.left = out.bottom = Infinity;
  out.right = out.top = -Infinity;
  // Only the plane counts, and 2D games often leave the z scale at 0, where the whole matrix has no inverse.
  const { m00, m01, m04, m05, m12, m13 } = level.worldMatrix;
  Mat4.invert(toLevel, toLevel.set(m00, m01, 0, 0, m04, m05, 0, 0, 0, 0, 1, 0, m12, m13, 0, 1));
  for (const camera of node.scene.renderScene?.cameras ?? []) {
    if ((camera.visibility & node.layer) === 0) continue;
    if (camera.projectionType !== renderer.scene.CameraProjection.ORTHO)
      return Object.assign(out, { left: -Infinity, right: Infinity, bottom: -Infinity, top: Infinity });
    camera.update();
    Mat4.multiply(fromClip, toLevel, camera.matViewProjInv);
    for (let at = 0; at < 8; at++) {
      const { x, y } = Vec3.transformMat4(
        corner,
        corner.set(at & 1 ? 1 : -1, at & 2 ? 1 : -1, at & 4 ? 1 : -1),
        fromClip,
      );
      out.left = Math.min(out.left, x);
      out.right = Math.max(out.right, x);
      out.bottom = Math.min(out.bottom, y);
      out.top = Math.max(out.top, y);
    }
  }
  return out;
}
