// What defineBrain accepts, and how it refuses the rest.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, createWorld } from '../support/world.mjs';
import { defineFighterNames, fighterText } from './fighter.mjs';
import { machine, node, once, rig, sequence, set, signal, wait, when } from './rig.mjs';

/** Asserts that the definition is refused, and leaves no trace. */
function assertFault(definition, message, code = 'invalid-definition') {
  const world = createWorld();
  world.defineAction('attack', { start: () => 'success' });
  const before = world.hash();
  assertRefused(() => world.defineBrain(definition), code, message);
  assert.equal(world.hash(), before);
  assert.equal(world.defineBrain({ root: wait() }), 1);
  world.dispose();
}

test('every fault is reported at once, each with its path and a suggestion', () => {
  const definition = {
    vars: { health: 1 },
    thinkHZ: 5,
    skills: { bite: {} },
    trees: { roam: { params: { radius: 1 }, root: wait() } },
    root: sequence(
      { type: 'Selecter', children: [] },
      { type: 'Action', name: 'atack' },
      when('helth < 1'),
      { type: 'Wait', second: 1 },
      machine({ idle: { transitions: [{ to: 'chse' }] }, chase: {} }),
      { type: 'Attack', skill: 'bit' },
      { type: 'Subtree', name: 'raom' },
      { type: 'Subtree', name: 'roam', params: { raduis: 2 } },
    ),
  };
  const suggestions = {
    thinkHZ: 'thinkHz',
    'root.children[0].type': 'Selector',
    'root.children[1].name': 'attack',
    'root.children[2].when': 'health',
    'root.children[3].second': 'seconds',
    'root.children[4].states.idle.transitions[0].to': 'chase',
    'root.children[5].skill': 'bite',
    'root.children[6].name': 'roam',
    'root.children[7]': 'radius',
  };
  assertFault(definition, /^9 faults:/);
  for (const [path, name] of Object.entries(suggestions)) {
    assertFault(definition, new RegExp(`^${path.replace(/[.[\]]/g, '\\$&')}.*did you mean "${name}"`, 'm'));
  }
});

const planner = (action) => ({ type: 'Planner', actions: { act: { do: wait(), ...action } }, goals: {} });
const FAULTY_ROOTS = {
  'a node without a type': [{}, /^root: "type" is missing/],
  'a missing field': [{ type: 'Guard', children: [wait()] }, /^root: "when" is missing/],
  'a decorator with two children': [node('Inverter', {}, wait(), wait()), /^root\.children: expected exactly one/],
  'a negative time': [wait(-1), /^root\.seconds: must not be negative/],
  'a bad point': [{ type: 'Patrol', points: [[1, 2, 3, 4]] }, /^root\.points\[0\]: expected a point/],
  'a bad choice': [node('Parallel', { success: 'some' }), /^root\.success: .*"all" "any"/],
  'too few weights': [node('RandomSelector', { weights: [1] }, wait(), wait()), /weights/],
  'an undeclared variable': [set('mana', 1), /^root\.var: unknown name "mana"/],
  'a value of the wrong type': [set('hp', true), /^root\.value: expected a number/],
  'a machine without states': [machine({}), /^root\.states: expected at least one state/],
  'a hook that takes time': [machine({ a: { onEnter: [wait(1)] } }), /^root\.states\.a\.onEnter\[0\]: a hook/],
  'a state with both do and states': [machine({ a: { do: wait(), states: { b: {} } } }), /^root\.states\.a: /],
  'an ambiguous state': [
    machine({ a: { states: { x: {} } }, b: { states: { x: {} } } }, { transitions: [{ to: 'x' }] }),
    /several states are called "x".*"a\.x"/,
  ],
  'a chance above 1': [machine({ a: { transitions: [{ to: 'b', chance: 30 }] }, b: {} }), /transitions\[0\]\.chance/],
  'an unknown fact': [planner({ set: { hpp: 1 } }), /^root\.actions\.act\.set\.hpp: .*did you mean "hp"/],
  'a bad comparison': [planner({ requires: { hp: '=> 1' } }), /^root\.actions\.act\.requires\.hp: .*comparison/],
  'a function': [when(() => true), /"when" is a function/],
  NaN: [wait(NaN), /"seconds" is NaN/],
};
for (const [fault, [root, message]] of Object.entries(FAULTY_ROOTS)) {
  test(`${fault} is refused`, () => assertFault({ vars: { hp: 1 }, root }, message));
}

test('a tree that contains itself, a later version and a cyclic object are refused', () => {
  const use = (name) => ({ type: 'Subtree', name });
  assertFault({ trees: { a: { root: use('b') }, b: { root: use('a') } }, root: use('a') }, /cannot contain itself/);
  assertFault({ version: 2, root: wait() }, /version 1/);
  const cyclic = sequence();
  cyclic.children.push(cyclic);
  assertFault({ root: cyclic }, /plain data/);
});

test('a fault in a tree that nothing uses yet is reported', () => {
  assertFault({ trees: { spare: { root: { type: 'Wiat' } } }, root: wait() }, /^trees\.spare\.root\.type: /);
});

test('a misspelt $parameter is reported', () => {
  const root = { type: 'Action', name: 'attack', params: { power: '$strenght' } };
  const trees = { hit: { params: { strength: 1 }, root } };
  assertFault({ trees, root: { type: 'Subtree', name: 'hit' } }, /did you mean "\$?strength"/);
});

test('bad JSON is refused with its line and column', () => {
  assertFault('{\r\n  "root": {\r\n    "type" "Wait" } }', /^line 3, column 12: expected ':'/);
  assertFault('{ "root"： 1 }', /^line 1, column 9: .*found '：'/);
  assertFault('{ /* "root": 1 }', /never closed/);
  assertFault('', /^line 1, column 1/);
  assertFault('[]', /expected an object/);
  assertFault('{ "root": { "type": "Wait", "seconds": 1, "seconds": 2 } }', /^root\.seconds: .*twice/);
});

test('every cut-off file is refused', () => {
  const world = createWorld();
  defineFighterNames(world);
  for (let length = 0; length < fighterText.trimEnd().length; length++) {
    assertRefused(() => world.defineBrain(fighterText.slice(0, length)), 'invalid-definition', /^line \d+, column \d+/);
  }
});

test('oversized and over-nested input is refused', () => {
  const nested = (levels) => (levels === 1 ? signal('deep') : sequence(nested(levels - 1)));
  assert.deepEqual(rig(nested(64)).step(), ['deep']);
  assertFault({ root: nested(65) }, /64 levels/);
  assertFault('['.repeat(1e6), /200 levels/);
  assertFault(`${' '.repeat(5 << 20)}{}`, /4 MB/);
  assertFault({ root: { type: 'Sequence', children: Array(20_000).fill(wait()) } }, /16384 nodes/, 'limit');
  assertFault({ root: { type: 'Sequence', children: Array(10_000).fill(0) } }, /^at least 100 faults/);
  const vars = Object.fromEntries(Array.from({ length: 50_000 }, (_, at) => [`v${at}`, 0]));
  assertFault({ vars, root: wait() }, /1024 keys/);
});

test('subtrees that double at each level are refused before they are expanded', () => {
  const doubling = (root, params) => {
    const use = (level) => ({ type: 'Subtree', name: `t${level}`, params });
    const tree = (level) => ({ params: { p: 0 }, root: level === 25 ? wait() : root(use(level + 1)) });
    const trees = Object.fromEntries(Array.from({ length: 26 }, (_, level) => [`t${level}`, tree(level)]));
    return { trees, root: { type: 'Subtree', name: 't0' } };
  };
  assertFault(
    doubling((child) => sequence(child, child)),
    /16384 nodes/,
    'limit',
  );
  assertFault(
    doubling((child) => child, { p: ['$p', '$p', '$p'] }),
    /4 MB of params/,
    'limit',
  );
});

test('Files as people save them: a byte-order mark, CRLF, comments and trailing commas', () => {
  const play = (text) => {
    const npc = rig(text, { setUp: defineFighterNames, agent: { radius: 0.4, speed: 3 } });
    npc.world.createAgent({ x: 5, y: 0, team: 1, motion: 'external' });
    return npc.run(2);
  };
  const variants = {
    'a byte-order mark': `\ufeff${fighterText}`,
    CRLF: fighterText.replaceAll('\n', '\r\n'),
    CR: fighterText.replaceAll('\n', '\r'),
    tabs: fighterText.replaceAll('  ', '\t'),
    'full-width spaces': fighterText.replaceAll('  ', '\u3000'),
    'block comments': fighterText.replaceAll(': ', ': /* "a" // b */ '),
    'a comment at the very end': `${fighterText}// end`,
    'trailing commas': fighterText.replace(/([}\]])(\s*[}\]])/g, '$1,$2'),
  };
  const expected = ['chase', 'light', 'chase'];
  for (const [name, text] of Object.entries(variants)) assert.deepEqual(play(text), expected, name);
});

test('Files as people save them: Chinese names, written out or escaped', () => {
  const 巡逻 = { transitions: [{ to: '逃跑', when: '生命值<20&&看见敌人' }] };
  const 逃跑 = { tags: ['害怕'], do: once(signal('救命😱 // http://')) };
  const text = JSON.stringify({ vars: { 生命值: 10 }, root: machine({ 巡逻, 逃跑 }) });
  const escaped = text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  for (const written of [text, escaped]) {
    const npc = rig(written, { setUp: (world) => world.defineCondition('看见敌人', () => true) });
    assert.deepEqual(npc.run(0.2), ['救命😱 // http://', 'success']);
    assert.equal(npc.state(), '逃跑');
    assert.ok(npc.world.isInState(npc.agent, '害怕'));
  }
  assertFault({ vars: { 生命值: 1 }, root: when('生名值 < 1') }, /did you mean "生命值"/);
});

test('a condition may have the name of the variable that it reads', () => {
  const world = createWorld();
  world.defineCondition('alert', 'alert');
  const children = [
    { type: 'Condition', name: 'alert' },
    { type: 'Set', var: 'noticed', value: true },
  ];
  const brain = world.defineBrain({ vars: { noticed: false }, root: { type: 'Sequence', children } });
  const agents = [true, false].map((alert) => world.createAgent({ x: 0, y: 0, brain, vars: { alert } }));
  world.step();
  assert.deepEqual(
    agents.map((agent) => world.getVar(agent, 'noticed')),
    [true, false],
  );
});
