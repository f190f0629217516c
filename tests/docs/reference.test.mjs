// The brain reference says what the schema says.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { PAGE, currentPage } from '../../scripts/brain-reference.mjs';

test('the tables of the brain reference are current', () => {
  assert.ok(readFileSync(PAGE, 'utf8') === currentPage(), 'they are stale: run node scripts/brain-reference.mjs');
});
