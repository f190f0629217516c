// The API reference says what the package exports.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { FOLDER, currentReference } from '../../scripts/api-reference.mjs';
import { ENTRIES } from '../npm/project.mjs';

const { pages, undocumented } = currentReference();

test('the API reference is current', () => {
  const stale = [...new Set([...pages.keys(), ...readdirSync(FOLDER)])].filter(
    (name) => !existsSync(join(FOLDER, name)) || readFileSync(join(FOLDER, name), 'utf8') !== pages.get(name),
  );
  assert.deepEqual(stale, [], 'these pages are stale: run node scripts/api-reference.mjs');
});

test('every export and every method has a doc comment', () => {
  assert.deepEqual(undocumented, []);
});

test('it has everything that the modules really export', async () => {
  for (const name of ['miniwits', ...ENTRIES]) {
    const page = pages.get(`${name}.md`);
    for (const key of Object.keys(await import(name === 'miniwits' ? name : `miniwits/${name}`)))
      assert.match(page, new RegExp(`^(### ${key}|It also exports .*\`${key}\`.*)$`, 'm'));
  }
});
