// Whatever the game does while it is recorded, the replay does too.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loadReplay, record } from 'miniwits/replay';
import { STEPS } from '../determinism/cues.mjs';
import { Game, OPTIONS } from '../determinism/game.mjs';
import { loadWrapped, PKG } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';
import { createGarrison } from '../support/garrison.mjs';
import { open } from '../support/grids.mjs';
import { ai, assertAtLeast, assertAtMost, assertRefused, createWorld } from '../support/world.mjs';
import { contentOf, parse } from './forge.mjs';
import { assertCatchesUp, assertReplays, viewer } from './support.mjs';
import { createVillage } from './village.mjs';

const EVERY_STEP = { hashSeconds: 0 };

test('the scenario of every feature replays step for step, without its game', () => {
  const world = ai.createWorld(OPTIONS);
  const recorder = record(world, { keyframeSeconds: 4 });
  // A snapshot opens the recording, so the making of the maps and the brains is recorded too.
  world.snapshot();
  const game = new Game(world);
  const hashes = [undefined, ...Array.from({ length: STEPS }, () => game.step())];
  const replay = assertReplays(recorder.save(), hashes);
  assert.deepEqual([replay.firstStep, replay.lastStep, replay.keyframes], [0, STEPS, [0, 240, 480]]);
  assert.deepEqual([replay.world.stepHz, replay.isSameVersion, replay.advance()], [60, true, false]);
});

test('under a budget in milliseconds, with uneven frames, pauses and promised paths', async () => {
  const world = ai.createWorld({ budgetMs: 0.05 });
  const { map } = createGarrison(ai, world, { guards: 150, players: 8 });
  const recorder = record(world, EVERY_STEP);
  const [hashes, paths] = [[], []];
  let deferred = 0;
  for (let frame = 0; frame < 150; frame++) {
    world.paused = frame % 30 > 25;
    world.timeScale = frame < 70 ? 1 : 1.7;
    if (frame % 40 === 0) paths.push(world.findPathAsync(map, 100, 100, 3000, 3000));
    world.tick([0.004, 0.016, 0.05][frame % 3]);
    hashes[world.stepCount] = world.hash();
    deferred += world.stats.deferred;
  }
  assertAtLeast(deferred, 1000, 'the work put off');
  assert.equal(assertReplays(recorder.save(), hashes).lastStep, world.stepCount);
  world.dispose();
  await Promise.all(paths);
});

test('begun in mid-game in a restored world, with running actions', () => {
  const { world, villagers, hashes, play, findRuns } = createVillage();
  play(100);
  world.restore(world.snapshot());
  findRuns();
  assert.ok(villagers.some((agent) => world.getRun(agent, 'work') !== 0));
  const recorder = record(world, EVERY_STEP);
  play(200);
  assert.equal(assertReplays(recorder.save(), hashes).firstStep, 100);
});

test('a rollback leaves only the steps that stood', () => {
  const { world, villagers, hashes, play, findRuns } = createVillage();
  const recorder = record(world, { keyframeSeconds: 0.2, ...EVERY_STEP });
  const room = new Uint8Array(65536);
  for (let round = 0; round < 40; round++) {
    const saved = world.snapshot(room);
    for (let again = 0; again < round % 3; again++) {
      world.teleport(villagers[0], 16, 300);
      play(round % 30);
      world.restore(saved);
      findRuns();
    }
    play(5);
  }
  const replay = assertReplays(recorder.save(), hashes);
  assert.deepEqual([replay.firstStep, replay.lastStep], [0, 200]);
});

test('loading an older or a foreign world keeps what came before, and the steps go on rising', () => {
  const { world, hashes, play, findRuns } = createVillage();
  const recorder = record(world, EVERY_STEP);
  const start = world.snapshot();
  play(130);
  const timeline = hashes.slice();
  world.restore(start);
  findRuns();
  play(20);
  timeline.push(...hashes.slice(1, 21));
  world.restore(createWorld({ stepHz: 30 }).snapshot());
  const replay = assertCatchesUp(recorder, world);
  assert.deepEqual([replay.lastStep, replay.world.stepHz, replay.keyframes], [150, 30, [0, 131, 150]]);
  for (const step of [130, 131, 129, 149, 1]) {
    replay.seek(step);
    assert.deepEqual([replay.step, replay.world.hash()], [step, timeline[step]]);
  }
  replay.seek(150);
  assert.equal(replay.world.hash(), world.hash());
  world.step(3);
  assert.equal(assertCatchesUp(recorder, world).lastStep, 153);
});

test('lastSeconds keeps that much, in flat memory', () => {
  const { world, hashes, play } = createVillage();
  const recorder = record(world, { lastSeconds: 2 });
  const sizes = Array.from({ length: 12 }, () => (play(197), recorder.bytes));
  assertAtMost(Math.max(...sizes), 1.5 * sizes[1], 'the memory');
  const { firstStep, lastStep } = assertReplays(recorder.save(), hashes);
  assert.equal(lastStep, world.stepCount);
  assert.ok(lastStep - firstStep >= 120 && lastStep - firstStep < 180, `${firstStep} to ${lastStep}`);
});

test('maxBytes bounds a recording, and so does a game that calls for ever without stepping', () => {
  const { world, hero, hashes, play } = createVillage();
  const recorder = record(world, { maxBytes: 32_000 });
  for (let round = 0; round < 10; round++) assertAtMost((play(200), recorder.bytes), 40_000, 'the memory');
  assertAtLeast(assertReplays(recorder.save(), hashes).firstStep, 1000);

  const name = 'n'.repeat(1000);
  for (let call = 0; call < 9000; call++) world.setVar(hero, name, call);
  assertAtMost(recorder.bytes, 8.1e6, 'the memory');
  play(10);
  assert.equal(assertCatchesUp(recorder, world).lastStep, 2010);
});

test('a map is stored again only when it has changed', () => {
  const { world, map, play } = createVillage({ side: 256 });
  const recorder = record(world, { keyframeSeconds: 0.5 });
  play(70);
  world.setWall(map, 0, 5, true);
  play(70);
  const { segments } = parse(contentOf(recorder.save()));
  const hasMap = segments.map(({ pieces }) => pieces.some((piece) => piece.length > 8192));
  assert.deepEqual(hasMap, [true, false, false, true, false]);
});

test('arguments are recorded as the world reads them, however the game has built them', () => {
  class SceneNode {
    #place = [40, 50];
    parent = this;
    get x() {
      return this.#place[0];
    }
    get y() {
      return this.#place[1];
    }
    get position() {
      throw new Error('this must not be read');
    }
  }
  class Design {
    #root = { type: 'StateMachine', states: { z: {}, a: {} } };
    toJSON() {
      return { root: this.#root };
    }
  }
  const world = createWorld();
  const recorder = record(world, EVERY_STEP);
  world.step();
  const level = { ...open(8, 8, { cellSize: 16 }), textures: new Uint8Array(1e6), scene: new SceneNode() };
  const map = world.createGrid(Object.freeze(Object.assign(level, { self: level })));
  const traits = Object.assign(Object.create({ speed: 30 }), {
    x: -0,
    y: 0.1,
    map,
    brain: world.defineBrain(new Design()),
  });
  const agent = world.createAgent(traits);
  world.setVar(agent, 'spot', new SceneNode());
  world.setVar(agent, '\ud800名', '𠮷');
  world.setVar(agent, 'zero', -0);
  world.setPatrol(agent, Object.freeze([new SceneNode(), Object.freeze([1, 2])]));
  world.followPath(agent, { length: 2, 0: 100, 1: 100 });
  world.setPatrol(world.createAgent({ x: 1, y: 1 }), Int16Array.of(9, -3, -4, 9).subarray(1, 3));
  const action = {
    calls: 0,
    start: function () {
      this.calls++;
      return 'running';
    },
  };
  world.defineAction('wave', action);
  world.createAgent({ x: 0, y: 0, brain: world.defineBrain({ root: { type: 'Action', name: 'wave' } }) });
  assertRefused(() => world.createAgent({ x: 0, y: 0, raduis: 1 }), 'invalid-argument', /did you mean "radius"/);
  assertRefused(() => world.defineBrain({ root: new SceneNode() }), 'invalid-definition', /circular/);
  world.step(30);

  assertAtMost(recorder.bytes, 21_000);
  const replayed = assertCatchesUp(recorder, world).world;
  assert.deepEqual([replayed.getState(agent), replayed.getPointVar(agent, 'spot')], ['z', { x: 40, y: 50 }]);
  assert.deepEqual([replayed.getTraits(agent).speed, action.calls], [30, 1]);
});

test('it can be saved from a listener for errors, and then ends with the step that failed', () => {
  const { world, hero, hashes, play } = createVillage();
  const recorder = record(world, EVERY_STEP);
  play(50);
  world.defineAction('work', { start: () => assert.fail('a bug'), update: () => 'running' });
  let [file, step] = [];
  world.on('error', () => {
    world.setVar(hero, 'hurt', true);
    if (file === undefined) [file, step] = [recorder.save(), world.stepCount];
    world.setVar(hero, 'later', true);
  });
  play(100);
  const early = assertReplays(file, hashes.slice(0, step));
  assert.deepEqual([early.lastStep, early.world.getVar(hero, 'hurt')], [step, true]);
  assertReplays(recorder.save(), hashes);
});

test('it can be started and stopped from listeners', () => {
  const { world, hashes, play } = createVillage();
  let [recorder, first, last] = [];
  world.on('state', () => {
    if (world.stepCount > 20 && !recorder) [recorder, first] = [record(world), world.stepCount];
    if (world.stepCount > 100 && !last) [last] = [world.stepCount, recorder.stop()];
  });
  play(200);
  const replay = assertReplays(recorder.save(), hashes.slice(0, last));
  assert.deepEqual([replay.firstStep, replay.lastStep], [first, last]);
});

test('methods that were bound before record() are recorded, and the world object is left as it is', () => {
  const world = createWorld();
  const agent = world.createAgent({ x: 0, y: 0 });
  const [step, teleport, snapshot, restore] = ['step', 'teleport', 'snapshot', 'restore'].map((name) =>
    world[name].bind(world),
  );
  const keys = Object.keys(world);
  const recorder = record(world, EVERY_STEP);
  step(10);
  teleport(agent, 5, 0);
  const saved = snapshot();
  teleport(agent, 9, 0);
  step(5);
  restore(saved);
  step(20);
  const replay = assertCatchesUp(recorder, world);
  assert.deepEqual([replay.keyframes, replay.lastStep, replay.world.getPosition(agent).x], [[0], 30, 5]);
  assert.deepEqual(Object.keys(world), keys);
});

test('a request that the core takes back, or that is for an agent destroyed in the same batch, replays', () => {
  const world = createWorld();
  const recorder = record(world, EVERY_STEP);
  const agents = [];
  world.defineAction('shove', {
    start(agent) {
      const at = agents.indexOf(agent);
      if (at === 0) {
        world.setBrainEnabled(agents[1], false);
        world.destroyAgent(agents[2]);
      }
      return at === 3 ? 'success' : 'running';
    },
  });
  const brain = world.defineBrain({ thinkHz: 60, root: { type: 'Action', name: 'shove' } });
  for (let x = 0; x < 5; x++) agents.push(world.createAgent({ x, y: 0, brain }));
  world.step(5);
  const replayed = assertCatchesUp(recorder, world).world;
  assert.deepEqual([replayed.agentCount, replayed.getRun(agents[1], 'shove')], [4, 0]);
});

test('it outlives its world', () => {
  const { world, hashes, play } = createVillage();
  const recorder = record(world);
  play(40);
  world.dispose();
  recorder.stop();
  assert.equal(assertReplays(recorder.save(), hashes).lastStep, 40);
  assertRefused(() => record(world), 'disposed');
});

for (const [where, culprit, lastRecord] of [
  ['a step', 'advance_step', 'step'],
  ['a call', 'relocate', 'call'],
  ["a listener's call", 'write_agent_var', 'innerCall'],
]) {
  test(`after a crash in ${where} it is saved without entering the core, and ends with that`, async () => {
    let [step, hasCrashed] = [0, false];
    const wrap =
      (name, run) =>
      (...args) => {
        if (name === 'panic_unit') return 0;
        assert.ok(!hasCrashed, `${name} was called after the crash`);
        const status = run(...args);
        if (name === 'start_step') step++;
        if ((hasCrashed = name === culprit && step >= 30)) throw new WebAssembly.RuntimeError('unreachable');
        return status;
      };
    const { world, hashes, play } = createVillage({ runtime: (await loadWrapped(wrap)).ai });
    const recorder = record(world);
    assertRefused(() => play(600), 'crashed');
    const file = recorder.save();
    assert.equal(parse(contentOf(file)).records.at(-1).name, lastRecord);
    assert.equal(assertReplays(file, hashes.slice(0, step)).lastStep, step);
    recorder.stop();
    assert.deepEqual(recorder.save(), file);
  });
}

test('a mini-game records, and a desktop replays', async () => {
  const phone = createPhone();
  const module = phone.evaluate('({ exports: {} })');
  const code = readFileSync(`${PKG}/minigame-extras/replay.js`, 'utf8');
  phone.evaluate(`(function (module, require) {${code}\n})`)(module, () => phone.miniwits);
  const runtime = await phone.miniwits.load();
  const { world, hero, map, hashes, play } = createVillage({ runtime, budgetMs: 2 });
  const recorder = module.exports.record(world, { lastSeconds: 1 });
  play(100);
  world.followPath(world.createAgent({ x: 16, y: 16, speed: 50, map }), Float32Array.of(16, 300));
  play(20);
  const before = world.snapshot();
  world.setVar(hero, '血量', 3);
  assertReplays(recorder.save(), hashes.slice(0, -1));
  assert.equal(module.exports.diffWorlds(runtime, before, world).field, 'vars.血量');
  assert.equal(phone.builtIns(), phone.builtInsAtFirst);
});

test('bad options and a second recorder are refused', () => {
  const world = createWorld();
  assertRefused(() => record({}), 'invalid-argument', /world must be a world/);
  assertRefused(() => record(world, { lastSecond: 3 }), 'invalid-argument', /did you mean "lastSeconds"/);
  assertRefused(() => record(world, { keyframeSeconds: -1 }), 'invalid-argument', /keyframeSeconds must be 0 or more/);
  assertRefused(() => record(world, { maxBytes: 1e9 }), 'invalid-argument', /maxBytes must be from 0 to 128000000/);
  const recorder = record(world);
  assertRefused(() => record(world), 'busy');
  const empty = loadReplay(viewer, recorder.save());
  assert.deepEqual([empty.firstStep, empty.lastStep], [0, 0]);
  assertRefused(() => record(empty.world), 'busy');
  recorder.stop();
  record(world).stop();
});
