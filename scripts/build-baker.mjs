// Compiles the baker in bake/ to one wasm 1.0 module, under the same rules as the runtime's baseline build.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { lower } from './lowering.mjs';
import { brokenRules } from './wasm-rules.mjs';

const TARGET = 'wasm32-unknown-unknown';
const FOLDER = 'target/bake';
const [COMPILED, OUTPUT, STAMP] = [`${TARGET}/release/miniwits_bake.wasm`, 'miniwits-bake.wasm', 'stamp'].map((file) =>
  join(FOLDER, file),
);

function compile() {
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), '.cargo');
  const flags = ['-Ctarget-cpu=mvp', `--remap-path-prefix=${cargoHome}=cargo`];
  const args = ['build', '--quiet', '--locked', '--release', '--manifest-path', 'bake/Cargo.toml'];
  execFileSync('cargo', [...args, '--target', TARGET, '--target-dir', FOLDER], {
    stdio: 'inherit',
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f') },
  });
}

function finish() {
  const optimize = (...args) =>
    execFileSync(process.execPath, ['node_modules/binaryen/bin/wasm-opt', OUTPUT, '-o', OUTPUT, '-mvp', ...args], {
      stdio: 'inherit',
    });
  writeFileSync(OUTPUT, lower(readFileSync(COMPILED)));
  // Two passes, because the optimiser would bring sign extension back if it were still enabled.
  optimize('--enable-sign-ext', '--signext-lowering', '--remove-exports=__*');
  optimize('-O1', '--strip-producers');
}

compile();
const inputs = [COMPILED, 'scripts/build-baker.mjs', 'scripts/lowering.mjs', 'package-lock.json'];
const digest = createHash('sha256')
  .update(Buffer.concat(inputs.map((file) => readFileSync(file))))
  .digest('hex');
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== digest) {
  finish();
  writeFileSync(STAMP, digest);
}
const broken = brokenRules(readFileSync(OUTPUT), { simd: false });
if (broken.length > 0) {
  console.error(`The baker cannot ship:\n  ${broken.join('\n  ')}`);
  process.exitCode = 1;
}
