// Choosing by score.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear } from '../support/world.mjs';
import { count, crowd, endless, fails, once, rig, sequence, succeeds, when } from './rig.mjs';

const utility = (options, fields) => ({ type: 'Utility', options, ...fields });
const rivals = (fields) =>
  rig({
    vars: { a: 0.5, b: 0.4 },
    root: utility({ a: { score: 'a', do: endless('a') }, b: { score: 'b', do: endless('b') } }, fields),
  });

test('the best option runs, and gives way to a better one', () => {
  const npc = rivals();
  assert.deepEqual(npc.run(1), ['start a']);
  npc.set({ b: 0.51 });
  assert.deepEqual(npc.run(1), ['abort a', 'start b']);
  npc.set({ a: 0, b: 0 });
  assert.deepEqual(npc.run(1), ['abort b']);
});

test('of equal scores the first written wins, and a running option keeps a tie', () => {
  const tied = rivals();
  tied.set({ b: 0.5 });
  assert.deepEqual(tied.step(), ['start a']);
  const npc = rivals();
  npc.set({ b: 0.6 });
  npc.step();
  npc.set({ a: 0.6 });
  assert.deepEqual(npc.run(1), []);
});

test('inertia keeps near ties from flipping', () => {
  const npc = rivals({ inertia: 0.2 });
  npc.step();
  npc.set({ b: 0.69 });
  assert.deepEqual(npc.run(1), []);
  npc.set({ b: 0.71 });
  assert.deepEqual(npc.run(1), ['abort a', 'start b']);
});

test('commit lets an option run to its end', () => {
  const npc = rivals({ commit: true });
  npc.step();
  npc.set({ a: 0, b: 1 });
  assert.deepEqual(npc.run(1), []);
  npc.finish('a');
  assert.deepEqual(npc.think(), ['start b']);
});

test('it skips options whose leading conditions fail, tries the next best after a failure, and then fails', () => {
  const options = {
    shut: { score: 9, do: sequence(when(false), endless('shut')) },
    third: { score: 1, do: fails('third') },
    best: { score: 3, do: fails('best') },
    second: { score: 2, do: fails('second') },
    poor: { score: 0.5, do: endless('poor') },
  };
  assert.deepEqual(rig(once(utility(options, { threshold: 0.5 }))).step(), ['best', 'second', 'third', 'failure']);
});

test('an option that has failed waits for retryDelay, whatever the others do', () => {
  for (const fallback of [endless('other'), succeeds('other')]) {
    const npc = rig(utility({ best: { score: 2, do: fails('best') }, other: { do: fallback } }, { retryDelay: 1 }));
    assert.equal(count(npc.run(2.5), 'best'), 3, fallback.params.result);
  }
});

test('a random pick is in proportion to the scores, and is kept', () => {
  const npc = rivals({ pick: 'random' });
  crowd(npc, 2000);
  const log = npc.run(0.5);
  assert.equal(log.length, 2000);
  assertNear(count(log, 'start a') / 2000, 5 / 9, 0.04);
});

/** Scores cannot be read, so this closes in on one with a rival whose score is known. */
function scoreOf(option) {
  const options = { option: { ...option, do: succeeds('option') }, rival: { score: 'bar', do: succeeds('rival') } };
  const npc = rig({ vars: { bar: 0 }, thinkHz: 60, root: utility(options, { threshold: -1 }) });
  let [low, high] = [0, 4];
  while (high - low > 1e-4) {
    const bar = (low + high) / 2;
    npc.set({ bar });
    [low, high] = npc.step()[0] === 'option' ? [bar, high] : [low, bar];
  }
  return low;
}

test('considerations scale their input and shape it with a curve', () => {
  const peak = [
    [0.2, 0.1],
    [0.6, 0.9],
    [0.8, 0.5],
  ];
  const cases = [
    [{ input: 0.3 }, 0.3],
    [{ input: 7 }, 1],
    [{ input: -7 }, 0],
    [{ input: 50, min: 200, max: 0 }, 0.75],
    [{ input: 'target.distance', max: 100, invert: true }, 0],
    [{ input: 0.3, invert: true }, 0.7],
    [{ input: 0.5, curve: 'power' }, 0.25],
    [{ input: 0.25, curve: 'power', exponent: 0.5 }, 0.5],
    [{ input: 0.6, curve: 'logistic' }, 1 / (1 + Math.exp(-1))],
    [{ input: 0.1, curve: 'logistic', midpoint: 0.2, steepness: 20 }, 1 / (1 + Math.exp(2))],
    [{ input: 0.49, curve: 'step' }, 0],
    [{ input: 0.3, curve: 'step', midpoint: 0.3 }, 1],
    [{ input: 0, points: peak }, 0.1],
    [{ input: 0.7, points: peak }, 0.7],
    [{ input: 1, points: peak }, 0.5],
  ];
  for (const [consideration, expected] of cases) {
    assertNear(scoreOf({ considerations: [consideration] }), expected, 1e-3, JSON.stringify(consideration));
  }
  assertNear(scoreOf({ score: 3, considerations: [{ input: 0.5 }, { input: 0.4 }] }), 0.6, 1e-3);
});
