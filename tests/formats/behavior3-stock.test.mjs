// The nested format's further stock nodes and its overrides, run as brains. The logs are those of behavior3-ts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readBehavior3 } from 'miniwits/formats';
import { act, follow, leavesOf, nested, play } from './trees.mjs';

const check = (script) => ['Check', { script }];
/** `events` has the names to send, by step. */
const run = (tree, steps, events = {}) =>
  play(
    readBehavior3(nested(tree)),
    steps,
    follow,
    10,
    (world, agent, step) => events[step] && world.sendEvent(agent, events[step]),
  ).join(' ');
const forEver = act('idle', 'r');

const LOGS = {
  'Switch acts on the first case that holds, and on no other': [
    ['Switch', ['Case', check('sf'), act('a', 'rf')], ['Case', check('sssf'), act('b')]],
    '0:a 1:failure 2:b 2:success 3:failure',
  ],
  'Watchdog tests at every tick, and gives its third child one': [
    ['Watchdog', check('ssfs'), act('a', 'rrrs'), act('b', 'r')],
    '0:a 2:abort a 2:b 2:abort b 2:failure 3:a 3:success',
  ],
  'Watchdog does not take a failed action for a failed test': [
    ['Watchdog', check('s'), act('a', 'rrrf'), act('b')],
    '0:a 3:failure',
  ],
  'AlwaysRunning starts its child again': [['AlwaysRunning', act('a', 'fsr')], '0:a 1:a 2:a'],
  'a failed Assert ends the whole tree': [
    ['Selector', ['Parallel', forEver, ['Assert', { message: 'lost' }, act('a', 'rfs')]], act('b')],
    '0:idle 0:a 1:Assert: lost 1:abort idle 1:failure 2:idle 2:a',
  ],
  'Delay succeeds at once, and its child runs later, for one tick': [
    ['Sequence', ['Delay', { delay: 0.2 }, act('late', 'r')], forEver],
    '0:idle 2:late 2:abort late',
  ],
  'WaitForCount counts ticks': [['WaitForCount', { tick: 2 }], '2:success'],
  'each WaitForEvent needs an event of its own': [
    ['Sequence', ['WaitForEvent', { event: "it's" }], act('a'), ['WaitForEvent', { event: "it's" }]],
    '1:a 3:success',
    { 1: "it's", 2: 'other', 3: "it's" },
  ],
  'Listen reacts from then on, wherever the tree is': [
    ['Sequence', act('a', 'rrs'), ['Listen', { event: 'hit' }, act('ouch')], forEver],
    '0:a 2:idle 3:ouch',
    { 1: 'hit', 3: 'hit' },
  ],
  "Listen hears the tree's own events": [
    [
      'Sequence',
      ['Listen', { builtin: 'beforeRunTree' }, act('in')],
      ['Listen', { event: 'treeTickedFailure' }, act('out')],
      act('a', 'sfr'),
    ],
    '0:a 0:success 1:in 1:a 1:out 1:failure 2:in 2:a',
  ],
};

for (const [name, [tree, log, events]] of Object.entries(LOGS))
  test(name, () => assert.equal(run(tree, 4, events), log));

test('every run of a Delay fires, at its own time', () => {
  const stepsOf = (log, id) => log.match(new RegExp(`\\d+(?=:${id})`, 'g')).map(Number);
  for (const script of ['sfssfffsfsffsf', `${'s'.repeat(25)}f`]) {
    const log = run(['Sequence', check(script), act('now'), ['Delay', { delay: 1.5 }, act('late')]], 42);
    assert.deepEqual(
      stepsOf(log, 'late'),
      stepsOf(log, 'now').map((step) => step + 15),
    );
  }
});

/** Runs a tree with the actions that the manual asks of the game, on the blackboard `values`. */
function runWith(values, tree, steps) {
  const seen = [];
  let getVar,
    setVar,
    kept = [];
  const handlers = {
    ReadNumber: ({ input, variable }) => setVar(variable, values[input[0]]),
    ReadItem: ({ input, output, variable }) => (values[output[0]] = values[input[0]][getVar(variable)]) !== undefined,
    FilterKeep: ({ input }) => kept.push(values[input[0]]),
    FilterEnd: ({ output }) => ([values[output[0]], kept] = [kept, []]),
    IsOdd: ({ input }) => values[input[0]] % 2 === 1,
    Note: ({ input }, step) => seen.push(`${step}:${values[input[0]]}`),
  };
  const answer = (name, params, step) => (handlers[name](params, step) === false ? 'failure' : 'success');
  const bind = (world, agent) => {
    [getVar, setVar] = [world.getVar.bind(world, agent), world.setVar.bind(world, agent)];
  };
  const log = play(readBehavior3(nested(tree), { secondsPerUnit: 0.1 }), steps, answer, 10, bind);
  return seen.concat(log.filter((entry) => /success|failure/.test(entry))).join(' ');
}

const note = ['Note', { input: ['item'] }];
const isOdd = ['IsOdd', { input: ['item'] }];
const each = (list, child) => ['ForEach', { input: [list], output: ['item'] }, child];

test('ForEach and Filter go through the lists of the game, and stop at a failure', () => {
  const values = { all: [1, 3, 4, 5], even: [2] };
  const odd = (list) => ['Filter', { input: [list], output: ['item', 'odd'] }, isOdd];
  assert.equal(runWith(values, each('all', ['Sequence', isOdd, note]), 1), '0:1 0:3 0:failure');
  const slowly = ['Sequence', note, ['Wait', { time: 1 }]];
  assert.equal(runWith(values, ['Sequence', odd('all'), each('odd', slowly)], 4), '0:1 1:3 2:5 3:success');
  assert.equal(runWith(values, odd('even'), 1), '0:failure');
  assert.deepEqual(values.odd, []);
});

test('times and counts may come from the blackboard', () => {
  const tree = ['Repeat', { count: 9, input: ['twice'] }, ['Sequence', note, ['Wait', { time: 9, input: ['item'] }]]];
  assert.equal(runWith({ twice: 2, item: 3 }, tree, 7), '0:3 3:3 6:success');
});

test('overrides change the nodes of subtrees, and the outermost file has the last word', () => {
  const inner = nested([
    'Sequence',
    ['Do', { $id: 'a', x: 1, y: 1, z: 1 }],
    ['Do', { $id: 'b' }],
    ['Do', { $id: 'c', disabled: true }],
  ]);
  const middle = { ...nested(['Sequence', { path: 'inner' }]), overrides: { a: { args: { y: 2, z: 2 } } } };
  const $override = { a: { args: { z: 3 } }, b: { disabled: true }, c: { disabled: false, input: ['foe'] } };
  const outer = { ...nested(['Sequence', ['Do', { $id: 'a' }], ['Sequence', { path: 'middle' }]]), $override };
  const { root } = readBehavior3(outer, { readFile: (path) => ({ inner, middle })[path] });
  assert.deepEqual(
    leavesOf(root).map(({ params }) => params),
    [undefined, { x: 1, y: 2, z: 3 }, { input: ['foe'] }],
  );
});
