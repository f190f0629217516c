// Baking levels from their triangles, against recast-navigation with the same voxels.
import { createHills } from '../../tests/bake/levels.mjs';
import { seeded } from '../../tests/support/random.mjs';
import { figure, race } from '../harness.mjs';
import { RECAST, SETTINGS, createYardLevel, loadBakers } from './yard.mjs';

const hills = () => createHills(100, (x, z) => 2 * Math.sin(x / 7) * Math.cos(z / 9) + 0.5 * Math.sin((x + z) / 3));

/** `models` holds the text of OBJ files by name. */
export default async function baking(_, { rounds, models }) {
  const { baker, generators, formats } = await loadBakers();
  const levels = { yard: createYardLevel(seeded(1)), hills: hills() };
  for (const [name, text] of Object.entries(models)) levels[name] = formats.readObj(text);

  return Object.entries(levels).map(([name, level]) => {
    const [positions, indices] = [new Float32Array(level.positions), new Uint32Array(level.indices)];
    const ours = () => baker.bakeTriangles({ positions, indices, ...SETTINGS });
    const theirs = () => generators.generateSoloNavMesh(positions, indices, RECAST).navMesh.destroy();
    race([ours, theirs], 0, 3, 1);
    const [ourMs, theirMs] = race([ours, theirs], 0, rounds, 1);
    const times = `${figure(ourMs)} ms, recast-navigation ${figure(theirMs)} ms`;
    const text = `${times}: ${figure(theirMs / ourMs)}x as fast; ${ours().polygons.length} polygons`;
    return [name, text, { [name]: theirMs / ourMs }];
  });
}
