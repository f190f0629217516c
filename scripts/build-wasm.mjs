// Compiles the two builds of each preset, lowers them to what old hosts accept, and checks that they are.
import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { withBareChecks } from './index-checks.mjs';
import { withLikeFunctionsTogether } from './function-order.mjs';
import { lower } from './lowering.mjs';
import { BUILDS, PRESETS, wasmFile } from './presets.mjs';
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
const SCRIPTS = ['build-wasm', 'function-order', 'index-checks', 'lowering'].map((name) => `scripts/${name}.mjs`);

async function run(command, args, env = {}) {
  const [status] = await once(spawn(command, args, { stdio: 'inherit', env: { ...process.env, ...env } }), 'exit');
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed`);
}

const optimize = (from, to, args) => run(process.execPath, [WASM_OPT, from, '-o', to, ...args]);

async function compile(preset, build, folder) {
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), '.cargo');
  const flags = [
    '-Ctarget-cpu=mvp',
    ...(build === 'simd' ? ['-Ctarget-feature=+simd128'] : []),
    '-Clink-arg=-zstack-size=262144',
    // Panic messages hold source paths, which should not name the builder's folders.
    `--remap-path-prefix=${cargoHome}=cargo`,
  ];
  const args = ['rustc', '--quiet', '--locked', '--release', '--lib', '--crate-type', 'cdylib'];
  const features = ['--no-default-features', '--features', `abi,${preset}`];
  await run('cargo', [...args, ...features, '--target', TARGET, '--target-dir', folder, '--', ...CRATE_FLAGS], {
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
  writeFileSync(output, withLikeFunctionsTogether(readFileSync(stage), { keepNames: IS_PROFILE }));
}

/** Stands for all that the wasm is made from. Cargo alone would compile again at each change of preset. */
function digestOfSources() {
  const listed = ['src', 'macros'].flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }));
  const sources = listed.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const digest = createHash('sha256').update(`${IS_PROFILE} ${execFileSync('rustc', ['--version'])}`);
  for (const file of [...sources.sort(), ...SCRIPTS, 'Cargo.toml', 'Cargo.lock', 'package-lock.json'])
    digest.update(file).update(readFileSync(file));
  return digest.digest('hex');
}

async function make(preset, build, digest) {
  const folder = join('target', build);
  const [output, stamp] = [join(folder, wasmFile(preset, build)), join(folder, `${preset}.stamp`)];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  await finish(build, await compile(preset, build, folder), folder, output);
  const broken = brokenRules(readFileSync(output), { simd: build === 'simd' });
  if (broken.length > 0) throw new Error(`${output} cannot ship:\n  ${broken.join('\n  ')}`);
  writeFileSync(stamp, digest);
}

/** Arguments pick presets or builds by name. */
function picked(names) {
  const wanted = names.filter((name) => process.argv.includes(name));
  return wanted.length > 0 ? wanted : names;
}

try {
  const digest = digestOfSources();
  const makeEachPreset = async (build) => {
    for (const preset of picked(PRESETS)) await make(preset, build, digest);
  };
  await Promise.all(picked(BUILDS).map(makeEachPreset));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
