// The manual's pages are listed, linked and translated.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { PAGES, blocksOf, deadLinksOf, englishOf, headingsOf, read } from '../../scripts/manual/pages.mjs';

const CHINESE = PAGES.filter((page) => englishOf(page) !== page);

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

for (const page of CHINESE) {
  test(`${page} has the code, the headings and the table rows of the English page`, () => {
    const codeOf = (name) => blocksOf(name).map(({ code }) => code.replace(/(^| +)(\/\/[/!]?|#) .*$/gm, ''));
    const levelsOf = (name) => headingsOf(name).map(({ level }) => level);
    const rowsOf = (name) => read(name).match(/^\|/gm)?.length;
    for (const partsOf of [codeOf, levelsOf, rowsOf]) assert.deepEqual(partsOf(page), partsOf(englishOf(page)));
  });
}
