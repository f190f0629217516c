import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawn, open, wallDepth } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { assertAtMost, assertNear, createWorld, stepUntil } from '../support/world.mjs';
import { scene, trail } from './scene.mjs';

/** An agent under way at speed 100. `covers` checks the distance of each half second in turn. */
function runner(traits) {
  const world = createWorld();
  const agent = world.createAgent({ x: 0, y: 0, radius: 10, speed: 100, ...traits });
  world.moveTo(agent, 5000, 0);
  world.step(30);
  const covers = (...distances) =>
    distances.forEach((expected, half) => {
      const from = world.getPosition(agent).x;
      world.step(30);
      assertNear(world.getPosition(agent).x - from, expected, 0.02, `the distance in half second ${half}`);
    });
  return { world, agent, covers, apply: (...rest) => world.applyEffect(agent, ...rest) };
}

const stack = (factor, maxStacks) => ({ factor, stacking: 'stack', maxStacks });

for (const [what, effects, distances] of [
  ['a slow halves speed', [['slow', 1]], [25, 25, 50]],
  ['a haste adds half', [['haste', 0.5]], [75, 50]],
  ['a stun stops the agent, which then goes on', [['stun', 1]], [0, 0, 50]],
  [
    'so does a root, whatever the haste',
    [
      ['root', 0.5],
      ['haste', 1],
    ],
    [0, 75, 50],
  ],
  [
    'a slow and a haste multiply',
    [
      ['slow', 0.5],
      ['haste', 1, { factor: 3 }],
    ],
    [75, 150, 50],
  ],
  [
    'the strongest counts, and each lasts its own time',
    [
      ['slow', 1, { factor: 0.8 }],
      ['slow', 0.5, { factor: 0.2 }],
    ],
    [10, 40, 50],
  ],
  [
    'a shorter repeat does not cut an effect short',
    [
      ['slow', 1],
      ['slow', 0.5],
    ],
    [25, 25, 50],
  ],
  [
    'extend adds the times',
    [
      ['slow', 0.5],
      ['slow', 1, { stacking: 'extend' }],
    ],
    [25, 25, 25, 50],
  ],
  [
    'stacks multiply',
    [
      ['slow', 0.5, stack(0.5)],
      ['slow', 1, stack(0.5)],
    ],
    [12.5, 25, 50],
  ],
  [
    'past maxStacks the soonest is replaced',
    [0.5, 1, 1.5].map((time) => ['slow', time, stack(0.5, 2)]),
    [12.5, 12.5, 25, 50],
  ],
  ['many stacks do not wash out a stun', [['stun', 0.5], ...Array(40).fill(['slow', 1, stack(1)])], [0, 50]],
]) {
  test(what, () => {
    const { apply, covers } = runner();
    for (const effect of effects) assert.equal(apply(...effect), true);
    covers(...distances);
  });
}

test('getEffectTime counts down, and clearEffects ends one kind or all', () => {
  const { world, agent, apply, covers } = runner();
  const times = () => ['slow', 'root', 'stun'].map((kind) => world.getEffectTime(agent, kind));
  apply('slow', 3);
  apply('root', 2);
  covers(0);
  assert.deepEqual(times(), [2.5, 1.5, 0]);
  world.clearEffects(agent, 'root');
  covers(25);
  world.clearEffects(agent);
  assert.deepEqual(times(), [0, 0, 0]);
  covers(50);
});

test('an effect of Infinity seconds lasts until it is cleared', () => {
  const { world, agent, apply, covers } = runner();
  apply('slow', Infinity);
  covers(25, 25);
  world.clearEffects(agent);
  covers(50);
});

test('immunities refuse their kinds only, and can be lifted', () => {
  const { world, agent, apply, covers } = runner({ immunities: ['slow', 'stun', 'knockback'] });
  assert.deepEqual(
    [apply('slow', 9), apply('stun', 9), world.knockBack(agent, -50, 0), apply('haste', 0.5)],
    [false, false, false, true],
  );
  covers(75);
  world.setTraits(agent, { immunities: [] });
  assert.equal(apply('slow', 9), true);
  covers(25);
});

test("an effect does not pass to the next agent in a destroyed one's place", () => {
  const { world, agent, apply } = runner();
  apply('stun', 9);
  world.knockBack(agent, 0, 500, 2);
  world.step();
  world.destroyAgent(agent);
  const next = world.createAgent({ x: 0, y: 0, radius: 10, speed: 100 });
  world.applyEffect(next, 'slow', 1);
  world.step(30);
  assert.deepEqual(
    [world.getPosition(next), world.getEffectTime(next, 'stun'), world.getEffectTime(next, 'slow')],
    [{ x: 0, y: 0 }, 0, 0.5],
  );
});

test("effects scale the speed that a brain's node sets", () => {
  const { world, agent } = scene({ brain: { root: { type: 'MoveTo', to: [900, 0], speed: 12 } } });
  world.applyEffect(agent, 'slow', 9);
  world.step(30);
  assertNear(world.getVelocity(agent).x, 6, 1e-3);
});

test('a long root is not taken for being stuck', () => {
  const { world, agent, apply, covers } = runner();
  apply('root', 20);
  world.step(1200);
  assert.equal(world.getMoveStatus(agent), 'moving');
  covers(50);
});

test("a stun aborts the game's action once, and it starts afresh afterwards", () => {
  const [world, log] = [createWorld(), []];
  world.defineAction('Cast', {
    start: () => (log.push(`${world.stepCount} start`), 'running'),
    abort: () => log.push(`${world.stepCount} abort`),
  });
  const agent = world.createAgent({ x: 0, y: 0, brain: world.defineBrain({ root: { type: 'Action', name: 'Cast' } }) });
  world.step(10);
  world.applyEffect(agent, 'stun', 1);
  world.step(100);
  assert.deepEqual(log, ['1 start', '10 abort', '71 start']);
});

test('a stunned agent does not turn', () => {
  const { world, agent, enemy } = scene({ brain: { root: { type: 'Face' } } });
  enemy(0, 3);
  world.applyEffect(agent, 'stun', 1);
  world.step(59);
  assert.deepEqual(world.getFacing(agent), { x: 1, y: 0 });
  world.step(12);
  assert.deepEqual(world.getFacing(agent), { x: 0, y: 1 });
});

for (const seconds of [0, 0.2, 1]) {
  test(`a knock-back over ${seconds} s goes exactly its distance, and leaves the facing alone`, () => {
    const { world, agent } = scene({ grid: open(20, 20), at: [10, 10] });
    assert.equal(world.knockBack(agent, -3, 4, seconds), true);
    for (const steps of [Math.max(60 * seconds, 1), 30]) {
      world.step(steps);
      assertNear(world.getPosition(agent).x, 7, 1e-3);
      assertNear(world.getPosition(agent).y, 14, 1e-3);
    }
    assert.deepEqual(world.getFacing(agent), { x: 1, y: 0 });
  });
}

test('knock-backs add up, suspend walking, and work on the stunned', () => {
  const { world, agent, apply, covers } = runner();
  world.knockBack(agent, -30, 0, 0.5);
  world.knockBack(agent, -40, 0, 1);
  covers(-50, -20, 50);
  apply('stun', 1);
  world.knockBack(agent, -30, 0);
  covers(-30, 0, 50);
});

test('an external agent is not knocked back', () => {
  const { world, enemy } = scene();
  const hero = enemy(5, 5);
  assert.equal(world.knockBack(hero, 1, 1), false);
  world.step(20);
  assert.deepEqual(world.getPosition(hero), { x: 5, y: 5 });
});

test('a teleport ends a knock-back', () => {
  const { world, agent } = scene();
  world.knockBack(agent, 10, 0, 1);
  world.step(5);
  world.teleport(agent, 50, 50);
  world.step(60);
  assert.deepEqual(world.getPosition(agent), { x: 50, y: 50 });
});

test('a knock-back slides along a wall', () => {
  const { world, agent } = scene({ grid: drawn(Array(9).fill('...#...')), at: [1.5, 1.5] });
  world.knockBack(agent, 4, 4);
  world.step(30);
  assertNear(world.getPosition(agent).x, 2.75, 0.02);
  assertNear(world.getPosition(agent).y, 5.5, 0.02);
});

test('no knock-back, however hard, gets a body into a wall or out of a closed room', () => {
  const random = seeded(5);
  for (const [cellSize, share] of [
    [1, 0.25],
    [32, 0.45],
    [32, 0.02],
    [0.1, 0.7],
    [1, 0],
  ]) {
    const grid = drawn(['.........', '..#####..', '.#.....#.', '.#.....#.', '.#.....#.', '..#####..', '.........'], {
      cellSize,
    });
    const radius = share * cellSize;
    const { world, agent } = scene({ grid, at: [4.5 * cellSize, 3.5 * cellSize], traits: { radius } });
    for (let blow = 0; blow < 150; blow++) {
      const [turn, size] = [
        random.pick([random() * 8, random.below(8)]) * (Math.PI / 4),
        random.pick([1, 5, 500]) * cellSize,
      ];
      world.knockBack(agent, size * Math.cos(turn), size * Math.sin(turn), random.pick([0, 0.05]));
      for (const { x, y } of trail(world, agent, 3)) {
        const what = `blow ${blow} at radius ${radius} ends at ${x}, ${y}`;
        assert.ok(Math.abs(x / cellSize - 4.5) <= 2.501 && Math.abs(y / cellSize - 3.5) <= 1.501, what);
        assertAtMost(wallDepth(grid, x, y, radius), 0.02 * cellSize, what);
      }
    }
  }
});

test('an agent knocked off its route finds a new one', () => {
  const { world, agent } = scene({ grid: drawn(['.........', '.########', '.........']), at: [0.5, 0.5] });
  world.moveTo(agent, 8.5, 0.5);
  world.step(2);
  for (const [x, y] of [
    [0, 2],
    [4, 0],
  ]) {
    world.knockBack(agent, x, y);
    world.step(12);
  }
  assertNear(world.getPosition(agent).y, 2.5, 0.05);
  stepUntil(world, () => world.getMoveStatus(agent) === 'arrived', 600);
  assertNear(world.getPosition(agent).x, 8.5, 0.05);
});
