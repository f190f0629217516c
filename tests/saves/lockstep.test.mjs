// The hash: equal for equal inputs on either build, and blind to what only one device does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { city } from '../support/grids.mjs';
import { createHorde } from '../support/horde.mjs';
import { stage } from '../support/movement.mjs';
import { createSkirmish } from '../support/skirmish.mjs';
import { createWorld, load, MiniwitsError } from '../support/world.mjs';

const [simd, baseline] = await Promise.all([load({ build: 'simd' }), load({ build: 'baseline' })]);

for (const budgetWork of [Infinity, 150]) {
  test(`scenario: two builds stay in lockstep, and one rolls back and replays (quota: ${budgetWork})`, () => {
    assert.deepEqual([simd.build, baseline.build], ['simd', 'baseline']);
    let [one, other] = [simd, baseline].map((runtime) => createWorld({ budgetWork }, runtime));
    const [{ play }] = [createSkirmish(one), createSkirmish(other)];
    let saved;
    for (let step = 0; step < 900; step++) {
      if (step % 100 === 50) saved = one.snapshot();
      if (step % 100 === 70) {
        other.dispose();
        other = baseline.restoreWorld(saved);
        while (other.stepCount < step) play(other);
      }
      play(one);
      play(other);
      assert.deepEqual([other.hash(), other.stats.work], [one.hash(), one.stats.work], `step ${step}`);
    }
  });
}

test('the two builds agree bit for bit on a jam', () => {
  const [one, other] = [simd, baseline].map((runtime) => {
    const world = createWorld({}, runtime);
    const { moveHero } = createHorde(world, city(32), 603);
    for (let step = 0; step < 600; step++) {
      moveHero(1 / 60);
      world.step();
    }
    return world.snapshot();
  });
  assert.ok(Buffer.from(one).equals(other));
});

test('they agree on a jam of ORCA agents, some at rest, whose numbers of neighbours keep changing', () => {
  const [one, other] = [simd, baseline].map((runtime) => {
    const world = createWorld({}, runtime);
    const hero = world.createAgent({ x: 0, y: 0, radius: 10, motion: 'external' });
    for (let number = 0; number < 60; number++) {
      const [x, y] = [(number * 37) % 200, (number * 53) % 190];
      const agent = world.createAgent({ x, y, radius: 10, speed: 100, avoidance: 'orca' });
      if (number % 3 !== 0) world.chase(agent, hero);
    }
    return Array.from({ length: 400 }, (_, step) => {
      world.setPosition(hero, step % 200, 100);
      world.step();
      return world.hash();
    });
  });
  assert.deepEqual(one, other);
});

/** Asserts that a world stays in step with its twin although `meddle` is done to it alone, before each step. */
function assertUnseen(meddle) {
  const [world, twin] = [0, 1].map(() => createWorld({ budgetWork: 150 }));
  const [game] = [createSkirmish(world), createSkirmish(twin)];
  for (let step = 0; step < 150; step++) {
    meddle(world, game, step);
    assert.equal(world.hash(), twin.hash(), `before step ${step}`);
    game.play(world);
    game.play(twin);
    assert.equal(world.stats.work, twin.stats.work, `in step ${step}`);
  }
}

test("the game's own queries never change the hash", () => {
  assertUnseen((world, { map, hero }, step) => {
    world.findPath(map, 100, 40, 1200, 8 * step, { radius: step % 60, partial: true });
    const search = world.startPath(map, 16, 16, 1260, 1260);
    if (world.stepPath(search, 5) === null && step % 2) world.cancelPath(search);
    world.getInterpolated(hero);
    world.getTraits(hero);
    world.isWall(map, step, 3);
    world.snapshot();
    world.on('stop', () => {})();
    world.paused = step % 2 === 0;
    world.timeScale = step % 5;
  });
});

test('refused calls never change the hash', () => {
  assertUnseen((world, { map, hero }, step) => {
    const [agent, name] = [world.view.ids.findLast(Boolean), `name${step}`];
    for (const call of [
      () => world.createAgent({ x: 1, y: 1, vars: { [name]: 'symbol', other: NaN } }),
      () => world.createAgent({ x: 1, y: 1, radius: 500, map, vars: { [name]: 1 } }),
      () => world.createAgent({ x: 1, y: 1, brain: 77, vars: { [name]: 1 } }),
      () => world.createAgent({ x: 1, y: 1, patrol: [1, Infinity], vars: { [name]: 1 } }),
      () => world.createGrid({ width: 1, height: 1, walls: [0], costs: [0] }),
      () => world.setTraits(agent, { radius: 500, speed: 1 }),
      () => world.setVar(agent, 'hp', name),
      () => world.setVar(agent, name, { x: Infinity, y: 0 }),
      () => world.setTeamVar(40, name, name),
      () => world.getVar(agent, name),
      () => world.moveTo(agent, 1e9, 0),
      () => world.moveTo(hero, 1, 1),
      () => world.followPath(agent, [1, 1, Infinity, 1]),
      () => world.setWall(map, 40, 0, true),
      () => world.destroyMap(map),
      () => world.tick(-1),
    ]) {
      assert.throws(call, MiniwitsError, `${call}`);
    }
  });
});

test('any change to the simulation changes the hash', () => {
  const changes = [
    () => {},
    ({ world }) => world.step(),
    ({ setWall }) => setWall(2, 0, true),
    ({ setWall }) => setWall(3, 0, true),
    ({ spawn }) => spawn(80, 16),
    ({ world }, agent) => world.destroyAgent(agent),
    ({ world }, agent) => world.setPosition(agent, 16.000002, 16),
    ({ world }, agent) => world.setFacing(agent, -1, -1),
    ({ world }, agent) => world.moveTo(agent, 80, 16),
    ({ world }, agent) => world.moveTo(agent, 80, 16, { range: 1 }),
    ({ world }, agent) => world.setTraits(agent, { mass: 2 }),
    ({ world }, agent) => world.setTraits(agent, { team: 2 }),
    ({ world }, agent) => world.setVar(agent, 'hp', 1),
    ({ world }, agent) => world.setVar(agent, 'hp', 2),
    ({ world }) => world.setTeamVar(0, 'hp', 1),
    ({ world }) => world.setWorldVar('hp', 1),
  ];
  const hashAfter = (change, seed) => {
    const scene = stage(['....'], {}, { seed });
    change(scene, scene.spawn(16, 16));
    return scene.world.hash();
  };
  const hashes = [...changes.map((change) => hashAfter(change, 0)), hashAfter(changes[0], 1)];
  assert.equal(new Set(hashes).size, hashes.length);
  assert.ok(hashes.every(Number.isSafeInteger));
});
