// 'miniwits/bake' for browsers, bundlers and Node.
import { miniGameWasm } from '../hosts/globals.js';
import { miniGameHost } from '../hosts/minigame.js';
import { standardHost } from '../hosts/standard.js';
import { loadBakerOn, type Baker, type BakerLoadOptions } from './baker.js';

export * from './api.js';

declare const URL: new (path: string, base: string) => { href: string };

// Bundlers copy a file only when its name is written out in just this form.
const packagedFile = (): string => new URL('./miniwits-bake.wasm', (import.meta as { url: string }).url).href;

/** Loads the baker's own wasm. */
export function loadBaker(options?: BakerLoadOptions): Promise<Baker> {
  if (miniGameWasm() !== undefined) return loadBakerOn(miniGameHost, options);
  return loadBakerOn(standardHost(packagedFile), options);
}
