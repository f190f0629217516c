// The baker for mini-games, which leaves out everything that they lack.
import { miniGameHost } from '../hosts/minigame.js';
import { loadBakerOn, type Baker, type BakerLoadOptions } from './baker.js';

export * from './api.js';

/** Loads the baker's own wasm, which the game must have copied in. */
export function loadBaker(options?: BakerLoadOptions): Promise<Baker> {
  return loadBakerOn(miniGameHost, options);
}
