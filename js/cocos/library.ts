// The library is in an asset bundle, apart from the components, so that a build can choose its preset, leave out what
// the game does not use, and put the rest in a subpackage. The bundle's script registers its parts as CommonJS modules.
import { assetManager, cclegacy, type AssetManager } from 'cc';
import { EDITOR } from 'cc/env';
import * as errors from '../base/errors.js';

/** What the script of the bundle leaves on the engine's own namespace. */
export interface Registration {
  cc: object;
  parts: Record<string, ((module: object, require: (name: string) => unknown) => void) | undefined>;
  /** The wasm files that the build hook has put in the bundle, by their usual names. In a preview they are assets. */
  files?: Record<string, string | undefined>;
  /** Whether the platform instantiates wasm from a path, and not from bytes. */
  isByPath?: boolean;
}

const BUNDLE = 'miniwits';

export class Library {
  private readonly modules = new Map<string, unknown>();

  /** The editor has no bundles. */
  constructor(
    readonly registration: Registration,
    readonly bundle: AssetManager.Bundle | null,
  ) {}

  /** The exports of a part, which is run when it is first asked for. `components` is what it imports from them. */
  part<Exports>(name: string, components?: object): Exports {
    if (!this.modules.has(name)) {
      const { cc, parts } = this.registration;
      const run = parts[name];
      if (run === undefined) {
        const reason = "none of the project's scenes, prefabs and scripts names it";
        throw new errors.MiniwitsError('not-in-preset', `the build left out the part "${name}", since ${reason}`);
      }
      const imports: Record<string, unknown> = { cc, errors, components };
      const module = { exports: {} };
      run(module, (wanted) => imports[wanted]);
      this.modules.set(name, module.exports);
    }
    return this.modules.get(name) as Exports;
  }
}

let loading: Promise<Library> | undefined;

/** After a failure, the next call tries again. */
export function loadLibrary(): Promise<Library> {
  if (loading === undefined) (loading = download()).catch(() => (loading = undefined));
  return loading;
}

function download(): Promise<Library> {
  return new Promise((resolve, reject) => {
    const finish = (problem: Error | null, bundle: AssetManager.Bundle | null): void => {
      if (!problem && cclegacy.miniwits) return resolve(new Library(cclegacy.miniwits, bundle));
      const message = `the download of the asset bundle "${BUNDLE}" failed (is the extension installed and enabled?)`;
      reject(new errors.MiniwitsError('load-failed', message, problem ?? undefined));
    };
    if (EDITOR) finish(null, null);
    else assetManager.loadBundle(BUNDLE, finish);
  });
}
