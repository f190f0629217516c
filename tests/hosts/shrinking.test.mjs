// The steps that make the wasm smaller leave what it does alone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import createWabt from 'wabt';
import { withLikeFunctionsTogether } from '../../scripts/function-order.mjs';
import { withBareChecks } from '../../scripts/index-checks.mjs';

const wabt = await createWabt();
const assemble = (fields) => wabt.parseWat('test.wat', fields).toBinary({ write_debug_names: true }).buffer;
const start = (bytes) => new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;

test('a bare check still traps, and only the report of an index is left out', () => {
  const report = '(param i32) (i32.store8 (i32.const 0) (local.get 0)) unreachable';
  const original = assemble(`(memory (export "memory") 1)
    (func $core::panicking::panic_bounds_check ${report})
    (func $core::panicking::panic ${report})
    (func (export "double") (param $index i32) (result i32)
      (block $assertion
        (block $bounds
          (br_if $bounds (i32.gt_u (local.get $index) (i32.const 9)))
          (br_if $assertion (i32.eq (local.get $index) (i32.const 5)))
          (return (i32.add (local.get $index) (local.get $index))))
        (call $core::panicking::panic_bounds_check (local.get $index))
        unreachable)
      (call $core::panicking::panic (local.get $index))
      unreachable)`);
  function outcome(bytes, index) {
    const { double, memory } = start(bytes);
    try {
      return double(index);
    } catch (trap) {
      return `${trap.name} ${new Uint8Array(memory.buffer)[0]}`;
    }
  }
  const outcomes = (bytes) => [9, 5, 10].map((index) => outcome(bytes, index));
  assert.deepEqual(outcomes(original), [18, 'RuntimeError 5', 'RuntimeError 10']);
  assert.deepEqual(outcomes(withBareChecks(original)), [18, 'RuntimeError 5', 'RuntimeError 0']);
});

test('like functions are brought together, and calls, tables and exports follow them', () => {
  const sum = (last) => `(result i32) (i32.add (i32.add (i32.const 1) (i32.const 2)) (i32.const ${last}))`;
  const original = assemble(`(table funcref (elem $other $second))
    (func $first (export "first") ${sum(10)})
    (func $other (export "other") (result i32) (i32.mul (call $first) (call_indirect (result i32) (i32.const 1))))
    (func $second (export "second") ${sum(20)})`);
  const { first, other, second } = start(withLikeFunctionsTogether(original));
  assert.deepEqual([first(), other(), second()], [13, 13 * 23, 23]);
  // An exported function's name is its index.
  assert.deepEqual([first.name, second.name, other.name], ['0', '1', '2']);
});
