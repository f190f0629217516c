// The types, and each preset's shim and two wasm builds.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import { bundleMiniGame, bundleModule, bundleScript } from '../bundling.mjs';
import { presetOptions } from '../preset-shims.mjs';
import { BUILDS, PRESETS, miniGameFolder, wasmFile } from '../presets.mjs';

async function buildPreset(preset) {
  const [options, folder] = [await presetOptions(preset), `pkg/${miniGameFolder(preset)}`];
  await bundleModule(preset === 'full' ? 'index' : preset, 'js/index.ts', options);
  await bundleMiniGame('index', 'js/minigame.ts', { ...options, outfile: `${folder}/index.js` });
  if (preset === 'full') await bundleScript('index', 'js/index.ts', options);
  for (const build of BUILDS) {
    const file = wasmFile(preset, build);
    cpSync(`target/${build}/${file}`, `pkg/${file}`);
    writeFileSync(`${folder}/${file}.br`, await promisify(brotliCompress)(readFileSync(`pkg/${file}`)));
  }
}

export default async function buildRuntime() {
  cpSync('pkg-template/minigame', 'pkg/minigame', { recursive: true });
  cpSync('js/generated/brain.schema.json', 'pkg/brain.schema.json');
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
  await bundleModule('errors', 'js/base/errors.ts');
  await Promise.all(PRESETS.map(buildPreset));
}
