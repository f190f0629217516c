// Composites and decorators.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, stepUntil } from '../support/world.mjs';
import {
  count,
  crowd,
  endless,
  fails,
  node,
  once,
  rig,
  selector,
  sequence,
  set,
  succeeds,
  wait,
  when,
} from './rig.mjs';

const withFlag = (root, options) => rig({ vars: { flag: false }, root }, options);
const outcome = (child) => rig(once(child)).step();

test('Ticks past a running child', () => {
  assert.deepEqual(rig(sequence(endless('a'), succeeds('b'))).run(2), ['start a']);
});

test('a Sequence stops at the first failure, and a Selector at the first success', () => {
  for (const type of ['Sequence', 'MemorySequence']) {
    assert.deepEqual(outcome(node(type, {}, succeeds('a'), fails('b'), succeeds('c'))), ['a', 'b', 'failure']);
    assert.deepEqual(outcome(node(type, {})), ['success']);
  }
  for (const type of ['Selector', 'MemorySelector']) {
    assert.deepEqual(outcome(node(type, {}, fails('a'), succeeds('b'), succeeds('c'))), ['a', 'b', 'success']);
    assert.deepEqual(outcome(node(type, {})), ['failure']);
  }
});

test('a Sequence checks its earlier conditions again, but does not repeat its finished actions', () => {
  const npc = withFlag(once(sequence(succeeds('a'), when('!flag'), endless('b'))));
  assert.deepEqual(npc.run(1), ['a', 'start b']);
  npc.set({ flag: true });
  assert.deepEqual(npc.think(), ['abort b', 'failure']);
});

test('a Sequence checks again conditions that are inverted or grouped', () => {
  for (const condition of [node('Inverter', {}, when('flag')), selector(when(false), sequence(when('!flag')))]) {
    const npc = withFlag(once(sequence(condition, endless('a'))));
    npc.step();
    npc.set({ flag: true });
    assert.deepEqual(npc.think(), ['abort a', 'failure']);
  }
});

test('the memory forms simply resume', () => {
  const steps = node('MemorySequence', {}, when('!flag'), endless('b'));
  const npc = withFlag(once(node('MemorySelector', {}, sequence(when('flag'), endless('a')), steps)));
  npc.step();
  npc.set({ flag: true });
  assert.deepEqual(npc.run(1), []);
  npc.finish('b');
  assert.deepEqual(npc.step(), ['success']);
});

test('Pre-emption', () => {
  const npc = withFlag(selector(sequence(when('flag'), endless('early')), endless('late')));
  assert.deepEqual(npc.run(1), ['start late']);
  npc.set({ flag: true });
  assert.deepEqual(npc.run(1), ['abort late', 'start early']);
  npc.set({ flag: false });
  assert.deepEqual(npc.run(1), ['abort early', 'start late']);
});

test('guards, cooldowns and canStart are leading conditions too', () => {
  const setUp = (world) =>
    world.defineAction('picky', { canStart: (agent) => world.getVar(agent, 'flag'), start: () => 'running' });
  const branches = [
    node('Guard', { when: 'flag' }, wait()),
    node('Cooldown', { seconds: 5, first: 1 }, wait()),
    { type: 'Action', name: 'picky' },
    node('Timeout', { seconds: 9 }, sequence(when('flag'), wait())),
    selector(sequence(when(false), wait()), sequence(when('flag'), wait())),
  ];
  for (const branch of branches) {
    const npc = withFlag(selector(branch, endless('late')), { setUp });
    assert.deepEqual(npc.run(0.9), ['start late'], branch.type);
    npc.set({ flag: true });
    assert.deepEqual(npc.run(0.3), ['abort late'], branch.type);
  }
});

test('a branch without leading conditions is not tried again until the running child ends', () => {
  const npc = rig(selector(sequence(fails('early'), when(true)), endless('late')));
  assert.deepEqual(npc.run(2), ['early', 'start late']);
  npc.finish('late');
  assert.deepEqual(npc.think(), ['early', 'start late']);
});

test('a branch that took over and failed at once waits for retryDelay', () => {
  for (const retryDelay of [undefined, 2]) {
    const npc = withFlag(node('Selector', { retryDelay }, sequence(when('flag'), fails('early')), endless('late')));
    npc.step();
    npc.set({ flag: true });
    assert.deepEqual(npc.think(), ['abort late', 'early', 'start late']);
    stepUntil(npc.world, () => npc.take().includes('early'));
    assert.equal(
      stepUntil(npc.world, () => npc.take().includes('early')),
      60 * (retryDelay ?? 0.5),
    );
  }
});

test('a Parallel ends by its policies, and aborts what still runs', () => {
  const cases = [
    [{}, ['success', 'success'], ['success']],
    [{}, ['failure'], ['abort b', 'failure']],
    [{}, ['success'], []],
    [{ success: 'any' }, ['success'], ['abort b', 'success']],
    [{ failure: 'all' }, ['failure'], []],
    [{ failure: 'all' }, ['failure', 'failure'], ['failure']],
    [{ failure: 'all' }, ['failure', 'success'], ['failure']],
    [{ success: 'any', failure: 'all' }, ['failure', 'success'], ['success']],
  ];
  for (const [policies, endings, expected] of cases) {
    const npc = rig(once(node('Parallel', policies, endless('a'), endless('b'))));
    assert.deepEqual(npc.step(), ['start a', 'start b']);
    const log = endings.flatMap((ending, at) => (npc.finish('ab'[at], ending), npc.think()));
    assert.deepEqual(log, expected, JSON.stringify([policies, endings]));
  }
});

test('a Parallel checks its conditions at every think, and runs a finished action once', () => {
  const npc = withFlag(once(node('Parallel', {}, when('!flag'), succeeds('a'), endless('b'))));
  assert.deepEqual(npc.run(1), ['a', 'start b']);
  npc.set({ flag: true });
  assert.deepEqual(npc.think(), ['abort b', 'failure']);
});

test('a RandomSelector picks by weight, and keeps to its pick', () => {
  const npc = rig(node('RandomSelector', { weights: [1, 3, 0] }, endless('a'), endless('b'), endless('c')));
  crowd(npc, 2000);
  const log = npc.run(0.5);
  assert.equal(log.length, 2000);
  assertNear(count(log, 'start a'), 500, 70);
  assert.equal(count(log, 'start c'), 0);
});

test('a RandomSelector tries each child once before it fails', () => {
  const log = outcome(node('RandomSelector', {}, fails('a'), fails('b'), fails('c')));
  assert.deepEqual(log.sort(), ['a', 'b', 'c', 'failure']);
});

test('Inverter, ForceSuccess and ForceFailure recast actions and conditions alike', () => {
  const results = { Inverter: 'failure success', ForceSuccess: 'success success', ForceFailure: 'failure failure' };
  for (const [type, expected] of Object.entries(results)) {
    const recast = (...children) => children.map((child) => outcome(node(type, {}, child)).at(-1)).join(' ');
    assert.equal(recast(succeeds('a'), fails('a')), expected, type);
    assert.equal(recast(when(true), when(false)), expected, type);
    assert.deepEqual(outcome(node(type, {}, endless('a'))), ['start a']);
  }
});

test('Repeat and Retry count their runs', () => {
  assert.deepEqual(outcome(node('Repeat', { times: 3 }, succeeds('a'))), ['a', 'a', 'a', 'success']);
  assert.deepEqual(outcome(node('Repeat', { times: 3 }, fails('a'))), ['a', 'failure']);
  assert.deepEqual(outcome(node('Repeat', { times: 0 }, fails('a'))), ['success']);
  assert.deepEqual(outcome(node('Retry', { times: 3 }, fails('a'))), ['a', 'a', 'a', 'failure']);
  assert.deepEqual(outcome(node('Retry', { times: 3 }, succeeds('a'))), ['a', 'success']);
});

test('Endless loop in one tick', () => {
  for (const loop of [node('Repeat', {}, succeeds('a')), node('Retry', {}, fails('a'))]) {
    const npc = rig(loop);
    npc.world.tick(1 / 60);
    assert.deepEqual(npc.take(), ['a']);
    assert.equal(npc.run(1).length, 10);
  }
  const huge = node('Repeat', { times: 1e9 }, node('Repeat', { times: 1e9 }, when(true)));
  assert.deepEqual(rig(once(huge)).think(), []);
});

test('a Guard stops a loop of actions that is too long for one step', () => {
  const chain = sequence(...Array.from({ length: 40 }, () => succeeds('a')));
  for (const loop of [node('Repeat', {}, chain), node('Repeat', { times: 1e6 }, succeeds('a'))]) {
    const npc = withFlag(once(node('Guard', { when: '!flag' }, loop)));
    npc.think();
    npc.set({ flag: true });
    assert.equal(npc.run(0.5).at(-1), 'failure');
  }
});

test('a Guard aborts its child when its condition stops holding', () => {
  const npc = withFlag(once(node('Guard', { when: '!flag' }, endless('a'))));
  assert.deepEqual(npc.run(1), ['start a']);
  npc.set({ flag: true });
  assert.deepEqual(npc.think(), ['abort a', 'failure']);
});

test('Clean-up skipped', () => {
  const npc = rig(once(node('Timeout', { seconds: 1 }, endless('a'))));
  assert.deepEqual(npc.step(60), ['start a']);
  assert.deepEqual(npc.step(), ['abort a', 'failure']);
  assert.deepEqual(npc.run(2), []);
});

test('Cooldown forgotten', () => {
  const skill = node('Cooldown', { seconds: 5 }, succeeds('cast'));
  const npc = withFlag(selector(sequence(when('flag'), wait()), skill, wait()));
  assert.deepEqual(npc.step(), ['cast']);
  npc.set({ flag: true });
  npc.run(2);
  npc.set({ flag: false });
  assert.deepEqual(npc.step(179), []);
  assert.deepEqual(npc.step(), ['cast']);
});

test('a Cooldown or a Limit is not used up by a child whose leading conditions fail', () => {
  const child = sequence(when('flag'), succeeds('a'));
  for (const gate of [node('Cooldown', { seconds: 9 }, child), node('Limit', { times: 1 }, child)]) {
    const npc = withFlag(gate);
    assert.deepEqual(npc.run(1), []);
    npc.set({ flag: true });
    assert.deepEqual(npc.run(1), ['a']);
  }
});

test('Counter resets on entry', () => {
  assert.deepEqual(rig(node('Limit', { times: 2 }, succeeds('a'))).run(0.5), ['a', 'a']);
});

test('One tree, many tunings', () => {
  const npc = rig({
    vars: { delay: 4, casts: 0 },
    root: node('Cooldown', { seconds: 'delay' }, set('casts', 'casts + 1')),
  });
  const agents = crowd(npc, 3);
  npc.step();
  npc.set({ delay: 1 });
  npc.run(4.5);
  assert.deepEqual(
    agents.map((agent) => npc.world.getVar(agent, 'casts')),
    [5, 2, 2],
  );
});

test('a Wait ends on its own step, however seldom the brain thinks', () => {
  const npc = rig({ thinkHz: 0.5, root: once(wait(0.25)) });
  assert.deepEqual(npc.step(15), []);
  assert.deepEqual(npc.step(), ['success']);
});

test('a Wait of a very long time never ends', () => {
  for (const seconds of [1e8, Infinity, 'target.distance']) assert.deepEqual(rig(once(wait(seconds))).run(1), []);
});

test('a random Wait spreads evenly between its bounds', () => {
  const npc = rig(once(wait([1, 2])));
  crowd(npc, 1000);
  assert.deepEqual(npc.step(60), []);
  const firstHalf = npc.step(31).length;
  assertNear(firstHalf, 500, 60);
  assert.equal(firstHalf + npc.step(30).length, 1000);
});

test('a Decision switches when its answer changes, and fails without an else', () => {
  const npc = withFlag({ type: 'Decision', when: 'flag', then: endless('yes'), else: endless('no') });
  assert.deepEqual(npc.run(1), ['start no']);
  npc.set({ flag: true });
  assert.deepEqual(npc.run(1), ['abort no', 'start yes']);
  assert.deepEqual(outcome({ type: 'Decision', when: false, then: endless('yes') }), ['failure']);
});

test('each use of a Subtree has its own parameters and its own state', () => {
  const use = (params) => ({ type: 'Subtree', name: 'burst', params });
  const trees = {
    shot: { params: { sound: '' }, root: succeeds('$sound') },
    burst: {
      params: { label: 'bang', shots: 1 },
      root: node(
        'Limit',
        { times: 1 },
        node('Repeat', { times: 'shots' }, { type: 'Subtree', name: 'shot', params: { sound: '$label' } }),
      ),
    },
  };
  const npc = rig({ trees, root: sequence(use(), use({ label: 'pew', shots: 2 })) });
  assert.deepEqual(npc.run(1), ['bang', 'pew', 'pew']);
});
