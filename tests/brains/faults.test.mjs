// What goes wrong in a game's handlers and names must not pass for an answer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, createWorld } from '../support/world.mjs';
import { node, once, rig, selector, set, signal, wait, when } from './rig.mjs';

test('a condition that throws fails its node, negated or not, unless another settles the test', () => {
  const outcome = (root) => {
    const setUp = (world) => world.defineCondition('broken', () => assert.fail('a bug'));
    const game = rig(once(root), { setUp });
    game.world.step();
    assert.equal(game.errors.length, 1);
    return game.log.join();
  };
  const failing = [
    when('broken'),
    when('!broken'),
    when('broken == false'),
    when('!broken && (1 > 2 || 1 < 2)'),
    when('!(broken || 1 > 2)'),
    node('Inverter', {}, when('broken')),
    node('Guard', { when: '!broken' }, signal('ran')),
    { type: 'Decision', when: 'broken', then: signal('ran'), else: signal('ran') },
    { type: 'Utility', options: { a: { score: 'broken ? 0 : 1', do: signal('ran') } } },
  ];
  for (const root of failing) assert.equal(outcome(root), 'failure', JSON.stringify(root));
  for (const root of [
    when('broken || 1 < 2'),
    selector(when('!broken'), when('1 < 2')),
    node('ForceSuccess', {}, when('broken')),
  ])
    assert.equal(outcome(root), 'success', JSON.stringify(root));
});

test('two brains cannot give one shared variable two types', () => {
  const world = createWorld();
  world.defineBrain({ worldVars: { alarm: true }, root: wait() });
  const define = (declared) => world.defineBrain({ ...declared, root: wait() });
  assertRefused(() => define({ worldVars: { alarm: 5 } }), 'invalid-definition', /"alarm" is a boolean, not a number/);
  assert.deepEqual([define({ worldVars: { alarm: false } }), define({ teamVars: { alarm: 5 } })], [2, 3]);
});

test('a variable that a built-in member would hide is refused, whichever comes first', () => {
  const reader = { vars: { out: 0 }, root: set('out', 'target.threat + self.speed') };
  const hidden = /"threat" needs another name/;
  const world = createWorld();
  world.defineBrain(reader);
  const agent = world.createAgent({ x: 0, y: 0, vars: { speed: 1, distance: 2 } });
  assertRefused(() => world.createAgent({ x: 0, y: 0, vars: { threat: 7 } }), 'invalid-argument', hidden);
  assertRefused(() => world.setVar(agent, 'threat', 7), 'invalid-argument', hidden);
  assertRefused(() => world.defineBrain({ ...reader, vars: { out: 0, threat: 7 } }), 'invalid-definition', hidden);
  const unrelated = world.defineBrain({ vars: { threat: 7 }, root: wait() });
  assert.equal(world.getVar(world.createAgent({ x: 0, y: 0, brain: unrelated, vars: { threat: 8 } }), 'threat'), 8);

  const other = createWorld();
  other.createAgent({ x: 0, y: 0, vars: { threat: 7 } });
  assertRefused(() => other.defineBrain(reader), 'invalid-definition', hidden);
});
