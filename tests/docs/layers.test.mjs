// The source keeps to the layers that docs/contributing/architecture.md draws.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../../', import.meta.url));
const read = (file) => readFileSync(ROOT + file, 'utf8');
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, captured]) => captured);
const filesIn = (folder, ending) =>
  readdirSync(ROOT + folder, { recursive: true })
    .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)
    .filter((file) => ending.test(file));

/** The folder of the table that a file is in, such as `src/grid`, or `js/*` for a file at the top. */
function partOf(file) {
  // The generated calls stand on js/base, which stands on the generated enums.
  if (file.startsWith('js/generated/calls.')) return 'js/base';
  const [tree, folder, ...rest] = file.split('/');
  return `${tree}/${rest.length > 0 ? folder : '*'}`;
}

/** Each folder of a tree's table, with its row. */
function rowsOf(tree) {
  const firstCells = captures(read('docs/contributing/architecture.md'), new RegExp(`^\\| (\`${tree}/[^|]*)\\|`, 'gm'));
  return new Map(firstCells.flatMap((cell, row) => captures(cell, /`([^`]+)`/g).map((part) => [part, row])));
}

/** Without comments and unit tests. */
const rustCode = (file) => read(file).replace(/\/\/.*|^mod tests \{[^]*/gm, '');

function rustUses(file) {
  const code = rustCode(file);
  assert.doesNotMatch(code, /crate::[{A-Z*]/, `${file} must name the module that it uses`);
  const depth = file.split('/').length - (file.endsWith('/mod.rs') ? 2 : 1);
  assert.ok(!code.includes('super::'.repeat(depth)), `${file} must use crate::`);
  return captures(code, /crate::(\w+)/g).map((module) => `src/${module}`);
}

const importsOf = (file) => captures(read(file), /(?:from |import |import\()'([^']+)'/g);
const relativeImports = (file) =>
  importsOf(file)
    .filter((name) => name.startsWith('.'))
    .map((name) => posix.join(posix.dirname(file), name));
const scriptUses = (file) => [
  ...relativeImports(file).map(partOf),
  ...importsOf(file)
    .filter((name) => /^miniwits(\/|$)/.test(name))
    .map((name) => `js/${name.split('/')[1] ?? '*'}`),
];

const RUST = filesIn('src', /\.rs$/);
const TREES = {
  src: [RUST.filter((file) => partOf(file) !== 'src/*'), rustUses],
  js: [filesIn('js', /\.ts$/), scriptUses],
};

for (const [tree, [files, usesOf]] of Object.entries(TREES)) {
  const rows = rowsOf(tree);

  test(`the table of ${tree}/ lists the folders that there are`, () => {
    assert.deepEqual([...rows.keys()].sort(), [...new Set(files.map(partOf))].sort());
  });

  test(`a folder of ${tree}/ uses only the rows above its own`, () => {
    const uses = files.flatMap((file) => usesOf(file).map((used) => [file, used]));
    const crossings = uses.filter(([file, used]) => used !== partOf(file));
    assert.ok(crossings.length > 100, 'the imports were found');
    const wrong = crossings.filter(([file, used]) => !(rows.get(used) < rows.get(partOf(file))));
    assert.deepEqual(wrong, []);
  });
}

const rustFilesWith = (word, ...allowed) =>
  RUST.filter((file) => word.test(rustCode(file)) && !allowed.some((folder) => file.startsWith(folder)));

test('only src/abi and the lane type are unsafe', () => {
  assert.deepEqual(rustFilesWith(/\bunsafe\b/, 'src/abi/', 'src/base/lanes/'), []);
});

test('the demo, the examples, the tests and the benchmarks import none of the source', () => {
  const users = ['www/src', 'examples', 'tests', 'bench'].flatMap((folder) => filesIn(folder, /\.(ts|mjs)$/));
  assert.deepEqual(
    users.filter((file) => relativeImports(file).some((used) => used.startsWith('js/'))),
    [],
  );
});
