// Steering and probing make no garbage.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { assertAtMost } from '../support/world.mjs';

test('steering a jumper and a walker allocates nothing', () => {
  const flags = ['--expose-gc', '--min-semi-space-size=32', '--no-concurrent-recompilation'];
  const script = fileURLToPath(new URL('steady-frames.mjs', import.meta.url));
  const { bytesPerFrame, statuses } = JSON.parse(execFileSync(process.execPath, [...flags, script]));
  assert.deepEqual(statuses, ['crossing', 'moving']);
  assertAtMost(bytesPerFrame, 1);
});
