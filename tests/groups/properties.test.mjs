// Groups, followers and slow turners get there on random levels. A failure names its seed.
// For a long run: TRIALS=600 node --test tests/groups/properties.test.mjs
// In such a run about one group in a hundred leaves a member short of its slot: wide bodies that overfill a dungeon's room.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance, distanceBetween, hasStopped, recordStops } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { assertAtMost } from '../support/world.mjs';
import { createLevel, KINDS } from './levels.mjs';

const TRIALS = Number(process.env.TRIALS ?? 18);

/** Runs `trial` on each seed's level, and fails with all that went wrong. */
function forEachLevel(trial) {
  const faults = [];
  for (let seed = 0; seed < TRIALS; seed++) {
    const random = seeded(seed);
    const [kind, radius, speed] = [KINDS[seed % KINDS.length], random.pick([6, 9, 12]), random.pick([60, 100, 160])];
    const [stepHz, avoidance] = [random.pick([15, 30, 60, 60]), random.pick(['separation', 'separation', 'orca'])];
    const level = createLevel(random, kind, radius, { stepHz });
    const { world, map, floor, depthInWall } = level;
    const spawn = (at, traits) => world.createAgent({ ...at, radius, speed, avoidance, map, ...traits });
    const runUntil = (isDone, agents, seconds, eachSecond = () => {}) => {
      for (const end = world.time + seconds; !isDone(); world.step()) {
        assert.ok(world.time < end, 'it has not ended');
        if (world.stepCount % stepHz !== 0) continue;
        for (const agent of agents.filter((one) => world.isAlive(one)))
          assertAtMost(depthInWall(world.getPosition(agent)), 0.1 * radius, 'the depth in a wall');
        eachSecond();
      }
    };
    try {
      if (floor.length > 100) trial({ ...level, random, radius, speed, spawn, runUntil });
    } catch ({ message }) {
      faults.push(`seed ${seed} (${[kind, level.plan, avoidance, stepHz, radius, speed].join(', ')}): ${message}`);
    }
    world.dispose();
  }
  assert.deepEqual(faults, []);
}

const nearestTo = (floor, point) => [...floor].sort((a, b) => distance(a, point) - distance(b, point));
const agilityOf = (random, speed) => ({
  turnRate: random.pick([0, 90, 180, 540]),
  acceleration: speed * random.pick([0, 1, 2, 6]),
});

test('a group reports one arrival, with its members on their slots, through stuns and deaths', () => {
  forEachLevel(({ world, floor, random, radius, speed, spawn, runUntil }) => {
    const agility = random() < 0.25 ? agilityOf(random, speed) : {};
    const starts = nearestTo(floor, random.pick(floor)).slice(0, 1 + random.below(30));
    const members = starts.map((at) => spawn(at, { speed: speed * (1 + 0.4 * random()), ...agility }));
    const [stops, reports, goal, slots] = [recordStops(world), [], random.pick(floor), new Map()];
    const group = world.moveGroup(members, goal.x, goal.y, {
      formation: random.pick(['block', 'line', 'wedge', 'ring']),
    });
    world.on('group', (...report) => reports.push(report));
    const hasEnded = () => {
      for (const member of world.getGroupMembers(group)) slots.set(member, world.getGroupSlot(member));
      return reports.length > 0;
    };
    runUntil(hasEnded, members, 20_000 / speed, () => {
      if (world.time > 4 || members.length < 3) return;
      world.applyEffect(random.pick(members), 'stun', 2 * random());
      if (random() < 0.3) world.destroyAgent(members.splice(random.below(members.length), 1)[0]);
    });
    world.step(2 * world.stepHz);
    assert.ok(reports.length === 1 && reports[0][1] === 'arrived', `it reported ${reports}`);
    assert.ok(stops.length === 0, `members stopped: ${stops}`);
    const misses = members.map((member) => distance(world.getPosition(member), slots.get(member)));
    assertAtMost(Math.max(...misses), 4 * radius, 'the furthest from its slot');
    assertAtMost(misses.reduce((a, b) => a + b) / misses.length, 0.5 * radius, 'the mean distance from a slot');
  });
});

test('agents with a turn rate and an acceleration arrive', () => {
  forEachLevel(({ world, floor, random, radius, speed, spawn, runUntil }) => {
    const [free, stops] = [[...floor], recordStops(world)];
    const take = () => free.splice(random.below(free.length), 1)[0];
    const goals = new Map(Array.from({ length: 5 }, () => [spawn(take(), agilityOf(random, speed)), take()]));
    goals.forEach(({ x, y }, agent) => world.moveTo(agent, x, y));
    world.on('stop', (agent, status) => {
      if (distance(world.getPosition(agent), goals.get(agent)) > 3 * radius) stops.push([agent, `${status} far off`]);
    });
    runUntil(() => stops.length >= goals.size, [...goals.keys()], 20_000 / speed);
    assert.ok(
      stops.every(([, status]) => status === 'arrived'),
      `they stopped as ${stops}`,
    );
  });
});

test('followers stay with a leader who goes to and fro, and never make it give up', () => {
  forEachLevel(({ world, floor, random, radius, speed, spawn, runUntil }) => {
    const [first, ...others] = nearestTo(floor, random.pick(floor)).slice(0, 2 + random.below(3));
    const [leader, followers] = [spawn(first), others.map((at) => spawn(at, { speed: 1.3 * speed }))];
    followers.forEach((follower) => world.follow(follower, leader));
    for (let trip = 0; trip < 3; trip++) {
      const { x, y } = random.pick(floor);
      world.moveTo(leader, x, y);
      runUntil(() => hasStopped(world, leader), followers, 10_000 / speed);
      assert.ok(world.getMoveStatus(leader) === 'arrived', `the leader is ${world.getMoveStatus(leader)}`);
    }
    world.step(Math.ceil((1000 / speed) * world.stepHz));
    for (const follower of followers) assertAtMost(distanceBetween(world, follower, leader), 10 * radius, 'a follower');
    const speeds = followers.map((follower) => distance(world.getVelocity(follower), { x: 0, y: 0 }));
    assertAtMost(Math.max(...speeds), 0.01 * speed, 'the speed behind a leader who stands');
  });
});
