// WeChat and Douyin, which load wasm only by its path in the code package.
import { MiniwitsError } from '../errors.js';
import { miniGameWasm } from './globals.js';
import type { Host } from './host.js';

/** Where the folder is after copying it by hand, and after the developer tools' npm build. */
const COPIED = 'libs/miniwits/';
const FROM_NPM = 'miniprogram_npm/miniwits/';

export const miniGameHost: Host = {
  extension: '.wasm.br',
  mayTakeSimd: () => true,

  async instantiate(file, _build, hasFolder) {
    const wasm = miniGameWasm();
    if (wasm === undefined) {
      throw new MiniwitsError(
        'no-wasm',
        'this host has no WXWebAssembly or TTWebAssembly; pass load() an instantiate function',
      );
    }
    if (hasFolder) return wasm.instantiate(file, {});
    try {
      return await wasm.instantiate(COPIED + file, {});
    } catch (problem) {
      return wasm.instantiate(FROM_NPM + file, {}).catch(() => Promise.reject(problem));
    }
  },
};
