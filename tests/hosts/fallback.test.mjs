// miniwits/fallback gives the bits of the wasm on hosts that have none.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as wasm from 'miniwits';
import * as fallback from 'miniwits/fallback';
import { STEPS } from '../determinism/cues.mjs';
import { assertGolden } from '../determinism/golden.mjs';
import { playHorde } from './horde-scenario.mjs';
import { PKG, ROOT, temporaryFolder } from './package.mjs';
import { createPhone } from './phone.mjs';
import { play } from './scenario.mjs';

const SCRIPT = join(ROOT, 'tests/hosts/without-wasm.mjs');
const noJsc = Boolean(spawnSync('jsc', ['-e', '0']).error) && 'jsc is not installed';
const playedBy = async (preset) => playHorde(await (await import(`miniwits/${preset}`)).load());

for (const [name, command, args, skip] of [
  ['Node', process.execPath, [SCRIPT], false],
  ['jsc without JIT', 'jsc', ['--useJIT=false', '-m', SCRIPT], noJsc],
]) {
  test(`with no WebAssembly global, every preset plays as its wasm does, in ${name}`, { skip }, async () => {
    const output = execFileSync(command, args, { encoding: 'utf8', timeout: 120_000 });
    const { error, full, crowd, standard } = JSON.parse(decodeURIComponent(output));
    assert.equal(error, undefined);
    assert.deepEqual(JSON.parse(full), JSON.parse(play(await wasm.load(), STEPS)));
    assert.deepEqual([crowd, standard], [await playedBy('crowd'), await playedBy('standard')]);
    assertGolden(JSON.parse(full).hashes);
  });
}

test('it exports what the main entry does, and its instances share nothing', async () => {
  assert.deepEqual(Object.keys(fallback), Object.keys(wasm));
  assert.equal(fallback.MiniwitsError, wasm.MiniwitsError);
  const [first, second] = [(await fallback.load()).createWorld(), (await fallback.load()).createWorld()];
  first.createAgent({ x: 1, y: 2 });
  assert.deepEqual([first.agentCount, second.agentCount], [1, 0]);
});

test('memory that grows a little at a time is seldom copied, and keeps its contents', async () => {
  const world = (await fallback.load()).createWorld();
  const agent = world.createAgent({ x: 1, y: 2 });
  const buffers = new Set();
  while (world.view.positions.buffer.byteLength < 16e6) {
    world.createGrid({ width: 64, height: 64, walls: new Uint8Array(64 * 64) });
    buffers.add(world.view.positions.buffer);
  }
  assert.ok(buffers.size < 25, `${buffers.size} copies`);
  assert.deepEqual(world.getPosition(agent), { x: 1, y: 2 });
});

test('miniwits copy gives it to a mini-game, in place of the wasm', async (t) => {
  const game = temporaryFolder(t);
  const copy = (...options) =>
    execFileSync(process.execPath, [join(PKG, 'cli/main.js'), 'copy', game, '--to', '.', ...options]);
  copy();
  copy('--preset', 'crowd', '--build', 'fallback');
  assert.deepEqual(
    readdirSync(game).filter((name) => name.startsWith('miniwits-')),
    ['miniwits-fallback.js'],
  );

  const phone = createPhone({ platform: null });
  const require = (file) => phone.run(readFileSync(join(game, file), 'utf8'), require);
  assert.equal(playHorde(await require('index.js').load()), await playedBy('crowd'));
  assert.equal(phone.builtIns(), phone.builtInsAtFirst);
});
