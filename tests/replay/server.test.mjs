// Rust and JavaScript play each other's recordings.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { record } from 'miniwits/replay';
import { STEPS } from '../determinism/cues.mjs';
import { Game } from '../determinism/game.mjs';
import { ai } from '../support/world.mjs';
import { assertReplays } from './support.mjs';

const folder = mkdtempSync(join(tmpdir(), 'miniwits-'));
const FILE = join(folder, 'game.replay');
after(() => rmSync(folder, { recursive: true }));

/** The hashes that it prints. The profile is the one that `cargo test` has built. */
function runServer(task) {
  const args = ['run', '--quiet', '--locked', '--profile', 'test', '--example', 'replay_server', '--', task, FILE];
  const output = execFileSync('cargo', args, { cwd: new URL('../..', import.meta.url), encoding: 'utf8' });
  return output.trim().split('\n').map(Number);
}

test('Rust plays the scenario of every feature as JavaScript recorded it, under a budget in milliseconds', () => {
  const world = ai.createWorld({ seed: 7, budgetMs: 0.1 });
  const recorder = record(world, { keyframeSeconds: 4 });
  world.snapshot();
  const game = new Game(world);
  const hashes = Array.from({ length: STEPS }, () => game.step());
  writeFileSync(FILE, recorder.save());
  assert.deepEqual(runServer('play'), hashes);
});

test('JavaScript plays what Rust recorded', () => {
  const hashes = [undefined, ...runServer('record')];
  const { lastStep, keyframes, world } = assertReplays(readFileSync(FILE), hashes);
  assert.deepEqual([lastStep, keyframes, world.agentCount], [150, [0, 60, 120], 15]);
  assert.ok(world.getVar(world.view.ids[0], '工钱') > 0);
});
