// The Rust server of examples/server agrees with its client, and the guide shows its code.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

import { ROOT, read } from '../../scripts/manual/pages.mjs';
import { examplesIn } from './blocks.mjs';

const run = (command, args, input) => spawnSync(command, args, { cwd: ROOT, encoding: 'utf8', input });
// The profile is the one that `cargo test` has built.
const serve = (input) =>
  run('cargo', ['run', '--quiet', '--locked', '--profile', 'test', '--example', 'server'], input);

const client = run(process.execPath, ['examples/server/client.mjs']);

test('the server agrees with every hash of the client, and with its result', () => {
  const server = serve(client.stdout);
  assert.equal(server.status, 0, server.stderr);
  assert.equal(server.stdout.replace('server', 'client'), client.stderr);
  assert.ok(Number(/\d+/.exec(server.stdout)) < 100, 'the orc has hit the hero');
});

test('it names the second in which a tap was changed', () => {
  const server = serve(client.stdout.replace(/^60 30 /m, '60 31 '));
  assert.equal(server.status, 1);
  assert.match(server.stderr, /the client differs in second 3/);
});

test('it refuses a line that is cut short', () => {
  assert.match(serve('0 0\n').stderr, /a line must have x, y and a hash/);
});

test('the guide shows both files as they are', () => {
  assert.deepEqual(examplesIn('start/rust.md', 'mjs'), [read('examples/server/client.mjs')]);
  assert.deepEqual(examplesIn('start/rust.md', 'rust'), [read('examples/server/main.rs')]);
});
