// Plays dist/wechat by touch alone, on the strict phone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch, WINDOW } from './device.mjs';

const MIDDLE = [187, 400];
const BUTTON = [320, 750];

const heroOf = ({ app: { round } }) => round.world.getPosition(round.hero);

/** Where a place in the level is under the finger. */
function onScreen({ app: { screen } }, x, y) {
  const scale = WINDOW.windowWidth / screen.width;
  return [(x - screen.camera.x) * scale, (y - screen.camera.y) * scale];
}

for (const [build, takesSimd] of Object.entries({ simd: true, baseline: false })) {
  test(`on the ${build} build, a player who follows the dots takes gems, and meets guards and the horde`, async () => {
    const device = await launch({ takesSimd });
    await device.play();
    assert.ok(device.texts.includes('Gem Thief'));
    device.touch('Start', ...MIDDLE);
    const { round } = device.app;
    const seen = new Set();
    for (let frame = 0; frame < 900 && round.score < 3; frame++) {
      // The trail ends at the hero.
      if (round.trail.length >= 4) device.touch('Move', ...onScreen(device, ...round.trail.slice(-4, -2)));
      await device.play();
      for (const guard of round.guards) seen.add(round.world.getState(guard));
      if (round.pulse.cleared.length > 0) seen.add('cleared');
    }
    assert.equal(round.score, 3);
    assert.ok(round.pathWorker.served > 10);
    for (const sign of ['calm.patrol', 'fight', 'cleared']) assert.ok(seen.has(sign), sign);
    assert.ok(round.world.agentCount > 50 && round.world.stats.fields > 0);
    assert.match(
      device.texts.join('\n'),
      new RegExp(`^${build} \\+ worker · ${round.world.agentCount} agents · AI [\\d.]+ ms$`, 'm'),
    );
    assert.deepEqual(device.errors, []);
  });
}

test('the dots go on following the hero when the worker is killed, or cannot be had', async () => {
  for (const hasWorkers of [true, false]) {
    const device = await launch({ hasWorkers });
    await device.play(3);
    const { round } = device.app;
    device.tap(...onScreen(device, heroOf(device).x, 700));
    await device.play(10);
    device.app.worker?.kill();
    const { served } = round.pathWorker;
    await device.play(45);
    assert.ok(round.trail.at(-1) < 730);
    assert.deepEqual([served > 0, round.pathWorker.served, round.pathWorker.state], [hasWorkers, served, 'stopped']);
  }
});

test('a touch on a wall or beyond the level sends the hero as near as it can get', async () => {
  const device = await launch();
  await device.play();
  const start = heroOf(device);
  device.tap(...onScreen(device, start.x, 1100));
  await device.play(40);
  assert.ok(heroOf(device).y > start.y + 80);
  assert.deepEqual(device.errors, []);
});

test('a player who stands still is caught, and a tap starts a new round', async () => {
  const device = await launch({ language: 'zh_CN' });
  await device.play();
  device.tap(...MIDDLE);
  const first = device.app.round;
  for (let second = 0; second < 90 && !device.texts.includes('被抓住了'); second++) await device.play(10, 100);
  assert.ok(first.isOver && first.time > 10);
  device.tap(...MIDDLE);
  await device.play();
  assert.throws(() => first.world.step(), { code: 'disposed' });
  await device.play(15);
  assert.ok(device.app.round.pathWorker.served > 0);
  assert.deepEqual([device.app.round.health, device.texts.includes('被抓住了')], [100, false]);
});

test('hiding stops the loop, and the game waits for a tap when it is shown an hour later', async () => {
  const device = await launch();
  device.emit('Show');
  assert.equal(device.requests.size, 1);
  device.touch('Start', ...MIDDLE);
  await device.play(10);
  const { world } = device.app.round;
  const steps = world.stepCount;
  device.emit('Hide');
  assert.equal(device.requests.size, 0);

  device.now += 3600_000;
  device.emit('Show');
  await device.play(3);
  assert.deepEqual([world.stepCount, device.texts.includes('Paused')], [steps, true]);
  device.tap(...MIDDLE);
  await device.play(1, -5000);
  await device.play(3);
  assert.ok(Math.abs(world.stepCount - steps - 6) <= 1);
});

test('the button runs the benchmark over many frames, and shows the build, the agents and the milliseconds', async () => {
  // A phone so slow that the first count is the last.
  const device = await launch({ takesSimd: false, callMs: 2 });
  device.tap(...BUTTON);
  let frames = 0;
  for (; !device.texts.includes('Tap to go back'); frames++) await device.play();
  const [{ ms }] = device.app.benchmark.results;
  assert.ok(frames > 30 && ms > 8 && ms < 30, `${frames} frames, ${ms} ms`);
  for (const text of [
    'Build: baseline',
    'Test phone · iOS 15.0',
    '300 agents',
    `${ms.toFixed(2)} ms`,
    'by hand 0.00 ms',
  ])
    assert.ok(device.texts.includes(text), text);
  assert.ok(!device.texts.includes('600 agents'));
  device.tap(...MIDDLE);
  await device.play();
  assert.ok(device.texts.includes('Gem Thief'));
});

test('a quicker phone goes on to larger hordes, until the game is hidden', async () => {
  const device = await launch({ callMs: 0.01 });
  device.tap(...BUTTON);
  while (!device.texts.includes('600 agents')) await device.play();
  const [{ game }] = device.app.benchmark.sides;
  assert.equal(game.crowd.positions().length, 1200);
  device.emit('Hide');
  assert.throws(() => game.frame(), { code: 'disposed' });
});

test('if the wasm cannot be loaded, the player is told why', async () => {
  const { dialogs, errors } = await launch({ files: [] });
  assert.match(dialogs[0].content, /miniwits-baseline.wasm.br could not be loaded/);
  assert.equal(errors[0].code, 'load-failed');
});
