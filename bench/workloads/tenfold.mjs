// How time and memory grow from a usual size to ten times that. It needs Node.
import { readFileSync } from 'node:fs';
import { load } from 'miniwits';
import { readTiled, toGrid } from 'miniwits/formats';
import { createGarrison } from '../../tests/support/garrison.mjs';
import { city } from '../../tests/support/grids.mjs';
import { createHorde } from '../../tests/support/horde.mjs';
import { figure, time } from '../harness.mjs';
import { duration, meshOfSquares } from './levels.mjs';

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function stepping(world, before = () => {}) {
  const step = () => (before(), world.step());
  for (let count = 0; count < 60; count++) step();
  return step;
}

function horde(world, count) {
  const { moveHero } = createHorde(world, city(256), count);
  return stepping(world, () => moveHero(1 / 60));
}

/** The usual size, and what prepares a world of a size and returns the work to time. */
const SUBJECTS = {
  'a step of a horde': [2000, horde],
  'a step of full agents': [
    200,
    (world, guards, ai) => (createGarrison(ai, world, { guards, players: 4 }), stepping(world)),
  ],
  'a snapshot of a horde': [2000, (world, count) => (horde(world, count), () => world.snapshot())],
  'createNavMesh, by polygons': [
    2000,
    (world, count, ai, mesh = meshOfSquares(count)) =>
      () =>
        world.destroyMap(world.createNavMesh(mesh)),
  ],
  'defineBrain, by nodes': [
    500,
    (world, count) => {
      let variant = 0;
      const waits = many(count, (at) => ({ type: 'Wait', seconds: `self.x + ${at}` }));
      const children = many(count / 100, (at) => ({
        type: 'Sequence',
        children: waits.slice(100 * at, 100 * at + 99),
      }));
      return () => world.defineBrain({ comment: `${variant++}`, root: { type: 'Selector', children } });
    },
  ],
  'a Tiled map to a grid, by cells': [
    40_000,
    (world, count) => {
      const { width, height, walls } = city(Math.round(Math.sqrt(count)));
      const layer = `<layer name="Walls"><data encoding="csv">${walls.join()}</data></layer>`;
      const text = `<map width="${width}" height="${height}" tilewidth="32" tileheight="32">${layer}</map>`;
      return () => world.destroyMap(world.createGrid(toGrid(readTiled(text), { walls: 'Walls' })));
    },
  ],
};

async function measure(build, prepare, size, rounds) {
  let memory;
  async function instantiate(file, imports) {
    const { instance } = await WebAssembly.instantiate(readFileSync(file), imports);
    ({ memory } = instance.exports);
    return instance;
  }
  const ai = await load({ build, wasmPath: 'pkg', instantiate });
  const before = memory.buffer.byteLength;
  const work = prepare(ai.createWorld({ budgetMs: Infinity }), size, ai);
  work();
  const megabytes = (memory.buffer.byteLength - before) / 2 ** 20;
  return { ms: Math.min(...many(rounds, () => time(work))), megabytes };
}

export default async function tenfold(_, { build, rounds }) {
  const rows = [];
  for (const [name, [size, prepare]] of Object.entries(SUBJECTS)) {
    const [small, large] = [
      await measure(build, prepare, size, rounds),
      await measure(build, prepare, 10 * size, rounds),
    ];
    const times = `${duration(small.ms)} to ${duration(large.ms)} (${figure(large.ms / small.ms)}x)`;
    rows.push([
      name,
      `${size} to ${10 * size}: ${times}, ${small.megabytes.toFixed(1)} to ${large.megabytes.toFixed(1)} MB`,
    ]);
  }
  return rows;
}
