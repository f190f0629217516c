// The package as a plain ES module in a browser.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { closeBrowser, openPage } from './support.mjs';

after(closeBrowser);

/** Runs in Node and in the page, so it takes everything from the project's root. */
async function runHorde({ root, build }) {
  const { load } = await import(`${root}pkg/index.js`);
  const { createHorde } = await import(`${root}tests/support/horde.mjs`);
  const { city } = await import(`${root}tests/support/grids.mjs`);
  const ai = await load({ build });
  const world = ai.createWorld({ seed: 7, budgetWork: 500 });
  const horde = createHorde(world, city(64), 500);
  const hashes = [];
  let deferred = 0;
  for (let step = 1; step <= 180; step++) {
    horde.moveHero(1 / 60);
    world.step();
    deferred += world.stats.deferred;
    if (step % 60 === 0) hashes.push(world.hash());
  }
  return { build: ai.build, hashes, deferred };
}

for (const build of ['simd', 'baseline']) {
  test(`the ${build} build in Chromium gives Node's hashes`, async (t) => {
    const inNode = await runHorde({ root: new URL('../../', import.meta.url).href });
    assert.equal(new Set(inNode.hashes).size, 3);
    assert.ok(inNode.deferred > 0, 'the quota is tight enough to put work off');
    const page = await openPage(t, { folder: '.', path: 'tests/browser/blank.html', within: '' });
    assert.deepEqual(await page.evaluate(runHorde, { root: '/', build }), { ...inNode, build });
  });
}
