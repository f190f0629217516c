// The shim, its types and the two wasm builds.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { BUILDS, COMMON } from '../bundling.mjs';

export default function buildRuntime() {
  cpSync('pkg-template/minigame', 'pkg/minigame', { recursive: true });
  cpSync('js/generated/brain.schema.json', 'pkg/brain.schema.json');
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
  const supported = { 'dynamic-import': true, 'import-meta': true };
  buildSync({ ...COMMON, entryPoints: ['js/index.ts'], format: 'esm', supported, outfile: 'pkg/index.js' });
  buildSync({
    ...COMMON,
    entryPoints: ['js/minigame.ts'],
    format: 'cjs',
    minify: true,
    outfile: 'pkg/minigame/index.js',
  });
  for (const build of BUILDS) {
    const file = `miniwits-${build}.wasm`;
    cpSync(`target/${build}/${file}`, `pkg/${file}`);
    writeFileSync(`pkg/minigame/${file}.br`, brotliCompressSync(readFileSync(`pkg/${file}`)));
  }
}
