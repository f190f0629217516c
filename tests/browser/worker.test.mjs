// findPathAsync on a real Web Worker.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { closeBrowser, openPage } from './support.mjs';

after(closeBrowser);

async function askWorker({ root }) {
  const { load } = await import(`${root}pkg/index.js`);
  const { attachWorker } = await import(`${root}pkg/worker.js`);
  const world = (await load()).createWorld();
  const map = world.createGrid({ width: 3, height: 2, walls: new Uint8Array(6), directions: 4 });
  const worker = new Worker(`${root}tests/browser/path-worker.mjs`, { type: 'module' });
  const attached = attachWorker(world, worker, { timeout: 0.3 });
  while (attached.state === 'starting') await new Promise((resolve) => setTimeout(resolve, 10));
  const ask = async () => [(await world.findPathAsync(map, 0.5, 0.5, 2.5, 0.5)).cost, attached.served, attached.state];

  const answers = [await ask()];
  world.setWall(map, 1, 0, true);
  answers.push(await ask());
  // A browser says nothing when a worker is terminated, so only the timeout can tell.
  worker.terminate();
  setInterval(() => world.tick(1 / 60), 16);
  return [...answers, await ask()];
}

test('a Web Worker serves paths and keeps up with edits, and the page takes over when it ends', async (t) => {
  const page = await openPage(t, { folder: '.', path: 'tests/browser/blank.html', within: '' });
  assert.deepEqual(await page.evaluate(askWorker, { root: '/' }), [
    [2, 1, 'ready'],
    [4, 2, 'ready'],
    [4, 2, 'stopped'],
  ]);
});
