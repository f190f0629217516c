// Opens pages of the built project in Chromium.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launchChromium } from '../../scripts/chromium.mjs';
import { serve } from '../../scripts/serve.mjs';

export const projectPath = (path) => resolve(fileURLToPath(new URL('../..', import.meta.url)), path);

/** Two rooms, with a wall down column 8 that is open only in row 7. */
export const YARD = readFileSync(projectPath('tests/browser/yard.map'), 'utf8').replaceAll('\r', '');

let browser;

/** For `after`. */
export async function closeBrowser() {
  await browser?.close();
}

/** Opens `path` from a server of `folder`. The test fails if the page logs an error, or asks for anything beyond `within`. */
export async function openPage(t, { folder, path = '', within = path, ...options }) {
  browser ??= await launchChromium();
  const server = await serve(projectPath(folder));
  const page = await browser.newPage({ viewport: { width: 1000, height: 700 }, locale: 'en-US', ...options });
  const problems = [];
  page.on('pageerror', (error) => problems.push(`${error}`));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('request', (request) => request.url().startsWith(server.url + within) || problems.push(request.url()));
  t.after(async () => {
    await page.close();
    server.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(server.url + path);
  return page;
}

export async function openDemo(t, options) {
  const page = await openPage(t, { folder: 'dist/www', ...options });
  await page.waitForFunction(() => window.demo?.scene.world.stepCount > 0);
  return page;
}

/** Waits for the world to take this many more steps. */
export async function steps(page, count) {
  const end = count + (await page.evaluate(() => window.demo.scene.world.stepCount));
  await page.waitForFunction((end) => window.demo.scene.world.stepCount >= end, end);
}

export async function waitForText(page, id, text) {
  await page.waitForFunction(([id, text]) => document.getElementById(id).textContent === text, [id, text]);
}

export async function dropFile(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent('#scene', 'dragover', { dataTransfer });
  await page.dispatchEvent('#scene', 'drop', { dataTransfer });
}
