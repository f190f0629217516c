// Assembles pkg/ and dist/ from the shim, the wasm builds and the templates, and checks the runtime's size.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { buildSync } from 'esbuild';

const BUILDS = ['simd', 'baseline'];
/** One build with its shim, after brotli. */
const SIZE_LIMIT = 150_000;

function buildPackage() {
  cpSync('pkg-template', 'pkg', { recursive: true });
  cpSync('js/generated/brain.schema.json', 'pkg/brain.schema.json');
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
  const common = { bundle: true, target: 'es2017', logLevel: 'warning' };
  const supported = { 'dynamic-import': true, 'import-meta': true };
  buildSync({ ...common, entryPoints: ['js/index.ts'], format: 'esm', supported, outfile: 'pkg/index.js' });
  buildSync({
    ...common,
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

function checkSizes() {
  const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`.padStart(9);
  const shim = brotliCompressSync(readFileSync('pkg/minigame/index.js')).length;
  for (const build of BUILDS) {
    const [raw, packed] = [`pkg/miniwits-${build}.wasm`, `pkg/minigame/miniwits-${build}.wasm.br`].map(
      (file) => readFileSync(file).length,
    );
    console.log(
      `${build.padEnd(8)} ${kilobytes(raw)} wasm ${kilobytes(packed)} brotli ${kilobytes(packed + shim)} with the shim`,
    );
    if (packed + shim > SIZE_LIMIT) {
      console.error(`The ${build} build is over the limit of${kilobytes(SIZE_LIMIT)}.`);
      process.exitCode = 1;
    }
  }
}

for (const folder of ['pkg', 'dist']) rmSync(folder, { recursive: true, force: true });
buildPackage();
if (existsSync('www/public')) buildSite();
checkSizes();
