import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import Ajv from 'ajv';
import * as b from 'miniwits/brains';
import { fileOf, layerOf } from '../learn/networks.mjs';
import { assertRefused, createWorld } from '../support/world.mjs';

const require = createRequire(import.meta.url);
const schema = require('miniwits/brain.schema.json');
const validate = new Ajv({ strict: false, validateFormats: false }).compile(schema);
const READY_MADE = 'boss charger companion critter guard healer kiter melee swarmer worker'.split(' ');

const leaf = { type: 'Wait' };
const children = [leaf];
const goals = { rest: { wants: { hp: '>= 9' } } };
const actions = { sleep: { add: { hp: 1 }, do: leaf } };

/** Each node as built, and as written in JSON. */
const PAIRS = [
  [
    b.stateMachine({ a: {}, b: {} }, { initial: 'b' }),
    { type: 'StateMachine', states: { a: {}, b: {} }, initial: 'b' },
  ],
  [b.sequence([leaf], { name: 'rest', comment: 'why' }), { type: 'Sequence', children, name: 'rest', comment: 'why' }],
  [b.memorySequence([leaf]), { type: 'MemorySequence', children }],
  [b.selector([leaf], { retryDelay: 1 }), { type: 'Selector', children, retryDelay: 1 }],
  [b.memorySelector([leaf]), { type: 'MemorySelector', children }],
  [b.randomSelector([leaf], { weights: [2] }), { type: 'RandomSelector', children, weights: [2] }],
  [b.parallel([leaf], { success: 'any' }), { type: 'Parallel', children, success: 'any' }],
  [
    b.decision('hp > 1', leaf, { else: b.face() }),
    { type: 'Decision', when: 'hp > 1', then: leaf, else: { type: 'Face' } },
  ],
  [
    b.utility({ rest: { do: leaf } }, { inertia: 0.1 }),
    { type: 'Utility', options: { rest: { do: leaf } }, inertia: 0.1 },
  ],
  [b.planner(actions, goals, { maxDepth: 9 }), { type: 'Planner', actions, goals, maxDepth: 9 }],
  [b.policy('net', ['hp']), { type: 'Policy', network: 'net', inputs: ['hp'] }],
  [
    b.policy('net', ['hp > 1'], [leaf, leaf], { commit: true }),
    { type: 'Policy', network: 'net', inputs: ['hp > 1'], children: [leaf, leaf], commit: true },
  ],
  [b.subtree('nap', { params: { time: 2 } }), { type: 'Subtree', name: 'nap', params: { time: 2 } }],
  [
    b.find('enemies', 9, 'target', { score: 'it.hp' }),
    { type: 'Find', among: 'enemies', range: 9, into: 'target', score: 'it.hp' },
  ],
  [b.claim('seat', leaf, { capacity: 2 }), { type: 'Claim', claim: 'seat', children, capacity: 2 }],
  [b.inverter(leaf), { type: 'Inverter', children }],
  [b.forceSuccess(leaf), { type: 'ForceSuccess', children }],
  [b.forceFailure(leaf), { type: 'ForceFailure', children }],
  [b.repeat(leaf, { times: 2 }), { type: 'Repeat', children, times: 2 }],
  [b.retry(leaf), { type: 'Retry', children }],
  [b.guard('hp > 1', leaf), { type: 'Guard', when: 'hp > 1', children }],
  [b.cooldown([1, 2], leaf, { first: 3 }), { type: 'Cooldown', seconds: [1, 2], children, first: 3 }],
  [b.limit(2, leaf), { type: 'Limit', times: 2, children }],
  [b.timeout(2, leaf), { type: 'Timeout', seconds: 2, children }],
  [b.condition('hp > 1'), { type: 'Condition', when: 'hp > 1' }],
  [b.condition(false), { type: 'Condition', when: false }],
  [b.condition({ name: 'IsHurt', params: { below: 3 } }), { type: 'Condition', name: 'IsHurt', params: { below: 3 } }],
  [b.action('Dance'), { type: 'Action', name: 'Dance' }],
  [b.set('hp', 'hp + 1'), { type: 'Set', var: 'hp', value: 'hp + 1' }],
  [b.send('help', { to: 'team' }), { type: 'Send', event: 'help', to: 'team' }],
  [b.signal('roar'), { type: 'Signal', signal: 'roar' }],
  [b.alert(9), { type: 'Alert', range: 9 }],
  [b.wait(), { type: 'Wait' }],
  [b.wait(0), { type: 'Wait', seconds: 0 }],
  [b.patrol({ points: [[1, 2]] }), { type: 'Patrol', points: [[1, 2]] }],
  [b.chase({ follow: true }), { type: 'Chase', follow: true }],
  [b.moveTo([1, 2], { range: 3 }), { type: 'MoveTo', to: [1, 2], range: 3 }],
  [b.goHome(), { type: 'GoHome' }],
  [
    b.steer({ behaviors: [{ type: 'seek' }] }, { range: 2 }),
    { type: 'Steer', steering: { behaviors: [{ type: 'seek' }] }, range: 2 },
  ],
  [b.flee({ distance: 9 }), { type: 'Flee', distance: 9 }],
  [b.wander(4, { wait: 1 }), { type: 'Wander', radius: 4, wait: 1 }],
  [b.search(4), { type: 'Search', radius: 4 }],
  [b.keepDistance(2, 5), { type: 'KeepDistance', min: 2, max: 5 }],
  [b.approach(4, { speed: 2 }), { type: 'Approach', range: 4, speed: 2 }],
  [b.strafe(4, { reverseAfter: 2 }), { type: 'Strafe', radius: 4, reverseAfter: 2 }],
  [b.dodge(4), { type: 'Dodge', radius: 4 }],
  [b.follow('target', { range: 4 }), { type: 'Follow', leader: 'target', range: 4 }],
  [b.takeCover(4), { type: 'TakeCover', radius: 4 }],
  [b.face({ target: 'home' }), { type: 'Face', target: 'home' }],
  [b.lookAround(3), { type: 'LookAround', seconds: 3 }],
  [b.attack('slash'), { type: 'Attack', skill: 'slash' }],
];

for (const [built, written] of PAIRS) {
  test(`the builder makes ${JSON.stringify(written).slice(0, 70)}`, () => {
    assert.deepEqual(built, written);
    const brain = {
      vars: { hp: 5 },
      skills: { slash: {} },
      trees: { nap: { params: { time: 1 }, root: leaf } },
      root: built,
    };
    assert.ok(validate(brain), JSON.stringify(validate.errors?.[0]));
    const world = createWorld();
    world.defineCondition('IsHurt', 'hp < below');
    world.defineAction('Dance', { start: () => 'success' });
    world.defineNetwork('net', fileOf(layerOf([[1], [2]])));
    assert.ok(world.defineBrain(brain) > 0);
    world.dispose();
  });
}

test('the entry point exports a builder for each kind of node, the brains, and two helpers', () => {
  const builders = PAIRS.map(([, { type }]) => type[0].toLowerCase() + type.slice(1));
  const expected = [...new Set(builders), ...READY_MADE.map((name) => `${name}Brain`), 'varsFor', 'withVars'].sort();
  assert.deepEqual(Object.keys(b), expected);
  assert.deepEqual(Object.keys(require('../../pkg/minigame/brains.js')).sort(), expected);
});

test('the main entries do not hold the brains', () => {
  for (const file of ['index.js', 'minigame/index.js']) {
    assert.doesNotMatch(
      readFileSync(new URL(`../../pkg/${file}`, import.meta.url), 'utf8'),
      /KeepDistance|enrageBelow/,
    );
  }
});

for (const name of READY_MADE) {
  test(`${name} is the same valid data in both modules and in its JSON file`, () => {
    const brain = b[`${name}Brain`];
    assert.deepEqual(require(`miniwits/brains/${name}.json`), brain);
    assert.deepEqual(require('../../pkg/minigame/brains.js')[`${name}Brain`], brain);
    assert.ok(validate(brain), JSON.stringify(validate.errors?.[0]));
  });

  test(`${name} reads each of its parameters, and the manual lists them`, () => {
    const { vars, ...rest } = b[`${name}Brain`];
    const manual = readFileSync(new URL('../../docs/guides/ready-made-brains.md', import.meta.url), 'utf8');
    const row = manual.split('\n').find((line) => line.startsWith(`| \`${name}Brain\``));
    for (const parameter of Object.keys(vars))
      assert.match(JSON.stringify(rest), new RegExp(`[" (]${parameter}\\b(?!":)`));
    const listed = Array.from(row.split('|')[4].matchAll(/`(\w+)` (?:(\d[\d.]*)(?=,| $))?/g), ([, key, value]) => [
      key,
      Number(value ?? -1),
    ]);
    const numbers = Object.entries(vars).filter(([, value]) => typeof value === 'number');
    assert.deepEqual({ hp: 100, ...Object.fromEntries(listed) }, Object.fromEntries(numbers));
  });
}

test('withVars makes a copy, and varsFor hands its argument back', () => {
  const tough = b.withVars(b.meleeBrain, { hp: 500 });
  assert.deepEqual(tough, { ...b.meleeBrain, vars: { ...b.meleeBrain.vars, hp: 500 } });
  assert.equal(b.meleeBrain.vars.hp, 100);
  assert.deepEqual(b.varsFor(tough, { cooldown: 2 }), { cooldown: 2 });
});

test('a misspelt or mistyped parameter is refused', () => {
  for (const change of [b.withVars, b.varsFor]) {
    assertRefused(
      () => change(b.guardBrain, { sightRnage: 5 }),
      'invalid-argument',
      /"sightRnage"; did you mean "sightRange"/,
    );
    assertRefused(() => change(b.swarmerBrain, { leash: 5 }), 'invalid-argument', /the keys are hp, attackRange/);
    assertRefused(() => change(b.guardBrain, { hp: '5' }), 'invalid-argument', /vars.hp must be a number/);
    assertRefused(() => change(b.guardBrain, { hp: NaN }), 'invalid-argument', /vars.hp/);
    assertRefused(() => change({ vars: { post: [1, 2] }, root: leaf }, { post: 1 }), 'invalid-argument', /post/);
    assertRefused(() => change(undefined, {}), 'invalid-argument', /brain/);
  }
});

test("in a mini-game, the error is the main entry's class too", () => {
  const { guardBrain, withVars } = require('../../pkg/minigame/brains.js');
  assert.throws(() => withVars(guardBrain, { hq: 1 }), require('../../pkg/minigame/index.js').MiniwitsError);
});
