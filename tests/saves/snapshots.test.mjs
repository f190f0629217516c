// Saving and restoring worlds.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { city, open } from '../support/grids.mjs';
import { createBlock, recordStops, stage, withoutMap } from '../support/movement.mjs';
import { finishSearch } from '../support/oracle.mjs';
import { createSkirmish } from '../support/skirmish.mjs';
import { ai, assertAtLeast, assertRefused, createWorld, loadRuntime } from '../support/world.mjs';

/** Runs a world beside a copy that is saved and restored before every step. Returns how many steps put paths off. */
function assertRestoresAtEveryStep(world, steps, play) {
  const stops = recordStops(world);
  let [copy, shortSteps] = [ai.restoreWorld(world.snapshot()), 0];
  for (let step = 0; step < steps; step++) {
    const bytes = copy.snapshot();
    copy.dispose();
    copy = ai.restoreWorld(bytes);
    const copiedStops = recordStops(copy);
    play(world);
    play(copy);
    assert.deepEqual([copy.hash(), copy.stats.work, copiedStops], [world.hash(), world.stats.work, stops.splice(0)]);
    if (world.stats.stages.paths.deferred > 0) shortSteps++;
  }
  return shortSteps;
}

for (const budgetWork of [Infinity, 90, 60]) {
  test(`a busy world restored at any step goes on identically (quota: ${budgetWork})`, () => {
    const world = createWorld({ budgetWork });
    const shortSteps = assertRestoresAtEveryStep(world, 400, createSkirmish(world, 2).play);
    if (budgetWork < Infinity) assertAtLeast(shortSteps, 10, 'the number of steps that left work half done');
  });
}

for (const [work, count] of [
  ['a search', 1],
  ['building a field', 12],
]) {
  test(`a world restored in the middle of ${work} goes on identically`, () => {
    const { world, map } = stage(city(48), {}, { budgetWork: count > 1 ? 25 : 8 });
    const agents = createBlock(world, count, { x: 16, y: 16, across: 12, map });
    for (const agent of agents) world.moveTo(agent, 1520, 1100);
    const shortSteps = assertRestoresAtEveryStep(world, 200, (each) => each.step());
    assertAtLeast(shortSteps, 10, 'the number of steps that it took');
    assert.deepEqual([world.getMoveStatus(agents[0]), world.stats.fields], ['moving', count > 1 ? 1 : 0]);
  });
}

test('a field that takes over the memory of a destroyed one has the same bytes in a restored world', () => {
  const world = createWorld();
  const map = world.createGrid(open(9, 9));
  world.destroyFlowField(world.createFlowField(map, [4.5, 4.5]));
  const copy = ai.restoreWorld(world.snapshot());
  for (const each of [world, copy]) each.createFlowField(map, [0.5, 0.5]);
  assert.deepEqual(copy.snapshot(), world.snapshot());
});

test('fault: restore drifts later', async () => {
  const { world, map, spawn } = stage(open(30, 30));
  const hero = spawn(480, 480, { motion: 'external' });
  for (const agent of createBlock(world, 300, { x: 30, y: 30, across: 20, map })) world.chase(agent, hero);
  world.step(400);
  const copy = (await loadRuntime()).restoreWorld(world.snapshot());
  const before = world.hash();
  for (const each of [world, copy]) {
    each.setPosition(hero, 700, 200);
    each.step(600);
  }
  assert.notEqual(world.hash(), before);
  assert.deepEqual([copy.hash(), copy.view.positions], [world.hash(), world.view.positions]);
});

test("the game's own sliced search goes on after a restore at any slice", () => {
  const { world, map } = stage(city(24));
  const request = [map, 32, 32, 736, 600, { radius: 20 }];
  const [whole, search] = [world.findPath(...request), world.startPath(...request)];
  assert.equal(whole.status, 'found');
  finishSearch(world, search, 3, () => {
    const copy = ai.restoreWorld(world.snapshot());
    assert.deepEqual(copy.stepPath(search, Infinity), whole);
    copy.dispose();
  });
});

test('a snapshot keeps settings, variables, traits, and which handles are stale or next', () => {
  const { world, agent } = withoutMap({ team: 4, vars: { hp: 0.1, mood: '怒' } }, { stepHz: 20, seed: 9 });
  const gone = world.createAgent({ x: 0, y: 0 });
  world.destroyAgent(gone);
  world.setTeamVar(4, 'leader', { agent });
  world.moveTo(agent, 500, 0);
  world.tick(0.08);
  [world.timeScale, world.paused] = [3, true];
  const describe = (each) => [
    [each.stepCount, each.interpolation, each.timeScale, each.paused, each.agentCount, each.isAlive(gone)],
    [each.getVar(agent, 'hp'), each.getSymbolVar(agent, 'mood'), each.getTeamVar(4, 'leader')],
    [each.getTraits(agent), each.getInterpolated(agent), each.getVelocity(agent), each.getMoveStatus(agent)],
    [each.snapshot(), each.createAgent({ x: 1, y: 1 })],
  ];
  assert.deepEqual(describe(ai.restoreWorld(world.snapshot())), describe(world));
});

test('an empty world restores, from an ArrayBuffer, a Buffer or a window on a larger array', () => {
  const world = createWorld();
  const bytes = world.snapshot();
  const padded = Uint8Array.of(1, 2, 3, ...bytes, 4);
  for (const form of [bytes.buffer, Buffer.from(bytes), padded.subarray(3, -1)]) {
    assert.equal(ai.restoreWorld(form).hash(), world.hash());
  }
});

function smallSnapshot() {
  const { world, spawn } = stage(['..#.', '....']);
  world.moveTo(spawn(16, 16, { vars: { hp: 1 } }), 112, 16);
  world.step(3);
  return { world, bytes: world.snapshot() };
}

test('a snapshot that is cut short anywhere, or has a byte too many, is refused', () => {
  const { bytes } = smallSnapshot();
  for (let length = 0; length < bytes.length; length++) {
    assertRefused(() => ai.restoreWorld(bytes.subarray(0, length)), 'invalid-snapshot');
  }
  assertRefused(() => ai.restoreWorld(Uint8Array.of(...bytes, 0)), 'invalid-snapshot', /bytes long/);
});

test('a snapshot with any byte damaged is refused, and the live world is unharmed', () => {
  const { world, bytes } = smallSnapshot();
  for (let at = 0; at < bytes.length; at++) {
    assertRefused(() => ai.restoreWorld(bytes.with(at, bytes[at] ^ (1 << (at % 8)))), 'invalid-snapshot');
  }
  assert.deepEqual(world.snapshot(), bytes);
});

test('a snapshot of a newer format, or what is no snapshot, is refused with the reason', () => {
  const { bytes } = smallSnapshot();
  assertRefused(() => ai.restoreWorld(bytes.with(4, 200)), 'invalid-snapshot', /format 200/);
  assertRefused(() => ai.restoreWorld(Buffer.from('{"saved": true, "level": 3}')), 'invalid-snapshot', /miniwits/);
  for (const value of [undefined, 'MWIT', Array.from(bytes)]) {
    assertRefused(() => ai.restoreWorld(value), 'invalid-argument', /snapshot/);
  }
});
