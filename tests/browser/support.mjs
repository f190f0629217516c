// Opens pages of the built project in Chromium.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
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

/** The test fails if the page logs an error that is not `expected`, or asks for anything beyond `within`. */
export async function openAddress(t, address, { within = address, expected, onClose, ...options }) {
  browser ??= await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1000, height: 700 }, locale: 'en-US', ...options });
  const problems = [];
  page.on('pageerror', (error) => problems.push(`${error}`));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('request', (request) => request.url().startsWith(within) || problems.push(request.url()));
  t.after(async () => {
    await page.close();
    onClose?.();
    assert.deepEqual(
      problems.filter((problem) => !expected?.test(problem)),
      [],
    );
  });
  await page.goto(address);
  return page;
}

/** Opens `path` from a server of `folder`, or with `isServed: false` straight from the disk. */
export async function openPage(t, { folder, path = '', within = path, isServed = true, ...options }) {
  const server = isServed ? await serve(projectPath(folder)) : { url: `${pathToFileURL(projectPath(folder))}/` };
  return openAddress(t, server.url + path, { within: server.url + within, onClose: server.close, ...options });
}

export async function waitForText(page, id, text) {
  await page.waitForFunction(([id, text]) => document.getElementById(id).textContent === text, [id, text]);
}

/** Drops files on the demo. `files` holds each one's text or bytes under its name. */
export async function dropFiles(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of files)
        transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      return transfer;
    },
    Object.entries(files).map(([name, data]) => [name, Buffer.from(data).toString('base64')]),
  );
  await page.dispatchEvent('#scene', 'dragover', { dataTransfer });
  await page.dispatchEvent('#scene', 'drop', { dataTransfer });
}

export const dropFile = (page, name, data) => dropFiles(page, { [name]: data });
