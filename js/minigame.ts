// The entry point for mini-games, which leaves out everything that they lack.
import { miniGameHost } from './hosts/minigame.js';
import { loadOn, type LoadOptions } from './load.js';
import { STEM, TOPICS } from './presets/full.js';
import type { Runtime } from './runtime.js';

export * from './api.js';

/** Loads the wasm. Each call gives an independent instance. */
export function load(options?: LoadOptions): Promise<Runtime> {
  return loadOn(miniGameHost, STEM, TOPICS, options);
}
