// One variable, and the state, of all agents at once.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ai, assertRefused, createWorld } from '../support/world.mjs';
import { machine } from './rig.mjs';

function createPack() {
  const world = createWorld();
  const hurt = { states: { limp: {} } };
  const root = machine({ fit: { transitions: [{ to: 'hurt', when: 'hp < 5' }] }, hurt });
  const brain = world.defineBrain({ vars: { hp: 9, wet: false, mood: 'calm' }, root });
  const agents = [brain, brain, undefined, brain].map((each) => world.createAgent({ x: 0, y: 0, brain: each }));
  world.step();
  return { world, agents };
}

test('a column of variables is read and written by index, past NaN and those that lack it', () => {
  const { world, agents } = createPack();
  const read = (name) => [...world.getVarColumn(name, new Float32Array(4))];
  world.destroyAgent(agents[3]);
  world.setVarColumn('hp', new Float32Array([2.5, NaN, 1, 1, 1]));
  world.setVarColumn('wet', new Float32Array([0, 1]));
  assert.deepEqual(read('hp'), [2.5, 9, NaN, NaN]);
  assert.deepEqual(read('wet'), [0, 1, NaN, NaN]);
  assert.deepEqual([world.getVar(agents[0], 'hp'), world.getVar(agents[1], 'wet')], [2.5, true]);

  assertRefused(() => read('wett'), 'unknown-name', /did you mean "wet"/);
  assertRefused(() => world.setVarColumn('mood', new Float32Array(4)), 'invalid-argument', /"mood" is a symbol/);
  assertRefused(() => world.getVarColumn('hp', new Float32Array(3)), 'invalid-argument', /as long as the view/);
});

test('the column of states follows transitions, the end of a brain and a restore', () => {
  const { world, agents } = createPack();
  const names = (of) => Array.from(of.view.states, (number) => of.getStateName(number));
  assert.deepEqual(names(world), ['fit', 'fit', '', 'fit']);
  world.setVar(agents[1], 'hp', 1);
  world.step(6);
  world.setBrain(agents[0], null);
  world.destroyAgent(agents[3]);
  assert.deepEqual([...world.view.states], [0, world.getStateNumber('hurt.limp'), 0, 0]);
  assert.deepEqual(names(ai.restoreWorld(world.snapshot())), ['', 'hurt.limp', '', '']);
  assertRefused(() => world.getStateNumber('fitt'), 'unknown-name', /did you mean "fit"/);
  assertRefused(() => world.getStateNumber('hp'), 'unknown-name');
});
