// The baker. Its wasm stays out of pkg/minigame/, so that only a game that bakes ships it.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { bundleEntry } from '../bundling.mjs';

export default async function buildBaker() {
  await bundleEntry('bake', 'js/bake/index.ts', { minigame: 'js/bake/minigame.ts' });
  cpSync('target/bake/miniwits-bake.wasm', 'pkg/miniwits-bake.wasm');
  writeFileSync('pkg/miniwits-bake.wasm.br', brotliCompressSync(readFileSync('pkg/miniwits-bake.wasm')));
}
