// Listeners: adding and removing them, and what they may and may not do. Also the end of a world.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/grids.mjs';
import { createBlock, recordStops, withoutMap } from '../support/movement.mjs';
import { createSkirmish } from '../support/skirmish.mjs';
import { ai, assertAtLeast, assertRefused, createWorld, loadRuntime } from '../support/world.mjs';

/** Three agents that all arrive in the next step. */
function arriving(runtime) {
  const world = createWorld({}, runtime);
  const agents = createBlock(world, 3, { x: 0, y: 0, across: 1, spacing: 100 });
  agents.forEach((agent, at) => world.moveTo(agent, 0, 100 * at));
  const errors = [];
  const stopHearingErrors = world.on('error', (error, agent) => errors.push({ error, agent }));
  return { world, agents, errors, stopHearingErrors };
}

test('listeners run in the order added, and either way of removing one works', () => {
  const { world, agents } = arriving();
  const heard = [];
  const listeners = ['a', 'b', 'c', 'd'].map((name) => (agent) => agent === agents[0] && heard.push(name));
  const removers = listeners.map((listener) => world.on('stop', listener));
  removers[1]();
  world.off('stop', listeners[2]);
  world.step();
  assert.deepEqual(heard, ['a', 'd']);
});

test('a listener that removes itself hears no more of the batch, and the next misses nothing', () => {
  const { world } = arriving();
  let heard = 0;
  const remove = world.on('stop', () => {
    heard++;
    remove();
  });
  const stops = recordStops(world);
  world.step();
  assert.deepEqual([heard, stops.length], [1, 3]);
});

test('an unknown event, or a listener that is no function, is refused', () => {
  const world = createWorld();
  assertRefused(() => world.on('arrive', () => {}), 'invalid-argument', /"stop"/);
  assertRefused(() => world.on('constructor', () => {}), 'invalid-argument', /event/);
  assertRefused(() => world.on('stop'), 'invalid-argument', /listener/);
});

test('fault: a throwing handler (a listener)', () => {
  for (const thrown of [new Error('oops'), 'oops', null, Object.create(null)]) {
    const { world, agents, errors } = arriving();
    world.on('stop', (agent) => {
      if (agent === agents[0]) throw thrown;
    });
    const stops = recordStops(world);
    world.step(3);
    assert.deepEqual(
      errors.map(({ error, agent }) => [error.code, error.cause, agent]),
      [['handler-failed', thrown, agents[0]]],
    );
    assert.deepEqual([stops.map(([agent]) => agent), world.stepCount], [agents, 3]);
  }
});

test('an error that nobody hears, or that an error listener throws, goes to the console', (t) => {
  const logged = t.mock.method(console, 'error', () => {});
  const { world, agents, stopHearingErrors } = arriving();
  stopHearingErrors();
  world.on('stop', () => assert.fail('oops'));
  world.stop(agents[0]);
  assert.equal(logged.mock.callCount(), 1);
  world.on('error', () => assert.fail('again'));
  world.step();
  assert.equal(logged.mock.callCount(), 3);
});

test('fault: re-entry (a listener destroys its own agent, and one still to be heard)', () => {
  const { world, agents, errors } = arriving();
  world.on('stop', (agent) => {
    if (agent !== agents[0]) return;
    world.destroyAgent(agents[0]);
    world.destroyAgent(agents[1]);
    createBlock(world, 2, { x: 500, y: 0, across: 2 });
  });
  const stops = recordStops(world);
  world.step(2);
  assert.deepEqual([stops, errors, world.agentCount], [[[agents[2], 'arrived']], [], 3]);
});

test('a listener can give the next order', () => {
  const { world, agent, stops } = withoutMap();
  const corners = [100, 0, 100, 100, 0, 100];
  const sendOn = () => corners.length > 0 && world.moveTo(agent, ...corners.splice(0, 2));
  world.on('stop', sendOn);
  sendOn();
  world.step(200);
  assert.deepEqual([stops.length, Math.round(world.getPosition(agent).y)], [3, 100]);
});

test('an event that a listener causes comes after the rest of the batch, not inside the listener', () => {
  const { world, agents } = arriving();
  world.moveTo(agents[1], 900, 100);
  world.on('stop', (agent) => agent === agents[0] && world.stop(agents[1]));
  const stops = recordStops(world);
  world.step();
  assert.deepEqual(stops, [
    [agents[0], 'arrived'],
    [agents[2], 'arrived'],
    [agents[1], 'cancelled'],
  ]);
});

test('a listener that causes its own event for ever does not hang the frame', () => {
  const { world, agent } = withoutMap();
  // The test's own way out, in case the world has none.
  const PATIENCE = 100_000;
  let heard = 0;
  world.on('stop', () => {
    if (++heard === PATIENCE) return;
    world.moveTo(agent, 500, 0);
    world.stop(agent);
  });
  world.moveTo(agent, 0, 0);
  world.step();
  assert.ok(heard > 0 && heard < PATIENCE, `the step delivered ${heard} events`);
});

test('a listener cannot tick, step, hash, snapshot, restore or dispose', () => {
  const { world, agents, errors } = arriving();
  const bytes = world.snapshot();
  const calls = ['tick', 'step', 'hash', 'snapshot', 'dispose'].map((method) => () => world[method](1));
  const codes = [];
  world.on('stop', (agent) => {
    for (const call of agent === agents[2] ? [] : [...calls, () => ai.restoreWorld(bytes)]) {
      try {
        call();
        codes.push(`${call} was allowed`);
      } catch (error) {
        codes.push(error.code);
      }
    }
  });
  // Once outside a step and once inside.
  world.stop(agents[0]);
  world.step();
  assert.deepEqual([codes, errors, world.stepCount], [Array(12).fill('busy'), [], 1]);
});

test('a listener may grow the memory or step another world, and the batch goes on', async () => {
  const runtime = await loadRuntime();
  const { world, agents, errors } = arriving(runtime);
  const other = arriving(runtime).world;
  world.on('stop', () => {
    createBlock(world, 10_000, { x: 1000, y: 0, across: 100 });
    world.createGrid(open(512, 512));
    other.step();
  });
  const [stops, otherStops] = [recordStops(world), recordStops(other)];
  world.step(2);
  assert.deepEqual([stops.map(([agent]) => agent), otherStops.length, errors], [agents, 3, []]);
  assert.deepEqual(world.getPosition(agents[2]), { x: 0, y: 200 });
});

test('thousands of events in one step all arrive', () => {
  const world = createWorld();
  const agents = createBlock(world, 5000, { x: 0, y: 0, across: 100 });
  for (const agent of agents) world.moveTo(agent, 0, 0, { range: 1e5 });
  const stops = recordStops(world);
  world.step();
  assert.deepEqual(new Set(stops.map(([agent]) => agent)), new Set(agents));
  assert.equal(stops.length, 5000);
});

test('a disposed world refuses everything, and never reaches the world that comes after it', () => {
  const { world, agent } = withoutMap();
  const { view } = world;
  world.dispose();
  const next = withoutMap({ x: 8 });
  world.dispose();
  for (const call of [
    ...['tick', 'step', 'hash', 'snapshot'].map((method) => () => world[method](1)),
    ...['isAlive', 'getPosition', 'destroyAgent', 'getMoveStatus'].map((method) => () => world[method](agent)),
    ...['stepCount', 'agentCount', 'paused'].map((property) => () => world[property]),
    () => world.setPosition(agent, 1, 1),
    () => world.createAgent({ x: 0, y: 0 }),
    () => world.createGrid(open(1, 1)),
    () => world.setWorldVar('hp', 1),
    () => view.positions,
  ]) {
    assertRefused(call, 'disposed');
  }
  assert.deepEqual(next.world.getPosition(next.agent), { x: 8, y: 0 });
});

test('disposing frees the memory for the next world', async () => {
  const runtime = await loadRuntime();
  const sizes = Array.from({ length: 40 }, () => {
    const world = createWorld({}, runtime);
    const { play } = createSkirmish(world);
    world.createGrid(open(128, 128));
    for (let step = 0; step < 20; step++) play(world);
    const { byteLength } = world.view.positions.buffer;
    world.dispose();
    return byteLength;
  });
  assertAtLeast(sizes[4], sizes.at(-1), 'the memory after five worlds, beside that after forty,');
});
