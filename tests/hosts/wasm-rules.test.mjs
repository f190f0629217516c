// The check that keeps a build from shipping what some mini-game host refuses.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { brotliDecompressSync } from 'node:zlib';
import createWabt from 'wabt';
import { PRESETS, miniGameFolder, wasmFile } from '../../scripts/presets.mjs';
import { miniGameSize, runtimeSize } from '../../scripts/sizes.mjs';
import { brokenRules } from '../../scripts/wasm-rules.mjs';
import { BUILDS, PKG, wasmBytes } from './package.mjs';

const wabt = await createWabt();
const EVERY_FEATURE = Object.fromEntries(Object.keys(wabt.FEATURES).map((feature) => [feature, true]));

function assembled(fields, options = {}) {
  const module = wabt.parseWat('test.wat', `(module ${fields})`, EVERY_FEATURE);
  // A module that is merely wrong would be refused too, and prove nothing.
  module.validate(EVERY_FEATURE);
  return module.toBinary(options).buffer;
}

const THREE_ZEROS = 'i32.const 0 i32.const 0 i32.const 0';
const LATER_FEATURES = {
  'sign extension': '(func (param i32) (result i32) local.get 0 i32.extend8_s)',
  'saturating conversion': '(func (param f32) (result i32) local.get 0 i32.trunc_sat_f32_s)',
  'two results': '(func (result i32 i32) i32.const 0 i32.const 0)',
  'a block with a parameter': '(func i32.const 0 (block (param i32) drop))',
  'memory.copy': `(memory 1) (func ${THREE_ZEROS} memory.copy)`,
  'memory.fill': `(memory 1) (func ${THREE_ZEROS} memory.fill)`,
  'memory.init': `(memory 1) (data "a") (func ${THREE_ZEROS} memory.init 0)`,
  'a passive data segment': '(memory 1) (data "a")',
  'a passive element segment': '(func) (elem func 0)',
  'an externref parameter': '(func (param externref))',
  'an externref local': '(func (local externref))',
  'a table of externref': '(table 1 externref)',
  'a second table': '(table 1 funcref) (table 1 funcref)',
  'table.size': '(table 1 funcref) (func (result i32) table.size 0)',
  'a typed select': `(func (result i32) ${THREE_ZEROS} select (result i32))`,
  'a second memory': '(memory 1) (memory 1)',
  'a 64-bit memory': '(memory i64 1)',
  'a shared memory': '(memory 1 1 shared)',
  'an atomic load': '(memory 1) (func (result i32) i32.const 0 i32.atomic.load)',
  'a tail call': '(func return_call 0)',
  exceptions: '(tag) (func throw 0)',
  'arithmetic in a constant': '(global i32 (i32.add (i32.const 1) (i32.const 2)))',
  'relaxed SIMD': '(func (local v128) local.get 0 local.get 0 f32x4.relaxed_min drop)',
};
for (const [name, fields] of Object.entries(LATER_FEATURES)) {
  test(`neither build may use ${name}`, () => {
    for (const simd of [false, true])
      assert.match(brokenRules(assembled(fields), { simd }).join(), /not valid wasm 1\.0/);
  });
}

const INTERFACES = {
  'export a global': ['(global (export "top") i32 (i32.const 0))', /global top/],
  'export a mutable global': ['(global (export "top") (mut i32) (i32.const 0))', /global/],
  'take an i64': ['(func) (func (export "wide") (param i32 i64))', /export wide/],
  'return an i64': ['(func $named (export "wide") (result i64) i64.const 0)', /export wide/],
  'take a v128': ['(func (export "wide") (param v128))', /export wide/],
  'import a function': ['(import "host" "now" (func (result i64)))', /imports now/],
  'import its memory': ['(import "host" "memory" (memory 1))', /imports memory/],
};
for (const [name, [fields, complaint]] of Object.entries(INTERFACES)) {
  test(`a build may not ${name}, with or without debug names`, () => {
    for (const write_debug_names of [false, true])
      assert.match(brokenRules(assembled(fields, { write_debug_names }), { simd: true }).join(), complaint);
  });
}

test('only the SIMD build may use SIMD', () => {
  for (const bytes of [assembled('(func i32.const 0 i32x4.splat drop)'), wasmBytes('miniwits-simd.wasm')]) {
    assert.deepEqual(brokenRules(bytes, { simd: true }), []);
    assert.match(brokenRules(bytes, { simd: false }).join(), /not valid wasm 1\.0/);
  }
});

test('an i64, a global and a table are fine while they stay inside', () => {
  const fields = `(table 1 funcref) (elem (i32.const 0) 0) (global (mut i64) (i64.const 0)) (memory (export "memory") 1)
    (func (param i64)) (func (export "i64") (param f64) (local i64) local.get 1 call 0)`;
  assert.deepEqual(brokenRules(assembled(fields), { simd: false }), []);
});

test('a truncated module is refused', () => {
  assert.match(brokenRules(wasmBytes('miniwits-baseline.wasm').subarray(0, 999), { simd: false }).join(), /not valid/);
});

/** One build with its shim, after brotli. These keep it from growing unnoticed, and bench/targets.mjs has the goals. */
const MOST_BYTES = { crowd: 120_000, standard: 246_000, full: 392_000 };

for (const preset of PRESETS) {
  for (const build of BUILDS) {
    const file = wasmFile(preset, build);

    test(`${file} keeps the rules, and mini-games get the same bytes`, () => {
      assert.deepEqual(brokenRules(wasmBytes(file), { simd: build === 'simd' }), []);
      const packed = readFileSync(join(PKG, miniGameFolder(preset), `${file}.br`));
      assert.ok(brotliDecompressSync(packed).equals(wasmBytes(file)));
    });

    test(`${file} with its shim is within ${MOST_BYTES[preset] / 1000} KB after brotli`, () => {
      const size = runtimeSize(preset, build).withShim;
      assert.ok(size <= MOST_BYTES[preset], `it takes ${size} bytes`);
    });
  }
}

test('pkg/minigame is within 850 KB', () => assert.ok(miniGameSize() <= 850_000, `it takes ${miniGameSize()} bytes`));
