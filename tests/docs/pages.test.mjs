// The manual's pages are listed, linked and translated.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assistantFiles } from '../../scripts/manual/llms.mjs';
import {
  PAGES,
  blocksOf,
  chineseOf,
  contentsOf,
  deadLinksOf,
  englishOf,
  headingsOf,
  linksOf,
  read,
} from '../../scripts/manual/pages.mjs';

const ENGLISH = PAGES.filter((page) => englishOf(page) === page);
const CHINESE = PAGES.filter((page) => englishOf(page) !== page);
const listedIn = (readme) => contentsOf(readme).flatMap(({ rows }) => rows.map(({ page }) => page));

test('every link leads to a file and a heading', () => {
  assert.deepEqual(
    PAGES.flatMap((page) => deadLinksOf(page)),
    [],
  );
});

test('a link to a missing file or heading is dead, unless it is in code', () => {
  const text = '[a](docs/none.md) [b](#none) [c](#manual) [d](LICENSE)\n```js\nlist[0](none);\n```\n';
  assert.deepEqual(deadLinksOf('README.md', text), ['README.md: [a](docs/none.md)', 'README.md: [b](#none)']);
});

test('both READMEs list every page, in the same order', () => {
  const listed = listedIn('README.md');
  const expected = ENGLISH.filter((page) => page !== 'README.md' && !/\/api\/(?!README)/.test(page));
  assert.deepEqual(listed.toSorted(), expected.toSorted());
  assert.deepEqual(
    listedIn('README.zh-CN.md'),
    listed.map((page) => chineseOf(page) ?? page),
  );
});

test('every start page, recipe and guide has a Chinese version', () => {
  const untranslated = ENGLISH.filter((page) => /^docs\/(start|recipes|guides)\//.test(page) && !chineseOf(page));
  assert.deepEqual(untranslated, []);
});

for (const page of CHINESE) {
  test(`${page} has the code, the headings and the table rows of the English page`, () => {
    const codeOf = (name) => blocksOf(name).map(({ code }) => code.replace(/(^| +)(\/\/[/!]?|#) .*$/gm, ''));
    const levelsOf = (name) => headingsOf(name).map(({ level }) => level);
    const rowsOf = (name) => read(name).match(/^\|/gm)?.length;
    for (const partsOf of [codeOf, levelsOf, rowsOf]) assert.deepEqual(partsOf(page), partsOf(englishOf(page)));
  });
}

test('a Chinese page links to the Chinese version where there is one', () => {
  const strays = (page) => linksOf(page).filter(({ label, target }) => label !== 'English' && chineseOf(target));
  assert.deepEqual(
    CHINESE.flatMap((page) => strays(page).map(({ source }) => `${page}: ${source}`)),
    [],
  );
});

test('llms.txt links to files that are published with it', () => {
  const files = new Map(assistantFiles());
  const paths = Array.from(files.get('llms.txt').matchAll(/\]\(([^)#]+)/g), ([, path]) => path);
  assert.ok(paths.length > listedIn('README.md').length);
  assert.deepEqual(
    paths.filter((path) => !files.has(path)),
    [],
  );
});

test('the texts for assistants describe every kind of node', () => {
  const files = new Map(assistantFiles());
  const schema = read('pkg/brain.schema.json');
  const kinds = Array.from(schema.matchAll(/"const": *"([A-Z]\w+)"/g), ([, kind]) => kind);
  assert.ok(kinds.length > 40);
  for (const name of ['llms-brains.txt', 'llms-full.txt'])
    for (const kind of kinds) assert.ok(files.get(name).includes(`\n### ${kind}\n`), `${name}: ${kind}`);
});
