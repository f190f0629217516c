// Random classic trees do the same things, tick for tick, as brains and in behavior3js itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import b3 from 'behavior3js';
import { readBehavior3 } from 'miniwits/formats';
import { seeded } from '../support/random.mjs';
import { classic, play } from './trees.mjs';

// This release's Repeater looks for the library in a global.
globalThis.b3 = b3;

const TICKS = 12;
const STATUSES = { success: b3.SUCCESS, failure: b3.FAILURE, running: b3.RUNNING };

function randomTree(random, depth, leaves = { count: 0 }) {
  const child = () => randomTree(random, depth - 1, leaves);
  if (depth === 0 || random() < 0.2) {
    const name = random.pick(['Do', 'Do', 'Do', 'Do', 'Is', 'Is', 'Succeeder', 'Failer']);
    return name.length === 2 ? [name, { id: `${name}${leaves.count++}` }] : [name];
  }
  if (random() < 0.1) return ['Inverter', child()];
  if (random() < 0.15)
    return [random.pick(['Repeater', 'RepeatUntilFailure', 'RepeatUntilSuccess']), { maxLoop: 2 }, child()];
  const name = random.pick(['Sequence', 'Priority', 'Sequence', 'Priority', 'MemSequence', 'MemPriority']);
  return [name, ...Array.from({ length: 2 + random.below(2) }, child)];
}

/** An action's status depends on the tick, and a condition's also on how many actions have started. */
const scripted =
  (seed) =>
  (name, { id }, tick, log) => {
    const starts = name === 'Is' ? log.filter((entry) => /:Do/.test(entry)).length : 0;
    const random = seeded(((seed * 100 + Number(id.slice(2))) * 100 + tick) * 100 + starts);
    return random.pick(name === 'Is' ? ['success', 'failure'] : ['success', 'failure', 'running']);
  };

/** Logs as `play` does, but without aborts. */
function playInBehavior3(file, answer) {
  const log = [];
  let now = 0;
  const tick = function () {
    return STATUSES[answer(this.name, this.properties, now, log)];
  };
  const open = function () {
    log.push(`${now}:${this.properties.id}`);
  };
  const tree = new b3.BehaviorTree();
  tree.load(file, {
    Do: b3.Class(b3.Action, { name: 'Do', tick, open }),
    Is: b3.Class(b3.Condition, { name: 'Is', tick }),
  });
  const blackboard = new b3.Blackboard();
  for (; now < TICKS; now++) {
    const status = tree.tick(null, blackboard);
    if (status !== b3.RUNNING) log.push(`${now}:${status === b3.SUCCESS ? 'success' : 'failure'}`);
    // It means to close every node that a tick has left behind, but misses the one at which the paths part.
    const running = blackboard.get('openNodes', tree.id).map((node) => node.id);
    for (const id in file.nodes) blackboard.set('isOpen', running.includes(id), tree.id, id);
  }
  return log;
}

test('400 random trees start the same actions at the same ticks, with the same results', () => {
  let starts = 0;
  for (let seed = 1; seed <= 400; seed++) {
    const tree = randomTree(seeded(seed), 3);
    const expected = playInBehavior3(classic(tree), scripted(seed));
    const log = play(readBehavior3(classic(tree)), TICKS, scripted(seed)).filter((entry) => !entry.includes('abort'));
    assert.deepEqual(log, expected, `${JSON.stringify(tree)}\n${log}\n${expected}`);
    starts += log.length;
  }
  assert.ok(starts > 5000);
});
