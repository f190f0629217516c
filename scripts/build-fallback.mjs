// Translates each preset's baseline wasm into JavaScript, for hosts with no WebAssembly.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { transform } from 'esbuild';
import { COMMON } from './bundling.mjs';
import { PRESETS, wasmFile } from './presets.mjs';

const WASM2JS = 'node_modules/binaryen/bin/wasm2js';

/** wasm2js copies the whole memory at each growth, and the heap grows by as little as a page. So keep room to spare. */
const SPARE_MEMORY = [
  [/var buffer = new ArrayBuffer\(\d+\);/, '$& var pages = buffer.byteLength >> 16;'],
  [/return buffer\.byteLength >> 16;/, 'return pages;'],
  [
    /if \(\(oldPages < newPages\) && \(newPages < 65536\)\) \{\s*var newBuffer = new ArrayBuffer\(newPages << 16\);/,
    `if (newPages < oldPages || newPages > 16384) return -1;
     pages = newPages;
     if (newPages << 16 > buffer.byteLength) {
       var newBuffer = new ArrayBuffer((newPages + (newPages >> 2)) << 16);`,
  ],
];

function withSpareMemory(code) {
  return SPARE_MEMORY.reduce((text, [pattern, replacement]) => {
    if (!pattern.test(text)) throw new Error(`what wasm2js wrote has no ${pattern}`);
    return text.replace(pattern, replacement);
  }, code);
}

async function translate(preset) {
  const wasm = `target/baseline/${wasmFile(preset, 'baseline')}`;
  const [output, stamp] = ['js', 'stamp'].map((extension) => `target/baseline/fallback-${preset}.${extension}`);
  const digest = createHash('sha256');
  for (const file of [wasm, 'scripts/build-fallback.mjs', 'node_modules/binaryen/package.json'])
    digest.update(readFileSync(file));
  const sources = digest.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === sources) return;

  // With --emscripten it writes a function that makes an instance, where otherwise the module would be one.
  const args = [WASM2JS, wasm, '-O', '--emscripten'];
  const { stdout } = await promisify(execFile)(process.execPath, args, { maxBuffer: Infinity });
  const { code } = await transform(withSpareMemory(stdout), { target: COMMON.target, minify: true });
  // One expression, which each form of the package exports in its own way.
  writeFileSync(output, code.trim());
  writeFileSync(stamp, sources);
}

const wanted = PRESETS.filter((preset) => process.argv.includes(preset));
await Promise.all((wanted.length > 0 ? wanted : PRESETS).map(translate));
