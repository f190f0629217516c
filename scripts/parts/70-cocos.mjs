// The Cocos Creator components: as miniwits/cocos with pkg/cocos-wasm/ for npm, and as the extension dist/cocos/.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { BUILDS, bundleModule, copyTypes } from '../bundling.mjs';
import { bundlePreset } from '../preset-shims.mjs';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

function writeManifest(folder, fields) {
  const manifest = { ...readJson(`${folder}/package.json`), version: readJson('package.json').version, ...fields };
  writeFileSync(`${folder}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
}

function buildWasmExtension(folder) {
  cpSync('pkg-template/cocos/wasm', folder, { recursive: true });
  writeManifest(folder);
  cpSync('pkg/miniwits-bake.wasm', `${folder}/assets/baker/miniwits-bake.bin`);
  cpSync('pkg/minigame-extras/miniwits-bake.wasm.br', `${folder}/minigame/miniwits-bake.wasm.br`);
  for (const build of BUILDS) {
    cpSync(`pkg/miniwits-${build}.wasm`, `${folder}/assets/wasm/miniwits-${build}.bin`);
    cpSync(`pkg/minigame/miniwits-${build}.wasm.br`, `${folder}/minigame/miniwits-${build}.wasm.br`);
  }
}

/** Creator compiles the components itself, one to a file, and wants imports of TypeScript without an extension. */
function copySources(assets) {
  for (const file of readdirSync('js/cocos', { recursive: true }).filter((name) => /(?<!\.d)\.ts$/.test(name))) {
    const source = readFileSync(`js/cocos/${file}`, 'utf8')
      .replaceAll("'../../index.js'", "'../lib/miniwits.mjs'")
      .replaceAll("'../index.js'", "'./lib/miniwits.mjs'")
      .replaceAll("'../debug/index.js'", "'./lib/debug.mjs'")
      .replaceAll("'../../bake/index.js'", "'../lib/bake.mjs'")
      .replaceAll("'../bake/index.js'", "'./lib/bake.mjs'")
      .replace(/( from '\.[^']*)\.js'/g, "$1'");
    mkdirSync(dirname(`${assets}/${file}`), { recursive: true });
    writeFileSync(`${assets}/${file}`, source);
  }
}

async function buildFullExtension(folder) {
  rmSync(folder, { recursive: true, force: true });
  cpSync('pkg/cocos-wasm', folder, { recursive: true });
  cpSync('pkg-template/cocos/components', folder, { recursive: true });
  writeManifest(folder, {
    name: 'miniwits',
    description: 'Game AI: brains, paths and crowds. 游戏 AI：决策、寻路和群体移动。',
  });
  copySources(`${folder}/assets`);
  cpSync('pkg/brains', `${folder}/assets/brains`, { recursive: true });
  await bundlePreset('full', `${folder}/assets/lib/miniwits.mjs`);
  for (const name of ['bake', 'debug']) {
    const module = readFileSync(`pkg/${name}.js`, 'utf8').replaceAll('"./errors.js"', '"./miniwits.mjs"');
    writeFileSync(`${folder}/assets/lib/${name}.mjs`, module);
  }
  for (const stem of ['index', 'bake/index', 'debug/index']) copyTypes(stem, `${folder}/types`);
  cpSync('LICENSE', `${folder}/LICENSE`);
}

export default async function buildCocos() {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'js/cocos'], { stdio: 'inherit' });
  await bundleModule('cocos', 'js/cocos/index.ts', { external: ['cc', 'cc/env'], siblings: ['bake', 'debug'] });
  buildWasmExtension('pkg/cocos-wasm');
  await buildFullExtension('dist/cocos');
}
