// Armies of the ready-made melee brain, on open ground.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { meleeBrain, withVars } from 'miniwits/brains';
import { crowding } from '../support/crowding.mjs';
import { createBlock, distance } from '../support/movement.mjs';
import { assertAtLeast, assertAtMost, createWorld } from '../support/world.mjs';

/** Nobody is hurt, so the fight goes on as it is. */
function deadlock() {
  const world = createWorld({ budgetWork: Infinity });
  const brain = world.defineBrain(withVars(meleeBrain, { sightRange: 600 }));
  const soldiers = [1, 2].flatMap((team) =>
    createBlock(world, 96, { x: 400 * team, y: 0, across: 8, spacing: 26, speed: 80, team, brain }),
  );
  world.step(8 * 60);
  return { world, soldiers, places: () => soldiers.map((soldier) => world.getPosition(soldier)) };
}

test('those who strike hold their ground, and the ranks behind them wait', () => {
  const { world, soldiers, places } = deadlock();
  const strikers = new Set();
  world.on('attack', (soldier) => strikers.add(soldier));
  const travelled = soldiers.map(() => 0);
  for (let step = 0, before = places(); step < 120; step++) {
    world.step();
    const after = places();
    after.forEach((place, at) => (travelled[at] += distance(place, before[at])));
    before = after;
  }
  assertAtLeast(strikers.size, 20, 'the front');
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  assertAtMost(
    mean(travelled.filter((_, at) => strikers.has(soldiers[at]))),
    4,
    "a striker's travel, of 160 at full speed,",
  );
  assertAtMost(mean(travelled), 10, "a soldier's travel");
  assert.equal(crowding(places(), 10).piled, 0);
});

test('a fight costs less than one work unit a step for each soldier', () => {
  const { world, soldiers } = deadlock();
  world.step(120);
  assertAtMost(world.stats.work / 120 / soldiers.length, 0.8, 'the work');
});
