// The manual's site, served from a folder that is not the server's root. It may ask for nothing outside that folder.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE } from './site.mjs';
import { closeBrowser, openPage } from './support.mjs';

after(closeBrowser);

const open = (t, path, options) => openPage(t, { folder: 'dist', path: `www/${path}`, within: 'www/', ...options });
const waitForTitle = (page, title) => page.locator('.vp-doc h1', { hasText: title }).waitFor();

/** Searches, and opens the first result. */
async function search(page, words) {
  await page.waitForFunction(() => document.querySelector('#app').__vue_app__);
  await page.click('.VPNavBarSearch button');
  await page.fill('#localsearch-input', words);
  await page.locator('.VPLocalSearchBox .result').first().click();
}

test('the demo leads to the manual, which finds a call, changes language and leads back', async (t) => {
  const page = await open(t, 'index.html?stepped#habits', { viewport: { width: 1400, height: 800 } });
  await page.click('#manual');
  await page.click('.VPSidebar a:has(:text-is("Grids"))');
  await waitForTitle(page, 'Grids');

  await search(page, 'high-performance mode');
  await page.waitForURL(/\/www\/manual\/start\/wechat\.html#ios-high-performance-mode$/);
  await page.hover('.VPNavBarTranslations');
  await page.click('.VPNavBarTranslations a');
  await page.locator('h2#ios-high-performance-mode', { hasText: '高性能模式' }).waitFor();

  await page.click('.VPNavBarMenu a:has-text("演示")');
  await page.waitForFunction(() => window.demo?.playing);
});

test('on a phone, search finds Chinese words inside a sentence, and the pages fit', async (t) => {
  const page = await open(t, 'manual/zh/guides/world.html', PHONE);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await search(page, '全角逗号');
  await waitForTitle(page, '读取现有文件');
  assert.match(page.url(), /\/www\/manual\/zh\/guides\/files\.html#arrays$/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});
