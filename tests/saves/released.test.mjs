// What games have stored must open in every later version.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { defineHandlers, samplePath } from '../support/sample-world.mjs';
import { fromAnotherSimulation } from '../support/simulation-version.mjs';
import { ai, createWorld, stepUntil } from '../support/world.mjs';

const [MAP, SEARCH, HERO, WALKER, BARD, KNIGHT] = [131072, 131072, 131072, 131073, 131074, 131075];
const HANDLES = [131072, 131073, 131074];

for (const [how, prepare] of [
  ['as it was saved', (bytes) => bytes],
  ['without its work in progress', fromAnotherSimulation],
]) {
  test(`a snapshot of format 1 opens whole ${how}, and play goes on`, () => {
    const world = ai.restoreWorld(prepare(readFileSync(samplePath('snapshot-1.bin'))));
    const calls = defineHandlers(world);
    assert.deepEqual([world.stepCount, world.agentCount, world.isWall(MAP, 5, 2)], [20, 12, true]);
    assert.deepEqual(world.getPosition(HERO), { x: 368, y: 176 });
    assert.deepEqual(
      [world.getSymbolVar(HERO, '名字'), world.getVar(KNIGHT, 'hp'), world.getTeamVar(2, 'alarm')],
      ['英雄', 42.5, true],
    );
    assert.deepEqual([world.getState(KNIGHT), world.getSkillPhase(KNIGHT)], ['duty.fight', 'windUp']);
    assert.deepEqual([world.getTarget(KNIGHT), world.getThreat(KNIGHT, HERO)], [HERO, 5]);
    assert.equal(world.getEffectTime(WALKER, 'slow'), 1);
    assert.notEqual(world.getRun(BARD, 'Sing'), 0);
    assert.deepEqual(world.stepPath(SEARCH, Infinity), world.findPath(MAP, 16, 16, 368, 176));

    const hits = [];
    world.on('attack', (agent, target, skill) => hits.push([agent, target, skill]));
    stepUntil(world, () => hits.length > 0, 60);
    assert.deepEqual(hits, [[KNIGHT, HERO, 'slash']]);
    assert.equal(world.stats.fields, 1);
    world.setVar(BARD, 'hp', 1);
    stepUntil(world, () => world.getMoveStatus(WALKER) === 'arrived');
    assert.deepEqual(calls, ['abort 茉莉花']);
  });

  test(`so do its maps and their users, ${how}`, () => {
    const world = ai.restoreWorld(prepare(readFileSync(samplePath('navigation-1.bin'))));
    const [hexes, dry, mesh] = HANDLES;
    const [creep, runner, bird] = HANDLES;
    const [door, field, crate, graph] = Array(4).fill(HANDLES[0]);
    assert.deepEqual(
      [world.cellToWorld(hexes, 0, 1).x, world.isWall(hexes, 9, 2), world.isWall(dry, 9, 2)],
      [-968, false, true],
    );
    assert.deepEqual(
      [world.getCrossing(creep), world.getLink(door).kind, world.getHolder(hexes, 6, 2)],
      [door, 'door', creep],
    );
    assert.ok(world.sampleField(field, -984, 18) < Infinity);
    assert.equal(world.findGraphPath(graph, 0, 2).cost, 700);
    assert.deepEqual([world.getTraits(runner).avoidance, world.getTraits(runner).priority], ['orca', 2]);
    assert.ok(world.raycast(mesh, 20, 100, 380, 100) < 0.5);
    world.removeObstacle(crate);
    assert.equal(world.raycast(mesh, 20, 100, 380, 100), 1);

    world.finishLink(creep);
    stepUntil(world, () => [creep, runner, bird].every((agent) => world.getMoveStatus(agent) === 'arrived'));
    assert.equal(Math.round(world.getHeight(runner)), 38);
  });
}

test('a brain of version 1 compiles and runs', () => {
  const world = createWorld();
  const calls = defineHandlers(world);
  const brain = world.defineBrain(readFileSync(samplePath('brain-1.json'), 'utf8'));
  const [bard, knight] = ['bard', 'knight'].map((role) => world.createAgent({ x: 0, y: 0, brain, vars: { role } }));
  world.step(30);
  assert.deepEqual(calls, ['start 茉莉花']);
  assert.deepEqual([world.getVar(bard, 'armed'), world.getVar(knight, 'armed')], [false, true]);
});
