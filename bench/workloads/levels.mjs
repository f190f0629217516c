// What the workloads on grids share: their maps and trips, and timing searches without the help of the cache.
import { city, largestRegion, movingAi } from '../../tests/support/grids.mjs';
import { seeded } from '../../tests/support/random.mjs';
import { figure, time } from '../harness.mjs';

/** Each trip is the column and the row of its start, then of its goal. */
export function randomTrips(grid, count) {
  const [floor, random] = [largestRegion(grid), seeded(1)];
  const anyCell = () => [random.pick(floor)].flatMap((cell) => [cell % grid.width, Math.floor(cell / grid.width)]);
  return Array.from({ length: count }, () => [...anyCell(), ...anyCell()]);
}

/** The public maps, each with `count` of its trips from the shortest to the longest, or else a generated city. */
export function openLevels(levels, count) {
  if (levels === null) return [{ name: 'a generated city', grid: city(256), trips: randomTrips(city(256), count) }];
  return levels.map(({ name, text, trips }) => ({
    name,
    grid: movingAi(text),
    trips: Array.from({ length: count }, (_, at) => trips[Math.floor(((at + 0.5) * trips.length) / count)]),
  }));
}

/** The mean milliseconds of `find` over the trips, and the cost that it returns for each. `reset` is not timed. */
export function timeTrips(trips, passes, find, reset = () => {}) {
  const costs = [];
  let total = 0;
  for (let pass = 0; pass < passes; pass++) {
    reset();
    total += time(() => trips.forEach((trip, at) => (costs[at] = find(trip))));
  }
  return { ms: total / (passes * trips.length), costs };
}

/** The same for `findPath`, after a pass to warm up. Building a wall and removing it empties the cache. */
export function timePaths(world, map, trips, passes, options) {
  const find = (trip) => world.findPath(map, trip[0] + 0.5, trip[1] + 0.5, trip[2] + 0.5, trip[3] + 0.5, options).cost;
  const emptyCache = () => [true, false].forEach((wall) => world.setWall(map, trips[0][0], trips[0][1], wall));
  trips.forEach(find);
  return timeTrips(trips, passes, find, emptyCache);
}

export function requireSameCosts(name, ours, theirs) {
  const at = ours.costs.findIndex((cost, trip) => !(Math.abs(cost - theirs.costs[trip]) <= 1e-5 * cost));
  if (at >= 0) throw new Error(`${name}, trip ${at}: the lengths are ${ours.costs[at]} and ${theirs.costs[at]}`);
}

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Milliseconds, in the unit that suits them. */
export const duration = (ms) => (ms < 1 ? `${figure(1000 * ms)} µs` : `${figure(ms)} ms`);

/** Squares, with every seventh left out. */
export function meshOfSquares(count) {
  const side = Math.round(Math.sqrt((count * 7) / 6));
  const vertices = Array.from({ length: (side + 1) ** 2 }, (_, at) => [
    at % (side + 1),
    Math.floor(at / (side + 1)),
  ]).flat();
  const lows = Array.from({ length: side * side }, (_, at) => at + Math.floor(at / side)).filter(
    (_, at) => at % 7 !== 3,
  );
  return { vertices, polygons: lows.map((low) => [low, low + 1, low + side + 2, low + side + 1]) };
}
