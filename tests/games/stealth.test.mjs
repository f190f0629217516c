// The demo's sentries, whose brain visitors copy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ai, assertAtLeast, createWorld } from '../support/world.mjs';
import { importFromDemo } from '../support/www-module.mjs';
import { DT } from './watchdog.mjs';

const { Autopilot, Heist, distance } = await importFromDemo(
  'scenes/stealth/heist.ts',
  'scenes/stealth/autopilot.ts',
  'geometry.ts',
);
const SENSES = { sight: 170, cone: 70, hearing: 1 };

test('no sentry gives up the chase with the thief in plain sight, and no try repeats the last', () => {
  let chasesEnded = 0;
  for (let seed = 1; seed <= 8; seed++) {
    const world = createWorld({ seed });
    const dungeon = ai.generateDungeon({ width: 34, height: 28, minRoomSize: 6, depth: 4, seed });
    const [catches, inPlainSight] = [[], []];
    const heist = new Heist(world, dungeon, SENSES, (what, { x, y }) => what === 'caught' && catches.push(`${x} ${y}`));
    world.on('exit', (sentry, state) => {
      if (state !== 'chase' || !world.isAlive(sentry)) return;
      const [from, to] = [world.getPosition(sentry), world.getPosition(heist.hero)];
      chasesEnded++;
      // A look is up to a tenth of a second old.
      if (distance(from, to) < SENSES.sight - 30 && world.hasLineOfSight(heist.map, from.x, from.y, to.x, to.y))
        inPlainSight.push(world.time);
    });
    const autopilot = new Autopilot();
    while (!heist.hasEscaped && heist.catches < 4 && world.time < 120) {
      autopilot.update(heist, DT);
      heist.update(DT);
    }
    assert.deepEqual(inPlainSight, [], `dungeon ${seed}`);
    assert.ok(catches.every((place, at) => place !== catches[at - 1]));
    world.dispose();
  }
  assertAtLeast(chasesEnded, 8);
});
