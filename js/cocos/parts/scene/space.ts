// Converts between nodes and the simulation, whose plane lies in the local space of the world's node. So a level may
// scroll, zoom or follow the screen's size without the agents noticing.
import { Mat4, Vec3, type Node } from 'cc';
import { MiniwitsPlane } from '../../choices.js';

const IDENTITY = new Mat4();
const step = new Mat4();
const back = new Mat4();
const scale = new Vec3();

/** Composes local transforms from `node` up to `ancestor`. Returns false if it came to the scene's root instead. */
function compose(out: Mat4, node: Node | null, ancestor: Node | null): boolean {
  Mat4.identity(out);
  let at = node;
  for (; at !== null && at !== ancestor; at = at.parent) {
    // 2D games often leave the z scale at 0, and such a matrix has no inverse.
    scale.set(at.scale.x, at.scale.y, at.scale.z || 1);
    Mat4.multiply(out, Mat4.fromRTS(step, at.rotation, at.position, scale), out);
  }
  return at === ancestor;
}

/** Turns and scales a direction, without moving it. */
export function transformDirection(direction: Vec3, m: Readonly<Mat4>): Vec3 {
  const { x, y, z } = direction;
  return direction.set(
    m.m00 * x + m.m04 * y + m.m08 * z,
    m.m01 * x + m.m05 * y + m.m09 * z,
    m.m02 * x + m.m06 * y + m.m10 * z,
  );
}

/** How one node's local space lies in the world's. All the agents under one parent share one. */
export class Frame {
  readonly toWorld = new Mat4();
  readonly toLocal = new Mat4();
  /** Counts the changes. */
  version = 0;
  /** As it is for the world's own children. */
  isIdentity = true;
  checkedAt = -1;

  constructor(readonly node: Node | null) {}
}

export class Space {
  /** The axis that is the simulation's y, and the one that is left over. */
  readonly across: 'y' | 'z';
  readonly up: 'z' | 'y';
  private readonly frames = new WeakMap<Node, Frame>();
  private readonly latest = new Mat4();
  /** Counts the frames of the game. */
  now = 0;

  constructor(
    readonly root: Node,
    readonly plane: MiniwitsPlane,
  ) {
    this.across = plane === MiniwitsPlane.XY ? 'y' : 'z';
    this.up = plane === MiniwitsPlane.XY ? 'z' : 'y';
  }

  /** Makes each frame look at its node again, the next time that it is used. */
  expire(): void {
    this.now++;
  }

  /** Writes the matrix that takes `node`'s local space to the world's. With null, that of the scene. */
  placement(node: Node | null, out = new Mat4()): Mat4 {
    if (compose(out, node, this.root)) return out;
    compose(back, this.root, null);
    return Mat4.multiply(out, Mat4.invert(back, back), out);
  }

  /** The up-to-date frame of `node`. `known` saves the search if it is that node's. */
  frameOf(node: Node, known?: Frame): Frame {
    let frame = known?.node === node ? known : this.frames.get(node);
    if (frame === undefined) this.frames.set(node, (frame = new Frame(node)));
    if (frame.checkedAt === this.now) return frame;
    frame.checkedAt = this.now;
    if (!Mat4.equals(this.placement(node, this.latest), frame.toWorld)) {
      Mat4.invert(frame.toLocal, Mat4.copy(frame.toWorld, this.latest));
      frame.version++;
      frame.isIdentity = Mat4.equals(frame.toWorld, IDENTITY);
    }
    return frame;
  }

  /** Where a node, or a position in the scene's world space, is in the world's. */
  locate(place: Node | Readonly<Vec3>, out = new Vec3()): Vec3 {
    const isNode = 'parent' in place;
    const toWorld = this.placement(isNode ? place.parent : null, this.latest);
    const { x, y, z } = isNode ? place.position : place;
    return Vec3.transformMat4(out, out.set(x, y, z || 0), toWorld);
  }

  /** Lays a vector of the simulation in the plane. */
  lift(x: number, y: number, out: Vec3): Vec3 {
    return this.plane === MiniwitsPlane.XY ? out.set(x, y, 0) : out.set(x, 0, y);
  }
}
