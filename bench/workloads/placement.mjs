// A tower defence with four spawns and 200 creeps: asking whether a tower may go up, and rebuilding the field once it has.
import { open } from '../../tests/support/grids.mjs';
import { seeded } from '../../tests/support/random.mjs';
import { time } from '../harness.mjs';
import { duration } from './levels.mjs';

/** Walls across every eighth column, open at the top and at the bottom in turn: a tower there often shuts the way. */
function maze(side) {
  const grid = open(side, side);
  for (let column = 4; column < side; column += 8)
    for (let row = 2; row < side; row++) grid.walls[(column & 8 ? row : side - 1 - row) * side + column] = 1;
  return grid;
}

function measure(ai, side, rounds) {
  const [world, random] = [ai.createWorld({ budgetMs: Infinity }), seeded(1)];
  const map = world.createGrid(maze(side));
  const field = world.createFlowField(map, [side - 0.5, side / 2]);
  const spawns = [1, 3, 5, 7].flatMap((eighths) => [0.5, (side * eighths) / 8]);
  for (let count = 0; count < 200; count++) {
    const creep = world.createAgent({ x: random() * side, y: random() * side, radius: 0.3, speed: 2, map });
    world.followField(creep, field);
  }
  const mean = (work) => duration(Array.from({ length: rounds }, work).reduce((sum, ms) => sum + ms) / rounds);
  const check = (tower, routes) => time(() => world.checkPlacement(field, tower, spawns, { routes }));
  const anywhere = () => ({ column: random.below(side - 1), row: random.below(side - 1), width: 2, height: 2 });
  const inTheMiddleGap = { column: side / 2 + 4, row: side - 2, width: 2, height: 2 };
  if (world.checkPlacement(field, inTheMiddleGap, spawns).cutSpawns.length !== 4) throw new Error('the way is open');
  const rebuild = (_, round) => {
    world.setWall(map, 1, 1, round % 2 === 0);
    world.step();
    return world.stats.stages.paths.ms;
  };
  return [
    [`${side}x${side}, a check`, mean(() => check(anywhere(), false))],
    ['  that cuts the map in half', mean(() => check(inTheMiddleGap, false))],
    ['  with the four routes', mean(() => check(anywhere(), true))],
    [`${side}x${side}, a field rebuilt`, mean(rebuild)],
  ];
}

export default function placement(ai, { rounds }) {
  measure(ai, 64, rounds);
  return [64, 256].flatMap((side) => measure(ai, side, rounds));
}
