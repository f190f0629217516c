// Moves a node by its rigid body. Engine classes are named by string, because a project may leave their modules out.
import { Vec2, Vec3, type Node, type RigidBody, type RigidBody2D } from 'cc';
import { MiniwitsError } from '../../../api.js';

/** Box2D's velocities are in metres, and Creator counts this many pixels to each. */
const PIXELS_PER_METRE = 32;

/** Gives a body a velocity in the scene's world space. */
export type Drive = (velocity: Vec3) => void;

export function driveOf(node: Node): Drive {
  const flat = node.getComponent('cc.RigidBody2D') as RigidBody2D | null;
  if (flat !== null) {
    // The body keeps the vector that it is given, so each has its own.
    const metres = new Vec2();
    return ({ x, y }) => (flat.linearVelocity = metres.set(x / PIXELS_PER_METRE, y / PIXELS_PER_METRE));
  }
  const solid = node.getComponent('cc.RigidBody') as RigidBody | null;
  if (solid !== null) {
    const current = new Vec3();
    return ({ x, z }) => {
      // Falling and jumping stay the engine's.
      solid.getLinearVelocity(current);
      solid.setLinearVelocity(current.set(x, current.y, z));
    };
  }
  throw new MiniwitsError('invalid-argument', 'Motion is Physics, but the node has no RigidBody2D or RigidBody');
}
