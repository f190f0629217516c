// What the editor makes of a brain's text: where the runtime's faults are, what may be typed, and all that in Chinese.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { load } from 'miniwits';
import { createDebugger } from 'miniwits/debug';
import { Brain, Edit, complete, helpFor, locateFaults, parse, translate, weigh } from 'miniwits/editor.js';
import { ROOT } from '../hosts/package.mjs';
import { SHAPE, everyBrain } from './support.mjs';

const world = (await load()).createWorld();
const GAME = { actions: ['drink'], conditions: ['isThirsty'], networks: [] };

const completionsAt = (text, cursor) => complete(new Brain(parse(text), SHAPE, GAME), text, cursor).options;

function faultsOf(text) {
  try {
    world.defineBrain(text);
    return [];
  } catch ({ message }) {
    return locateFaults(text, parse(text).top, message);
  }
}

/** « and » are round what should be underlined. */
const FAULTY = {
  'a misspelt key, and the node that then lacks it': '{ «"root"»: { "type": "Wander", "«radious»": 3 } }',
  'a value in a list':
    '{ "root": { "type": "Sequence", "children": [{ "type": "Wait" }, { "type": "Wait", "seconds": «-1» }] } }',
  'a node in a list': '{ "root": { "type": "Sequence", "children": [{ "type": «"Wander"» }] } }',
  'a word in an expression': '{ "vars": { "hpMax": 1 }, "root": { "type": "Condition", "when": "hpMax > «hp»" } }',
  'a key with dots and colons':
    '{ "root": { "type": "StateMachine", "states": { "a": {}, "a: [0]": { "do": «3» } } } }',
  'what follows comments': '// "root": {\n{ /* ] */ "root": { "type": "«Chsae»", }, }',
  'a missing comma after wide letters': '{\n "comment": "😀追" «"»root": {} }',
  'an expression of two lines, once': '{ "root": { "type": "Condition", "when": "true &&\\n «hp»" } }',
  'a missing root': '«{» }',
  'no text': '«»',
};

for (const [name, marked] of Object.entries(FAULTY)) {
  test(`it underlines ${name}`, () => {
    let text = marked.replace(/[«»]/g, '');
    for (const { from, to } of faultsOf(text).sort((a, b) => b.from - a.from))
      text = `${text.slice(0, from)}«${text.slice(from, to)}»${text.slice(to)}`;
    assert.equal(text, marked);
  });
}

/** | is the cursor. Each has what must be offered, and what must not. */
const PLACES = {
  "a brain's other keys": ['{ "root": {}, | }', ['vars', 'senses'], ['root', 'type']],
  'only a type, in a new node': ['{ "root": { "|" } }', ['type'], ['children']],
  'node types': ['{ "root": { "type": "Sequence", "children": [{ "type": "Wa|" }] } }', ['Wait', 'Wander'], ['seek']],
  'the fields of a node whose type comes later': ['{ "root": { "|": 1, "type": "Wander" } }', ['radius'], ['seconds']],
  'a type, deep among nodes that have none': [`{ "root": ${'{ "children": ['.repeat(40)} { "|"`, ['type'], []],
  'kinds of steering': ['{ "root": { "type": "Steer", "steering": { "behaviors": [{ "type": |', ['seek'], ['Wait']],
  'the states of its machine': [
    '{ "root": { "type": "StateMachine", "states": { "a": { "transitions": [{ "to": "|" }] }, "b": {} } } }',
    ['a', 'b'],
    ['target'],
  ],
  skills: ['{ "root": { "type": "Attack", "skill": "|\n}, "skills": { "bite": {} } }', ['bite'], []],
  variables: [
    '{ "vars": { "血量": 1 }, "root": { "type": "Guard", "when": "1 < 血|" } }',
    ['血量', 'target'],
    ['radius'],
  ],
  'events in an expression': [
    `{ "root": { "type": "Guard", "when": "event == '|", "children": [{ "type": "Send", "event": "rally" }] } }`,
    ['rally', 'heard'],
    ['target'],
  ],
  'events for a transition': [
    `{ "root": { "type": "StateMachine", "states": { "a": { "transitions": [{ "on": "|" }, { "when": "event == 'roar'" }] } } } }`,
    ['done', 'seen', 'roar'],
    ['a'],
  ],
  "the game's actions": ['{ "root": { "type": "Action", "name": "|" } }', ['drink'], ['isThirsty']],
  "the game's conditions": ['{ "root": { "type": "Guard", "when": "!is|" } }', ['isThirsty'], ['drink']],
  members: ['{ "root": { "type": "Guard", "when": "target.|" } }', ['distance'], ['target']],
  "the world's variables": [
    '{ "worldVars": { "wave": 1 }, "root": { "type": "Guard", "when": "world.|" } }',
    ['wave'],
    ['x'],
  ],
};

for (const [name, [marked, wanted, unwanted]] of Object.entries(PLACES)) {
  test(`it suggests ${name}`, () => {
    const labels = completionsAt(marked.replace('|', ''), marked.indexOf('|')).map(({ label }) => label);
    assert.deepEqual(
      [...wanted, ...unwanted].filter((label) => labels.includes(label)),
      wanted,
    );
  });
}

test('wherever a brain is cut short, faults and suggestions lie within it', () => {
  const whole = readFileSync(join(ROOT, 'www/src/scenes/playground/brains/utility.json'), 'utf8').trim();
  for (let length = 0; length < whole.length; length++) {
    const text = whole.slice(0, length);
    const faults = faultsOf(text);
    assert.equal(faults.length, 1);
    for (const { from, to } of [...faults, ...completionsAt(text, length)])
      assert.ok(from >= 0 && from <= to && to <= length, text);
  }
});

test('the faults of damaged brains have Chinese messages', () => {
  const wrong = [
    '-1',
    '"nonsense"',
    '"1 +"',
    '"(1"',
    `"'a"`,
    '"1 = 1"',
    '"hp.x"',
    '"true + 1"',
    'true',
    '[]',
    '{}',
    '1 1',
    '"\\q"',
    '/*',
  ];
  const messages = new Set();
  let turn = 0;
  for (const [, text] of everyBrain().filter(([, text]) => text.length < 2500)) {
    for (const { from, to, start, keyEnd } of parse(text).top.all.slice(1)) {
      const damaged = [text.slice(0, from) + wrong[turn++ % wrong.length] + text.slice(to)];
      if (keyEnd > start && turn % 5 === 0) damaged.push(`${text.slice(0, keyEnd - 1)}x${text.slice(keyEnd - 1)}`);
      for (const { message } of damaged.flatMap(faultsOf)) messages.add(message);
    }
  }
  assert.ok(messages.size > 100);
  assert.deepEqual(
    [...messages].filter((message) => translate(message, 'zh').includes(message)),
    [],
  );
  assert.equal(
    translate('unknown node type "Chsae"; did you mean "Chase"?', 'zh'),
    '未知的节点类型 "Chsae"；是想写 "Chase" 吗？',
  );
});

test('each kind of node, and each of its fields, is described in Chinese', () => {
  const english = [...SHAPE.fields.get('root').variants.values()].flatMap((kind) =>
    [undefined, ...kind.fields.keys()]
      .filter((key) => /^[^\p{Script=Han}]+$/u.test(helpFor('zh', kind, key)))
      .map((key) => `${kind.name}.${key}`),
  );
  assert.deepEqual(english, [], 'add these to js/editor/words/chinese-help.ts');
});

test('a curve is drawn as the runtime scores it', () => {
  const curves = [
    {},
    { curve: 'power', exponent: 3, invert: true },
    { curve: 'logistic', midpoint: 0.3, steepness: 6 },
    { curve: 'step', midpoint: 0.4 },
    { points: [[0.2, 1], { x: 0.6, y: 0.1 }, [0.8, 0.5]] },
  ];
  for (const curve of curves) {
    for (const input of [0.1, 0.35, 0.7, 0.9]) {
      const options = { only: { considerations: [{ input, ...curve }], do: { type: 'Wait' } } };
      const agent = world.createAgent({ x: 0, y: 0, brain: world.defineBrain({ root: { type: 'Utility', options } }) });
      world.step(12);
      const [{ score }] = createDebugger(world).inspect(agent).utilities[0].options;
      assert.ok(
        Math.abs(weigh(new Edit(JSON.stringify(curve)).top, input) - score) < 1e-5,
        JSON.stringify([curve, input]),
      );
    }
  }
});
