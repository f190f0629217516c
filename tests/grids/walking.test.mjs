// Agents on every shape of grid, by their own routes and by flow fields. A failure names its seed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { forRandomModels } from '../support/model.mjs';
import { distance, hasStopped } from '../support/movement.mjs';
import { pointIn } from '../support/shapes.mjs';
import { assertAtLeast, assertAtMost } from '../support/world.mjs';

const SPEED = 300;

/** Steps until all have stopped, and asserts that none is ever in a wall unless it is on a link. */
function walkOut({ world, model, context }, agents, radius, seconds, afterStep = () => {}) {
  // The corners of hexagons jut into a corridor, and a body that is wider than the neck overlaps them.
  const kept = model.grid.shape === 'hex' ? Math.min(radius, 0.25 * model.inner) : radius;
  let walking = agents;
  for (let step = 0; walking.length > 0; step++) {
    const where = () => JSON.stringify([world.getPosition(walking[0]), world.getMoveStatus(walking[0])]);
    if (step > 60 * seconds) assert.fail(`${context}: ${walking.length} have not arrived, one at ${where()}`);
    world.step();
    for (const agent of walking.filter((agent) => (agent + step) % agents.length < 3 && !world.getCrossing(agent))) {
      const at = world.getPosition(agent);
      assertAtLeast(model.clearance(at, at, kept), 0.97 * kept, `${context}: the clearance at step ${step}`);
    }
    const stopped = walking.filter((agent) => hasStopped(world, agent));
    walking = walking.filter((agent) => !stopped.includes(agent));
    afterStep(stopped, step);
  }
}

function finishLinksAtOnce(world) {
  world.on('link', (agent, link, kind) => kind === 'jump' && world.finishLink(agent));
}

/** Enough for the longest way that a path of this cost can be, and for a link that is longer than it costs. */
const secondsFor = (model, cost) => 2 + (3 * cost) / SPEED + 6 * model.links.length;

test('an agent gets to wherever a path leads, and stands where none does', () => {
  forRandomModels(150, (trial) => {
    const { world, model, map, random, context } = trial;
    const [start, goal] = [random.pick(model.floor), random.pick(model.floor)];
    const radius = random.pick([0, 0.2, 0.45]) * model.inner;
    if (random() < 0.3) world.prepareMap(map, { radius, hierarchy: true });
    const agent = world.createAgent({ ...pointIn(start, random), radius, speed: SPEED, map });
    const [cost, to] = [model.cheapest(start, [goal]), pointIn(goal, random)];
    finishLinksAtOnce(world);
    world.moveTo(agent, to.x, to.y);
    walkOut(trial, [agent], radius, secondsFor(model, cost < Infinity ? cost : 0));
    assert.equal(world.getMoveStatus(agent), cost < Infinity ? 'arrived' : 'unreachable', context);
    if (cost < Infinity) assertAtMost(distance(world.getPosition(agent), to), 0.1 * model.inner + 2 * radius, context);
  });
});

test('so does a wide agent', () => {
  let arrivals = 0;
  const check = (trial) => {
    const { world, model, map, random, context } = trial;
    const radius = random.pick([0.7, 1, 1.4]) * model.inner;
    const [from, to] = [0, 1]
      .map(() => random.pick(model.floor))
      .map(({ x, y }) => world.findNearestFloor(map, x, y, { radius }));
    const path = from && world.findPath(map, from.x, from.y, to.x, to.y, { radius });
    if (path?.status !== 'found') return;
    const agent = world.createAgent({ ...from, radius, speed: SPEED, map });
    if (random() < 0.5) world.moveTo(agent, to.x, to.y);
    else world.followField(agent, world.createFlowField(map, [to], { radius }));
    finishLinksAtOnce(world);
    walkOut(trial, [agent], radius, secondsFor(model, path.cost));
    assert.equal(world.getMoveStatus(agent), 'arrived', context);
    arrivals++;
  };
  forRandomModels(100, check, { density: 0.04, hasClass: false });
  assertAtLeast(arrivals, 50, 'the number of trips');
});

for (const [who, count, seeds] of [
  ['an agent follows', 1, 150],
  ['a crowd follows', 25, 40],
]) {
  test(`${who} a field to an exit`, () => {
    forRandomModels(seeds, (trial) => {
      const { world, model, map, random, context } = trial;
      const exits = Array.from({ length: 1 + random.below(3) }, () => random.pick(model.floor));
      const radius = random.pick([0.15, 0.3, 0.45]) * model.inner;
      const field = world.createFlowField(map, exits, { radius });
      const costOf = ({ x, y }) => world.sampleField(field, x, y);
      const served = model.floor.filter((cell) => costOf(cell) < Infinity);
      // Half the cells stay free, so that there is room to walk.
      const starts = Array.from({ length: Math.min(count, Math.ceil(served.length / 2)) }, () => random.pick(served));
      const agents = starts.map((cell) => world.createAgent({ ...pointIn(cell, random), radius, speed: SPEED, map }));
      for (const agent of agents) world.followField(agent, field);
      finishLinksAtOnce(world);
      const leave = (agent) => {
        assert.equal(world.getMoveStatus(agent), 'arrived', context);
        const gap = Math.min(...exits.map((exit) => distance(exit, world.getPosition(agent))));
        assertAtMost(gap, (count === 1 ? 0.5 : 3) * model.inner, `${context}: the distance from an exit`);
        world.destroyAgent(agent);
      };
      const seconds = secondsFor(model, Math.max(...starts.map(costOf))) + count / 2;
      walkOut(trial, agents, radius, seconds, (stopped) => stopped.forEach(leave));
    });
  });
}

test('a crowd that is sent to one place gets there, whatever the map went through on the way', () => {
  forRandomModels(40, (trial) => {
    const { world, model, map, random, context } = trial;
    const [goal, radius] = [random.pick(model.floor), 0.25 * model.inner];
    const spawn = () => world.createAgent({ ...pointIn(random.pick(model.floor), random), radius, speed: SPEED, map });
    const agents = Array.from({ length: 20 }, spawn);
    for (const agent of agents) world.moveTo(agent, goal.x, goal.y);
    finishLinksAtOnce(world);
    const edit = (stopped, step) => {
      for (const agent of stopped) {
        const status = world.getMoveStatus(agent);
        const cell = model.cellAt(world.getPosition(agent));
        if (status !== 'arrived' && step > 30)
          assert.equal(model.cheapest(cell, [goal]), Infinity, `${context}: ${status} at step ${step}`);
        world.destroyAgent(agent);
      }
      if (step < 20 && model.floor.length > 10) model.edit(random);
    };
    walkOut(trial, agents, radius, 60, edit);
  });
});
