// Two-way traffic: walkers go to one random floor cell after another. The figure is the trips that they make, as a share of
// those that they would make as ghosts, beside the same share for walkers who take turns cell by cell.
import { crowding } from '../../tests/support/crowding.mjs';
import { largestRegion, movingAi } from '../../tests/support/grids.mjs';
import { seeded } from '../../tests/support/random.mjs';
import { percent } from '../harness.mjs';

const CELL = 32;
const SPEED = 96;
const RADII = [9, 11, 14];

/** Distinct starts, and a stream of goals for each walker, so that every side makes the same trips. */
function errands(grid, count) {
  const [floor, random] = [largestRegion(grid), seeded(1)];
  const free = floor.slice();
  return Array.from({ length: count }, (_, number) => {
    const own = seeded(2 + number);
    return { start: free.splice(random.below(free.length), 1)[0], next: () => own.pick(floor) };
  });
}

/** `longest` is the most seconds that one trip took, or had taken at the end. */
function walk(ai, grid, { count, seconds, ...traits }) {
  const world = ai.createWorld({ budgetMs: Infinity });
  const map = world.createGrid({ ...grid, cellSize: CELL });
  const place = (cell) => world.cellToWorld(map, cell % grid.width, Math.floor(cell / grid.width));
  const [walkers, result] = [new Map(), { trips: 0, gaveUp: 0, longest: 0, deep: 0 }];
  const send = (agent, { goal } = walkers.get(agent)) => world.moveTo(agent, goal.x, goal.y, { range: CELL / 4 });
  for (const { start, next } of errands(grid, count)) {
    const agent = world.createAgent({ ...place(start), ...traits, speed: SPEED, map });
    walkers.set(agent, { next, goal: place(next()), since: 0 });
    send(agent);
  }
  world.on('stop', (agent, status) => {
    const [walker, { x, y }] = [walkers.get(agent), world.getPosition(agent)];
    if (status === 'arrived' && Math.hypot(x - walker.goal.x, y - walker.goal.y) < 1.5 * CELL) {
      result.trips++;
      result.longest = Math.max(result.longest, world.time - walker.since);
      Object.assign(walker, { goal: place(walker.next()), since: world.time });
    } else result.gaveUp++;
    send(agent);
  });
  for (let second = 0; second < seconds; second++) {
    world.step(60);
    // Those who overlap by over a quarter of a diameter would be piled up if they were half as wide again.
    const points = Array.from(walkers.keys(), (agent) => world.getPosition(agent));
    result.deep += crowding(points, 1.5 * traits.radius).piled / seconds;
  }
  for (const { since } of walkers.values()) result.longest = Math.max(result.longest, world.time - since);
  world.dispose();
  return result;
}

/** One walker to a cell, in four directions, by priority inheritance with backtracking (Okumura and others, 2019). */
function takeTurns(grid, { count, seconds, areGhosts }) {
  const [{ width, walls }, random, tables] = [grid, seeded(2), new Map()];
  const around = (cell) =>
    [cell % width ? cell - 1 : -1, (cell + 1) % width ? cell + 1 : -1, cell - width, cell + width].filter(
      (next) => next >= 0 && next < walls.length && !walls[next],
    );
  function distancesTo(goal) {
    if (tables.has(goal)) return tables.get(goal);
    const [table, queue] = [new Int32Array(walls.length).fill(-1), [goal]];
    table[goal] = 0;
    for (const cell of queue) {
      for (const next of around(cell).filter((next) => table[next] < 0)) {
        table[next] = table[cell] + 1;
        queue.push(next);
      }
    }
    return tables.set(goal, table).get(goal);
  }
  const walkers = errands(grid, count).map(({ start, next }) => ({ at: start, next, goal: next(), age: random() }));
  const [result, beat] = [{ trips: 0, longest: 0 }, CELL / SPEED];
  for (let time = 0; time < seconds; time += beat) {
    const [standing, taken] = [new Map(walkers.map((walker) => [walker.at, walker])), new Set()];
    function choose(walker, pusher) {
      const left = distancesTo(walker.goal);
      const choices = [walker.at, ...around(walker.at)].map((cell) => [cell, left[cell] + random() / 2]);
      for (const [cell] of choices.sort((a, b) => a[1] - b[1])) {
        if (!areGhosts && (taken.has(cell) || cell === pusher?.at)) continue;
        taken.add((walker.to = cell));
        const other = standing.get(cell);
        if (areGhosts || !other || other.to !== undefined || choose(other, walker)) return true;
      }
      taken.add((walker.to = walker.at));
      return false;
    }
    for (const walker of walkers) walker.to = undefined;
    for (const walker of [...walkers].sort((a, b) => b.age - a.age)) if (walker.to === undefined) choose(walker);
    for (const walker of walkers) {
      walker.at = walker.to;
      result.longest = Math.max(result.longest, ++walker.age * beat);
      if (walker.at !== walker.goal) continue;
      result.trips++;
      Object.assign(walker, { goal: walker.next(), age: walker.age % 1 });
    }
  }
  return result;
}

/** Each of `levels` has a name, the text of a Moving AI map, and a number of walkers. */
export default function traffic(ai, { levels, seconds }) {
  const rows = [];
  const runs = levels.flatMap(({ name, text, count }) => {
    const [grid, size] = [movingAi(text), { count, seconds }];
    const turns = takeTurns(grid, size);
    const theirs = turns.trips / takeTurns(grid, { ...size, areGhosts: true }).trips;
    const ghosts = walk(ai, grid, { ...size, radius: 10, avoidance: 'none' }).trips;
    return ['separation', 'orca'].flatMap((avoidance) => {
      const runs = RADII.map((radius) => walk(ai, grid, { ...size, radius, avoidance })).map((run) => ({
        ...run,
        ratio: run.trips / ghosts / theirs,
        longest: run.longest / turns.longest,
      }));
      const ratios = runs.map(({ ratio }) => `${ratio.toFixed(2)}x`).join(', ');
      rows.push([`${name}, ${avoidance}`, `${ratios} the ${percent(theirs, 0)} of taking turns, at radii ${RADII}`]);
      return runs;
    });
  });
  const all = (key) => runs.map((run) => run[key]);
  const figures = {
    mean: Math.exp(all('ratio').reduce((sum, ratio) => sum + Math.log(ratio), 0) / runs.length),
    least: Math.min(...all('ratio')),
    gaveUp: all('gaveUp').reduce((sum, count) => sum + count),
    longest: Math.max(...all('longest')),
    deep: Math.max(...all('deep')),
  };
  const { mean, least, gaveUp, longest, deep } = figures;
  return [
    ...rows,
    ['geometric mean, and least', `${mean.toFixed(2)}x, ${least.toFixed(2)}x`, figures],
    ['gave up', String(gaveUp)],
    ['longest trip', `${longest.toFixed(1)}x the longest of taking turns`],
    ['overlapping deeply', percent(deep)],
  ];
}
