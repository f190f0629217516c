// Both behavior3 formats: what each node does once it is a brain, and what is refused.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readBehavior3 } from 'miniwits/formats';
import { AS_SAVED, fixture, refuses } from './support.mjs';
import { act, classic, follow, leavesOf, nested, play } from './trees.mjs';

const is = (script) => ['Is', { script }];
const run = (file, steps, options) => play(readBehavior3(file, options), steps, follow).join(' ');

const CLASSIC = {
  'a Sequence repeats its finished actions': [
    ['Sequence', act('a', 'ssf'), act('b', 'r')],
    '0:a 0:b 1:a 2:a 2:abort b 2:failure',
  ],
  'a Priority tries a branch without conditions again': [
    ['Priority', act('a', 'ffr'), act('b', 'r')],
    '0:a 0:b 1:a 2:a 2:abort b',
  ],
  'a MemSequence does not look back': [['MemSequence', is('sf'), act('b', 'rrs')], '0:b 2:success'],
  'a Limiter counts across entries': [['Limiter', { maxLoop: 2 }, act('a')], '0:a 0:success 1:a 1:success 2:failure'],
  'a Limiter counts a failed condition': [['Limiter', { maxLoop: 1 }, is('fs')], '0:failure 1:failure 2:failure'],
  'Wait is in milliseconds': [['Wait', { milliseconds: 200 }], '2:success'],
  'MaxTime aborts its child': [['MaxTime', { maxTime: '200' }, act('a', 'r')], '0:a 2:abort a 2:failure'],
  'an endless Repeater lets the tick return': [['Repeater', { maxLoop: -1 }, act('a', 'sf')], '0:a 1:a 2:a'],
  'an Error ends the whole tree': [
    ['Priority', ['Inverter', ['Error']], act('a')],
    '0:Error 0:failure 1:Error 1:failure 2:Error 2:failure',
  ],
  'a Runner never ends': [['MemSequence', ['Runner'], act('a')], ''],
};

for (const [name, [tree, log]] of Object.entries(CLASSIC))
  test(`classic: ${name}`, () => assert.equal(run(classic(tree), 3), log));

test('classic: a tick gets past any number of actions', () => {
  const many = Array.from({ length: 28 }, (_, at) => act(at));
  assert.match(run(classic(['Sequence', ...many, act('last', 'rs')]), 2), /0:27 0:last .*1:27 1:success$/);
});

test('classic: plain nodes are used where they mean the same, or when asked for', () => {
  const types = (tree, options) => readBehavior3(classic(tree), options).root.type;
  assert.equal(types(['Sequence', is('s'), ['Inverter', is('s')], act('a')]), 'Sequence');
  assert.equal(types(['Priority', is('s'), act('a')]), 'Selector');
  assert.equal(run(classic(['Sequence', act('a'), act('b', 'r')]), 3, { plain: true }), '0:a 0:b');
});

test('classic: nodes that are not attached are left out, however faulty', () => {
  const brain = readBehavior3(fixture('trees/sentry.json'));
  assert.match(fixture('trees/sentry.json'), /Unattached/);
  assert.deepEqual(
    leavesOf(brain.root).map(({ name }) => name),
    ['SeesEnemy', 'Shoot', 'Yawn'],
  );
});

test('classic: a project in its wrapper, with subtrees by id', () => {
  const trees = [
    classic(['MemSequence', ['sub'], ['sub']], { id: 'top', title: '主' }),
    classic(act('a'), { id: 'sub', title: '子' }),
  ];
  const project = { name: 'game', data: { selectedTree: 'sub', trees } };
  assert.equal(run(project, 1), '0:a 0:a 0:success');
  assert.equal(run(project, 1, { tree: '子' }), '0:a 0:success');
  trees.push(classic(act('b'), { id: 'other', title: '另' }));
  assert.equal(run(project, 1), '0:a 0:success');
  refuses(
    () => readBehavior3({ trees }),
    'unknown-name',
    /no tree is selected; set the option "tree" to one of "主", "子"/,
  );
});

const NESTED = {
  'Sequence and Selector resume': [
    ['Selector', act('a', 'fs'), ['Sequence', act('b', 'sf'), act('c', 'rrs')]],
    '0:a 0:b 0:c 2:success',
  ],
  'Parallel waits for all, and succeeds': [['Parallel', act('a', 'f'), act('b', 'rrf')], '0:a 0:b 2:success'],
  'Race ends with the first success, and asks once': [
    ['Race', ['Check', { script: 'fs' }], act('a', 'rrs'), act('b', 'r')],
    '0:a 0:b 2:abort b 2:success',
  ],
  'IfElse does not fall into its else': [
    ['IfElse', act('if', 'sf'), act('then', 'rf'), act('else')],
    '0:if 0:then 1:failure 2:if 2:else 2:success',
  ],
  'Once succeeds once': [['Once', act('a', 'f')], '0:a 0:success 1:failure 2:failure'],
  'Loop runs all its children': [
    ['Loop', { count: 2 }, act('a'), act('b', 'rsr')],
    '0:a 0:b 1:a 1:b 1:success 2:a 2:b',
  ],
  'RepeatUntilSuccess tries once a tick': [['RepeatUntilSuccess', { maxLoop: 2 }, act('a', 'f')], '0:a 1:a 2:failure'],
  'RepeatUntilFailure succeeds on a failure': [['RepeatUntilFailure', act('a', 'ssf')], '0:a 1:a 2:a 2:success'],
  'a decorator runs only its first child': [['Not', ['AlwaysFail', act('a', 'rrs'), act('b')]], '0:a 2:success'],
  'Timeout aborts its child': [['Timeout', { time: 0.2 }, act('a', 'r')], '0:a 2:abort a 2:failure'],
  'disabled nodes are left out': [
    ['Sequence', ['Listen', { disabled: true }, act('a')], ['Wait', { time: 0.2 }]],
    '2:success',
  ],
};

for (const [name, [tree, log]] of Object.entries(NESTED))
  test(`nested: ${name}`, () => assert.equal(run(nested(tree), 3), log));

test('nested: time may be in other units, and spread', () => {
  const { root } = readBehavior3(nested(['Wait', { time: 30, random: 20 }]), { secondsPerUnit: 0.1 });
  assert.deepEqual(root.seconds, [2, 4]);
});

test('nested: leaves get their arguments and variables, and a condition that writes is an action', () => {
  const brain = readBehavior3(fixture('trees/wolf.json'), {
    readFile: fixture,
    definitions: fixture('node-config.b3-setting'),
  });
  assert.deepEqual(leavesOf(brain.root), [
    { type: 'Condition', name: 'IsHungry' },
    { type: 'Action', name: 'FindPrey', params: { range: 300, output: ['prey'] } },
    { type: 'Action', name: 'Bite', params: { input: ['prey'] }, comment: '撕咬' },
  ]);
});

test('the caller may say what any node means', () => {
  const nodes = {
    Both: { type: 'Parallel', success: 'any' },
    Sleep: ({ params }) => ({ type: 'Wait', seconds: params.turns / 10 }),
    Rested: ({ children }) => ({ type: 'Cooldown', seconds: 9, children }),
  };
  const tree = ['Rested', ['Sequence', act('a'), ['Both', act('b', 'r'), ['Sleep', { turns: 1 }]]]];
  assert.equal(run(classic(tree), 3, { nodes }), '0:a 0:b 1:a 1:abort b 1:success 2:failure');
});

for (const [name, save] of Object.entries(AS_SAVED)) {
  test(`trees with ${name} read like clean ones`, () => {
    for (const file of ['trees/sentry.json', 'trees/wolf.json']) {
      const read = (change) => readBehavior3(change(fixture(file)), { readFile: (path) => change(fixture(path)) });
      assert.deepEqual(read(save), read(String));
    }
  });
}

const loop = classic(['Inverter', ['Inverter']]);
loop.nodes.n2.child = 'n1';

const REFUSED = {
  'a custom composite': [
    classic(['Random', act('a')]),
    /^boss.json, node "Random" \(id "n1"\): it has children.*option "nodes"/,
  ],
  'a standard name that the game has taken over': [
    classic(['Sequence', act('a')], { custom_nodes: [{ name: 'Sequence' }] }),
    /node "Sequence"/,
  ],
  'a standard node with more properties': [
    classic(['Wait', { milliseconds: 1, turn: 2 }]),
    /node "Wait".*it has "turn"/,
  ],
  'a loop of no turns': [classic(['Repeater', { maxLoop: 0 }, act('a')]), /"maxLoop" must be above 0/],
  'a decorator without a child': [classic(['Inverter']), /it has no child/],
  'a node inside itself': [loop, /contains itself/],
  'a missing node': [{ root: 'x', nodes: {} }, /no node with the id "x"/],
  'an empty tree': [{ root: null, nodes: {} }, /nothing is joined to its root/],
  'a listener without an event': [nested(['Sequence', ['Listen', act('a')]]), /^boss.json, node "Listen" \(id 2\)/],
  'a time that is code': [nested(['Wait', { time: 'math.random(36)' }]), /"time" is code/],
  'a subtree inside itself': [nested(['Sequence', { path: 'self.json' }]), /self.json: it contains itself/],
  'a Switch of other things than cases': [nested(['Switch', act('a')]), /must be Case nodes/],
  'a brain': [{ root: { type: 'Wait' } }, /a brain already/],
  'node definitions': [fixture('node-config.b3-setting'), /not a tree/],
};

for (const [name, [file, message]] of Object.entries(REFUSED)) {
  test(`it refuses ${name}`, () =>
    refuses(() => readBehavior3(file, { fileName: 'boss.json', readFile: () => file }), 'invalid-file', message));
}

test('subtrees that double, and chains too deep for a brain, are refused before they are built', () => {
  let reads = 0;
  const doubling = (level) =>
    nested(level < 25 ? ['Sequence', ...Array(2).fill(['Sequence', { path: `${level + 1}` }])] : act('a'));
  refuses(
    () => readBehavior3(doubling(0), { readFile: (path) => (reads++, doubling(+path)) }),
    'limit',
    /over 16384 nodes/,
  );
  assert.equal(reads, 25);
  const links = Array.from({ length: 1e4 }, (_, id) => [id, { name: 'Inverter', child: `${id + 1}` }]);
  refuses(() => readBehavior3({ root: '0', nodes: Object.fromEntries(links) }), 'limit', /over 64 levels/);
});
