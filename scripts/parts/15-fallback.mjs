// miniwits/fallback for each preset, as modules and as the files that `miniwits copy` gives a mini-game.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { COMMON, KEEP_MODULE_SYNTAX } from '../bundling.mjs';
import { presetOptions } from '../preset-shims.mjs';
import { PRESETS } from '../presets.mjs';

const FOLDER = 'pkg/fallback';

/** Leaves the modules that `paths` names out of the bundle, and imports each from the path given for it. */
function importing(paths) {
  const find = ({ path }) => Object.entries(paths).find(([name]) => path.endsWith(`/${name}.js`))?.[1];
  const redirect = (request) => find(request) && { path: find(request), external: true };
  return { name: 'importing', setup: (hooks) => hooks.onResolve({ filter: /^\./ }, redirect) };
}

async function buildPreset(preset) {
  const core = readFileSync(`target/baseline/fallback-${preset}.js`, 'utf8');
  writeFileSync(`${FOLDER}/${preset}-core.js`, `export default ${core}\n`);
  writeFileSync(`${FOLDER}/${preset}.d.ts`, `export * from '../types/fallback.js';\n`);

  const { define, extraPlugins } = await presetOptions(preset);
  const bundle = (paths, options) =>
    build({
      ...COMMON,
      entryPoints: ['js/fallback.ts'],
      define,
      plugins: [...extraPlugins, importing(paths)],
      // A preset's file names its wasm by `import.meta`, in a function that these do without.
      logOverride: { 'empty-import-meta': 'silent' },
      ...options,
    });
  await bundle(
    { 'fallback-core': `./${preset}-core.js`, errors: '../errors.js' },
    { ...KEEP_MODULE_SYNTAX, format: 'esm', outfile: `${FOLDER}/${preset}.js` },
  );
  await bundle(
    { 'fallback-core': './miniwits-fallback.js' },
    { format: 'cjs', minify: true, outfile: `${FOLDER}/${preset}.cjs` },
  );
}

export default async function buildFallback() {
  mkdirSync(FOLDER, { recursive: true });
  await Promise.all(PRESETS.map(buildPreset));
  for (const file of ['fallback.js', 'fallback.d.ts'])
    writeFileSync(`pkg/${file}`, `export * from './fallback/full.js';\n`);
}
