// The manual's examples run. Those of a Chinese page are the same code, so they are not run again.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { load } from 'miniwits';

import { PAGES, blocksOf, englishOf } from '../../scripts/manual/pages.mjs';
import { PKG, ROOT, temporaryFolder } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';

/** Runs a module in a project that has the package installed, and returns the lines that it prints. */
async function runModule(t, code) {
  const folder = temporaryFolder(t);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/miniwits'), 'dir');
  writeFileSync(join(folder, 'example.mjs'), `import assert from 'node:assert/strict'; ${code}`);
  const [log, error] = ['log', 'error'].map((method) => t.mock.method(console, method, () => {}).mock);
  await import(pathToFileURL(join(folder, 'example.mjs')));
  // A world reports what a handler throws, a failed assertion included, and carries on.
  assert.equal(error.calls[0]?.arguments[0], undefined);
  return log.calls.map((call) => call.arguments.join(' '));
}

/** Runs five seconds of a mini-game's game.js on the strictest phone, and returns the lines that it prints. */
async function runMiniGame(code, options) {
  const phone = createPhone(options);
  const lines = [];
  const call = (source, scope) =>
    phone.evaluate(`(function (${Object.keys(scope)}) {${source}\n})`)(...Object.values(scope));
  const brains = phone.evaluate('({ exports: {} })');
  call(readFileSync(join(PKG, 'minigame/brains.js'), 'utf8'), { module: brains, require: () => phone.miniwits });
  const files = { './libs/miniwits/index.js': phone.miniwits, './libs/miniwits/brains.js': brains.exports };
  let [now, next] = [0];
  phone.evaluate('Date').now = () => now;
  await new Promise((resolve, reject) => {
    call(code, {
      require: (path) => files[path],
      console: { log: (...words) => lines.push(words.join(' ')), error: reject },
      requestAnimationFrame: (frame) => resolve(void (next = frame)),
    });
  });
  while (now < 5000) next((now += 16));
  return lines;
}

for (const page of PAGES.filter((page) => englishOf(page) === page)) {
  const blocks = blocksOf(page);
  blocks.forEach(({ language, code, place }, at) => {
    // A text block that comes next is the example's output.
    const checkOutput = (lines) => {
      if (blocks[at + 1]?.language === 'text') assert.equal(lines.join('\n'), blocks[at + 1].code.trimEnd());
    };
    if (language === 'js' && code.includes("require('./libs/miniwits/")) {
      test(`the mini-game at ${place} runs on WeChat and on Douyin`, async () => {
        checkOutput(await runMiniGame(code, { platform: 'wx' }));
        checkOutput(await runMiniGame(code, { platform: 'tt', takesSimd: false }));
      });
    } else if (language === 'js') {
      test(`the example at ${place} runs`, async (t) => checkOutput(await runModule(t, code)));
    } else if (language === 'json' && code.includes('"root"')) {
      test(`the brain at ${place} compiles and thinks`, async () => {
        const world = (await load()).createWorld();
        world.createAgent({ x: 0, y: 0, radius: 12, speed: 100, brain: world.defineBrain(code) });
        world.step(60);
      });
    }
  });
}
