// A trap kills its own instance, and nothing else.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MiniwitsError, load } from '../../pkg/index.js';
import { createSkirmish } from '../support/skirmish.mjs';
import { loadWrapped, playedInNode } from './package.mjs';
import { play } from './scenario.mjs';

const TRAP = new WebAssembly.RuntimeError('unreachable');
function trap() {
  throw TRAP;
}

/** An instance, and an object whose members stand in for its exports from the moment that they are set. */
async function loadBreakable() {
  const [standIns, calls] = [{}, []];
  const { ai } = await loadWrapped(
    (name, run) =>
      (...args) => (calls.push(name), (standIns[name] ?? run)(...args)),
  );
  return { ai, standIns, calls };
}

test('after a trap, nothing enters that instance again, and others are untouched', async () => {
  const bystander = await load();
  const { ai, standIns, calls } = await loadBreakable();
  const [world, sibling] = [ai.createWorld(), ai.createWorld()];
  const agent = world.createAgent({ x: 1, y: 2 });
  const { view } = world;
  const snapshot = world.snapshot();
  assert.equal(view.positions[0], 1);

  standIns.advance_step = trap;
  assert.throws(() => world.tick(1 / 60), { name: 'MiniwitsError', code: 'crashed', cause: TRAP, message: /load\(\)/ });
  calls.length = 0;
  const uses = [
    () => world.step(),
    () => world.getPosition(agent),
    () => world.isAlive(agent),
    () => view.positions,
    () => sibling.createAgent({ x: 0, y: 0 }),
    () => ai.createWorld(),
    () => ai.restoreWorld(snapshot),
  ];
  for (const use of uses) assert.throws(use, { code: 'crashed' }, String(use));
  assert.deepEqual(calls, []);

  assert.equal(play(bystander), await playedInNode());
  assert.deepEqual((await load()).restoreWorld(snapshot).getPosition(agent), { x: 1, y: 2 });
});

test("the error holds the panic's message", async () => {
  const { ai, standIns } = await loadBreakable();
  Object.assign(standIns, { create_world: trap, panic_unit: (at) => 'index out of bounds'.charCodeAt(at) || 0 });
  assert.throws(() => ai.createWorld(), { code: 'crashed', message: /index out of bounds/ });
});

test('an instance too broken to give its message is still marked dead', async () => {
  const { ai, standIns } = await loadBreakable();
  Object.assign(standIns, { create_world: trap, panic_unit: trap });
  assert.throws(() => ai.createWorld(), { code: 'crashed' });
  delete standIns.create_world;
  assert.throws(() => ai.createWorld(), { code: 'crashed' });
});

for (const isSwallowed of [false, true]) {
  test(`a trap inside a listener that ${isSwallowed ? 'catches' : 'does not catch'} it ends the tick`, async () => {
    const { ai, standIns } = await loadBreakable();
    const world = ai.createWorld();
    const heard = [];
    world.on('error', () => heard.push('error'));
    world.on('stop', (agent) => {
      heard.push('stop');
      try {
        world.teleport(agent, 0, 0);
      } catch (error) {
        if (!isSwallowed) throw error;
      }
    });
    for (const y of [0, 9]) world.moveTo(world.createAgent({ x: 0, y, speed: 60 }), 1, y);
    standIns.relocate = trap;
    assert.throws(() => world.step(10), { code: 'crashed' });
    assert.deepEqual(heard, ['stop']);
  });
}

test('a trap while starting up is a failure to load', async () => {
  const loading = loadWrapped((name, run) => (name === 'initialize' ? trap : run));
  await assert.rejects(loading, (error) => error instanceof MiniwitsError && error.code === 'load-failed');
});

test('a real panic gives its own message', async () => {
  // More bytes than a list can hold.
  const { ai } = await loadWrapped((name, run) => (name === 'reserve_list' ? () => run(0, 2 ** 32 - 1) : run));
  assert.throws(() => ai.createWorld().defineBrain('{}'), { code: 'crashed', message: /capacity overflow/ });
});

test('running out of memory says so', async () => {
  const { ai, memory } = await loadWrapped((name, run) => run);
  const world = ai.createWorld();
  // Pages that are never touched cost nothing, and leave the allocator none to ask for.
  memory.grow(65536 - memory.buffer.byteLength / 65536);
  assert.equal(world.stepCount, 0);
  const grid = { width: 2048, height: 2048, walls: new Uint8Array(2048 * 2048) };
  assert.throws(() => world.createGrid(grid), { code: 'crashed', message: /has run out of memory/ });
});

test('when memory cannot grow in the middle of a game, the last snapshot goes on in a new instance', async () => {
  const { ai, memory } = await loadWrapped((name, run) => run);
  const [world, unharmed] = [ai, await load()].map((runtime) => runtime.createWorld({ budgetWork: 3000 }));
  for (const each of [world, unharmed]) createSkirmish(each, 1);
  for (const each of [world, unharmed]) each.step(30);
  const snapshot = world.snapshot();

  memory.grow(65536 - memory.buffer.byteLength / 65536);
  assert.deepEqual([world.stepCount, ai.crashed], [30, false]);
  const crowd = () => {
    for (let count = 0; count < 100_000; count++) world.createAgent({ x: count, y: 0 });
  };
  assert.throws(crowd, { code: 'crashed', message: /has run out of memory/ });
  assert.equal(ai.crashed, true);

  const revived = (await load()).restoreWorld(snapshot);
  assert.equal(revived.hash(), unharmed.hash());
});

test('a crashed world can be disposed of, which ends its promised paths', async () => {
  const { ai, standIns } = await loadBreakable();
  const world = ai.createWorld();
  const promise = world.findPathAsync(world.createGrid({ width: 2, height: 1, walls: [0, 0] }), 0.5, 0.5, 1.5, 0.5);
  standIns.advance_step = trap;
  assert.throws(() => world.step(), { code: 'crashed' });
  world.dispose();
  assert.equal((await promise).status, 'cancelled');
});
