// The manual's examples run, its links lead somewhere, and its translations show the same code.

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { load } from 'miniwits';

import { PKG, ROOT, temporaryFolder } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';

const FENCED = /^```(\w*)\n([^]*?)^```$/gm;
const PAGES = [
  'README.md',
  'README.zh-CN.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true })
    .map((name) => `docs/${name.replaceAll('\\', '/')}`)
    .filter((name) => name.endsWith('.md') && !name.includes('/api/')),
];
const englishOf = (page) => page.replace('.zh-CN', '').replace('docs/zh/', 'docs/');

const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const prose = (page) => read(page).replace(FENCED, '');

function blocksOf(page) {
  const text = read(page);
  return Array.from(text.matchAll(FENCED), ({ 1: language, 2: code, index }) => ({
    language,
    code,
    place: `${page}:${text.slice(0, index).split('\n').length}`,
  }));
}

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

/** The anchors that a page's headings get on GitHub. */
const anchorsOf = (page) =>
  Array.from(prose(page).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

for (const page of PAGES) {
  const isEnglish = englishOf(page) === page;
  const blocks = isEnglish ? blocksOf(page) : [];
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

  test(`the links of ${page} resolve`, () => {
    const broken = Array.from(prose(page).matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)).filter(([, path, anchor]) => {
      const target = path === '' ? page : join(dirname(page), path);
      return !existsSync(join(ROOT, target)) || (anchor !== '' && !anchorsOf(target).includes(anchor));
    });
    assert.deepEqual(
      broken.map(([link]) => link),
      [],
    );
  });

  if (!isEnglish) {
    test(`${page} has the same code as the English page`, () => {
      const codeOf = (name) => blocksOf(name).map(({ code }) => code.replace(/(^| +)(\/\/|#) .*$/gm, ''));
      assert.deepEqual(codeOf(page), codeOf(englishOf(page)));
    });
  }
}
