// Runtimes, from the library that the extension has put in the game.
import type { LoadOptions, Runtime } from '../api.js';
import { loadLibrary } from './library.js';
import type * as Core from './parts/core.js';

let loading: Promise<Runtime> | undefined;
let loaded: Runtime | undefined;
let lastOptions: LoadOptions | undefined;

/** Loads an independent instance. */
export function load(options?: LoadOptions): Promise<Runtime> {
  return loadLibrary().then((library) => library.part<typeof Core>('core').load(library, options));
}

/**
 * The one runtime that every MiniwitsWorld shares, from scene to scene. Worlds call this by themselves: call it first
 * to wait behind a loading screen, or to give options. After a failure or a crash, the next call loads afresh.
 */
export function loadMiniwits(options?: LoadOptions): Promise<Runtime> {
  if (loaded?.crashed) loading = loaded = undefined;
  if (loading === undefined) {
    loading = load((lastOptions = options ?? lastOptions));
    loading.then(
      (runtime) => (loaded = runtime),
      () => (loading = undefined),
    );
  }
  return loading;
}
