// Finds the wasm wherever the editor or the build hook has put it.
import { assetManager, BufferAsset } from 'cc';
import { MiniwitsError } from '../../base/errors.js';
import { miniGameWasm, type MiniGameWasm } from '../../hosts/globals.js';
import type { Host } from '../../hosts/host.js';
import { mayTakeSimd } from '../../hosts/simd.js';
import type { Library } from '../library.js';

declare const CCWebAssembly: MiniGameWasm | undefined;

/** As in the files' .meta, for the editor. */
const UUIDS: Record<string, string> = {
  'miniwits-simd': '2ff9202b-a036-4bf2-bd28-7c83a6f9ad0d',
  'miniwits-baseline': 'df5d5b51-b883-4a99-b53f-f565abe1a8ec',
  'miniwits-bake': '7c2cd347-52cf-489f-ae5a-c7daaceb3b4b',
};

const noWasm = (): MiniwitsError =>
  new MiniwitsError('no-wasm', 'this host has no WebAssembly: build with the miniwits setting "fallback"');

/** The files are named .bin, which every platform reads as bytes. The engine itself tries each download again. */
function download({ bundle }: Library, name: string, path: string | undefined): Promise<ArrayBuffer> {
  return new Promise((resolve, reject) => {
    const finish = (problem: Error | null, asset: BufferAsset): void => {
      if (problem) reject(new MiniwitsError('load-failed', `the download of ${path ?? name} failed`, problem));
      else resolve(asset.buffer());
    };
    if (path !== undefined) assetManager.loadRemote<BufferAsset>(path, { ext: '.bin' }, finish);
    else if (bundle !== null) bundle.load(name, BufferAsset, finish);
    else assetManager.loadAny<BufferAsset>(UUIDS[name], finish);
  });
}

/** Undefined in a preview. */
function pathInBundle({ bundle, registration: { files } }: Library, name: string): string | undefined {
  if (files === undefined) return undefined;
  if (files[name] !== undefined) return `${bundle?.base}${files[name]}`;
  throw new MiniwitsError('load-failed', `this host needs ${name}, which the miniwits build settings have left out`);
}

export const cocosHost = (library: Library): Host => ({
  extension: miniGameWasm() === undefined ? '.wasm' : '.wasm.br',
  // In a mini-game the engine's WebAssembly is a stand-in, and nothing is lost by trying a file of the package.
  mayTakeSimd: () => library.registration.isByPath || mayTakeSimd(),

  async instantiate(file, _build, hasFolder, imports = {}) {
    const name = file.replace(/\.wasm(\.br)?$/, '');
    if (library.registration.isByPath) {
      const wasm = (typeof CCWebAssembly === 'undefined' ? undefined : CCWebAssembly) ?? miniGameWasm();
      if (wasm === undefined) throw noWasm();
      return wasm.instantiate(hasFolder ? file : (pathInBundle(library, name) as string), imports);
    }
    if (typeof WebAssembly === 'undefined') throw noWasm();
    const bytes = await download(library, name, hasFolder ? file : pathInBundle(library, name));
    return WebAssembly.instantiate(bytes, imports as WebAssembly.Imports);
  },
});
