// Seeking, divergence, and files that are damaged, forged or old.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deflateRawSync } from 'node:zlib';
import { loadReplay, record } from 'miniwits/replay';
import { Game, OPTIONS } from '../determinism/game.mjs';
import { seeded } from '../support/random.mjs';
import { samplePath } from '../support/sample-world.mjs';
import { fromAnotherSimulation } from '../support/simulation-version.mjs';
import { ai, assertAtLeast, assertRefused, MiniwitsError } from '../support/world.mjs';
import { contentOf, double, parse, replaced, seal } from './forge.mjs';
import { viewer } from './support.mjs';
import { createVillage } from './village.mjs';

const { world, hero, villagers, hashes, play } = createVillage();
const recorder = record(world, { keyframeSeconds: 1 });
const events = [];
world.on('state', (agent, state) => events.push([world.stepCount, agent, state]));
play(70);
world.setVar(hero, 'hp', 0.123);
world.setHome(villagers[0], 16, 16);
play(130);
const FILE = recorder.save();
const OLD_FILE = readFileSync(samplePath('replay-1.bin'));

test('seek reaches any step in any order, on one world whose listeners hear what the game heard', () => {
  const replay = loadReplay(viewer, FILE.slice().buffer);
  const heard = [];
  replay.world.on('state', (agent, state) => heard.push([replay.step, agent, state]));
  while (replay.advance());
  assert.deepEqual(heard, events);
  const random = seeded(1);
  for (const step of [60, 59, 61, 200, 120, 120, ...Array.from({ length: 20 }, () => 1 + random.below(200))]) {
    replay.seek(step);
    assert.deepEqual([replay.step, replay.world.hash(), replay.divergence], [step, hashes[step], null]);
  }
  for (const step of [-1, 201, 1.5, '3']) assertRefused(() => replay.seek(step), 'invalid-argument', /from 0 to 200/);

  const errors = [];
  replay.world.on('error', ({ cause }) => errors.push(cause.code));
  replay.world.on('state', () => replay.advance());
  replay.seek(0);
  replay.seek(200);
  replay.seek(59);
  assert.deepEqual([errors[0], replay.divergence], ['busy', null]);
  replay.dispose();
  assertRefused(() => replay.advance(), 'disposed');
});

test('a changed input is found, named, and outlived from the next keyframe on', () => {
  const replay = loadReplay(viewer, replaced(FILE, double(0.123), double(0.5)));
  const agrees = [];
  while (replay.advance()) agrees[replay.step] = replay.world.hash() === hashes[replay.step];
  assert.deepEqual([agrees.indexOf(false), agrees.lastIndexOf(false)], [71, 119]);
  const { step, agreedStep, message, difference } = replay.divergence;
  assert.deepEqual([step, agreedStep, message], [75, 60, 'at step 75, the hash differs from the recorded one']);
  assert.deepEqual([difference.agent, difference.field, difference.a, difference.b], [hero, 'vars.hp', 0.123, 0.5]);
});

test('among many agents each step hashes a stripe of them, and a change to any one is still found in time', () => {
  const world = ai.createWorld();
  const agents = Array.from({ length: 300 }, (_, at) => world.createAgent({ x: 50 * at, y: 0 }));
  const recorder = record(world);
  const changed = [0, 19, 20, 21, 150, 299];
  world.step(40);
  for (const at of changed) world.setVar(agents[at], 'hp', at + 0.123);
  world.step(40);
  const file = recorder.save();
  const count = (tag) => parse(contentOf(file)).records.filter(({ name }) => name === tag).length;
  // The one whole hash is that of the end.
  assert.deepEqual([count('stripe'), count('hash')], [80, 1]);
  for (const at of changed) {
    const replay = loadReplay(viewer, replaced(file, double(at + 0.123), double(0.5)));
    while (replay.advance());
    const { step, agreedStep } = replay.divergence;
    assert.ok(step > 40 && step <= 55 && agreedStep <= 40 && agreedStep >= step - 15, `${agreedStep} to ${step}`);
  }
});

test('by default a step hashes about 64 agents, however many there are', () => {
  const stripesOf = (options) => {
    const world = ai.createWorld();
    world.createAgents({}, new Float32Array(2 * 3200));
    const recorder = record(world, options);
    world.step(2);
    return parse(contentOf(recorder.save())).records.find(({ name }) => name === 'stripe').numbers[1];
  };
  assert.deepEqual([stripesOf(), stripesOf({ hashSeconds: 0.25 })], [50, 15]);
});

test('another version says where it diverges, and still shows every keyframe as it was', () => {
  const game = new Game(ai.createWorld(OPTIONS));
  while (game.world.stepCount < 30) game.step();
  const recorder = record(game.world, { keyframeSeconds: 0.5 });
  const positions = [];
  while (game.world.stepCount < 130) {
    game.step();
    positions[game.world.stepCount] = game.world.view.positions.slice();
  }
  const content = contentOf(recorder.save());
  let whole = [];
  for (const { pieces } of parse(content).segments) {
    whole = pieces.map((piece, at) => (piece.length > 0 ? piece : whole[at]));
    const forged = fromAnotherSimulation(Buffer.concat(whole));
    whole.reduce((at, piece) => at + forged.copy(piece, 0, at, at + piece.length), 0);
  }

  const replay = loadReplay(viewer, seal(content));
  assert.deepEqual([replay.isSameVersion, replay.keyframes], [false, [30, 60, 90, 120]]);
  while (replay.advance()) {
    if (replay.keyframes.includes(replay.step)) assert.deepEqual(replay.world.view.positions, positions[replay.step]);
  }
  const { step, agreedStep, difference } = replay.divergence;
  assert.deepEqual([agreedStep, step <= 60, replay.step], [30, true, 130]);
  assert.ok(game.world.isAlive(difference.agent), difference.message);
});

test('a file can call nothing but the inputs of a world', () => {
  for (const name of ['settings', 'position']) {
    const replay = loadReplay(viewer, replaced(FILE, Buffer.from('set_home'), Buffer.from(name)));
    while (replay.advance());
    assert.equal(replay.divergence.message, `at step 71, the game called "${name}", which is no input here`);
    assert.equal(replay.world.hash(), hashes[200]);
  }
});

test('nor can one of format 1', () => {
  for (const name of ['dispose', 'restore', 'valueOf']) {
    const content = contentOf(OLD_FILE);
    content.write(name, content.indexOf('setWall'));
    const replay = loadReplay(viewer, seal(content, { version: 1 }));
    replay.seek(101);
    assert.deepEqual([replay.world.stepCount, replay.world.isWall(131072, 1, 1)], [101, false]);
    assert.equal(replay.world.getSymbolVar(hero, '称号'), '队长𠮷');
  }
});

test('a file that is cut short, damaged, newer or no replay is refused', () => {
  const refused = (bytes, message) => assertRefused(() => loadReplay(viewer, bytes), 'invalid-file', message);
  for (let length = 0; length < FILE.length; length += length < 40 ? 1 : 97) refused(FILE.subarray(0, length));
  for (let at = 0; at < FILE.length; at += at < 40 ? 1 : 89) refused(FILE.with(at, FILE[at] ^ 16));
  refused(world.snapshot(), /does not start with MWRP/);
  const content = contentOf(FILE);
  refused(seal(content, { version: 3 }), /has format 3, and this miniwits reads formats 1 to 2/);
  refused(seal(content, { length: 3e8 }), /over 256 MB/);
  refused(seal(content, { length: 2e8 }), /damaged/);
  refused(seal(content, { packed: deflateRawSync(Buffer.alloc(3e7)) }), /damaged/);
  refused(seal(content, { packed: deflateRawSync(content).subarray(0, -9) }), /damaged/);
  refused(seal(content.subarray(0, -1)), /damaged/);
  refused(seal(Buffer.concat([content, Buffer.of(0)])), /damaged/);
  assertRefused(() => loadReplay(viewer, 'bug.replay'), 'invalid-argument', /bytes must be an ArrayBuffer/);
  assertRefused(() => loadReplay(FILE), 'invalid-argument', /runtime/);
});

test('a file that was damaged before its checksum was made is refused, or plays to its end', () => {
  const random = seeded(4);
  const outcomes = { refused: 0, diverged: 0, exact: 0 };
  for (let round = 0; round < 120; round++) {
    const version = round % 12 === 0 ? 1 : 2;
    const content = contentOf(version === 1 ? OLD_FILE : FILE);
    const part = round % 4 === 0 ? content : random.pick(parse(content).segments).log;
    part[random.below(part.length)] = random.pick([0, 1, 2, 7, 8, 127, 255, random.below(256)]);
    let replay;
    try {
      replay = loadReplay(viewer, seal(content, { version }));
      while (replay.advance());
      outcomes[replay.divergence ? 'diverged' : 'exact']++;
    } catch (error) {
      assert.ok(error instanceof MiniwitsError && /^invalid-(file|snapshot)$/.test(error.code), error.stack);
      outcomes.refused++;
    }
    replay?.dispose();
  }
  for (const count of Object.values(outcomes)) assertAtLeast(count, 5, JSON.stringify(outcomes));
});

for (const format of [1, 2]) {
  test(`the sample of format ${format} opens and plays`, () => {
    const replay = loadReplay(viewer, readFileSync(samplePath(`replay-${format}.bin`)));
    assert.deepEqual([replay.firstStep, replay.lastStep, replay.keyframes], [30, 200, [30, 90, 150, 181]]);
    replay.seek(101);
    const { world } = replay;
    assert.deepEqual(
      [world.agentCount, world.getSymbolVar(hero, '称号'), world.isWall(131072, 1, 1)],
      [8, '队长𠮷', true],
    );
    replay.seek(200);
    assert.deepEqual([world.stepCount, world.agentCount], [50, 7]);
  });
}
