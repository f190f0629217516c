// Browsers, bundlers and Node: hosts with the standard WebAssembly.
import { MiniwitsError } from '../base/errors.js';
import { download } from './download.js';
import type { Build, Host } from './host.js';
import { mayTakeSimd } from './simd.js';

declare const WebAssembly: { instantiate(bytes: unknown, imports: object): Promise<object> } | undefined;
declare const URL: new (path: string, base?: string) => { href: string };
declare const process: { versions?: { node?: string } } | undefined;
declare const document: { currentScript?: { src?: string } | null } | undefined;

/** A script knows its address only while it first runs. */
const SCRIPT = typeof document === 'undefined' ? undefined : document.currentScript?.src;

async function read(location: string): Promise<unknown> {
  const isNode = typeof process !== 'undefined' && process.versions?.node !== undefined;
  if (isNode && !/^(https?|data|blob):/.test(location)) {
    // Named by a variable, so that bundlers leave it alone.
    const files = 'node:fs/promises';
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return readFile(location.startsWith('file:') ? new URL(location) : location);
  }
  // Vite's dev server moves the module into its cache, and leaves the wasm behind.
  return download(location.replace('/node_modules/.vite/deps/', '/node_modules/miniwits/pkg/'));
}

function findOwnFile(file: string, build: Build, locate: (build: Build) => string): string {
  try {
    return locate(build);
  } catch {
    // A bundle that is not a module has no import.meta.
    return SCRIPT ? new URL(file, SCRIPT).href : file;
  }
}

/** `locate` gives the URL of the package's own file. */
export const standardHost = (locate: (build: Build) => string): Host => ({
  extension: '.wasm',
  mayTakeSimd,

  async instantiate(file, build, hasFolder, imports = {}) {
    if (typeof WebAssembly === 'undefined')
      throw new MiniwitsError('no-wasm', 'this host has no WebAssembly: use miniwits/fallback');
    return WebAssembly.instantiate(await read(hasFolder ? file : findOwnFile(file, build, locate)), imports);
  },
});
