// A brain that needs more than the standard preset has is refused there, with the name of the preset to use.
import { test } from 'node:test';
import { load } from 'miniwits/standard';
import { assertRefused, createWorld } from '../support/world.mjs';

const standard = await load();
const ROOTS = {
  Planner: { type: 'Planner', actions: {}, goals: {} },
  Steer: { type: 'Steer', steering: { behaviors: [{ type: 'wander' }] } },
};

for (const [name, root] of Object.entries(ROOTS)) {
  test(`${name} is refused in a brain and in a snapshot`, () => {
    const lacking = new RegExp(`${name} is not in this preset of miniwits: use the "full" preset`);
    assertRefused(() => standard.createWorld().defineBrain({ root }), 'not-in-preset', lacking);
    const world = createWorld();
    world.defineBrain({ root });
    assertRefused(() => standard.restoreWorld(world.snapshot()), 'not-in-preset', lacking);
  });
}
