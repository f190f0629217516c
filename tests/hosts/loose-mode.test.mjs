// Cocos compiles every script with Babel's loose mode for release, which silently changes what some syntax means.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { transformSync } from '@babel/core';
import { PKG, ROOT, playedInNode, temporaryFolder } from './package.mjs';
import { SHIM, createPhone } from './phone.mjs';
import { play } from './scenario.mjs';

function loosened(code, sourceType) {
  const presets = [['@babel/preset-env', { loose: true, modules: false, targets: { ie: '11' } }]];
  const result = transformSync(code, { presets, sourceType, cwd: ROOT, configFile: false, babelrc: false }).code;
  assert.doesNotMatch(result, /^const /m);
  return result;
}

/** The tests that are about the shim's methods. The others would spend their time in the wasm. */
const SHIM_TESTS = {
  world: ['agents', 'clock', 'events'],
  saves: ['released', 'snapshots'],
  grids: ['editing'],
  movement: ['moving', 'waypoints'],
  paths: ['queries'],
  brains: ['fighter', 'handlers', 'ready-made'],
  debug: ['brains', 'shapes'],
  senses: ['arguments', 'effects', 'hearing', 'queries', 'sight', 'skills', 'targets'],
};

test("the shim's tests pass on a copy of the package after loose mode", (t) => {
  const copy = temporaryFolder(t);
  for (const part of ['package.json', 'pkg', 'tests']) cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'dir');
  for (const file of ['index.js', 'errors.js', 'brains.js', 'debug.js'])
    writeFileSync(join(copy, 'pkg', file), loosened(readFileSync(join(PKG, file), 'utf8'), 'module'));

  // In one process, to save starting many.
  const imports = Object.entries(SHIM_TESTS).flatMap(([area, names]) =>
    names.map((name) => `import './tests/${area}/${name}.test.mjs';`),
  );
  writeFileSync(join(copy, 'all.mjs'), imports.join('\n'));
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const { status, stdout } = spawnSync(process.execPath, ['--test-reporter=tap', 'all.mjs'], {
    cwd: copy,
    env,
    encoding: 'utf8',
  });
  assert.equal(status, 0, stdout.match(/^\s*not ok[^]*?^\s*\.\.\.$/gm)?.join('\n'));
  assert.ok(Number(stdout.match(/^# pass (\d+)$/m)[1]) > 150);
});

test('the ES module plays alike after loose mode', async (t) => {
  const folder = temporaryFolder(t);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  for (const file of ['index.js', 'errors.js'])
    writeFileSync(join(folder, file), loosened(readFileSync(join(PKG, file), 'utf8'), 'module'));
  const { load, MiniwitsError } = await import(pathToFileURL(join(folder, 'index.js')));
  assert.equal(play(await load({ wasmPath: PKG })), await playedInNode());
  await assert.rejects(load(), (error) => error instanceof MiniwitsError && error instanceof Error);
});

test('the mini-game script plays alike after loose mode', async () => {
  const phone = createPhone({ shim: loosened(SHIM, 'script'), takesSimd: false, folder: 'miniprogram_npm/miniwits' });
  const ai = await phone.miniwits.load();
  assert.equal(phone.play(ai), await playedInNode());
  assert.equal(phone.builtIns(), phone.builtInsAtFirst);

  // This message is made from a Set, which is what loose mode gets wrong.
  const world = ai.createWorld();
  world.defineAction('wave', { start: () => 'success' });
  world.defineBrain({ root: { type: 'Action', name: 'wave' } });
  assert.throws(() => ai.restoreWorld(world.snapshot()).step(), { message: /needs defineAction\("wave"\) before/ });
});
