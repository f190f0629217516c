// The components' enumerations. Scenes store the numbers, so they never change.

/** The two axes that agents walk on. */
export enum MiniwitsPlane {
  XY = 0,
  XZ = 1,
}

/** What moves an agent's node. */
export enum MiniwitsMotion {
  /** The world does. */
  Steered = 0,
  /** The game does, by input, tweens or root motion, and the world follows it. */
  Game = 1,
  /** The world sets the velocity of the node's rigid body, and follows it. */
  Physics = 2,
}

/** How a node shows which way its agent faces. Art faces +x on the XY plane, and +z on XZ. */
export enum MiniwitsTurning {
  None = 0,
  Rotate = 1,
  /** Changes the sign of `scale.x`. */
  Mirror = 2,
}

/** @internal A mirrored sprite keeps its side while it walks nearly straight up or down, where it would flicker. */
export const LEAST_SIDEWAYS = 0.2;

/** Where a map's walls come from. */
export enum MiniwitsSource {
  TileLayer = 0,
  TiledObjects = 1,
  Colliders = 2,
  BakedFile = 3,
  Meshes = 4,
}

/**
 * Emitted on an agent's node, with the arguments of the world's event. Other agents come as nodes, or null. A crowd's
 * node gives the world's event as it is, with handles.
 */
export enum MiniwitsEvent {
  /** `(to, from)` */
  State = 'miniwits-state',
  /** `(target, skill)` */
  Attack = 'miniwits-attack',
  /** `(skill, phase, target)` */
  Skill = 'miniwits-skill',
  /** `(status)` */
  Stop = 'miniwits-stop',
  /** `(sensation, other)` */
  Sense = 'miniwits-sense',
  /** `(target)` */
  Target = 'miniwits-target',
  /** `(signal)` */
  Signal = 'miniwits-signal',
  /** `(kind, end)`, where `end` is in the scene's world space. Move the node there, and call `finishLink`. */
  Link = 'miniwits-link',
}
