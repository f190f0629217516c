// budgetMs, on a phone whose time is made up: it passes only by the work that each step reports, and between frames.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { city } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { createPhone } from './phone.mjs';

/** Milliseconds for a unit of work. */
const CHEAP = 1e-4;
const DEAR = 2e-3;
const FRAME_MS = 1000 / 60;
const SETTLING_FRAMES = 120;

const CLOCKS = {
  microseconds: (time) => ({ clock: { now: () => Math.floor(time.running * 1000) } }),
  'microseconds, on Douyin': (time) => ({ platform: 'tt', clock: { now: () => Math.floor(time.running * 1000) } }),
  milliseconds: (time) => ({ clock: { now: () => time.running } }),
  'steps of 1 ms': (time) => ({ clock: { now: () => Math.floor(time.running) } }),
  'only the date': () => ({}),
  'a clock that stands still, beside the date': () => ({ clock: { now: () => 7 } }),
  'performance.now': (time) => ({ globals: { performance: { now: () => time.running } } }),
};

/** A world that always has more searching to do than any budget here allows. */
async function busyGame(clocks, options = {}, phoneOptions = {}) {
  // A phone's own clock stops while it sleeps, and the date does not.
  const time = { running: 1000, asleep: 0, price: CHEAP };
  const jitter = seeded(5);

  // A stage's work is known only when the step ends, so each stage is charged for its work in the step before.
  let [results, stageWork] = [0, []];
  function afterCall(name, result, { memory }) {
    const read = (address, count) => Array.from(new Float64Array(memory.buffer, address, count));
    if (name === 'initialize') [results] = read(result, 1);
    if (name === 'step_figures') stageWork = read(results, stageCount);
    if (name !== 'advance_step') return;
    // One call runs on through the stages that have little to do.
    const [last] = read(results, 1);
    time.running += stageWork.slice(0, last + 1).reduce((sum, work) => sum + work, 0) * time.price;
    stageWork.fill(0, 0, last + 1);
  }
  const date = () => Math.floor(1.7e12 + time.running + time.asleep);
  const phone = createPhone({ date, afterCall, ...clocks(time), ...phoneOptions });
  const world = (await phone.miniwits.load()).createWorld(options);
  const stageCount = Object.keys(world.stats.stages).length;

  const SIDE = 200;
  const grid = city(SIDE);
  // A long wall with its gap at the far end makes every search a wide one.
  grid.walls.fill(1, 96 * SIDE, 97 * SIDE - 2);
  const map = world.createGrid(grid);
  const agents = Array.from({ length: 30 }, (_, at) => world.createAgent({ x: at + 0.5, y: 0.5, speed: 0.01, map }));
  let orders = 0;

  /** Returns a frame's averages: its work, its true milliseconds, and those that the statistics gave. */
  function play(frames, dt = 1 / 60) {
    const mean = { work: 0, ms: 0, reportedMs: 0 };
    for (let frame = 0; frame < frames; frame++) {
      for (const agent of agents) {
        if (world.getMoveStatus(agent) !== 'planning') world.moveTo(agent, (orders++ % SIDE) + 0.5, 112.5);
      }
      const start = time.running;
      world.tick(dt);
      mean.work += world.stats.work / frames;
      mean.ms += (time.running - start) / frames;
      mean.reportedMs += world.stats.ms / frames;
      time.running += FRAME_MS + jitter();
    }
    return mean;
  }
  const settleAt = (price, dt) => {
    time.price = price;
    play(SETTLING_FRAMES, dt);
    return play(60, dt);
  };
  return { world, time, play, settleAt };
}

function assertUsesBudget({ ms }, budgetMs = 2) {
  assert.ok(ms > 0.6 * budgetMs && ms <= budgetMs, `a frame took ${ms} ms of ${budgetMs}`);
}

for (const [name, clocks] of Object.entries(CLOCKS)) {
  test(`work shrinks when it is dear and grows when it is cheap: ${name}`, async () => {
    const game = await busyGame(clocks);
    const [dear, cheap] = [game.settleAt(DEAR), game.settleAt(DEAR / 8)];
    assert.ok(cheap.work > 5 * dear.work, `${cheap.work} units when cheap, ${dear.work} when dear`);
    for (const frame of [dear, cheap]) {
      assertUsesBudget(frame);
      assert.ok(Math.abs(frame.reportedMs - frame.ms) < 0.2, `${frame.reportedMs} ms reported for ${frame.ms}`);
    }
  });
}

test('a host that refuses SIMD starts cautiously, and catches up if it is fast after all', async () => {
  const game = await busyGame(CLOCKS.microseconds, {}, { takesSimd: false });
  game.time.price = DEAR;
  assertUsesBudget(game.play(10));
  assertUsesBudget(game.settleAt(DEAR / 8));
});

test('a phone three times as slow as the cautious guess is within its budget after six frames', async () => {
  const game = await busyGame(CLOCKS.microseconds, {}, { takesSimd: false });
  game.time.price = 6.5 * DEAR;
  game.play(6);
  assertUsesBudget(game.play(5));
});

test('a device far slower than the first guess is within its budget in half a second', async () => {
  const game = await busyGame(CLOCKS.microseconds);
  game.time.price = DEAR;
  game.play(30);
  assertUsesBudget(game.play(10));
});

for (const budgetMs of [0.25, 5]) {
  test(`a budget of ${budgetMs} ms is kept`, async () => {
    assertUsesBudget((await busyGame(CLOCKS.microseconds, { budgetMs })).settleAt(DEAR), budgetMs);
  });
}

test('the steps of one frame share its budget', async () => {
  const game = await busyGame(CLOCKS.microseconds);
  assertUsesBudget(game.settleAt(DEAR, 3 / 60));
  assert.equal(game.world.stats.steps, 3);
});

test('one long pause inside a frame hardly changes the work', async () => {
  const game = await busyGame(CLOCKS.microseconds);
  const before = game.settleAt(DEAR);
  game.time.price = 1000 * DEAR;
  game.play(1);
  game.time.price = DEAR;
  assert.ok(game.play(5).work > 0.7 * before.work);
});

test('sleeping between load() and the first frame does not make microseconds pass for milliseconds', async () => {
  const game = await busyGame(CLOCKS.microseconds);
  game.time.running += 100;
  game.time.asleep += 60_000;
  assertUsesBudget(game.settleAt(DEAR));
});

test('a date that is set back does not keep the finer clock out of use', async () => {
  const game = await busyGame(CLOCKS.microseconds);
  game.time.asleep -= 3_600_000;
  game.settleAt(DEAR);
  const { ms, reportedMs } = game.play(1);
  assert.ok(Math.abs(reportedMs - ms) < 0.01, `${reportedMs} ms reported for ${ms}`);
});

test('where every clock stands still, work goes on and stays bounded', async () => {
  const game = await busyGame(() => ({ clock: { now: () => 7 }, date: () => 7 }), { budgetMs: 0.5 });
  const first = game.play(5);
  const last = game.settleAt(CHEAP);
  assert.equal(last.reportedMs, 0);
  assert.ok(last.work >= first.work && last.work < 10 * first.work, `${first.work} units, then ${last.work}`);
});

for (const [name, leap] of Object.entries({ forward: 3.6e9, back: -3.6e9 })) {
  test(`a clock that jumps an hour ${name}, again and again in the middle of steps, leaves the budget as it was`, async () => {
    let readings = 0;
    const now = (time) => Math.floor(time.running * 1000) + leap * Math.floor(++readings / 151);
    const game = await busyGame((time) => ({ clock: { now: () => now(time) } }));
    const { ms, reportedMs } = game.settleAt(DEAR);
    assert.ok(readings > 3 * 151, 'it has jumped three times');
    assertUsesBudget({ ms, reportedMs: ms });
    assert.ok(reportedMs >= 0);
  });
}

test('a clock that turns to NaN counts as standing still', async () => {
  const now = (time) => (time.running < 1500 ? time.running : NaN);
  const game = await busyGame((time) => ({ clock: { now: () => now(time) } }));
  game.play(40);
  const { work, reportedMs } = game.play(5);
  assert.ok(reportedMs === 0 && work > 0 && work < 150_000, `${work} units`);
});

test("the game's handlers are timed apart, and take nothing from the budget", async () => {
  const game = await busyGame(CLOCKS.microseconds);
  const before = game.settleAt(DEAR);
  const { world, time } = game;
  world.defineAction('dawdle', { start: () => 'running', update: () => ((time.running += 5), 'running') });
  world.createAgent({ x: 0, y: 0, brain: world.defineBrain({ root: { type: 'Action', name: 'dawdle' } }) });
  const after = game.settleAt(DEAR);
  assert.ok(Math.abs(world.stats.handlerMs - 5) < 0.01);
  assert.ok(after.work > 0.9 * before.work && after.reportedMs <= 2);
});

test('movementOverBudget is set only once movement alone is over the budget', async () => {
  const game = await busyGame(CLOCKS.microseconds);
  game.settleAt(DEAR);
  assert.equal(game.world.stats.movementOverBudget, false);
  for (let at = 0; at < 5000; at++) game.world.moveTo(game.world.createAgent({ x: 0, y: at, speed: 1 }), 1000, at);
  game.settleAt(2 * DEAR);
  assert.equal(game.world.stats.movementOverBudget, true);
});

test('under budgetWork the clock changes nothing', async () => {
  const hashes = [];
  for (const price of [CHEAP, DEAR]) {
    const game = await busyGame(CLOCKS.microseconds, { budgetWork: 2000 });
    game.settleAt(price);
    hashes.push(game.world.hash());
  }
  assert.equal(hashes[0], hashes[1]);
});
