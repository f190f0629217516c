// The colours that the Canvas drawer and the Cocos overlay share.
import type { ShapeKind } from './shapes.js';

/** Each kind's colour as `#rrggbbaa`. Null means that of the agent's team. */
export const SHAPE_COLORS: Readonly<Record<ShapeKind, string | null>> = {
  floor: '#5cc8ff22',
  cost: '#e0a04048',
  wall: '#ff606058',
  cell: '#8fa3bf40',
  edge: '#ff6060c8',
  visited: '#5c8cff48',
  frontier: '#5cf0c0b0',
  trail: '#5cf0c080',
  flow: '#8fd0ff80',
  link: '#d78cffe0',
  zone: '#ff3c3c50',
  cone: '#ffe67830',
  route: '#8ce36bd0',
  goal: '#8ce36bd0',
  place: '#8ce36b70',
  rejected: '#8fa3bf80',
  candidate: '#5cf0c0b0',
  best: '#ffe678ff',
  memory: '#ffb85cc0',
  target: '#ff6060c0',
  body: null,
  facing: null,
  velocity: '#ffffffc8',
  label: '#ffffffff',
};

/** Team `n` has colour `n`, and they repeat. */
export const TEAM_COLORS: readonly string[] = ['#5cc8ffff', '#ff8a5cff', '#8ce36bff', '#d78cffff'];
