// 'miniwits/platformer': side-view levels, for agents whose bodies belong to the game's physics.
import type { Caller } from '../base/caller.js';
import * as check from '../base/check.js';
import * as calls from '../generated/calls.js';
import type { SetupId } from '../world/types.js';
import type { World } from '../world/world.js';
import { readOptions, type PlatformerOptions } from './options.js';
import { Platformer } from './platformer.js';

export type { PlatformerOptions } from './options.js';
export type { Body, Controls, Platform, Platformer } from './platformer.js';

function callerOf(world: World): Caller {
  return typeof world?.addLink === 'function' ? world.bridge : check.refuse('world', 'a world', world);
}

/** Finds the platforms and the ways between them, and adds them to the world as a map. It runs at once, outside the budget. */
export function createPlatformer(world: World, options: PlatformerOptions): Platformer {
  const caller = callerOf(world);
  const read = readOptions(options);
  if (options.map !== undefined) calls.attachPlatformer(caller, options.map, read);
  return new Platformer(world, world.bridge.changeMaps(options.map ?? calls.createPlatformer(caller, read)));
}

/**
 * Begins the same work, for the world's `stepSetup` to carry out. Give `createPlatformer` the map that `finishSetup`
 * returns, with the same options.
 */
export function startPlatformer(world: World, options: Omit<PlatformerOptions, 'map'>): SetupId {
  return calls.startPlatformer(callerOf(world), readOptions(options));
}
