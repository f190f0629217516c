// Memory for each cell, and how time and memory grow at ten times the area. It needs Node.
import { readFileSync } from 'node:fs';
import { load } from 'miniwits';
import { city, marsh } from '../../tests/support/grids.mjs';
import { figure, time } from '../harness.mjs';
import { duration, randomTrips, timePaths } from './levels.mjs';

const SIDES = [256, 810];
/** Memory grows in pages and its scratch space is reused, so the cost of a thing is that of one more of several. */
const COPIES = 4;

const grid = (world, { even }) => world.createGrid(even);
/** Each makes one more of its kind, on a map of its own. */
const THINGS = {
  'a grid': grid,
  'a grid with costs': (world, { uneven }) => world.createGrid(uneven),
  'a grid with 8 landmarks': (world, grids) => world.prepareMap(grid(world, grids)),
  'a grid with clusters': (world, grids) => world.prepareMap(grid(world, grids), { landmarks: 0, hierarchy: true }),
  'a grid with a flow field': (world, grids) => world.createFlowField(grid(world, grids), [0.5, 0.5]),
};

async function measureThing(build, make, grids) {
  let memory;
  async function instantiate(file, imports) {
    const made = await WebAssembly.instantiate(readFileSync(file), imports);
    memory = made.instance.exports.memory;
    return made;
  }
  const world = (await load({ build, wasmPath: 'pkg', instantiate })).createWorld();
  make(world, grids);
  const before = memory.buffer.byteLength;
  const times = Array.from({ length: COPIES }, () => time(() => make(world, grids)));
  return { ms: Math.min(...times), bytes: (memory.buffer.byteLength - before) / COPIES / grids.even.walls.length };
}

const growthOf = ([small, large]) => `${duration(small.ms)} to ${duration(large.ms)} (${figure(large.ms / small.ms)}x)`;

export default async function growth(ai, { build, trips }) {
  const sizes = SIDES.map((side) => ({ even: city(side), uneven: marsh(side) }));
  const rows = [['a generated city', `from ${SIDES.map((side) => `${side}x${side}`).join(' to ')}`]];
  for (const [name, make] of Object.entries(THINGS)) {
    const results = [];
    for (const grids of sizes) results.push(await measureThing(build, make, grids));
    rows.push([
      name,
      `${results.map(({ bytes }) => bytes.toFixed(1)).join(' to ')} bytes a cell, ${growthOf(results)}`,
    ]);
  }
  const world = ai.createWorld();
  for (const [name, ground, method, count] of [
    ['a path by jump points', 'even', 'jps', trips],
    ['a path by A*, with costs', 'uneven', 'astar', trips / 5],
    ['a hierarchical path, with costs', 'uneven', 'hierarchical', trips / 5],
  ]) {
    const measure = (grids) =>
      timePaths(world, world.createGrid(grids[ground]), randomTrips(grids[ground], count), 1, {
        method,
        smooth: false,
      });
    rows.push([name, growthOf(sizes.map(measure))]);
  }
  return rows;
}
