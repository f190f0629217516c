// The Moving AI benchmark maps, and the trips that are published with them.
import { readShared } from './shared-data.mjs';

/** Each map's number of trips, and how far its file rounds their lengths. */
export const MOVING_AI = {
  arena: [160, 5e-5],
  den520d: [296, 5e-4],
  lak303d: [265, 5e-4],
  AR0011SR: [256, 5e-3],
  darkforest: [250, 5e-3],
  Aftershock: [259, 5e-4],
  '8room_000': [278, 5e-4],
  'maze512-4-0': [295, 5e-3],
  'random512-10-0': [279, 5e-4],
  Berlin_0_256: [233, 1e-7],
};

/** The map's text, and its trips, the shortest first: the columns and rows of both ends, and the length. */
export function readLevel(name) {
  const rows = readShared(`movingai/${name}.map.scen`).trim().split(/\r?\n/).slice(1);
  const trips = rows.map((row) => row.trim().split(/\s+/).slice(4).map(Number));
  return { name, text: readShared(`movingai/${name}.map`), trips };
}
