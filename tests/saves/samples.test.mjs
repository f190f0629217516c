// Mid-game worlds that a release saved open as it reported them, and go on to the same ends.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadReplay } from 'miniwits/replay';
import { Game } from '../determinism/game.mjs';
import { ai, assertAtLeast, assertNear } from '../support/world.mjs';
import { defineHandlers, followSignals } from './samples/nodes.mjs';
import { finishOrders } from './samples/orders.mjs';
import { assertMatches, assertReports, plain, readSample } from './samples/reports.mjs';

/** Also saves and opens it once more, as a player's next session would. */
function open({ bytes, reports }) {
  const first = ai.restoreWorld(bytes);
  assertReports(first, reports);
  const world = ai.restoreWorld(first.snapshot());
  assertReports(world, reports);
  assert.equal(world.hash(), first.hash());
  return world;
}

const FORMATS = [1, 2];

for (const format of FORMATS) {
  test(`every kind of node goes on from where format ${format} saved it`, () => {
    const sample = readSample(`nodes-${format}`);
    const world = open(sample);
    defineHandlers(world);
    const heard = followSignals(world, sample.agents);
    for (const [name, expected] of Object.entries(sample.signals)) {
      const words = (signals) => `${name}: ${signals.map(([signal]) => signal)}`;
      assert.equal(words(heard[name]), words(expected));
      // A node that had lost its timer would be most of a second late.
      if (sample.timed.includes(name))
        expected.forEach(([, step], at) => assertNear(heard[name][at][1], step, 12, name));
    }
  });

  test(`every kind of order that format ${format} saved ends where it would have`, () => {
    const sample = readSample(`orders-${format}`);
    const world = open(sample);
    for (const [search, { status, cost, goal }] of sample.paths) {
      const path = plain(world.stepPath(search, Infinity));
      assertMatches([path.status, path.goal ?? null], [status, goal ?? null], 'the path');
      assertNear(path.cost, cost, cost / 20, 'its cost');
    }
    finishOrders(world, sample.agents);
    for (const [name, end] of Object.entries(sample.ends)) {
      const agent = sample.agents[name];
      const { x, y } = world.getPosition(agent);
      assert.equal(world.getMoveStatus(agent), end.status, name);
      assertNear(
        Math.hypot(x - end.x, y - end.y),
        0,
        /chaser/i.test(name) ? 70 : 12,
        `${name}'s distance from its end`,
      );
      assertNear(world.getHeight(agent), end.height, 5, `${name}'s height`);
    }
    for (const obstacle of sample.obstacles) world.removeObstacle(obstacle);
  });

  test(`a crowded world that format ${format} saved short of budget opens whole, and keeps moving`, () => {
    const world = open(readSample(`scenario-${format}`));
    const movers = new Game(world).agents().filter((agent) => /moving|planning/.test(world.getMoveStatus(agent)));
    const starts = movers.map((agent) => world.getPosition(agent));
    world.step(120);
    const hasMoved = (agent, at) =>
      world.getPosition(agent).x !== starts[at].x || world.getPosition(agent).y !== starts[at].y;
    assertAtLeast(movers.length, 50);
    assertAtLeast(movers.filter(hasMoved).length, 0.9 * movers.length);
  });

  test(`a replay of format ${format} with every kind of call plays to its end from its keyframes`, () => {
    const { bytes, keyframes, end } = readSample(`scenario-replay-${format}`);
    const replay = loadReplay(ai, bytes);
    assert.deepEqual([replay.firstStep, replay.lastStep, replay.isSameVersion], [0, 520, format === FORMATS.at(-1)]);
    const traitsOf = (reports) =>
      reports.filter(([method]) => /^(getTraits|getLink|getCells|savePredictor|runNetwork)$/.test(method));
    while (replay.advance()) {
      // Only the recorded calls can have made these, since no keyframe has been reached yet.
      if (replay.step === 239)
        assertReports(
          replay.world,
          traitsOf(keyframes[240]).filter(([method]) => method !== 'savePredictor'),
        );
      if (replay.step in keyframes) assertReports(replay.world, keyframes[replay.step]);
    }
    assert.equal(replay.world.stepCount, 520);
    assertReports(replay.world, traitsOf(end));
  });
}
