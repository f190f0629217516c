// Loads the baker for the maps that bake themselves. Its wasm is an asset that they refer to, so Creator ships it only
// with a game that has such a map.
import type { BufferAsset } from 'cc';
import { BYTEDANCE, WECHAT } from 'cc/env';
import { loadBaker, type Baker } from '../../bake/index.js';
import { MiniwitsError } from '../../index.js';

declare const WebAssembly: { instantiate(bytes: ArrayBuffer, imports: object): Promise<object> };

export function loadBakerFrom(wasm: BufferAsset | null): Promise<Baker> {
  if (wasm === null) {
    const advice = "drag the miniwits extension's baker/miniwits-bake into it";
    return Promise.reject(new MiniwitsError('invalid-argument', `Source is Meshes, but Baker is empty: ${advice}`));
  }
  // These two load wasm only by path, so the extension's build hook has put it where loadBaker() looks.
  if (WECHAT || BYTEDANCE) return loadBaker();
  return loadBaker({ instantiate: (_, imports) => WebAssembly.instantiate(wasm.buffer(), imports) });
}
