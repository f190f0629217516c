// Finds a Chromium for the tests and benchmarks. Run directly, it prints the path or fails.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const macOs = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
  const found = [process.env.CHROMIUM, ...onPath, macOs, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
  if (!found) throw new Error('Chromium was not found. Install it, or set CHROMIUM to its path.');
  return found;
}

export function launchChromium() {
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  return chromium.launch({ executablePath: findChromium(), args });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(findChromium());
