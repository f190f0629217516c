// The extension that holds the library: the parts from which its build hook makes a game's asset bundle, and the bundle
// that the editor and the preview use.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { COMMON, EXTRAS } from './bundling.mjs';
import { presetOptions } from './preset-shims.mjs';
import { BUILDS, PRESETS, miniGameFolder, wasmFile } from './presets.mjs';

const OTHER_PARTS = ['bake', 'crowd', 'debug', 'example', 'maps', 'scene'];
/** What js/cocos/library.ts lets a part require. */
const GIVEN = {
  [resolve('js/base/errors.js')]: 'errors',
  ...Object.fromEntries(
    ['index', 'members', 'MiniwitsAgent'].map((name) => [resolve(`js/cocos/${name}.js`), 'components']),
  ),
};

function bundlePart(name, outfile, { define, extraPlugins = [] } = {}, preset) {
  const setup = (hooks) => {
    hooks.onResolve({ filter: /\/fallback-core\.js$/ }, () => ({ path: preset, namespace: 'core' }));
    hooks.onLoad({ filter: /./, namespace: 'core' }, () => ({
      contents: readFileSync(`pkg/fallback/${preset}-core.js`),
    }));
    hooks.onResolve({ filter: /^\./ }, ({ resolveDir, path }) => {
      const given = GIVEN[resolve(resolveDir, path)];
      return given && { path: given, external: true };
    });
  };
  return build({
    ...COMMON,
    entryPoints: [`js/cocos/parts/${name}.ts`],
    outfile,
    format: 'cjs',
    minify: true,
    external: ['cc'],
    define,
    plugins: [...extraPlugins, { name: 'given', setup }],
    // A preset's file names its wasm by `import.meta`, in a function that these do without.
    logOverride: { 'empty-import-meta': 'silent' },
  });
}

export async function buildLibrary(folder) {
  cpSync('pkg-template/cocos/wasm', folder, { recursive: true });
  for (const preset of PRESETS) {
    const options = await presetOptions(preset);
    for (const name of ['core', 'fallback'])
      await bundlePart(name, `${folder}/parts/${name}-${preset}.js`, options, preset);
    for (const file of BUILDS.map((each) => `${wasmFile(preset, each)}.br`))
      cpSync(`pkg/${miniGameFolder(preset)}/${file}`, `${folder}/parts/${file}`);
  }
  for (const name of OTHER_PARTS) await bundlePart(name, `${folder}/parts/${name}.js`);
  cpSync(`${EXTRAS}/miniwits-bake.wasm.br`, `${folder}/parts/miniwits-bake.wasm.br`);

  for (const each of [...BUILDS, 'bake'])
    cpSync(`pkg/miniwits-${each}.wasm`, `${folder}/assets/wasm/miniwits-${each}.bin`);
  const { registration } = createRequire(`${resolve(folder)}/`)('./hook/contents.js');
  const parts = Object.fromEntries([['core', 'core-full.js'], ...OTHER_PARTS.map((name) => [name, `${name}.js`])]);
  writeFileSync(`${folder}/assets/wasm/library.mjs`, `import * as cc from 'cc';\n${registration(parts)}\n`);
}
