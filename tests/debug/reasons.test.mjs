// The reason given for a branch not running is the one that the kernel acted on.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { node, selector, sequence, wait, when } from '../brains/rig.mjs';
import { seeded } from '../support/random.mjs';
import { debugged, named } from './rig.mjs';

/** A random nest of gates round waits. `gate()` names a new condition. */
function randomBranch(random, gate, depth) {
  if (depth === 0)
    return random.pick([() => sequence(when(gate()), wait()), () => node('Guard', { when: gate() }, wait())])();
  const inner = () => randomBranch(random, gate, random.below(depth));
  return random.pick([
    () => sequence(when(gate()), when(gate()), inner(), when(gate())),
    () => node('MemorySequence', {}, when(gate()), inner()),
    () => node('Guard', { when: gate() }, inner()),
    () => node('Parallel', {}, wait(), inner(), inner()),
    () => node('Parallel', { failure: 'all' }, inner(), inner()),
    () => ({ type: 'Decision', when: gate(), then: inner() }),
    () => ({ type: 'Decision', when: gate(), then: inner(), else: inner() }),
    () => node(random.pick(['Selector', 'MemorySelector', 'RandomSelector']), {}, inner(), inner()),
    () => ({ type: 'Utility', options: { a: { do: inner() }, b: { do: inner() } } }),
    () => node(random.pick(['Repeat', 'Retry', 'ForceFailure']), {}, inner()),
    () => node(random.pick(['Cooldown', 'Timeout']), { seconds: 99 }, inner()),
    () => node('Limit', { times: 9 }, inner()),
  ])();
}

test('the condition that is blamed is one that the kernel asked in vain, and mending each lets the branch in', () => {
  const seen = { reasons: 0, takeovers: 0 };
  for (let seed = 1; seed <= 300; seed++) {
    const random = seeded(seed);
    const answers = new Map();
    const gate = () => [...answers.set(`gate${answers.size}`, random() < 0.15).keys()].at(-1);
    const branch = named('branch', sequence(when('isAwake'), randomBranch(random, gate, 4)));
    // The game answers every condition, and so sees what the kernel acts on.
    let refused = [];
    const setUp = (world) => {
      for (const name of answers.keys()) world.defineCondition(name, () => answers.get(name) || !refused.push(name));
    };
    const game = debugged({ vars: { isAwake: false }, root: selector(branch, wait()) }, { setUp });
    game.think();
    game.set({ isAwake: true });
    for (let round = 0; ; round++) {
      assert.ok(round <= answers.size, `seed ${seed}`);
      refused = [];
      game.think();
      const { blocked, active } = game.inspect();
      if (active.some(({ label }) => label === 'branch')) break;
      assert.equal(blocked.length, 1, `seed ${seed}`);
      const [{ reason, condition }] = blocked;
      // It got in, and then failed at a condition that does not lead.
      if (reason === 'retry') break;
      assert.equal(condition.value, false, `seed ${seed}`);
      assert.ok(refused.includes(condition.text), `seed ${seed}: ${condition.text} is not among ${refused}`);
      // Without a choice on the way, the kernel stops at the first refusal.
      if (!/Selector|Utility|"else"|"all"/.test(JSON.stringify(branch))) assert.deepEqual(refused, [condition.text]);
      answers.set(condition.text, true);
      seen.reasons++;
    }
    seen.takeovers += game.debug.label(game.agent) !== 'Wait';
    game.world.dispose();
  }
  assert.ok(seen.reasons > 400 && seen.takeovers > 290, JSON.stringify(seen));
});

test('a guard inside a parallel or a decision is given as the reason', () => {
  const guard = node('Guard', { when: 'ammo > 0' }, wait());
  for (const branch of [
    node('Parallel', {}, wait(), guard),
    { type: 'Decision', when: 'ammo < 0', then: wait(), else: guard },
  ]) {
    const game = debugged({ vars: { ammo: 0 }, root: selector(named('shoot', branch), wait()) });
    game.think();
    assert.match(game.explain(), /It is not running "shoot", as ammo > 0 is false \(ammo = 0\)\.$/);
  }
});

test('a random cooldown is given as the very wait that the kernel has drawn', () => {
  const game = debugged(selector(node('Cooldown', { seconds: 1, first: [1, 9] }, named('roar', wait())), wait()));
  game.step();
  const steps = Math.round(60 * game.inspect().blocked[0].wait);
  game.step(steps - 1);
  assert.equal(game.debug.label(game.agent), 'Wait');
  game.step();
  assert.equal(game.debug.label(game.agent), 'roar');
});
