// Replaces the instructions that Rust's prebuilt standard library brings in, and wasm 1.0 lacks, with calls.
//
// Binaryen has passes for this, but they suit C: its conversions do not saturate as Rust's `as` must, and its copies
// go a byte at a time.
import createWabt from 'wabt';

const wabt = await createWabt();

function saturating(integer, float, sign) {
  const bits = integer === 'i32' ? 32n : 64n;
  const [least, end] = sign === 's' ? [-(1n << (bits - 1n)), 1n << (bits - 1n)] : [0n, 1n << bits];
  return `(param $x ${float}) (result ${integer})
    (if (${float}.ge (local.get $x) (${float}.const ${end})) (then (return (${integer}.const ${end - 1n}))))
    (if (${float}.gt (local.get $x) (${float}.const ${least})) (then (return (${integer}.trunc_${float}_${sign} (local.get $x)))))
    (select (${integer}.const ${least}) (${integer}.const 0) (${float}.eq (local.get $x) (local.get $x)))`;
}

/** A loop that runs `body` and takes `size` off $length, while that much is left. */
const whileLeft = (size, body) => `
  (if (i32.ge_u (local.get $length) (i32.const ${size})) (then (loop $again
    (local.set $length (i32.sub (local.get $length) (i32.const ${size})))
    ${body}
    (br_if $again (i32.ge_u (local.get $length) (i32.const ${size}))))))`;
const advance = (name, size) => `(local.set ${name} (i32.add (local.get ${name}) (i32.const ${size})))`;
const atEnd = (name) => `(i32.add (local.get ${name}) (local.get $length))`;
/** The addresses may be any, and wasm2js believes what a load or a store says of its alignment. */
const WIDTHS = [
  [8, 'i64.load align=1', 'i64.store align=1'],
  [4, 'i64.load32_u align=1', 'i64.store32 align=1'],
  [1, 'i64.load8_u', 'i64.store8'],
];
/** Long stretches go four words at a time. `body` moves the word at an offset, and `order` suits its direction. */
function inWidths(body, { order = [0, 8, 16, 24], after = () => '' } = {}) {
  const long = order
    .map((offset) => body(`i64.load offset=${offset} align=1`, `i64.store offset=${offset} align=1`))
    .join('');
  const short = WIDTHS.map(([size, load, store]) => whileLeft(size, body(load, store) + after(size)));
  return whileLeft(32, long + after(32)) + short.join('');
}

const REPLACEMENTS = {
  'memory.fill': `(param $to i32) (param $byte i32) (param $length i32) (local $word i64)
    (local.set $word (i64.mul (i64.extend_i32_u (i32.and (local.get $byte) (i32.const 255))) (i64.const 0x0101010101010101)))
    ${inWidths((load, store) => `(${store} ${atEnd('$to')} (local.get $word))`)}`,
  // Backwards if the destination is the higher, since the two may overlap.
  'memory.copy': `(param $to i32) (param $from i32) (param $length i32)
    (if (i32.gt_u (local.get $to) (local.get $from))
      (then ${inWidths((load, store) => `(${store} ${atEnd('$to')} (${load} ${atEnd('$from')}))`, { order: [24, 16, 8, 0] })})
      (else ${inWidths((load, store) => `(${store} (local.get $to) (${load} (local.get $from)))`, { after: (size) => advance('$to', size) + advance('$from', size) })}))`,
};
for (const integer of ['i32', 'i64']) {
  for (const float of ['f32', 'f64']) {
    for (const sign of ['s', 'u'])
      REPLACEMENTS[`${integer}.trunc_sat_${float}_${sign}`] = saturating(integer, float, sign);
  }
}

/** The module without saturating conversions or bulk memory operations. */
export function lower(bytes) {
  const module = wabt.readWasm(bytes, { readDebugNames: true });
  module.applyNames();
  const text = module.toText({}).replace(/^( +)(memory\.(?:copy|fill)|i\d\d\.trunc_sat_f\d\d_[su])\b/gm, '$1call $$$2');
  const functions = Object.entries(REPLACEMENTS).map(([name, body]) => `(func $${name} ${body})`);
  const lowered = wabt.parseWat('lowered.wat', `${text.slice(0, text.lastIndexOf(')'))}${functions.join('\n')})`);
  return lowered.toBinary({ write_debug_names: true }).buffer;
}
