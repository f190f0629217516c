// A tree from a file with comments, whose conditions and actions are the game's.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, stepUntil } from '../support/world.mjs';
import { defineFighterNames, fighterText } from './fighter.mjs';
import { rig, speedOf } from './rig.mjs';

function duel(distance, traits) {
  const npc = rig(fighterText, { setUp: defineFighterNames, agent: { radius: 0.4, speed: 1, team: 2, ...traits } });
  const addPlayer = (x, y) => npc.world.createAgent({ x, y, radius: 0.4, team: 1, motion: 'external' });
  const hits = [];
  npc.world.on('attack', (agent, target) => hits.push({ target, phase: npc.world.getSkillPhase(agent) }));
  return { ...npc, hits, addPlayer, player: addPlayer(distance, 0) };
}

test('Fighter: patrols, chases at 3, attacks within 1.5 and escapes below 30%', () => {
  const npc = duel(11);
  const { world, agent, player } = npc;
  assert.deepEqual(npc.run(1), ['patrol']);
  world.setPosition(player, 9, 0);
  assert.deepEqual(npc.run(0.5), ['chase']);
  assertNear(speedOf(world, agent), 3, 0.01);
  stepUntil(world, () => npc.take().includes('light'), 200);
  assertNear(world.getPosition(agent).x, 7.65, 0.16);
  npc.set({ health: 29 });
  assert.deepEqual(npc.run(1), ['escape']);
  assert.deepEqual(npc.hits, []);
});

test('Fighter: attacks again as soon as it may, and with the heavy skill only after 5 s', () => {
  const npc = duel(1.2);
  const attacks = [];
  for (let step = 0; step < 7 * 60; step++) {
    for (const entry of npc.step()) if (entry !== 'chase') attacks.push([entry, npc.world.stepCount / 60]);
  }
  const expected = [
    ['light', 0],
    ['light', 2.5],
    ['heavy', 5],
    ['light', 5.5],
  ];
  assert.deepEqual(
    attacks.map(([skill]) => skill),
    expected.map(([skill]) => skill),
  );
  // The game's canStart is asked once a think.
  attacks.forEach(([, time], at) => assertNear(time, expected[at][1] + 0.1, 0.101, `the time of attack ${at}`));
  assert.deepEqual(npc.hits, Array(4).fill({ target: npc.player, phase: 'active' }));
});

test('Fighter: an animation event ends the attack, and root motion moves the body', () => {
  const npc = duel(1.4, { motion: 'external' });
  assert.deepEqual(npc.run(0.25), ['light']);
  npc.world.setPosition(npc.agent, 0.25, 0);
  assert.deepEqual(npc.step(), []);
  assert.equal(npc.world.getPosition(npc.agent).x, 0.25);
  npc.world.finishSkill(npc.agent);
  assert.deepEqual(npc.step(2), ['chase']);
  assert.equal(npc.hits.length, 1);
});

test('Fighter: a hit during the wind-up interrupts the attack', () => {
  const npc = duel(1.2);
  assert.deepEqual(npc.run(0.1), ['light']);
  npc.world.interruptSkill(npc.agent);
  assert.deepEqual(npc.run(1), ['chase']);
  assert.deepEqual(npc.hits, []);
});

test('Fighter: turns on the opponent with most threat', () => {
  const npc = duel(1);
  const rival = npc.addPlayer(0, 1.4);
  npc.run(1);
  npc.world.addThreat(npc.agent, npc.player, 10);
  npc.world.addThreat(npc.agent, rival, 50);
  npc.run(2);
  assert.deepEqual(
    npc.hits.map((hit) => hit.target),
    [npc.player, rival],
  );
});
