// Gives an entry point each of the forms in which the package ships it.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { build } from 'esbuild';

export { BUILDS } from './presets.mjs';

export const COMMON = { bundle: true, target: 'es2017', logLevel: 'warning' };

const [INDEX, API, ERRORS] = ['js/index.js', 'js/api.js', 'js/base/errors.js'].map((file) => resolve(file));
const beside = (name) => ({ path: `./${name}.js`, external: true });

/** Other entries take the shim from the main one, so that a game holds one shim and one `MiniwitsError`. */
const fromMain = (main) => (file) => ([INDEX, API, ERRORS].includes(file) ? main : undefined);
/** Among modules the error has one of its own, so that an entry used with a small preset does not bring in the full one. */
const fromModules = (file) => ({ [INDEX]: beside('index'), [ERRORS]: beside('errors') })[file];

/** `findShared` takes a file's path, and gives what to import in its place, if anything. */
function share(findShared) {
  const setup = (hooks) => {
    hooks.onResolve({ filter: /^\./ }, ({ resolveDir, path }) => findShared(resolve(resolveDir, path)));
    hooks.onLoad({ filter: /./, namespace: 'global' }, ({ path }) => ({ contents: `module.exports = ${path};` }));
  };
  return { name: 'share', setup };
}

/** Imports the entries in `names` from the modules beside the bundle, in place of holding copies of them. */
function shareSiblings(names) {
  const find = ({ path }) => names.find((name) => path.endsWith(`../${name}/index.js`));
  const redirect = (request) => find(request) && { path: `./${find(request)}.js`, external: true };
  return { name: 'share-siblings', setup: (hooks) => hooks.onResolve({ filter: /^\./ }, redirect) };
}

function bundle(entry, findShared, { siblings = [], extraPlugins = [], ...options }) {
  const plugins = [...extraPlugins, share(findShared), shareSiblings(siblings)];
  // glTF Transform names Node's modules, in a class that is left out.
  return build({ ...COMMON, external: ['node:fs', 'node:path'], entryPoints: [entry], plugins, ...options });
}

export const KEEP_MODULE_SYNTAX = { supported: { 'dynamic-import': true, 'import-meta': true } };

/** `js/a/b.ts` as `a/b`. */
const stemOf = (entry) => posix.relative('js', entry).replace(/\.ts$/, '');

/** Puts declarations beside a bundle, where every kind of module resolution finds them. */
const declare = (file, entry) => writeFileSync(file, `export * from './types/${stemOf(entry)}.js';\n`);

/** Copies a declaration file of pkg/types into `folder`, with all that it refers to. */
export function copyTypes(stem, folder, copied = new Set()) {
  if (copied.has(stem)) return;
  copied.add(stem);
  cpSync(`pkg/types/${stem}.d.ts`, `${folder}/${stem}.d.ts`);
  for (const [, path] of readFileSync(`pkg/types/${stem}.d.ts`, 'utf8').matchAll(
    /(?:from |import\()['"](\..*?)\.js['"]/g,
  ))
    copyTypes(posix.join(posix.dirname(stem), path), folder, copied);
}

/** pkg/<name>.js, for `import`, and for Node's `require`, which loads the very same module. */
export async function bundleModule(name, entry, options) {
  const result = await bundle(entry, fromModules, {
    ...KEEP_MODULE_SYNTAX,
    format: 'esm',
    outfile: `pkg/${name}.js`,
    ...options,
  });
  declare(`pkg/${name}.d.ts`, entry);
  return result;
}

/** pkg/<name>.global.js, for a script tag. It defines `miniwits`, or `miniwits.<name>`. */
export async function bundleScript(name, entry, more) {
  const options = {
    ...KEEP_MODULE_SYNTAX,
    format: 'iife',
    globalName: name === 'index' ? 'miniwits' : `miniwits.${name}`,
    inject: ['scripts/script-address.mjs'],
    minify: true,
    outfile: `pkg/${name}.global.js`,
  };
  const main = name === 'index' ? undefined : { path: 'miniwits', namespace: 'global' };
  await bundle(entry, fromMain(main), { ...options, ...more });
}

/** The entries of pkg/minigame/, which games copy whole. The others, and all the types, are in the folder of extras. */
const ESSENTIALS = ['index', 'brains', 'worker'];
export const EXTRAS = 'pkg/minigame-extras';

export async function bundleMiniGame(name, entry, more) {
  const outfile = `${ESSENTIALS.includes(name) ? 'pkg/minigame' : EXTRAS}/${name}.js`;
  const main = name === 'index' ? undefined : beside('index');
  // A preset's file names its wasm by `import.meta`, in a function that mini-games do without.
  const logOverride = { 'empty-import-meta': 'silent' };
  await bundle(entry, fromMain(main), { format: 'cjs', minify: true, outfile, logOverride, ...more });
  copyTypes(stemOf(entry), `${EXTRAS}/types`);
  declare(`${EXTRAS}/${name}.d.ts`, entry);
}

/** Bundles `entry` as `miniwits/<name>` in all three forms. `minigame` is another source for mini-games, or false. */
export async function bundleEntry(name, entry, { minigame = entry, siblings } = {}) {
  await bundleModule(name, entry, { siblings });
  await bundleScript(name, entry);
  if (minigame) await bundleMiniGame(name, minigame);
}
