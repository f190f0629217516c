// What a recorder and a player need of a world, beyond its public methods.
import type { World } from '../api.js';
import { refuse } from '../base/check.js';
import type { Bridge } from '../world/bridge.js';

export type Method = (...args: unknown[]) => unknown;

/** @internal */
export type Internals = Bridge;

export const isWorld = (value: unknown): value is World => typeof (value as World)?.snapshot === 'function';

/** @internal */
export function internalsOf(world: World): Internals {
  return isWorld(world) ? world.bridge : refuse('world', 'a world', world);
}

export const methodsOf = (world: World): Record<string, Method> => world as unknown as Record<string, Method>;

export const isCrash = (error: unknown): boolean => (error as { code?: string } | undefined)?.code === 'crashed';
