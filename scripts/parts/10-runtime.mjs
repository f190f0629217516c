// The shim, its types and the two wasm builds.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { BUILDS, bundleEntry } from '../bundling.mjs';

export default async function buildRuntime() {
  cpSync('pkg-template/minigame', 'pkg/minigame', { recursive: true });
  cpSync('js/generated/brain.schema.json', 'pkg/brain.schema.json');
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
  await bundleEntry('index', 'js/index.ts', { minigame: 'js/minigame.ts' });
  for (const build of BUILDS) {
    const file = `miniwits-${build}.wasm`;
    cpSync(`target/${build}/${file}`, `pkg/${file}`);
    writeFileSync(`pkg/minigame/${file}.br`, brotliCompressSync(readFileSync(`pkg/${file}`)));
  }
}
