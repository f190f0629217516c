// Frames and steps: tick, interpolation, pause and time scale.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withoutMap } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { ai, assertAtMost, assertNear, assertRefused, createWorld } from '../support/world.mjs';

/** An agent that goes one unit in each sixtieth of a second. */
function runner(options) {
  const scene = withoutMap({ speed: 60 }, options);
  scene.world.moveTo(scene.agent, 10_000, 0);
  return scene;
}

function stepsOfFrames(world, frames, dt) {
  return Array.from({ length: frames }, () => {
    world.tick(dt);
    return world.stats.steps;
  });
}

test('frames of one step each never stutter', () => {
  for (const dt of [1 / 60, Math.fround(1 / 60), 0.01666666]) {
    assert.deepEqual(new Set(stepsOfFrames(createWorld(), 1000, dt)), new Set([1]));
  }
});

test('a second is stepHz steps and the same distance, at any frame rate', () => {
  for (const stepHz of [5, 30, 60, 120]) {
    for (const rate of [10, 24, 60, 144]) {
      const { world, agent } = runner({ stepHz });
      stepsOfFrames(world, 2 * rate, 1 / rate);
      assert.equal(world.stepCount, 2 * stepHz);
      assertNear(world.getPosition(agent).x, 120, 0.001, 'x');
    }
  }
});

test('step runs exactly as many as it is told, and the same steps as tick', () => {
  const [stepped, ticked] = [runner().world, runner().world];
  stepped.step();
  stepped.step(0);
  stepped.step(29);
  stepsOfFrames(ticked, 20, 1 / 40);
  assert.deepEqual([stepped.stepCount, stepped.stats.steps, stepped.hash()], [30, 29, ticked.hash()]);
  for (const count of [-1, 1.5, NaN, Infinity, '2', null]) {
    assertRefused(() => stepped.step(count), 'invalid-argument', /count/);
  }
});

test('fault: bad dt', () => {
  const { world, agent } = withoutMap({ speed: 600 });
  world.moveTo(agent, 25, 0);
  world.tick(0.02);
  const before = world.snapshot();
  for (const dt of [undefined, NaN, -1, Infinity, '0.016']) {
    assertRefused(() => world.tick(dt), 'invalid-argument', /dt/);
  }
  world.tick(0);
  assert.deepEqual(world.snapshot(), before);
  world.tick(30);
  assert.deepEqual([world.stats.steps, world.getPosition(agent)], [6, { x: 25, y: 0 }]);
  world.tick(1 / 60);
  assert.equal(world.stats.steps, 1, 'the lost time is not owed');
});

test('interpolated positions advance evenly over uneven frames, one step behind', () => {
  const [{ world, agent }, random] = [runner(), seeded(1)];
  world.tick(1 / 60);
  for (let [frame, elapsed] = [0, 0]; frame < 200; frame++) {
    const dt = random() * 0.04;
    elapsed += dt;
    world.tick(dt);
    assertNear(world.getInterpolated(agent).x, 60 * elapsed, 0.002, 'x');
    assertNear(world.getPosition(agent).x - 1 + world.interpolation, 60 * elapsed, 0.002, 'x by the fraction');
  }
});

test('nothing is interpolated across a teleport, after step, or for a body that the game moves', () => {
  const { world, agent } = runner();
  const hero = world.createAgent({ x: 0, y: 900, motion: 'external' });
  world.tick(1.5 / 60);
  world.setPosition(hero, 5, 900);
  world.teleport(agent, 500, 0);
  assert.deepEqual([world.getInterpolated(agent).x, world.getInterpolated(hero).x], [500, 5]);
  world.tick(1 / 60);
  assertNear(world.getInterpolated(agent).x, 500.5, 0.001, 'x');
  world.step();
  assert.deepEqual(world.getInterpolated(agent), world.getPosition(agent));
});

test('the velocity of a body that the game moves is right at any frame rate', () => {
  for (const rate of [60, 30]) {
    const { world, agent } = withoutMap({ motion: 'external', speed: 0 });
    for (let frame = 1; frame <= 10; frame++) {
      world.setPosition(agent, (90 * frame) / rate, 0);
      world.tick(1 / rate);
    }
    assertNear(world.getVelocity(agent).x, 90, 1, `at ${rate} frames a second, the velocity`);
  }
});

test('pause stops tick but not step, and no time is owed afterwards', () => {
  const { world, agent } = runner();
  world.tick(1.5 / 60);
  const drawnAt = world.getInterpolated(agent);
  world.paused = true;
  assert.deepEqual(stepsOfFrames(world, 3, 0.05), [0, 0, 0]);
  assert.deepEqual([world.paused, world.getInterpolated(agent)], [true, drawnAt]);
  world.step();
  world.paused = false;
  world.tick(1 / 60);
  assert.equal(world.stepCount, 3);
});

test('the time scale multiplies each frame', () => {
  for (const scale of [0, 0.25, 2, 100]) {
    const world = createWorld();
    world.timeScale = scale;
    stepsOfFrames(world, 60, 1 / 60);
    assert.deepEqual([world.timeScale, world.stepCount], [scale, 60 * scale]);
  }
});

test('a listener that pauses the world ends the frame there', () => {
  const { world, agent } = withoutMap();
  world.timeScale = 10;
  world.moveTo(agent, 5, 0);
  let pausedAt;
  world.on('stop', () => ([world.paused, pausedAt] = [true, world.stepCount]));
  world.tick(0.1);
  assertAtMost(world.stepCount, pausedAt, 'the number of steps');
});

test('bad settings are refused by name', () => {
  const world = createWorld();
  for (const scale of [-1, 101, NaN, '2']) {
    assertRefused(() => (world.timeScale = scale), 'invalid-argument', /timeScale/);
  }
  assertRefused(() => (world.paused = 1), 'invalid-argument', /paused/);
  assert.deepEqual([world.timeScale, world.paused], [1, false]);
  const faults = { stepHz: [0, 1001, NaN], budgetMs: [0, -1, NaN], budgetWork: [0, '9'], seed: [NaN, '1'], sed: [1] };
  for (const [name, values] of Object.entries(faults)) {
    for (const value of values) {
      assertRefused(() => ai.createWorld({ [name]: value }), 'invalid-argument', new RegExp(name));
    }
  }
  assertRefused(() => ai.createWorld({ budgetMs: 2, budgetWork: 100 }), 'invalid-argument', /not both/);
});

test('time is the seconds that the steps add up to, as brains read it, and follows a restore', () => {
  const world = createWorld({ stepHz: 12.5 });
  const brain = world.defineBrain({
    vars: { when: 0 },
    root: { type: 'Set', var: 'when', value: 'time' },
  });
  world.step(25);
  const agent = world.createAgent({ x: 0, y: 0, brain });
  assert.deepEqual([world.stepHz, world.time], [12.5, 2]);
  world.step();
  assert.equal(world.getVar(agent, 'when'), world.time);
  world.restore(createWorld().snapshot());
  assert.deepEqual([world.stepHz, world.time], [60, 0]);
});
