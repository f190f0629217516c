// Snapshots whose layouts are not this build's, as another preset or another version would write them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game, OPTIONS } from '../determinism/game.mjs';
import { withLayouts } from '../support/simulation-version.mjs';
import { createSkirmish } from '../support/skirmish.mjs';
import { ai, assertRefused, createWorld } from '../support/world.mjs';

const game = new Game(ai.createWorld(OPTIONS));
while (game.world.stepCount < 40) game.step();
const BUSY = game.world.snapshot();

test('a section that this build lacks is passed over if it is blank, and one that the snapshot lacks is empty', () => {
  const world = createWorld({ budgetWork: 60 });
  const { play } = createSkirmish(world);
  play(world);
  const twin = ai.restoreWorld(withLayouts(world.snapshot(), (text) => text.replace(' learning ', ' weather ')));
  assert.deepEqual(twin.snapshot(), world.snapshot());
});

test('a world that is read by name goes on bit for bit, also over the memory of earlier restores', () => {
  const other = withLayouts(BUSY, (text) => `${text.trim().split('\n').reverse().join('\n')}\n99 weather 1 *f\n`);
  const [world, twin] = [ai.restoreWorld(BUSY), createWorld()];
  for (const bytes of [BUSY, BUSY, other]) twin.restore(bytes);
  const [first, second] = [world, twin].map((each) => new Game(each, game.handles));
  for (let step = 0; step < 30; step++) assert.equal(second.step(), first.step());
});

test('what this build has no place for is refused by name, and the world stays as it was', () => {
  const world = ai.restoreWorld(BUSY);
  const cases = [
    [' learning ', ' weather ', /has "weather" in it, which needs the "full" preset, or a later version/],
    ['facings:', 'moods:', /has "moods" in it/],
    ['hex>', 'cube>', /has "cube" in it/],
    [/ clock \d+/, ' clock 99', /has "clock" in it, which needs a later version of miniwits/],
    ['facings:*p', 'facings:*q', /damaged/],
    ['facings:*p', 'facings:*{', /damaged/],
    [/^[^]*$/, '', /damaged/],
  ];
  for (const [from, to, message] of cases)
    assertRefused(
      () => world.restore(withLayouts(BUSY, (text) => text.replace(from, to))),
      'invalid-snapshot',
      message,
    );
  assert.deepEqual(world.snapshot(), BUSY);
});
