import type { World } from 'miniwits';
import type { Binding } from '../page/controls.js';

/** Ties a slider to a number that every brain reads as `world.<name>`. */
export const worldVariable = (world: World, name: string): Binding<number> => ({
  get: () => Number(world.getWorldVar(name)),
  set: (value) => world.setWorldVar(name, value),
});
