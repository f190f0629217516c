// What a recorder and a player need of a world, beyond its public methods.
import type { World } from '../api.js';
import { refuse } from '../base/check.js';
import type { Bridge } from '../world/bridge.js';

export const isWorld = (value: unknown): value is World => typeof (value as World)?.snapshot === 'function';

/** @internal */
export function bridgeOf(world: World): Bridge {
  return isWorld(world) ? world.bridge : refuse('world', 'a world', world);
}
