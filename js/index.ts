// The entry point for browsers, bundlers and Node.
import { miniGameWasm } from './hosts/globals.js';
import { miniGameHost } from './hosts/minigame.js';
import { standardHost } from './hosts/standard.js';
import { loadOn, type LoadOptions } from './load.js';
// The build makes an entry for each preset, by putting that preset's file in the place of this one.
import { locate, STEM, TOPICS } from './presets/full.js';
import type { Runtime } from './runtime.js';

export * from './api.js';

/** Loads the wasm. Each call gives an independent instance. */
export function load(options?: LoadOptions): Promise<Runtime> {
  // A bundler may have carried this entry into a mini-game, where the WebAssembly global is missing or a stand-in.
  return loadOn(miniGameWasm() === undefined ? standardHost(locate) : miniGameHost, STEM, TOPICS, options);
}
