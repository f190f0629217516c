// Compiles the baker in bake/ to one wasm 1.0 module, and writes its glue and its types to js/generated/baker.ts.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { wrapGlue } from './baker-glue.mjs';
import { lower } from './lowering.mjs';
import { brokenRules } from './wasm-rules.mjs';

const TARGET = 'wasm32-unknown-unknown';
const FOLDER = 'target/bake';
const [COMPILED, OUTPUT, STAMP] = [`${TARGET}/release/miniwits_bake.wasm`, 'miniwits-bake.wasm', 'stamp'].map((file) =>
  join(FOLDER, file),
);
/** iPhones refuse an exported global, and the glue reads neither of these. */
const EXPORTED_GLOBALS = ['__abort_handler', '__instance_terminated'];

function compile() {
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), '.cargo');
  const flags = ['-Ctarget-cpu=mvp', `--remap-path-prefix=${cargoHome}=cargo`];
  const args = ['build', '--quiet', '--locked', '--release', '--manifest-path', 'bake/Cargo.toml'];
  execFileSync('cargo', [...args, '--target', TARGET, '--target-dir', FOLDER], {
    stdio: 'inherit',
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f') },
  });
}

function optimize(from, ...args) {
  execFileSync(process.execPath, ['node_modules/binaryen/bin/wasm-opt', from, '-o', OUTPUT, ...args], {
    stdio: 'inherit',
  });
}

function finish() {
  // wasm-bindgen would add a table of references if it saw that the standard library declares them.
  optimize(COMPILED, '--strip-target-features');
  execFileSync('wasm-bindgen', [OUTPUT, '--target', 'bundler', '--out-dir', FOLDER, '--out-name', 'baker'], {
    stdio: 'inherit',
  });
  writeFileSync(OUTPUT, lower(readFileSync(join(FOLDER, 'baker_bg.wasm'))));
  // Two passes, because the optimiser would bring sign extension back if it were still enabled.
  optimize(
    OUTPUT,
    '-mvp',
    '--enable-sign-ext',
    '--enable-mutable-globals',
    '--signext-lowering',
    ...EXPORTED_GLOBALS.map((name) => `--remove-exports=${name}`),
  );
  optimize(OUTPUT, '-mvp', '-O1', '--strip-producers');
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
const [glue, declarations] = ['baker_bg.js', 'baker.d.ts'].map((file) => readFileSync(join(FOLDER, file), 'utf8'));
mkdirSync('js/generated', { recursive: true });
writeFileSync('js/generated/baker.ts', wrapGlue(glue, declarations, './baker_bg.js'));
const broken = brokenRules(readFileSync(OUTPUT), { simd: false, hasGlue: true });
if (broken.length > 0) {
  console.error(`The baker cannot ship:\n  ${broken.join('\n  ')}`);
  process.exitCode = 1;
}
