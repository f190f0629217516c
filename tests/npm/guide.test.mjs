// The pages of the guide for the web, as a reader would save them.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build } from 'vite';
import { closeBrowser, openPage } from '../browser/support.mjs';
import { examplesIn } from '../docs/blocks.mjs';
import { createProject, write } from './project.mjs';

after(closeBrowser);

const project = createProject();
const [game] = examplesIn('start/first-steps.md', 'js');
const [page, tags] = examplesIn('start/web.md', 'html');

function open(t, folder) {
  write(folder, { 'favicon.ico': '' });
  return openPage(t, { folder });
}

async function assertPlays(t, folder) {
  const opened = await open(t, folder);
  const isDrawn = ([x, y]) => document.querySelector('canvas').getContext('2d').getImageData(x, y, 1, 1).data[3];
  await opened.waitForFunction(isDrawn, [330, 100]);
  // Far from where anyone else walks, and past the body's margin of 8.
  await opened.mouse.move(8 + 30, 8 + 300);
  await opened.waitForFunction(isDrawn, [30 - 12, 300]);
}

test('the hero follows the pointer, with an import map', async (t) => {
  write(project, { 'game.mjs': game, 'index.html': page });
  await assertPlays(t, project);
});

test('and as Vite builds it', async (t) => {
  write(project, { 'game.mjs': game, 'index.html': page.replace(/<script type="importmap">[^]*?<\/script>/, '') });
  await build({ root: project, configFile: false, logLevel: 'silent' });
  await assertPlays(t, join(project, 'dist'));
});

test('the script tags show a state', async (t) => {
  write(project, { 'site/index.html': tags });
  const filter = (path) => /(pkg|\.global\.js|\.wasm)$/.test(path);
  cpSync(join(project, 'node_modules/miniwits/pkg'), join(project, 'site/libs'), { recursive: true, filter });
  const opened = await open(t, join(project, 'site'));
  assert.equal(await (await opened.waitForFunction(() => document.body?.textContent)).jsonValue(), 'idle');
});
