// What the debugger shows of queries, claims and danger zones.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { attack, claim, find, stateMachine, wait } from 'miniwits/brains';
import { SHAPE_KINDS, createDebugger } from 'miniwits/debug';
import { createWorld } from '../support/world.mjs';

const kindsOf = ({ kinds, count }) => Array.from(kinds.subarray(0, count), (kind) => SHAPE_KINDS[kind]);

test("the queries of an agent's state are listed and drawn with their scores, and its claim with its queue", () => {
  const world = createWorld();
  const weakest = find('enemies', 100, 'prey', { where: 'it.hp > 0', score: '-it.hp' });
  const root = stateMachine({
    hunt: { onUpdate: [weakest], do: claim('ring', wait(), { waiting: wait() }) },
    rest: { do: find('allies', 9, 'prey') },
  });
  const brain = world.defineBrain({ vars: { prey: null }, root });
  const [first, second] = [0, 1].map(() => world.createAgent({ x: 0, y: 0, brain }));
  const enemies = [50, 0, 20].map((hp, at) => world.createAgent({ x: 10 * at, y: 5, team: 1, vars: { hp } }));
  world.step(12);
  const [debug, hash] = [createDebugger(world), world.hash()];
  const { queries, claims } = debug.inspect(second);
  assert.deepEqual(claims, [{ name: 'ring', of: 0, holders: [first], queue: [second] }]);
  assert.deepEqual([queries.length, debug.brainOf(second).parts[queries[0].part].type], [1, 'Find']);
  assert.deepEqual(
    queries[0].candidates.map(({ agent, score, passes }) => [agent, score, passes]),
    [
      [enemies[2], -20, true],
      [enemies[0], -50, true],
      [enemies[1], 0, false],
    ],
  );
  const { circles, labels } = debug.shapes({ agents: [second], queries: true });
  assert.deepEqual(
    [kindsOf(circles), labels.texts],
    [
      ['best', 'candidate', 'rejected'],
      ['-20', '-50'],
    ],
  );
  assert.equal(world.hash(), hash);
});

test('zones and dashes are listed, and drawn with their true areas', () => {
  const world = createWorld();
  const brain = world.defineBrain({ skills: { charge: { windUp: 9, dashDistance: 100 } }, root: attack('charge') });
  const charger = world.createAgent({ x: 0, y: 0, radius: 5, speed: 9, brain });
  world.addDangerCircle(0, 0, 10, 2);
  world.addDangerSector(90, 0, 10, 0, 1, 90, 2);
  world.addDangerBox(80, 80, 60, 90, 2);
  world.addDangerLine(50, 50, 50, 80, 4, 2);
  world.step(60);
  const debug = createDebugger(world);
  assert.deepEqual(
    debug.inspect(charger).zones.map(({ shape, seconds, dasher, touches }) => [shape, seconds, dasher, touches]),
    [
      ['circle', 1, 0, true],
      ['sector', 1, 0, false],
      ['box', 1, 0, false],
      ['line', 1, 0, false],
      ['line', null, charger, false],
    ],
  );
  const { points, ends } = debug.shapes({ zones: true }).polygons;
  [100 * Math.PI, 25 * Math.PI, 200, 120 + 4 * Math.PI, 1000 + 25 * Math.PI].forEach((expected, at) => {
    const ring = points.subarray(ends[at - 1] ?? 0, ends[at]);
    let area = 0;
    for (let n = 0; n < ring.length; n += 2)
      area += (ring[n] * ring[(n + 3) % ring.length] - ring[n + 1] * ring[(n + 2) % ring.length]) / 2;
    assert.ok(Math.abs(area / expected - 1) < 0.01, `zone ${at} has an area of ${area}`);
  });
});
