// What the runtime makes of a baked mesh.
import assert from 'node:assert/strict';
import { createWorld } from '../support/world.mjs';
import { survey } from './geometry.mjs';

const mean = (ring, key) => ring.reduce((sum, corner) => sum + corner[key], 0) / ring.length;

/**
 * The world takes the mesh, and finds a path between two polygons just when shared sides lead from one to the other.
 * The report has as many islands.
 */
export function assertUsable(mesh, random) {
  const world = createWorld();
  const map = world.createNavMesh(mesh);
  const { rings, islands } = survey(mesh);
  for (let pair = 0; pair < 12; pair++) {
    const [a, b] = [random.below(rings.length), random.below(rings.length)];
    const ends = [a, b].flatMap((at) => [mean(rings[at], 'x'), mean(rings[at], 'y')]);
    const heights = { fromHeight: mean(rings[a], 'height'), toHeight: mean(rings[b], 'height') };
    const { status } = world.findPath(map, ...ends, heights);
    assert.equal(status, islands[a] === islands[b] ? 'found' : 'unreachable', `${ends}: ${status}`);
  }
  assert.equal(mesh.islands.length, new Set(islands).size);
  world.dispose();
}
