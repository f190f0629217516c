// A busy little game whose inputs depend on the step's number alone, so that any copy of the world can replay them.
import { city, largestRegion } from './grids.mjs';
import { centreOf, WALKER } from './movement.mjs';
import { seeded } from './random.mjs';

const GRID = { ...city(40), cellSize: 32 };
const FLOOR = largestRegion(GRID);

/** Fills the world, and returns `play(world)`, which gives it or a copy of it one step's inputs and runs the step. */
export function createSkirmish(first, seed = 1) {
  const map = first.createGrid(GRID);
  const anywhere = (random) => centreOf(GRID, random.pick(FLOOR));
  const hero = first.createAgent({ x: 16, y: 16, radius: 10, motion: 'external' });

  function spawn(world, random) {
    const [radius, importance] = [random.pick([6, 10, 10, 10, 10, 20]), random.pick(['low', 'normal', 'high'])];
    const agent = world.createAgent({ ...anywhere(random), ...WALKER, radius, importance, map, vars: { hp: 9 } });
    world.chase(agent, hero);
  }

  const deeds = [
    (world, agent, { x, y }) => world.moveTo(agent, x, y, { partial: true }),
    (world, agent, { x, y }) => world.setWall(map, Math.floor(x / 32), Math.floor(y / 32), x < 800),
    (world, agent, { x, y }) => world.teleport(agent, x, y),
    (world, agent, { x, y }) => world.setPosition(agent, x, y),
    (world, agent, { x, y }) => world.followPath(agent, [x, y, y, x]),
    (world, agent, { x }) => world.setVar(agent, 'hp', x),
    (world, agent) => world.chase(agent, hero, { range: 40 }),
    (world, agent) => world.stop(agent),
    (world, agent) => world.destroyAgent(agent),
    (world, agent, point, random) => spawn(world, random),
  ];

  const random = seeded(seed);
  for (let count = 0; count < 60; count++) spawn(first, random);

  function play(world) {
    const random = seeded(seed * 100_000 + world.stepCount);
    world.setPosition(hero, 16 + ((2 * world.stepCount) % 1200), 16);
    const agents = world.view.ids.filter((agent) => agent !== 0 && agent !== hero);
    if (random() < 0.5) random.pick(deeds)(world, random.pick(agents), anywhere(random), random);
    world.step();
  }

  return { map, hero, play };
}
