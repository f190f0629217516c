// Browsers, bundlers and Node: hosts with the standard WebAssembly.
import { MiniwitsError } from '../base/errors.js';
import type { Build, Host } from './host.js';

declare const WebAssembly:
  { validate(bytes: Uint8Array): boolean; instantiate(bytes: unknown, imports: object): Promise<object> } | undefined;
declare const URL: new (path: string, base?: string) => { href: string };
declare const process: { versions?: { node?: string } } | undefined;
declare function fetch(url: string): Promise<{ ok: boolean; status: number; arrayBuffer(): Promise<ArrayBuffer> }>;

/** A module whose one function has a v128 local. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

async function read(location: string): Promise<unknown> {
  const isNode = typeof process !== 'undefined' && process.versions?.node !== undefined;
  if (isNode && !/^(https?|data|blob):/.test(location)) {
    // Named by a variable, so that bundlers leave it alone.
    const files = 'node:fs/promises';
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return readFile(location.startsWith('file:') ? new URL(location) : location);
  }
  // Vite's dev server moves the module into its cache, and leaves the wasm behind.
  const response = await fetch(location.replace('/node_modules/.vite/deps/', '/node_modules/miniwits/pkg/'));
  if (!response.ok) throw new Error(`${location} gave status ${response.status}`);
  return response.arrayBuffer();
}

/** `locate` gives the URL of the package's own file. */
export const standardHost = (locate: (build: Build) => string): Host => ({
  extension: '.wasm',
  mayTakeSimd: () => typeof WebAssembly === 'undefined' || WebAssembly.validate(new Uint8Array(SIMD_PROBE)),

  async instantiate(file, build, hasFolder) {
    if (typeof WebAssembly === 'undefined') throw new MiniwitsError('no-wasm', 'this host has no WebAssembly');
    return WebAssembly.instantiate(await read(hasFolder ? file : locate(build)), {});
  },
});
