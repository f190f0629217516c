// Picks a build and instantiates it.
import * as check from './base/check.js';
import { Core } from './base/core.js';
import { MiniwitsError } from './base/errors.js';
import type { Build, Host } from './hosts/host.js';
import { miscomputesSimd } from './hosts/simd.js';
import { Runtime } from './runtime.js';
import { worldOf, type TopicClass } from './world/world.js';

/** What `load` takes. */
export interface LoadOptions {
  /** The default is the fastest that the host accepts. */
  build?: Build;
  /** The folder or URL of the wasm files, such as `'libs/miniwits'`. */
  wasmPath?: string;
  /** For hosts that load wasm their own way. Resolve to an instance, or to an object that has one as `instance`. */
  instantiate?(file: string, imports: object): Promise<object>;
}

interface Instance {
  exports?: { initialize?: unknown; is_simd_right?(): number };
}

const BUILDS: readonly Build[] = ['simd', 'baseline'];
const WRONG_SIMD = 'this host gets SIMD wrong, and needs the baseline build';

/** A game's loader may cache its instance. Two runtimes on one would overwrite each other's strings. */
const claimed = new WeakSet<object>();

/** @internal `stem` is what the names of the wasm files start with. */
export async function loadOn(
  host: Host,
  stem: string,
  topics: readonly TopicClass[],
  given: LoadOptions | undefined,
): Promise<Runtime> {
  const options = check.options('options', given, ['build', 'wasmPath', 'instantiate']);
  check.choice('build', options.build, BUILDS);
  if (options.wasmPath !== undefined) check.text('wasmPath', options.wasmPath);
  if (options.instantiate !== undefined) check.callback('instantiate', options.instantiate);

  const World = worldOf(topics);
  if (options.build !== undefined)
    return new Runtime(await instantiate(host, stem, options.build, options), options.build, false, World);
  if (host.mayTakeSimd()) {
    const core = await instantiate(host, stem, 'simd', options).catch(() => undefined);
    if (core !== undefined) return new Runtime(core, 'simd', false, World);
  }
  // Today a host that refuses SIMD is nearly always an iPhone without a JIT.
  return new Runtime(await instantiate(host, stem, 'baseline', options), 'baseline', true, World);
}

async function instantiate(host: Host, stem: string, build: Build, options: LoadOptions): Promise<Core> {
  const { wasmPath } = options;
  const file = `${wasmPath ? wasmPath.replace(/\/?$/, '/') : ''}${stem}-${build}${host.extension}`;
  if (build === 'simd' && miscomputesSimd()) throw new MiniwitsError('load-failed', WRONG_SIMD);
  try {
    const loading =
      options.instantiate === undefined
        ? host.instantiate(file, build, wasmPath !== undefined)
        : options.instantiate(file, {});
    return new Core(claimExports(await loading));
  } catch (problem) {
    if (problem instanceof MiniwitsError) throw problem;
    const hint = options.instantiate === undefined ? ' (if it is in another folder, set wasmPath)' : '';
    throw new MiniwitsError('load-failed', `${file} could not be loaded${hint}`, problem);
  }
}

function claimExports(result: unknown): object {
  const loaded = result as (Instance & { instance?: Instance }) | undefined;
  const exports = (loaded?.instance ?? loaded)?.exports;
  if (typeof exports?.initialize !== 'function')
    throw new Error('the result is not an instance of the miniwits module');
  if (exports.is_simd_right?.() === 0) throw new MiniwitsError('load-failed', WRONG_SIMD);
  if (claimed.has(exports)) throw new Error('each load() needs a new instance, and this one is in use');
  claimed.add(exports);
  return exports;
}
