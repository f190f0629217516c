// Members that die, are stunned, get other orders or have brains.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { meleeBrain } from 'miniwits/brains';
import { distance, distanceTo } from '../support/movement.mjs';
import { assertAtLeast, assertAtMost, assertNear } from '../support/world.mjs';
import { field, middleOf, muster, spanOf } from './support.mjs';

test('the ranks close over the dead, and a group that is wiped out reports that once', () => {
  const { world, members, reports, march, positions } = muster(undefined, 16);
  const group = world.moveGroup(members, 1200, 436);
  world.step(180);
  const byFront = [...members].sort((a, b) => world.getPosition(b).x - world.getPosition(a).x);
  byFront.splice(4, 4).forEach((member) => world.destroyAgent(member));
  assert.deepEqual(world.getGroupMembers(group).sort(), [...byFront].sort());
  march();
  assertNear(spanOf(positions(byFront).map(({ x }) => x)), 60, 1, 'the depth of the three rows that are left');

  const doomed = world.moveGroup(byFront, 200, 436);
  world.step(30);
  byFront.forEach((member) => world.destroyAgent(member));
  world.step(60);
  assert.deepEqual(reports.slice(1), [[doomed, 'cancelled']]);
});

test('any other order takes a member out, and it then reports for itself', () => {
  const { world, members, reports, stops, march } = muster(undefined, 9);
  const group = world.moveGroup(members, 1200, 424);
  world.step(60);
  const [sent, stopped, holding, regrouped] = members;
  world.moveTo(sent, 100, 100);
  world.stop(stopped);
  world.holdPosition(holding);
  const second = world.moveGroup([regrouped], 100, 800);
  assert.deepEqual(
    members.map((member) => world.getGroup(member)),
    [0, 0, 0, second, ...Array(5).fill(group)],
  );
  march(undefined, 1200, 1);
  assert.deepEqual(reports, [
    [second, 'arrived'],
    [group, 'arrived'],
  ]);
  assert.deepEqual(stops, [
    [stopped, 'cancelled'],
    [holding, 'cancelled'],
    [sent, 'arrived'],
  ]);
  assertAtMost(world.getPosition(stopped).x, 350);
});

test('stopGroup stops all at once, with one report', () => {
  const { world, members, reports, stops, positions } = muster(undefined, 9);
  const group = world.moveGroup(members, 1200, 424);
  world.step(120);
  assert.deepEqual([world.stopGroup(group), reports], [true, [[group, 'cancelled']]]);
  const before = positions();
  world.step(60);
  assert.deepEqual([positions(), stops, world.getMoveStatus(members[0])], [before, [], 'cancelled']);
  assert.deepEqual([world.stopGroup(group), world.getGroupMembers(group), reports.length], [false, [], 1]);
});

test('the others pass one who is stunned, and it catches up', () => {
  const { world, members, stops, march, positions } = muster(undefined, 16);
  world.moveGroup(members, 1800, 436);
  world.step(120);
  const [front] = [...members].sort((a, b) => world.getPosition(b).x - world.getPosition(a).x);
  const at = world.getPosition(front);
  world.applyEffect(front, 'stun', 3);
  world.step(170);
  assertAtMost(distanceTo(world, front, at.x, at.y), 1, 'how far it has been shoved');
  assertAtLeast(Math.min(...positions(members.filter((other) => other !== front)).map(({ x }) => x)), at.x + 30);
  world.step(480);
  assertAtMost(spanOf(positions().map(({ x }) => x)), 100, 'the depth of the block');
  march();
  assert.deepEqual(stops, []);
});

test('the group waits ten seconds at most for one who cannot move, which then arrives by itself', () => {
  const { world, members, reports, stops, march } = muster(undefined, 4);
  world.moveGroup(members, 600, 412);
  world.applyEffect(members[0], 'root', 20);
  assertNear(march() / 60, 15, 2, 'the seconds until the report');
  world.step(12 * 60);
  assert.deepEqual([reports[0][1], stops], ['arrived', [[members[0], 'arrived']]]);
});

test('members from another room join by their own routes, and one who is walled in says so', () => {
  const grid = field(64, 32, (x, y) => (y === 20 && x < 25) || (x === 3 && y < 3) || (y === 3 && x <= 3));
  const { world, members, reports, stops, march, spawn, positions } = muster(grid, 7);
  const [apart, shut] = [[spawn(150, 800), spawn(180, 800)], spawn(40, 40)];
  world.moveGroup([shut, ...members, ...apart], 1600, 430);
  march();
  assert.deepEqual([reports[0][1], stops], ['arrived', [[shut, 'partial']]]);
  for (const at of positions([...members, ...apart])) assertAtMost(distance(at, { x: 1600, y: 430 }), 70);
});

function soldiers(options) {
  const scene = muster(undefined, 9, { team: 1 });
  const { world, members, spawn } = scene;
  const brain = world.defineBrain(meleeBrain);
  members.forEach((member) => world.setBrain(member, brain));
  world.step(60);
  const blows = [];
  world.on('attack', (agent) => blows.push(agent));
  const enemy = spawn(700, 540, { team: 2, speed: 0 });
  return { ...scene, enemy, blows, group: world.moveGroup(members, 1300, 424, options) };
}

test('brains neither stroll off, slow the march nor chase, and stay at the goal afterwards', () => {
  const { world, members, reports, march, positions, group } = soldiers();
  world.step(500);
  assert.equal(world.getGroupMembers(group).length, 9);
  assertAtMost(500 + march(), 13 * 60, 'the steps for 1,130 units at full speed');
  assert.equal(reports[0][1], 'arrived');
  members.forEach((member) => world.setTraits(member, { team: 2 }));
  world.step(600);
  assertAtMost(distance(middleOf(positions()), { x: 1300, y: 424 }), 60, 'the distance from the goal');
});

test('with breakRanks, those who see an enemy fight it and then go on to the goal', () => {
  const { world, blows, enemy, positions } = soldiers({ breakRanks: true });
  world.step(540);
  assertAtLeast(new Set(blows).size, 3, 'the attackers');
  world.destroyAgent(enemy);
  world.step(1200);
  for (const at of positions()) assertAtMost(distance(at, { x: 1300, y: 424 }), 150, 'the distance from the goal');
});

test('a member whose brain says that it is dead is left where it fell', () => {
  const { world, members, reports, march } = soldiers();
  world.step(120);
  world.setVar(members[4], 'hp', 0);
  march();
  assert.equal(reports[0][1], 'arrived');
  assertAtMost(world.getPosition(members[4]).x, 520);
});
