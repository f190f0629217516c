// Assembles pkg/ and dist/ from the shim, the wasm builds and the templates, and prints the runtime's size.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { build as bundle, buildSync } from 'esbuild';

const BUILDS = ['simd', 'baseline'];
const COMMON = { bundle: true, target: 'es2017', logLevel: 'warning' };

function buildPackage() {
  cpSync('pkg-template', 'pkg', { recursive: true });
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

async function buildBrains() {
  // The error class comes from the main entry beside it, so that `instanceof MiniwitsError` holds.
  const shareErrors = {
    name: 'share-errors',
    setup: (hooks) => hooks.onResolve({ filter: /\/errors\.js$/ }, () => ({ path: './index.js', external: true })),
  };
  const options = { ...COMMON, entryPoints: ['js/brains/index.ts'], plugins: [shareErrors] };
  await bundle({ ...options, format: 'esm', outfile: 'pkg/brains.js' });
  await bundle({ ...options, format: 'cjs', minify: true, outfile: 'pkg/minigame/brains.js' });

  mkdirSync('pkg/brains');
  for (const [name, brain] of Object.entries(await import('../pkg/brains.js'))) {
    if (!name.endsWith('Brain')) continue;
    writeFileSync(`pkg/brains/${name.slice(0, -'Brain'.length)}.json`, `${JSON.stringify(brain, null, 2)}\n`);
  }
}

function buildSite() {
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

function printSizes() {
  const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`.padStart(9);
  const shim = brotliCompressSync(readFileSync('pkg/minigame/index.js')).length;
  for (const build of BUILDS) {
    const [raw, packed] = [`pkg/miniwits-${build}.wasm`, `pkg/minigame/miniwits-${build}.wasm.br`].map(
      (file) => readFileSync(file).length,
    );
    console.log(
      `${build.padEnd(8)} ${kilobytes(raw)} wasm ${kilobytes(packed)} brotli ${kilobytes(packed + shim)} with the shim`,
    );
  }
}

for (const folder of ['pkg', 'dist']) rmSync(folder, { recursive: true, force: true });
buildPackage();
await buildBrains();
buildSite();
printSizes();
