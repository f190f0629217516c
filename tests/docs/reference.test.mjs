// The brain reference says what the schema says.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { currentPages } from '../../scripts/brain-reference.mjs';
import { read } from '../../scripts/manual/pages.mjs';

test('the tables of the brain reference are current', () => {
  for (const [page, text] of currentPages())
    assert.ok(read(page) === text, `${page} is stale: run node scripts/brain-reference.mjs`);
});
