// Chasing a target that moves, hides or dies.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { city } from '../support/grids.mjs';
import { assertOutOfWalls, distanceBetween, stage, walk, withoutMap } from '../support/movement.mjs';
import { assertAtLeast, assertAtMost, assertNear, stepUntil } from '../support/world.mjs';

const DETOUR = ['....#....', '....#....', '....#....', '....#....', '.........'];
const HERO = { radius: 10, motion: 'external', map: 0 };

test('a chaser stops within range, sets off again when its target leaves, and reports each arrival', () => {
  const { world, agent, stops } = withoutMap();
  const hero = world.createAgent({ x: 200, y: 0, ...HERO });
  const assertJustInRange = () => assertNear(distanceBetween(world, agent, hero), 47, 3, 'the distance');
  world.chase(agent, hero, { range: 50 });
  world.step(200);
  assertJustInRange();
  world.setPosition(hero, 200, 200);
  world.step();
  assert.equal(world.getMoveStatus(agent), 'moving');
  world.step(200);
  assertJustInRange();
  assert.deepEqual(stops, Array(2).fill([agent, 'arrived']));
});

test('with no range a chaser stops at touching, and does not shove its target', () => {
  const { world, agent, stops } = withoutMap();
  const target = world.createAgent({ x: 200, y: 0, radius: 30 });
  world.chase(agent, target);
  world.step(400);
  assertNear(distanceBetween(world, agent, target), 39.9, 0.1, 'the distance');
  assert.deepEqual([world.getPosition(target), stops], [{ x: 200, y: 0 }, [[agent, 'arrived']]]);
});

test('a chaser that trails a slower target arrives once, even if the order is repeated in every frame', () => {
  for (const isRepeated of [false, true]) {
    const { world, stops, spawn } = stage(['.'.repeat(30)]);
    const [agent, hero] = [spawn(16, 16), spawn(100, 16, HERO)];
    for (let frame = 0; frame < 600; frame++) {
      world.setPosition(hero, 100 + frame, 16);
      if (isRepeated || frame === 0) world.chase(agent, hero, { range: 30 });
      world.step();
    }
    assertAtMost(distanceBetween(world, agent, hero), 32, 'the distance');
    assert.deepEqual(stops, [[agent, 'arrived']]);
  }
});

test('a chaser whose target outruns it is not stuck', () => {
  const { world, agent, stops } = withoutMap();
  const hare = world.createAgent({ x: 100, y: 0, radius: 10, speed: 100 });
  world.moveTo(hare, 1e5, 0);
  world.chase(agent, hare);
  world.step(600);
  assert.deepEqual([world.getMoveStatus(agent), stops], ['moving', []]);
});

test('a chaser does not count a target behind a wall as within range', () => {
  const { world, grid, spawn } = stage(DETOUR);
  const [agent, hero] = [spawn(112, 16), spawn(176, 16, HERO)];
  world.chase(agent, hero, { range: 80 });
  const { trail, end } = walk(world, agent);
  assertOutOfWalls(grid, trail, 10);
  assertAtLeast(end.x, 160, 'where it stopped');
});

test('a chaser follows a target across a city with a few searches a second at most', () => {
  const { world, grid, spawn } = stage(city(48));
  const [agent, quarry] = [spawn(16, 1500, { speed: 130 }), spawn(16, 16, { speed: 80 })];
  world.moveTo(quarry, 1520, 1100);
  world.chase(agent, quarry);
  let searches = 0;
  const steps = stepUntil(world, () => {
    searches += world.stats.searches;
    assertOutOfWalls(grid, [world.getPosition(agent)], 10);
    return world.getMoveStatus(agent) === 'arrived';
  });
  assertAtMost(distanceBetween(world, agent, quarry), 23, 'the distance');
  assertAtMost(searches, steps / 30, 'the number of searches');
});

test('a chaser goes round a wall that its target has jumped', () => {
  const { world, spawn } = stage(DETOUR);
  const [agent, hero] = [spawn(16, 16), spawn(112, 16, HERO)];
  world.chase(agent, hero);
  walk(world, agent);
  world.setPosition(hero, 176, 16);
  world.step(300);
  assertAtMost(distanceBetween(world, agent, hero), 21, 'the distance');
});

for (const [partial, status] of [
  [false, 'unreachable'],
  [true, 'partial'],
]) {
  test(`a chaser reports ${status} once while its target is shut away, and goes on when it can`, () => {
    const { world, stops, spawn, setWall } = stage(['.....#....', '.....#....', '.....#....']);
    const [agent, hero] = [spawn(16, 48), spawn(240, 48, HERO)];
    world.chase(agent, hero, { partial });
    for (let frame = 0; frame < 600; frame++) {
      world.setPosition(hero, 240 + 40 * Math.sin(frame / 30), 48);
      world.step();
    }
    assertNear(world.getPosition(agent).x, partial ? 144 : 16, 6, 'x');
    assert.deepEqual(stops, [[agent, status]]);
    setWall(5, 0, false);
    world.step(300);
    assert.deepEqual(stops.slice(1), [[agent, 'arrived']]);
  });
}

test('a chaser gets as near as it can to a target that stands in a wall', () => {
  const { world, spawn } = stage(DETOUR);
  const [agent, ghost] = [spawn(16, 16), spawn(132, 16, HERO)];
  world.chase(agent, ghost, { range: 30 });
  world.step(200);
  assertAtMost(distanceBetween(world, agent, ghost), 30, 'the distance');
  assert.equal(world.getMoveStatus(agent), 'arrived');
});

test('a blocked chaser is stuck once, and goes on when the way clears', () => {
  const { world, stops, spawn } = stage(['..........']);
  const [agent, boulder, hero] = [spawn(16, 16), spawn(128, 16, { ...HERO, radius: 16 }), spawn(300, 16, HERO)];
  world.chase(agent, hero);
  world.step(900);
  assert.deepEqual(stops, [[agent, 'stuck']]);
  world.destroyAgent(boulder);
  world.step(200);
  assert.deepEqual(stops.slice(1), [[agent, 'arrived']]);
});

test("destroying the target cancels the chase, and the slot's next owner is not chased", () => {
  const { world, stops, spawn } = stage(DETOUR);
  const [agent, hero] = [spawn(16, 16), spawn(272, 16, HERO)];
  world.chase(agent, hero);
  world.step(10);
  const place = world.getPosition(agent);
  world.destroyAgent(hero);
  spawn(16, 144, HERO);
  world.step(60);
  assert.deepEqual([world.getPosition(agent), stops], [place, [[agent, 'cancelled']]]);
});

test('two who chase each other meet and stop', () => {
  const { world, spawn } = stage(DETOUR);
  const [one, other] = [spawn(16, 16), spawn(272, 16)];
  world.chase(one, other);
  world.chase(other, one);
  world.step(300);
  assertNear(distanceBetween(world, one, other), 20, 1.5, 'the distance');
  assert.deepEqual([world.getMoveStatus(one), world.getMoveStatus(other)], ['arrived', 'arrived']);
});
