// Calls into wasm for a frame do not grow with the number of agents.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/grids.mjs';
import { loadWrapped } from './package.mjs';

async function busiestFrame(count) {
  let [calls, handled] = [0, 0];
  const { ai } = await loadWrapped(
    (_, run) =>
      (...args) => (calls++, run(...args)),
  );
  const world = ai.createWorld({ budgetMs: Infinity });
  const map = world.createGrid(open(64, 64));
  world.defineCondition('isReady', () => ++handled > 0);
  world.defineAction('look', { start: () => 'running', update: () => (handled++, 'success') });
  world.on('state', () => handled++);
  const states = {
    look: { do: { type: 'Action', name: 'look' }, transitions: [{ to: 'chase', on: 'done' }] },
    chase: { do: { type: 'Chase' }, transitions: [{ to: 'look', after: 0.2, when: 'isReady' }] },
  };
  const brain = world.defineBrain({ root: { type: 'StateMachine', states } });
  const hero = world.createAgent({ x: 60, y: 60, team: 1, motion: 'external' });
  const agents = Array.from({ length: count }, (_, at) =>
    world.createAgent({ x: 1 + (at % 50), y: 1 + Math.floor(at / 50), radius: 0.3, speed: 2, team: 2, map, brain }),
  );

  const out = { x: 0, y: 0 };
  let most = 0;
  for (let frame = 0; frame < 90; frame++) {
    calls = 0;
    world.setPosition(hero, 60, 60 - frame / 10);
    world.tick(1 / 60);
    for (const agent of agents) {
      for (const read of ['getPosition', 'getInterpolated', 'getVelocity', 'getFacing']) world[read](agent, out);
      assert.equal(world.view.ids[world.view.indexOf(agent)], agent);
    }
    // The first frames also fetch each name's text, once.
    if (frame >= 30) most = Math.max(most, calls);
  }
  assert.ok(handled > 5 * count, `the handlers ran ${handled} times`);
  return most;
}

test('2,000 agents with handlers take no more calls than 50', async (t) => {
  const [few, many] = [await busiestFrame(50), await busiestFrame(2000)];
  t.diagnostic(`${few} calls for 50 agents, ${many} for 2,000`);
  assert.ok(many <= few && few < 40, `${few} calls, then ${many}`);
});

test('drawing an agent that was just moved does not interpolate all the others', async () => {
  const called = [];
  const { ai } = await loadWrapped(
    (name, run) =>
      (...args) => (called.push(name), run(...args)),
  );
  const world = ai.createWorld();
  const agents = Array.from({ length: 100 }, (_, at) => world.createAgent({ x: 0, y: 50 * at, speed: 60 }));
  for (const agent of agents) world.moveTo(agent, 900, 0);
  world.tick(2.5 / 60);
  const column = Array.from(world.view.interpolated);

  called.length = 0;
  agents.slice(1).forEach((agent, at) => {
    world.teleport(agents[0], at, -50);
    assert.deepEqual(world.getInterpolated(agent), { x: column[2 * at + 2], y: column[2 * at + 3] });
  });
  assert.deepEqual([...new Set(called)], ['relocate', 'interpolated_position']);
});
