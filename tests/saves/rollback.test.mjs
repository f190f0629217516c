// Restoring in place. tests/native/allocation.rs counts the work that it spares.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadWrapped } from '../hosts/package.mjs';
import { createGarrison } from '../support/garrison.mjs';
import { open } from '../support/grids.mjs';
import { stage } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { createSkirmish } from '../support/skirmish.mjs';
import { ai, assertRefused, createWorld } from '../support/world.mjs';

/** Jumps about among the saved steps, and compares each stretch with the first time through and with a new world. */
function assertRollsBack(world, play) {
  const history = Array.from({ length: 120 }, () => (play(world), world.snapshot()));
  const random = seeded(1);
  for (let round = 0; round < 30; round++) {
    const first = random.below(history.length - 8);
    world.restore(history[first]);
    assert.deepEqual(world.snapshot(), history[first]);
    const fresh = ai.restoreWorld(history[first]);
    for (let step = first + 1; step <= first + 8; step++) [world, fresh].forEach(play);
    assert.deepEqual([world.snapshot(), fresh.snapshot()], [history[first + 8], history[first + 8]]);
    fresh.dispose();
  }
}

for (const budgetWork of [Infinity, 60]) {
  test(`a world that spawns and builds goes on from any rollback as it first did (quota: ${budgetWork})`, () => {
    const world = createWorld({ budgetWork });
    assertRollsBack(world, createSkirmish(world, 3).play);
  });
}

test('so do guards with brains, senses and routes', () => {
  const world = createWorld({ budgetWork: 300 });
  const { guards } = createGarrison(ai, world, { guards: 60, players: 0 });
  const intruder = world.createAgent({ ...world.getPosition(guards[0]), radius: 10, team: 1, motion: 'external' });
  assertRollsBack(world, (each) => {
    const { x, y } = each.getPosition(guards[each.stepCount % 7]);
    each.setPosition(intruder, x + 20, y);
    each.step(2);
  });
});

test('a route found in a future that was taken back is forgotten', () => {
  const { world, map } = stage(open(5, 3));
  const before = world.snapshot();
  const rowsAround = (walls) => {
    world.restore(before);
    for (const row of walls) world.setWall(map, 2, row, true);
    return Math.sign(world.findPath(map, 16, 48, 144, 48).points[3] - 48);
  };
  assert.deepEqual([rowsAround([0, 1]), rowsAround([2, 1])], [1, -1]);
});

function createSinger(world, song) {
  const sung = [];
  world.defineAction('Sing', { start: (agent, params) => (sung.push(params.song), 'success') });
  const brain = world.defineBrain({ thinkHz: 60, root: { type: 'Action', name: 'Sing', params: { song } } });
  return { sung, agent: world.createAgent({ x: 0, y: 0, brain }) };
}

test('handlers and listeners stay, and brains are not read again though names come and go', async () => {
  let sitesRead = 0;
  const { ai } = await loadWrapped((name, run) => (...args) => {
    if (name === 'read_site') sitesRead++;
    return run(...args);
  });
  const world = createWorld({}, ai);
  const { sung, agent } = createSinger(world, 'aria');
  const stops = [];
  world.on('stop', (_, status) => stops.push(status));
  world.setTraits(agent, { speed: 60 });
  const before = world.snapshot();
  assert.ok(sitesRead > 0);
  sitesRead = 0;
  for (const mood of ['glad', 'sad']) {
    world.restore(before);
    world.setVar(agent, 'mood', mood);
    world.moveTo(agent, 0, 0);
    world.step();
    assert.equal(world.getSymbolVar(agent, 'mood'), mood);
  }
  assert.deepEqual([sung, stops, sitesRead], [['aria', 'aria'], ['arrived', 'arrived'], 0]);
});

test('a snapshot with other brains brings its own', () => {
  const [world, other] = [createWorld(), createWorld()];
  const { sung } = createSinger(world, 'aria');
  createSinger(other, 'lied');
  world.restore(other.snapshot());
  world.step();
  assert.deepEqual(sung, ['lied']);
});

test('the same brain is compiled again if its names are numbered otherwise', () => {
  const [world, other] = [createWorld(), createWorld()];
  other.setWorldVar('early', 1);
  for (const each of [world, other]) {
    const brain = each.defineBrain({ root: { type: 'StateMachine', states: { idle: {} } } });
    each.createAgent({ x: 0, y: 0, brain });
  }
  world.restore(other.snapshot());
  world.step();
  assert.equal(world.getState(world.view.ids[0]), 'idle');
});

test('a world that lacks a handler still does after a rollback', () => {
  const first = createWorld();
  createSinger(first, 'aria');
  const world = ai.restoreWorld(first.snapshot());
  world.restore(first.snapshot());
  assertRefused(() => world.step(), 'missing-handler');
});

test('a snapshot that is cut short, damaged or newer leaves the world as it was', () => {
  const world = createWorld({ budgetWork: 60 });
  const { play } = createSkirmish(world);
  const old = world.snapshot();
  world.restore(old);
  play(world);
  const twin = ai.restoreWorld(world.snapshot());
  for (const bytes of [old.subarray(0, -1), old.with(900, old[900] ^ 1), old.with(4, old[4] + 1)]) {
    assertRefused(() => world.restore(bytes), 'invalid-snapshot');
    [world, twin].forEach(play);
    assert.deepEqual(world.snapshot(), twin.snapshot());
  }
});

test("a snapshot goes into the game's buffer if it fits, and into a new one if not", () => {
  const { world } = stage(open(5, 3));
  const expected = world.snapshot();
  const room = new Uint8Array(expected.length + 3);
  const fitting = world.snapshot(room.subarray(3));
  assert.deepEqual([fitting, fitting.buffer === room.buffer, fitting.byteOffset], [expected, true, 3]);
  const small = new Uint8Array(expected.length - 1);
  assert.deepEqual([world.snapshot(small), small.some(Boolean)], [expected, false]);
  for (const out of [[], null, room.buffer, new Float32Array(9999)]) {
    assertRefused(() => world.snapshot(out), 'invalid-argument', /out/);
  }
});

test('rolling back in every frame takes no more memory as time goes on', async () => {
  const { ai, memory } = await loadWrapped((name, run) => run);
  const world = createWorld({}, ai);
  createGarrison(ai, world, { guards: 100, players: 0 });
  const room = new Uint8Array(1 << 20);
  const play = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      const bytes = world.snapshot(room);
      world.step();
      world.restore(bytes);
      world.step();
    }
    return memory.buffer.byteLength;
  };
  // The snapshot itself grows at first, as routes are found and traffic is counted.
  assert.equal(play(1000), play(1000));
});
