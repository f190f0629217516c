// A mini-game host at its strictest: a realm with the language and little else, and wasm that loads only by path.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import vm from 'node:vm';
import { brotliDecompressSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { BUILDS, PKG, ROOT } from './package.mjs';

const MISSING = [
  ...['WebAssembly', 'BigInt', 'BigInt64Array', 'BigUint64Array', 'SharedArrayBuffer', 'Atomics', 'Intl'],
  ...['WeakRef', 'FinalizationRegistry', 'console', 'eval', 'globalThis'],
];
/** Methods later than ES2017, which old phones lack and no compiler adds. */
const MISSING_METHODS = [
  ...['Array.prototype.flat', 'Array.prototype.flatMap', 'Array.prototype.at', 'String.prototype.at'],
  ...['String.prototype.replaceAll', 'String.prototype.matchAll', 'Object.fromEntries', 'Object.hasOwn'],
  ...['Promise.prototype.finally', 'Promise.any', 'Promise.allSettled'],
];

const shipped = (file) => readFileSync(join(PKG, 'minigame', file));
export const SHIM = shipped('index.js').toString();
const MODULES = new Map(
  BUILDS.map((build) => `miniwits-${build}.wasm.br`).map((file) => [
    file,
    new WebAssembly.Module(brotliDecompressSync(shipped(file))),
  ]),
);
const [{ text: SCENARIO }] = buildSync({
  entryPoints: [join(ROOT, 'tests/hosts/scenario.mjs')],
  bundle: true,
  format: 'cjs',
  write: false,
}).outputFiles;

/** Calls `after(name, result)` after each call of an export. */
function watched(exports, after) {
  const watch =
    (name, run) =>
    (...args) => {
      const result = run(...args);
      after(name, result);
      return result;
    };
  const entries = Object.entries(exports).map(([name, run]) => [name, name === 'memory' ? run : watch(name, run)]);
  return Object.fromEntries(entries);
}

/** Shows a copy of the memory. Growth leaves the old copy attached, at its old length, and no longer kept up. */
function neverDetaching(exports) {
  const real = () => new Uint8Array(exports.memory.buffer);
  const memory = { buffer: real().slice().buffer };
  const mirror =
    (run) =>
    (...args) => {
      real().set(new Uint8Array(memory.buffer));
      const result = run(...args);
      if (real().length !== memory.buffer.byteLength) memory.buffer = new ArrayBuffer(real().length);
      new Uint8Array(memory.buffer).set(real());
      return result;
    };
  return { ...Object.fromEntries(Object.entries(exports).map(([name, run]) => [name, mirror(run)])), memory };
}

/**
 * `platform` is 'wx', 'tt', or null for a host without wasm. `folder` is where the code package holds the library, and
 * `files` which of its wasm files. `clock` is what `getPerformance()` returns, and `date` replaces `Date.now`.
 * `system` is the name and version that the device gives.
 */
export function createPhone({
  platform = 'wx',
  folder = 'libs/miniwits',
  files = Array.from(MODULES.keys()),
  takesSimd = true,
  resolvesToInstance = false,
  detaches = true,
  clock,
  date,
  system,
  afterCall,
  globals = {},
  shim = SHIM,
} = {}) {
  const context = vm.createContext({ ...globals }, { codeGeneration: { strings: false, wasm: false } });
  const evaluate = (code) => vm.runInContext(code, context);
  const requests = [];
  const memories = [];

  // The instance is made in the test's realm, so its buffers are foreign to the phone's.
  async function instantiate(path, imports) {
    requests.push(path);
    if (typeof path !== 'string') throw new TypeError('instantiate takes only a path');
    const file = posix.relative(posix.join('/', folder), posix.join('/', path));
    if (!files.includes(file)) throw { errMsg: `instantiate:fail no such file ${path}` };
    if (file.includes('simd') && !takesSimd) throw new Error('CompileError: invalid opcode 0xfd');
    const module = MODULES.get(file);
    let { exports } = new WebAssembly.Instance(module, imports);
    if (!detaches) exports = neverDetaching(exports);
    if (afterCall) exports = watched(exports, (name, result) => afterCall(name, result, exports));
    memories.push(exports.memory);
    return resolvesToInstance ? { exports } : { module, instance: { exports } };
  }

  if (platform !== null) {
    context[`${platform.toUpperCase()}WebAssembly`] = { instantiate };
    context[platform] = clock ? { getPerformance: () => clock } : {};
    if (system) context[platform].getDeviceInfo = () => ({ system });
  }
  if (date) evaluate('Date').now = date;
  evaluate(`this.GameGlobal = this; ${MISSING_METHODS.map((method) => `delete ${method};`).join('')}`);
  evaluate(MISSING.map((name) => `delete this.${name};`).join(''));

  const builtIns = () =>
    evaluate(`JSON.stringify([this, Object, Object.prototype, Array.prototype, String.prototype, Promise, Math]
      .map((object) => Reflect.ownKeys(object).map(String).sort()))`);
  const builtInsAtFirst = builtIns();

  function run(code, require) {
    const module = evaluate('({ exports: {} })');
    evaluate(`(function (module, exports, require) {${code}\n})`)(module, module.exports, require);
    return module.exports;
  }
  return {
    miniwits: run(shim),
    play: run(SCENARIO).play,
    run,
    evaluate,
    requests,
    memories,
    builtIns,
    builtInsAtFirst,
  };
}
