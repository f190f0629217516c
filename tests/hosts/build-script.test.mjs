// How build.sh sets up its tools, and what it says when it cannot. It runs as a copy, with only fakes on its PATH.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { ROOT, temporaryFolder } from './package.mjs';

const SCRIPTS = ['build.sh', 'scripts/toolchain.sh'];
const source = (file) => readFileSync(join(ROOT, file), 'utf8');
const RUST = /^RUST_VERSION=(.*)/m.exec(source('scripts/toolchain.sh'))[1];
const BINDGEN = /^name = "wasm-bindgen"\nversion = "(.*)"/m.exec(source('Cargo.lock'))[1];
const UTILITIES = ['bash', 'cat', 'cmp', 'cp', 'cut', 'dirname', 'ln', 'mkdir', 'rm', 'sed', 'sleep'].map((name) => [
  name,
  execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim(),
]);
const HANG = 'exec sleep 60';
/** The fake cargo ends the script with this status when it is asked to build. */
const REACHED_THE_BUILD = 42;

function createMachine(t, { hasNode = true } = {}) {
  const home = join(temporaryFolder(t), 'my home');
  const [bin, project, cache, log] = ['bin', 'project', 'cache', 'log'].map((name) => join(home, name));
  for (const file of [...SCRIPTS, 'Cargo.lock', 'package-lock.json']) cpSync(join(ROOT, file), join(project, file));
  mkdirSync(bin);
  for (const [name, path] of UTILITIES) symlinkSync(path, join(bin, name));
  if (hasNode) symlinkSync(process.execPath, join(bin, 'node'));

  function fake(name, body = '', folder = bin) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, name), `#!/bin/sh\necho "${name} $*" >> "${log}"\n${body}\n`, { mode: 0o755 });
  }
  function fakeRust(folder, { version = RUST, hasTarget = true } = {}) {
    fake('rustc', `[ "$1" = --version ] && echo "rustc ${version}" || dirname "$(dirname "$0")"`, join(folder, 'bin'));
    fake('cargo', `[ "$1" != run ] || { cc "from $0"; exit ${REACHED_THE_BUILD}; }`, join(folder, 'bin'));
    if (hasTarget) mkdirSync(join(folder, 'lib/rustlib/wasm32-unknown-unknown'), { recursive: true });
  }
  /** A command that copies a whole toolchain to where it is told. */
  function fakeInstaller(name, destination) {
    fakeRust(join(home, 'download'));
    fake(name, `mkdir -p "$(dirname "${destination}")" && cp -R "${home}/download" "${destination}"`);
  }
  function run(args = [], more = {}) {
    writeFileSync(log, '');
    const env = { PATH: bin, HOME: home, MINIWITS_CACHE: cache, BASH_COMPAT: '3.2', ...more };
    const result = spawnSync(join(project, 'build.sh'), args, {
      env,
      cwd: dirname(home),
      encoding: 'utf8',
      timeout: 40_000,
    });
    assert.ifError(result.error);
    return { ...result, calls: readFileSync(log, 'utf8') };
  }
  fake('npm', 'mkdir -p node_modules');
  return { home, project, cache, fake, fakeRust, fakeInstaller, run };
}

function withOtherTools(machine) {
  machine.fake('cc');
  machine.fake('wasm-bindgen', `echo "wasm-bindgen ${BINDGEN}"`);
  machine.fake('wasm-bindgen-test-runner');
  return machine;
}

function assertFails({ status, stderr }, message) {
  assert.match(stderr, message);
  assert.doesNotMatch(stderr, /command not found|unbound variable/);
  assert.equal(status, 1);
}

function assertBuilds({ status, stderr }) {
  assert.equal(status, REACHED_THE_BUILD, stderr);
}

test('help and an unknown command need no tools, and install none', (t) => {
  const machine = createMachine(t, { hasNode: false });
  const [help, unknown] = [machine.run(['--help']), machine.run(['tset'])];
  assert.deepEqual([help.status, unknown.status], [0, 2]);
  for (const text of [help.stdout, unknown.stderr]) assert.match(text, /^usage:/);
  assert.ok(!existsSync(machine.cache));
});

test('a missing or old Node is named', (t) => {
  const machine = createMachine(t, { hasNode: false });
  assertFails(machine.run(), /Node 20 or later/);
  machine.fake('node', 'echo 18');
  assertFails(machine.run(), /Node 20 or later/);
});

test('a cache that cannot be made is named', (t) => {
  const machine = createMachine(t);
  assertFails(machine.run([], { MINIWITS_CACHE: join(machine.project, 'build.sh/cache') }), /MINIWITS_CACHE/);
});

test('with no Rust, one that is too old, or one without the wasm target, the installers are named', (t) => {
  for (const rust of [undefined, { version: '1.70.0' }, { hasTarget: false }]) {
    const machine = createMachine(t);
    if (rust) machine.fakeRust(machine.home, rust);
    assertFails(machine.run(), /Install rustup or micromamba/);
  }
});

test('a rustup that hangs is given up, and so is its stand-in for rustc', (t) => {
  const machine = createMachine(t);
  for (const name of ['rustup', 'rustc']) machine.fake(name, HANG);
  assertFails(machine.run([], { MINIWITS_TIME_LIMIT: '1' }), /rustup: no result in 1 s[^]*no Rust toolchain/);
});

test('a Rust that is ready is used as it is, and packages are installed once', (t) => {
  const machine = withOtherTools(createMachine(t));
  machine.fakeRust(machine.home);
  for (const name of ['rustup', 'micromamba']) machine.fake(name);
  const [first, second] = [machine.run(), machine.run(['bench'])];
  [first, second].forEach(assertBuilds);
  assert.match(first.calls, /^npm ci/m);
  assert.doesNotMatch(first.calls + second.calls, /^(rustup|micromamba|cargo install)/m);
  assert.doesNotMatch(second.calls, /^npm/m);
});

test('when micromamba fails, rustup installs into the cache, once', (t) => {
  const machine = withOtherTools(createMachine(t));
  machine.fake('micromamba', 'exit 1');
  machine.fakeInstaller('rustup', `$RUSTUP_HOME/toolchains/${RUST}-some-host`);
  const [first, second] = [machine.run(), machine.run()];
  [first, second].forEach(assertBuilds);
  assert.ok(first.calls.includes(`cc from ${machine.cache}/rustup/toolchains/`), first.calls);
  assert.doesNotMatch(second.calls, /^(rustup|micromamba)/m);
});

test('a relative cache is put on the PATH in full', (t) => {
  const machine = withOtherTools(createMachine(t));
  machine.fakeInstaller('micromamba', '$5');
  const result = machine.run([], { MINIWITS_CACHE: 'tools' });
  assertBuilds(result);
  assert.match(result.calls, /^cc from \/.*\/project\/tools\/rust-/m);
});

test('without a C compiler, the one that came with Rust is used, or else one is asked for', (t) => {
  const machine = createMachine(t);
  const conda = join(machine.cache, `rust-${RUST}`);
  machine.fakeRust(conda);
  assertFails(machine.run(), /needs a C compiler/);
  machine.fake('x86_64-conda-linux-gnu-cc', '', join(conda, 'bin'));
  const result = machine.run();
  assertBuilds(result);
  assert.match(result.calls, /^x86_64-conda-linux-gnu-cc from /m);
});

test('a download that fails is named, and tried again the next time', (t) => {
  const machine = createMachine(t);
  machine.fakeRust(machine.home);
  machine.fake('cc');
  machine.fake('cargo', '[ "$1" != install ] && [ "$1" != fetch ]');
  assertFails(machine.run(), /wasm-bindgen could not be built/);
  withOtherTools(machine).fake('npm', 'mkdir -p node_modules; exit 1');
  assertFails(machine.run(), /npm could not install/);
  machine.fake('npm');
  const result = machine.run();
  assertFails(result, /cargo could not fetch/);
  assert.match(result.calls, /^npm ci/m);
});

// BASH_COMPAT brings back old behaviour, but does not refuse new syntax.
test('the scripts use nothing that is newer than bash 3.2, which macOS has', () => {
  const newer = [
    /\b(mapfile|readarray|coproc|globstar|lastpipe|inherit_errexit|EPOCHSECONDS|BASHPID)\b/,
    /\b(declare|local|typeset) -\w*[Aglnu]|\bwait -n|\[ -v /,
    /\$\{\w+(\^|,|@\w|\[-)/,
    /&>>|\|&|;;?&/,
  ];
  for (const script of SCRIPTS) for (const syntax of newer) assert.doesNotMatch(source(script), syntax, script);
});
