// What a game does with the installed package: it plays, it bakes with the second wasm file, and it catches errors.
import { play } from '../hosts/scenario.mjs';

function isOurs(main, refusedCall) {
  try {
    refusedCall();
  } catch (error) {
    return error instanceof main.MiniwitsError;
  }
}

export async function run(main, entries) {
  const { bake, brains, formats, worker } = entries;
  const baker = await bake.loadBaker();
  const mesh = baker.bakeGrid({ width: 3, height: 2, walls: [0, 1, 0, 0, 0, 0], radius: 0.1 });
  return JSON.stringify({
    played: play(await main.load()),
    polygons: main.readNavMesh(bake.writeNavMesh(mesh)).polygons,
    errors: [
      () => brains.withVars(brains.guardBrain, { hpp: 1 }),
      () => baker.bakeGrid({}),
      () => formats.readTiled('<map'),
      () => worker.attachWorker(null),
    ].map((call) => isOurs(main, call)),
    exported: [main, ...Object.values(entries)].map((entry) =>
      Object.keys(entry)
        .filter((key) => !(key in entries))
        .sort(),
    ),
  });
}
