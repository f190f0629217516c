// Plays the demo's penalty shoot-out.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { closeBrowser, inScene, onPage, openScene, play, playUntil } from './site.mjs';

after(closeBrowser);

const kicksOf = (page) => inScene(page, ({ game }) => game.kicks);
const shareSaved = (kicks) => kicks.filter(({ isSaved }) => isSaved).length / kicks.length;

/** Takes a kick for each of L, M and R, by the keys. */
async function shoot(page, letters) {
  await page.evaluate((letters) => {
    for (const letter of letters) {
      const code = { L: 'ArrowLeft', M: 'ArrowUp', R: 'ArrowRight' }[letter];
      for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, { code }));
      for (let frame = 0; frame < 63; frame++) window.demo.stage.update(1 / 60);
    }
  }, letters);
  return kicksOf(page);
}

/** Xorshift, which no few kicks of history can foretell. */
function randomLetters(count) {
  let state = 88172645;
  return Array.from({ length: count }, () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return 'LMR'[(state >>> 8) % 3];
  });
}

test('the keeper', async (t) => {
  const page = await openScene(t, 'habits');

  await t.test("learns the autopilot's habit, is fooled by its next, and learns that", async () => {
    await playUntil(page, 80, ({ game }) => game.kicks.length === 48);
    const kicks = await kicksOf(page);
    assert.equal(shareSaved(kicks.slice(12, 24)), 1);
    assert.ok(shareSaved(kicks.slice(24, 28)) <= 0.5);
    assert.equal(shareSaved(kicks.slice(36)), 1);
  });

  await t.test('starts afresh for the visitor, and hides its guess', async () => {
    await playUntil(page, 1, ({ game }) => !game.kick);
    await page.mouse.click(...(await onPage(page, { x: 340, y: 80 })));
    await play(page, 20);
    assert.deepEqual(
      (await kicksOf(page)).map(({ side }) => side),
      ['right'],
    );
    assert.deepEqual(await page.locator('#chances b').allTextContents(), ['?', '?', '?']);
  });

  await t.test('keeps the game when its own predictor is pressed again', async () => {
    await page.click('#model [aria-pressed=true]');
    assert.equal((await kicksOf(page)).length, 1);
  });

  for (const model of ['ngram', 'network']) {
    await t.test(`as ${model}, saves a pattern and not random kicks`, async () => {
      await page.click(`#model-${model}`);
      assert.ok(shareSaved((await shoot(page, 'LLRM'.repeat(15))).slice(40)) >= 0.9);
      await page.click('#forget');
      const share = shareSaved(await shoot(page, randomLetters(150)));
      assert.ok(share > 0.2 && share < 0.47, `it saved ${share}`);
    });
  }
});
