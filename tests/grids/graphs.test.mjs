// Waypoint graphs: shortest ways, forks and agents that follow them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance, distanceTo, walk, withoutMap } from '../support/movement.mjs';
import { legsOf } from '../support/oracle.mjs';
import { seeded } from '../support/random.mjs';
import { ai, assertAtMost, assertNear, createWorld, stepUntil } from '../support/world.mjs';

/** A stem from 0 to 1, a short way by 2 and a long one by 3, and an end at 4. */
const fork = (short = 1, long = 1) => ({
  points: [0, 0, 100, 0, 200, 50, 200, -200, 300, 0],
  lanes: [
    { from: 0, to: 1 },
    { from: 1, to: 2, weight: short },
    { from: 1, to: 3, weight: long },
    { from: 2, to: 4 },
    { from: 3, to: 4 },
  ],
});
const [SHORT, LONG] = [100 + 2 * Math.hypot(100, 50), 100 + 2 * Math.hypot(100, 200)];

test('the way between two points is the shortest that Floyd and Warshall find', () => {
  const world = createWorld();
  for (let seed = 1; seed <= 60; seed++) {
    const random = seeded(seed);
    const points = Array.from({ length: 1 + random.below(12) }, (_, at) => ({ x: at, y: random.below(20) }));
    const anyLane = () => ({
      from: random.below(points.length),
      to: random.below(points.length),
      twoWay: random() < 0.3,
    });
    const lanes = Array.from({ length: random.below(25) }, anyLane);
    const joins = (a, b) =>
      lanes.some(({ from, to, twoWay }) => (from === a && to === b) || (twoWay && from === b && to === a));
    const best = points.map((a, from) =>
      points.map((b, to) => (from === to || joins(from, to) ? distance(a, b) : Infinity)),
    );
    best.forEach((through, by) =>
      best.forEach((row) => row.forEach((cost, to) => (row[to] = Math.min(cost, row[by] + through[to])))),
    );
    const graph = world.createWaypointGraph({ points, lanes });
    best.forEach((row, from) =>
      row.forEach((cost, to) => {
        const path = world.findGraphPath(graph, from, to);
        if (cost === Infinity) return assert.deepEqual([path.status, path.cost], ['unreachable', Infinity]);
        assertNear(path.cost, cost, 1e-4, `seed ${seed}: the cost`);
        assert.deepEqual([path.points[0], path.points.at(-2)], [from, to]);
        for (const [a, b] of legsOf(path)) assert.ok(from === to || joins(a.x, b.x), `seed ${seed}`);
      }),
    );
  }
});

test('with a goal an agent takes the shortest way, even by a lane of no weight', () => {
  const { world, agent, stops } = withoutMap();
  assert.equal(world.followGraph(agent, world.createWaypointGraph(fork(0, 1)), { goal: 4 }), true);
  assertNear(world.getDistanceLeft(agent), SHORT, 0.01, 'the distance left');
  assertNear(walk(world, agent).length, SHORT, 4, 'the length');
  assert.deepEqual(stops, [[agent, 'arrived']]);
});

test('without one, agents split at a fork by the weights, and alike in every run', () => {
  const play = (seed, graph) => {
    const world = createWorld({ seed });
    const made = world.createWaypointGraph(graph);
    return Array.from({ length: 1000 }, () => {
      const agent = world.createAgent({ x: 0, y: 0, speed: 100 });
      world.followGraph(agent, made);
      const left = world.getDistanceLeft(agent);
      assertAtMost(Math.min(Math.abs(left - SHORT), Math.abs(left - LONG)), 0.01, 'the error in the distance left');
      return left < SHORT + 1;
    });
  };
  assertNear(play(1, fork(3, 1)).filter(Boolean).length, 750, 45, 'those on the short way');
  assert.equal(play(1, fork(0, 1)).filter(Boolean).length, 0);
  assert.deepEqual(play(1, fork()), play(1, fork()));
  assert.notDeepEqual(play(2, fork()), play(1, fork()));
});

test('an agent starts at the nearest point unless told otherwise, and a loop ends where it would close', () => {
  const { world, agent } = withoutMap({ x: 95, y: 95 });
  const lanes = [0, 1, 2].map((from) => ({ from, to: (from + 1) % 3 }));
  const loop = world.createWaypointGraph({ points: [0, 0, 100, 0, 100, 100], lanes });
  world.followGraph(agent, loop);
  assert.deepEqual(walk(world, agent).end, { x: 100, y: 0 });
  world.followGraph(agent, loop, { start: 0, range: 30 });
  walk(world, agent);
  assertNear(distanceTo(world, agent, 100, 100), 30, 2, 'the distance from the end');
});

test('a goal that no lanes lead to leaves the order as it was', () => {
  const { world, agent } = withoutMap();
  world.moveTo(agent, -50, 0);
  assert.equal(world.followGraph(agent, world.createWaypointGraph(fork()), { start: 4, goal: 0 }), false);
  assert.deepEqual(walk(world, agent).end, { x: -50, y: 0 });
});

test('a graph is in a snapshot, and those who follow one outlast it', () => {
  const { world, agent } = withoutMap();
  const graph = world.createWaypointGraph(fork());
  const copy = ai.restoreWorld(world.snapshot());
  for (const each of [world, copy]) {
    each.followGraph(agent, graph);
    each.destroyWaypointGraph(graph);
    assert.deepEqual(walk(each, agent).end, { x: 300, y: 0 });
  }
  assert.equal(copy.hash(), world.hash());
});

test('a wave gets to the end of both ways, where they merge', () => {
  const world = createWorld();
  const [graph, ends] = [world.createWaypointGraph(fork()), []];
  world.on('stop', (agent, status) => (ends.push(status), world.destroyAgent(agent)));
  for (let count = 0; count < 40; count++) {
    world.followGraph(world.createAgent({ x: 0, y: 0, radius: 10, speed: 100 }), graph);
    world.step(15);
  }
  stepUntil(world, () => world.agentCount === 0, 10 * 60);
  assert.deepEqual(ends, Array(40).fill('arrived'));
});
