// A short game that every preset can play, on any host.
import { city } from '../support/grids.mjs';

/** Returns the world's hash at each tenth step, as text. */
export function playHorde(ai) {
  const world = ai.createWorld({ seed: 5, budgetWork: 20_000 });
  const map = world.createGrid({ ...city(32), cellSize: 32 });
  const hero = world.createAgent({ x: 500, y: 500, radius: 12, speed: 90, map });
  world.moveTo(hero, 1000, 16);
  for (let at = 0; at < 60; at++)
    world.chase(world.createAgent({ x: 16 + 16 * at, y: (at * 97) % 1000, radius: 9, speed: 140, map }), hero);
  const hashes = [];
  for (let round = 0; round < 12; round++) {
    world.step(10);
    hashes.push(world.hash());
  }
  world.dispose();
  return hashes.join();
}
