// 'miniwits/platformer': side-view levels, for agents whose bodies belong to the game's physics.
import type { World } from '../world/world.js';
import type { PlatformerOptions } from './options.js';
import { Platformer } from './platformer.js';

export type { PlatformerOptions } from './options.js';
export type { Controls } from './pilot.js';
export type { Body, Platform, Platformer } from './platformer.js';

/** Finds the platforms and the ways between them, and adds them to the world as a map. It runs at once, outside the budget. */
export function createPlatformer(world: World, options: PlatformerOptions): Platformer {
  return new Platformer(world, options);
}
