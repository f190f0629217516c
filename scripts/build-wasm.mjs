// Compiles the two builds, lowers them to what old hosts accept, and checks that they are.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { withBareChecks } from './index-checks.mjs';
import { lower } from './lowering.mjs';
import { pack } from './packing.mjs';
import { brokenRules } from './wasm-rules.mjs';

const TARGET = 'wasm32-unknown-unknown';
const WASM_OPT = 'node_modules/binaryen/bin/wasm-opt';
// A profiling build keeps its functions' names, and says where a panic struck.
const IS_PROFILE = process.env.MINIWITS_PROFILE !== undefined;
const CRATE_FLAGS = [
  // Strength reduction turns indices into extra counters, which in wasm are both larger and slower.
  '-Cllvm-args=-disable-lsr',
  // Otherwise the standard library's own copies of generic functions are used, which cannot be simplified.
  '-Zshare-generics=no',
  ...(IS_PROFILE ? [] : ['-Zlocation-detail=none']),
];
const OPTIMIZATIONS = [
  '-Oz',
  '-Oz',
  // The lowest addresses are the far end of the stack, so a small constant may be folded into a load's offset.
  '--low-memory-unused',
  // These two save bytes, but fewer than brotli saves on the code as it is.
  '--one-caller-inline-max-function-size=0',
  '--skip-pass=merge-similar-functions',
];
const SCRIPTS = ['build-wasm', 'index-checks', 'live-ranges', 'lowering', 'packing', 'renumbering'].map(
  (name) => `scripts/${name}.mjs`,
);

async function run(command, args, env = {}) {
  const [status] = await once(spawn(command, args, { stdio: 'inherit', env: { ...process.env, ...env } }), 'exit');
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed`);
}

const optimize = (from, to, args) => run(process.execPath, [WASM_OPT, from, '-o', to, ...args]);

async function compile(build, folder) {
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), '.cargo');
  const flags = [
    '-Ctarget-cpu=mvp',
    ...(build === 'simd' ? ['-Ctarget-feature=+simd128'] : []),
    '-Clink-arg=-zstack-size=262144',
    // Panic messages hold source paths, which should not name the builder's folders.
    `--remap-path-prefix=${cargoHome}=cargo`,
  ];
  const args = ['rustc', '--quiet', '--locked', '--release', '--lib', '--crate-type', 'cdylib', '--features', 'abi'];
  await run('cargo', [...args, '--target', TARGET, '--target-dir', folder, '--', ...CRATE_FLAGS], {
    // Lets a stable compiler take the -Z flags, for this crate alone.
    RUSTC_BOOTSTRAP: 'miniwits',
    CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f'),
  });
  return join(folder, TARGET, 'release', 'miniwits.wasm');
}

async function finish(build, compiled, folder, output) {
  const stage = join(folder, 'stage.wasm');
  const simd = build === 'simd' ? ['--enable-simd'] : [];
  const lowered = lower(readFileSync(compiled));
  writeFileSync(stage, IS_PROFILE ? lowered : withBareChecks(lowered));
  const features = ['--mvp-features', ...simd, '-g'];
  // Two passes, because the optimiser would bring sign extension back if it were still enabled.
  await optimize(stage, stage, [
    ...features,
    '--enable-sign-ext',
    '--enable-mutable-globals',
    '--signext-lowering',
    '--remove-exports=__*',
  ]);
  await optimize(stage, stage, [...features, ...OPTIMIZATIONS]);
  writeFileSync(output, pack(readFileSync(stage), { keepNames: IS_PROFILE }));
}

async function make(build) {
  const folder = join('target', build);
  const [output, stamp] = [join(folder, `miniwits-${build}.wasm`), join(folder, 'stamp')];
  const compiled = await compile(build, folder);
  const inputs = [compiled, ...SCRIPTS, 'package-lock.json'].map((file) => readFileSync(file));
  const digest = createHash('sha256').update(Buffer.concat(inputs)).update(String(IS_PROFILE)).digest('hex');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== digest) {
    await finish(build, compiled, folder, output);
    writeFileSync(stamp, digest);
  }
  const broken = brokenRules(readFileSync(output), { simd: build === 'simd' });
  if (broken.length > 0) throw new Error(`The ${build} build cannot ship:\n  ${broken.join('\n  ')}`);
}

try {
  await Promise.all([make('simd'), make('baseline')]);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
