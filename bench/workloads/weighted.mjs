// Paths over ground of uneven cost, where jump points cannot be used: A*, hierarchical search, and each with landmarks.
import { marsh } from '../../tests/support/grids.mjs';
import { figure, time } from '../harness.mjs';
import { duration, randomTrips, timePaths } from './levels.mjs';

export default function weighted(ai, { side, trips: count }) {
  const [world, grid] = [ai.createWorld(), marsh(side)];
  const [map, trips] = [world.createGrid(grid), randomTrips(grid, count)];
  const search = (method) => timePaths(world, map, trips, 1, { method, smooth: false });
  const plain = search('astar');
  const compare = (method) => {
    const { ms, costs } = search(method);
    const excess = costs.reduce((sum, cost, at) => sum + (cost / plain.costs[at] - 1 || 0), 0) / count;
    return `${duration(ms)}: ${figure(plain.ms / ms)}x as fast, ${Math.abs(100 * excess).toFixed(2)}% dearer`;
  };
  const prepare = (options) => duration(time(() => world.prepareMap(map, options)));
  return [
    [`${side}x${side}, A*`, duration(plain.ms)],
    ['working out the clusters', prepare({ landmarks: 0, hierarchy: true })],
    ['hierarchical', compare('hierarchical')],
    ['placing 8 landmarks', prepare({ hierarchy: true })],
    ['A* with landmarks', compare('astar')],
    ['hierarchical with landmarks', compare('hierarchical')],
  ];
}
