// WeChat and Douyin, which load wasm only by its path in the code package.
import { MiniwitsError } from '../base/errors.js';
import { miniGameWasm } from './globals.js';
import type { Host } from './host.js';

/** Where the folder is after copying it by hand, and after the developer tools' npm build. */
const USUAL_FOLDERS = ['libs/miniwits/', 'miniprogram_npm/miniwits/'];

export const miniGameHost: Host = {
  extension: '.wasm.br',
  mayTakeSimd: () => true,

  async instantiate(file, _build, hasFolder, imports = {}) {
    const wasm = miniGameWasm();
    if (wasm === undefined) {
      throw new MiniwitsError('no-wasm', 'this host has no WXWebAssembly or TTWebAssembly: use the fallback build');
    }
    if (hasFolder) return wasm.instantiate(file, imports);
    // Hosts have no common way to say that a file is missing, so any of the failures may be the one that matters.
    const failures: string[] = [];
    for (const folder of USUAL_FOLDERS) {
      try {
        return await wasm.instantiate(folder + file, imports);
      } catch (problem) {
        failures.push(new MiniwitsError('load-failed', `in ${folder}`, problem).message);
      }
    }
    throw new Error(failures.join('; '));
  },
};
