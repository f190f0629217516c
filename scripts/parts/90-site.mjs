// The demo site.
import { cpSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { BUILDS } from '../bundling.mjs';

export default function buildSite() {
  cpSync('www/public', 'dist/www', { recursive: true });
  buildSync({
    entryPoints: ['www/src/main.ts'],
    bundle: true,
    format: 'esm',
    target: 'es2020',
    outfile: 'dist/www/main.js',
  });
  for (const build of BUILDS) cpSync(`pkg/miniwits-${build}.wasm`, `dist/www/miniwits-${build}.wasm`);
}
