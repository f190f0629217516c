// On random maps, whoever can reach a goal does, by a route or by a shared field. A failure names its seed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wallDepth } from '../support/grids.mjs';
import { distanceTo, hasStopped, stage } from '../support/movement.mjs';
import { randomGrid } from '../support/oracle.mjs';
import { seeded } from '../support/random.mjs';
import { assertAtLeast, assertAtMost } from '../support/world.mjs';

const SEEDS = 120;

/** Sends `count` agents of one random size to one place, and flips walls in the first `edits` steps. */
function race(seed, { count, order, edits }) {
  const random = seeded(seed);
  const plan = randomGrid(random);
  const { cellSize, width, height } = plan;
  const { world, map, grid, spawn, setWall } = stage(plan, { cellSize }, seed % 2 ? {} : { budgetWork: 40 });
  const radius = random.pick([0.05, 0.2, 0.45, 0.5, 0.7, 1, 1.3]) * cellSize;
  const anywhere = () => ({ x: random() * width * cellSize, y: random() * height * cellSize });
  const fits = ({ x, y }) => wallDepth(grid, x, y, radius) === 0;
  const [goal, ...starts] = Array.from({ length: 200 }, anywhere).filter(fits);
  const canReach = ({ x, y }) => world.findPath(map, x, y, goal.x, goal.y, { radius }).status === 'found';

  // They pass through each other, so that only the map can stop them.
  const traits = { radius, speed: random.pick([6, 15, 50]) * cellSize, avoidance: 'none' };
  const agents = starts.slice(0, count).map(({ x, y }) => spawn(x, y, traits));
  const hero = goal && spawn(goal.x, goal.y, { radius: 0, motion: 'external' });
  for (const agent of agents) {
    if (order === 'chase') world.chase(agent, hero);
    else world.moveTo(agent, goal.x, goal.y);
  }
  for (let step = 0; step < edits; step++) {
    world.step();
    const [column, row] = [random.below(width), random.below(height)];
    setWall(column, row, !world.isWall(map, column, row));
  }
  // An order that ended during the edits did so on another map than this one. A chase never ends.
  const racers = agents.filter((agent) => order === 'chase' || !hasStopped(world, agent));
  world.step(1500);

  const finishers = racers.filter((agent) => fits(goal) && canReach(world.getPosition(agent)));
  for (const agent of finishers) {
    assert.equal(world.getMoveStatus(agent), 'arrived', `seed ${seed}: it is ${world.getMoveStatus(agent)}`);
    assertAtMost(distanceTo(world, agent, goal.x, goal.y), 2 * radius + 0.1 * cellSize, `seed ${seed}: the miss`);
  }
  world.dispose();
  return finishers.length;
}

for (const [guide, count] of Object.entries({ routes: 3, 'a field': 12 })) {
  for (const order of ['moveTo', 'chase']) {
    for (const edits of [0, 30]) {
      test(`all who can arrive do, by ${order} on ${guide}, with ${edits} edits on the way`, () => {
        let arrivals = 0;
        for (let seed = 1; seed <= SEEDS; seed++) arrivals += race(seed, { count, order, edits });
        assertAtLeast(arrivals, (SEEDS * count) / 8, 'the number of arrivals');
      });
    }
  }
}
