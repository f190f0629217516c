// findPathAsync, served by the world's own budget.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { assertSoundPath } from '../support/oracle.mjs';
import { city } from '../support/grids.mjs';
import { CANCELLED, LONG, tickUntilAnswered, town } from '../support/promises.mjs';
import { assertAtLeast, assertAtMost, MiniwitsError } from '../support/world.mjs';

const SLOW = { method: 'astar' };

for (const budget of [{ budgetMs: Infinity }, { budgetMs: 0.2 }, { budgetWork: 200 }]) {
  test(`under ${Object.entries(budget)[0].join(' ')}, promises give what findPath does, the oldest first`, async () => {
    const { world, map } = town(budget);
    const trips = [LONG, [0.5, 0.5, 1.5, 0.5], [0.5, 0.5, -5, 0], [95.5, 0.5, 0.5, 95.5]];
    const [order, answers] = [[], trips.map(() => ({}))];
    trips.forEach((ends, at) =>
      world.findPathAsync(map, ...ends, SLOW).then((path) => (order.push(at), (answers[at].path = path))),
    );
    await nextTurn();
    assert.deepEqual(order, [], 'nothing is served before a tick');
    await tickUntilAnswered(world, answers);
    assert.deepEqual(order, [0, 1, 2, 3]);
    trips.forEach((ends, at) => assert.deepEqual(answers[at].path, world.findPath(map, ...ends, SLOW)));
    assert.equal(world.stats.promisedPaths, 0);
  });
}

test('a frame spends no more than its budget on them, and the statistics say how many wait', async () => {
  const { world, map, ask } = town({ budgetWork: 200 });
  world.findPath(map, ...LONG, SLOW);
  const [work, waiting] = [world.lastPathWork, new Set()];
  const frames = await tickUntilAnswered(world, [ask(LONG, SLOW), ask(LONG, SLOW)], () => {
    assertAtMost(world.stats.work, 201, "a frame's work");
    waiting.add(world.stats.promisedPaths);
  });
  assertAtLeast(frames, (0.8 * 2 * work) / 200, 'the number of frames');
  assertAtMost(frames, (1.2 * 2 * work) / 200, 'the number of frames');
  assert.deepEqual(Array.from(waiting), [2, 1, 0]);
});

test('they are served while the world is paused, and while agents use up the whole budget', async () => {
  const { world, map, ask } = town({ budgetWork: 100 });
  world.paused = true;
  await tickUntilAnswered(world, [ask()]);
  assert.equal(world.stepCount, 0);
  world.paused = false;
  for (let at = 0; at < 90; at++)
    world.moveTo(world.createAgent({ x: at, y: 0.5, radius: 0.3, speed: 0.1, map }), 95.5, at);
  const answer = ask();
  await tickUntilAnswered(world, [answer]);
  assert.deepEqual([answer.path.status, world.stats.work > 100], ['found', true]);
});

test('the path is right for the map as it is when the search ends, and the options are those at the call', async () => {
  const [{ world, map, ask }, grid] = [town({ budgetWork: 100 }), city(96)];
  const options = { ...SLOW };
  const answer = ask(LONG, options);
  options.radius = 9;
  world.tick(1 / 60);
  for (let column = 0; column < 95; column++) world.setWall(map, column, 1, (grid.walls[96 + column] = 1));
  await tickUntilAnswered(world, [answer]);
  assertSoundPath(grid, answer.path, 0, 'the path');
});

test('bad arguments reject the promise, and nothing is thrown', async () => {
  const { world, map } = town();
  const rejects = (promise, code) =>
    assert.rejects(promise, (error) => error instanceof MiniwitsError && error.code === code);
  await rejects(world.findPathAsync(map, NaN, 0, 1, 1), 'invalid-argument');
  await rejects(world.findPathAsync(map, ...LONG, { method: 'fast' }), 'invalid-argument');
  await rejects(world.findPathAsync(map + 1, ...LONG), 'stale-handle');
  world.dispose();
  await rejects(world.findPathAsync(map, ...LONG), 'disposed');
});

for (const [what, end] of Object.entries({
  'a restore': ({ world }) => world.restore(world.snapshot()),
  dispose: ({ world }) => world.dispose(),
  'destroying the map': ({ world, map }) => (world.destroyMap(map), world.tick(1 / 60)),
})) {
  test(`${what} ends the search in hand and those that wait as cancelled`, async () => {
    const scene = town({ budgetWork: 200 });
    const answers = [scene.ask(LONG, SLOW), scene.ask()];
    scene.world.tick(1 / 60);
    end(scene);
    await nextTurn();
    assert.deepEqual(answers, [{ path: CANCELLED }, { path: CANCELLED }]);
  });
}

test('a restore that is refused cancels nothing, and after one that is not, new requests are served', async () => {
  const { world, map, ask } = town({ budgetWork: 200 });
  const before = ask(LONG, SLOW);
  world.tick(1 / 60);
  assert.throws(() => world.restore(world.snapshot().subarray(0, 99)), MiniwitsError);
  await tickUntilAnswered(world, [before]);
  ask([95.5, 0.5, 0.5, 95.5], SLOW);
  world.tick(1 / 60);
  world.restore(world.snapshot());
  const after = ask(LONG, SLOW);
  await tickUntilAnswered(world, [after]);
  assert.deepEqual([before.path, after.path], Array(2).fill(world.findPath(map, ...LONG, SLOW)));
});
