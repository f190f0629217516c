// Cocos compiles every script with Babel's loose mode for release, which silently changes what some syntax means.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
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
  assert.match(result, /_inheritsLoose/);
  return result;
}

test('the ES module plays alike after loose mode', async (t) => {
  const file = join(temporaryFolder(t), 'index.mjs');
  writeFileSync(file, loosened(readFileSync(join(PKG, 'index.js'), 'utf8'), 'module'));
  const { load, MiniwitsError } = await import(pathToFileURL(file));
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
