// The guide's other two ways in. tests/docs runs the first.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { examplesIn } from '../docs/blocks.mjs';
import { ROOT, temporaryFolder } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';
import { MANIFEST, write } from '../npm/project.mjs';
import { createRequire } from './device.mjs';

const [npmLines, subpackage, main] = examplesIn('start/wechat.md', 'cjs');

/** Runs a game that has the library in `folder`, and resolves to the first thing that it logs. */
function start(t, folder, files) {
  const game = temporaryFolder(t);
  cpSync(join(ROOT, MANIFEST.miniprogram), join(game, folder), { recursive: true });
  write(game, files);
  const phone = createPhone({ folder });
  const require = createRequire(phone, game);
  phone.evaluate('wx').loadSubpackage = ({ name, success }) => setImmediate(() => success(require(`${name}/game.js`)));
  return new Promise((log, error) => {
    phone.evaluate('GameGlobal').console = { log, error };
    require('game.js');
  });
}

test('after the npm build, the package loads by its name', async (t) => {
  const game = `${npmLines} load().then((ai) => console.log(ai.createWorld().defineBrain(guardBrain) > 0), console.error);`;
  assert.equal(await start(t, 'miniprogram_npm/miniwits', { 'game.js': game }), true);
});

test('it loads from a subpackage', async (t) => {
  assert.equal(await start(t, 'ai/miniwits', { 'game.js': main, 'ai/game.js': subpackage }), 'simd');
});
