// The modules that a bundler takes under the "minigame" condition. They name no wasm file, since the code that bundlers
// write to find one needs a browser.
import { readFileSync, writeFileSync } from 'node:fs';
import { bundleModule } from '../bundling.mjs';
import { presetOptions } from '../preset-shims.mjs';
import { PRESETS } from '../presets.mjs';

export default async function buildMiniGameModules() {
  for (const preset of PRESETS)
    await bundleModule(
      `${preset === 'full' ? 'index' : preset}.minigame`,
      'js/minigame.ts',
      await presetOptions(preset),
    );
  await bundleModule('bake.minigame', 'js/bake/minigame.ts');
  const worker = readFileSync('pkg/worker.js', 'utf8');
  writeFileSync('pkg/worker.minigame.js', worker.replaceAll('"./index.js"', '"./index.minigame.js"'));
}
