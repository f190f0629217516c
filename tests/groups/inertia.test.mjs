// Turn rate and acceleration.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wander } from 'miniwits/brains';
import { createDebugger } from 'miniwits/debug';
import { wallDepth } from '../support/grids.mjs';
import { distance, distanceBetween, distanceTo, settle, stage, walk, withoutMap } from '../support/movement.mjs';
import { assertAtLeast, assertAtMost, assertNear, assertRefused, createWorld } from '../support/world.mjs';
import { field, pairsOf } from './support.mjs';

const AGILITIES = [{ turnRate: 90 }, { acceleration: 150 }, { turnRate: 240, acceleration: 300 }];
const MAZE = field(24, 12, (x, y) => (x === 6 && y !== 9) || (x === 12 && y !== 2) || (x === 19 && y < 8));

/** A check for each step, that the agent's facing and its own movement have kept within its limits. */
function watchLimits(world, agent) {
  const { turnRate, acceleration } = world.getTraits(agent);
  let [position, velocity, facing] = [world.getPosition(agent), { x: 0, y: 0 }, world.getFacing(agent)];
  return () => {
    const [now, turned] = [world.getPosition(agent), world.getFacing(agent)];
    const moved = { x: (now.x - position.x) * world.stepHz, y: (now.y - position.y) * world.stepHz };
    const degrees = (360 / Math.PI) * Math.asin(Math.min(distance(turned, facing) / 2, 1));
    const when = `at ${world.time} s`;
    if (turnRate) assertAtMost(degrees * world.stepHz, 1.01 * turnRate, `the turn rate ${when}`);
    if (acceleration)
      assertAtMost(distance(moved, velocity) * world.stepHz, 1.02 * acceleration + 2, `the acceleration ${when}`);
    [position, velocity, facing] = [now, moved, turned];
  };
}

test('it speeds up and brakes as the equations of motion say, and stops on its goal', () => {
  for (const stepHz of [15, 60, 120]) {
    const { world, agent } = withoutMap({ acceleration: 100 }, { stepHz });
    world.moveTo(agent, 400, 0);
    const { trail, steps } = walk(world, agent, 6 * stepHz);
    assertNear(trail[stepHz].x, 50, 100 / stepHz, 'the distance after a second');
    assertNear(steps / stepHz, 5, 0.2, 'the seconds');
    world.step(stepHz);
    assertAtMost(Math.max(...trail.map(({ x }) => x)), 400.01, 'the furthest x');
    assertAtMost(distanceTo(world, agent, 400, 0), 0.1, 'the distance from the goal');
  }
});

test('it keeps within its limits and does not circle, wherever a new goal lies', () => {
  for (const agility of AGILITIES) {
    for (const [x, y] of [
      [0, 15],
      [-30, 0],
      [20, -40],
      [-200, 150],
      [5, 0],
    ]) {
      const { world, agent, stops } = withoutMap(agility);
      const check = watchLimits(world, agent);
      world.moveTo(agent, 1000, 0);
      for (let step = 0; step < 90; step++) check(world.step());
      const from = world.getPosition(agent);
      world.moveTo(agent, from.x + x, from.y + y);
      settle(world, [agent], 60 * (4.5 + Math.hypot(x, y) / 100), check);
      for (let step = 0; step < 60; step++) check(world.step());
      assert.deepEqual(stops, [[agent, 'arrived']]);
      assertAtMost(distanceTo(world, agent, from.x + x, from.y + y), 1, 'the distance from the goal');
    }
  }
});

test('on a route it takes doors and corners without a wall having to stop it', () => {
  for (const agility of AGILITIES) {
    const { world, grid, spawn, stops } = stage(MAZE);
    const agent = spawn(50, 50, agility);
    world.moveTo(agent, 700, 50);
    let shortfall = 0;
    settle(world, [agent], 25 * 60, () => {
      const [{ x, y }, velocity, facing] = [world.getPosition(agent), world.getVelocity(agent), world.getFacing(agent)];
      assertAtMost(wallDepth(grid, x, y, 10), 0.1, 'the depth in a wall');
      // A wall that turns it aside makes it move other than as it faces.
      shortfall += Math.abs(velocity.x * facing.y - velocity.y * facing.x) / 60;
    });
    assert.deepEqual(stops, [[agent, 'arrived']]);
    assertAtMost(shortfall, 10, 'the distance by which walls have turned it aside');
  }
});

test('the limits hold for a chase, a field and a brain, and a chaser keeps up', () => {
  const { world, map, spawn } = stage(field(40, 40));
  const traits = { turnRate: 180, acceleration: 200, avoidance: 'none' };
  const [hare, hound, creep] = [spawn(300, 300, { speed: 60 }), spawn(600, 100, traits), spawn(900, 900, traits)];
  const stroller = spawn(640, 640, { ...traits, brain: world.defineBrain({ root: wander(200) }) });
  world.followPath(hare, [300, 700, 900, 700]);
  world.chase(hound, hare, { range: 30 });
  world.followField(creep, world.createFlowField(map, [400, 800], { radius: 10 }));
  const checks = [hound, creep, stroller].map((agent) => watchLimits(world, agent));
  for (let step = 0; step < 15 * 60; step++) {
    world.step();
    checks.forEach((check) => check());
  }
  assertNear(distanceBetween(world, hound, hare), 30, 8);
  assertAtMost(distanceTo(world, creep, 400, 800), 1);
  assertAtLeast(distanceTo(world, stroller, 640, 640), 1);
});

test('stop brakes, a stun and a teleport halt at once, and a slow turn is not being stuck', () => {
  const { world, agent, stops } = withoutMap({ acceleration: 100, turnRate: 20 });
  const coastAfter = (halt) => {
    world.moveTo(agent, 9000, 0);
    world.step(120);
    halt();
    const { x } = world.getPosition(agent);
    world.step(90);
    return world.getPosition(agent).x - x;
  };
  assertNear(
    coastAfter(() => world.stop(agent)),
    50,
    2,
  );
  assert.equal(
    coastAfter(() => world.applyEffect(agent, 'stun', 1.5)),
    0,
  );
  assert.equal(
    coastAfter(() => (world.teleport(agent, 0, 0), world.stop(agent))),
    0,
  );
  world.moveTo(agent, -100, 1);
  world.step(60);
  assert.match(createDebugger(world).explain(agent), /turnRate or acceleration slows it/);
  settle(world, [agent], 20 * 60);
  assert.deepEqual(stops.at(-1), [agent, 'arrived']);
});

test('a circle of them swaps sides without overlapping by a third, with separation and with ORCA', () => {
  for (const avoidance of ['separation', 'orca']) {
    const world = createWorld();
    const agents = Array.from({ length: 12 }, (_, at) => {
      const [x, y] = [200 * Math.cos((at * Math.PI) / 6), 200 * Math.sin((at * Math.PI) / 6)];
      const agent = world.createAgent({ x, y, radius: 10, speed: 100, turnRate: 180, acceleration: 200, avoidance });
      world.moveTo(agent, -x, -y);
      return agent;
    });
    settle(world, agents, 20 * 60, () => {
      for (const [a, b] of pairsOf(agents)) assertAtLeast(distanceBetween(world, a, b), 13, `${avoidance}: a gap`);
    });
    assert.deepEqual(new Set(agents.map((agent) => world.getMoveStatus(agent))), new Set(['arrived']));
  }
});

test('the traits can be read, changed and refused, and without them a walk is the same to the bit', () => {
  const { world, agent } = withoutMap({ turnRate: 90 });
  world.setTraits(agent, { acceleration: 50 });
  const { turnRate, acceleration } = world.getTraits(agent);
  assert.deepEqual([turnRate, acceleration], [90, 50]);
  assertRefused(() => world.setTraits(agent, { turnRate: -1 }), 'invalid-argument', /turnRate/);
  assertRefused(() => world.createAgent({ x: 0, y: 0, acceleration: Infinity }), 'invalid-argument', /acceleration/);
  world.setTraits(agent, { turnRate: 0, acceleration: 0 });
  const walks = [{ world, agent }, withoutMap()].map((scene) => {
    scene.world.moveTo(scene.agent, -100, 50);
    return walk(scene.world, scene.agent, 120).trail;
  });
  assert.deepEqual(walks[0], walks[1]);
});
