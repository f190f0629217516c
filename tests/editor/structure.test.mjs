// Adding, moving, removing and renaming the parts of a brain.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import Ajv from 'ajv';
import { load } from 'miniwits';
import { clipAt, clipOfText, move, place, remove, rename, roleAt, starterOf, textOfClip } from 'miniwits/editor.js';
import { SCHEMA, editing, everyBrain } from './support.mjs';

const world = (await load()).createWorld();
const node = (type, fields) => ({ type, ...fields });
const clipOf = (value) => ({ role: 'node', isNew: true, text: JSON.stringify(value) });
const [FLEE, CHASE, FACE] = ['Flee', 'Chase', 'Face'].map((type) => node(type));

function after(definition, change) {
  const brain = editing(JSON.stringify(definition));
  change(brain);
  return JSON.parse(brain.source.text);
}

test('each kind of node, once dropped and given a child, is what the schema allows', () => {
  const isValid = new Ajv({ strict: false, logger: false }).compile(SCHEMA);
  for (const [type, kind] of editing('{}').kinds) {
    const made = after({ vars: { hp: 1 }, root: node('Wait') }, (brain) => {
      place(brain, clipOf(starterOf(brain, kind)), ['root'], 'into');
      place(brain, clipOf(FLEE), ['root'], 'into');
    });
    assert.ok(isValid(made), JSON.stringify(made));
    assert.match(JSON.stringify(made), /"Flee"/);
    // These need a name from the game, or a fact or a test of the author's.
    if (!['Action', 'Condition', 'Policy', 'Planner'].includes(type)) assert.ok(world.defineBrain(made) > 0);
  }
});

const list = (...children) => node('Selector', { children });
const DROPS = {
  'before a sibling': [list(FLEE, CHASE), FACE, ['children', 1], 'before', list(FLEE, FACE, CHASE)],
  'on a leaf of a list': [list(FLEE, CHASE), FACE, ['children', 0], 'into', list(FLEE, FACE, CHASE)],
  'on a leaf, which a new decorator wraps': [
    list(FLEE),
    node('Repeat', { children: [] }),
    ['children', 0],
    'into',
    list(node('Repeat', { children: [FLEE] })),
  ],
  "on a decorator's only child": [
    node('Repeat', { children: [FLEE] }),
    FACE,
    ['children', 0],
    'into',
    node('Repeat', { children: [node('Sequence', { children: [FLEE, FACE] })] }),
  ],
  'on an empty branch': [
    node('Decision', { then: FLEE }),
    FACE,
    ['else'],
    'into',
    node('Decision', { then: FLEE, else: FACE }),
  ],
  'on a utility node': [
    node('Utility', { options: { run: { do: FLEE } } }),
    FACE,
    [],
    'into',
    node('Utility', { options: { run: { do: FLEE }, option1: { do: FACE } } }),
  ],
};

for (const [name, [root, dropped, path, side, expected]] of Object.entries(DROPS)) {
  test(`a node is dropped ${name}`, () => {
    assert.deepEqual(after({ root }, (brain) => place(brain, clipOf(dropped), ['root', ...path], side)).root, expected);
  });
}

test("a node moves into a later sibling, never into itself, and a random child's weight goes with it", () => {
  const at = (...indexes) => ['root', ...indexes.flatMap((index) => ['children', index])];
  assert.deepEqual(
    after({ root: list(FLEE, list(CHASE)) }, (brain) => move(brain, at(0), at(1, 0), 'after')).root,
    list(list(CHASE, FLEE)),
  );
  assert.equal(move(editing(JSON.stringify({ root: list(list(FLEE)) })), at(0), at(0, 0), 'after'), undefined);
  const root = node('RandomSelector', { children: [FLEE, CHASE, FACE], weights: [1, 'hp', 3] });
  assert.deepEqual(after({ root }, (brain) => move(brain, at(1), at(0), 'before')).root, {
    ...root,
    children: [CHASE, FLEE, FACE],
    weights: ['hp', 1, 3],
  });
  assert.deepEqual(after({ root }, (brain) => remove(brain, at(0))).root.weights, ['hp', 3]);
});

test('transitions follow a state that is renamed or moved, and go with one that is removed', () => {
  const to = (...names) => ({ transitions: names.map((name) => ({ to: name })) });
  const states = {
    idle: to('fight.idle', 'rest'),
    rest: to('idle'),
    fight: { initial: 'idle', states: { hit: to('idle'), idle: {} } },
  };
  const machine = { root: node('StateMachine', { initial: 'rest', ...to('fight'), states }) };
  const path = (...names) => ['root', ...names.flatMap((name) => ['states', name])];

  const renamed = after(machine, (brain) => rename(brain, path('fight', 'idle'), 'pause')).root.states;
  assert.deepEqual(renamed, {
    ...states,
    idle: to('pause', 'rest'),
    fight: { initial: 'pause', states: { hit: to('pause'), pause: {} } },
  });

  const moved = after(machine, (brain) => move(brain, path('fight', 'hit'), ['root'], 'into')).root.states;
  assert.deepEqual(moved.hit, to('fight.idle'));

  const removed = after(machine, (brain) => remove(brain, path('rest'))).root;
  assert.deepEqual(
    removed,
    node('StateMachine', { ...to('fight'), states: { idle: to('fight.idle'), fight: states.fight } }),
  );
});

test('renaming a variable, a skill or a subtree renames its uses, and nothing that only looks like it', () => {
  const brainWith = (hp, bite, hunt) => ({
    vars: { [hp]: 1, hpMax: 2, mood: 'hp' },
    tunable: { [hp]: { min: 0, max: 1 } },
    skills: { [bite]: {} },
    trees: { [hunt]: { params: { hp: 1 }, root: node('Wait', { seconds: 'hp' }) } },
    root: list(
      node('Condition', { when: `${hp} < hpMax && target.hp > ${hp} && mood == 'hp' && cooldown('${bite}') > 0` }),
      node('Set', { var: hp, value: 1 }),
      node('Attack', { skill: bite, name: 'bite' }),
      node('Subtree', { name: hunt }),
      node('Signal', { signal: 'hp' }),
    ),
  });
  const renamed = after(brainWith('hp', 'bite', 'hunt'), (brain) => {
    rename(brain, ['vars', 'hp'], '血量');
    rename(brain, ['skills', 'bite'], 'claw');
    rename(brain, ['trees', 'hunt'], 'stalk');
  });
  assert.deepEqual(renamed, brainWith('血量', 'claw', 'stalk'));
});

test('in every brain, each part survives the clipboard, and moving one there and back changes no value', () => {
  let count = 0;
  for (const [name, text] of everyBrain()) {
    const original = editing(text);
    for (const { path, parent } of original.source.top.all.filter(({ path }) => roleAt(original, path))) {
      const clip = clipAt(original, path);
      if (clip === undefined) continue;
      const pasted = clipOfText(textOfClip(clip));
      assert.deepEqual([pasted.role, pasted.key, pasted.text], [clip.role, clip.key, clip.text], name);
      const [first, second] = parent.children;
      if (path !== first.path || !second || (clip.role === 'node' && parent.kind !== 'array')) continue;
      const brain = editing(text);
      const moved = move(brain, path, second.path, 'after');
      move(brain, moved, clip.key === undefined ? path : second.path, 'before');
      assert.equal(JSON.stringify(brain.source.top), JSON.stringify(original.source.top), `${name} ${path}`);
      count++;
    }
  }
  assert.ok(count > 30);
});
