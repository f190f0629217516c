// A level is part of its world's snapshots and replays.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { createPlatformer } from 'miniwits/platformer';
import { record } from 'miniwits/replay';
import { assertCatchesUp } from '../replay/support.mjs';
import { ai, assertAtMost, assertRefused, createWorld } from '../support/world.mjs';
import { HERO, createGame, optionsFor } from './game.mjs';

const sample = JSON.parse(
  gunzipSync(readFileSync(new URL('../fixtures/formats/platformer-1.json.gz', import.meta.url))),
);

test('a snapshot of format 1, taken in mid-jump, goes on once createPlatformer is given its map', () => {
  const world = ai.restoreWorld(Buffer.from(sample.snapshot, 'base64'));
  const game = createGame(sample.lines, { world, map: sample.map });
  assert.equal(game.links.length, sample.links);
  game.actors.push({ ...sample.actor });
  const [actor] = game.actors;
  assert.notEqual(world.getCrossing(actor.agent), 0);
  assert.ok(game.runUntil(() => world.getMoveStatus(actor.agent) === 'arrived'));
  assertAtMost(Math.hypot(actor.x - game.at('B').x, actor.y - game.at('B').y), 0.5);
});

test('a map is refused unless the same options made it', () => {
  const { world, platformer } = createGame(sample.lines);
  const other = optionsFor(sample.lines, { body: { ...HERO, jumpHeight: 1 } });
  const grid = world.createGrid({ width: 1, height: 1, walls: [0] });
  for (const map of [platformer.map, grid])
    assertRefused(() => createPlatformer(world, { ...other, map }), 'invalid-argument', /same options/);
  assertRefused(() => world.scrollGrid(platformer.map, 1, 0), 'invalid-argument', /platformer/);
});

test('the hash tells apart levels that differ only in what no link shows', () => {
  const [slow, fast] = [1, 2].map((runSpeed) => createGame(['   ', '   ', '###'], { body: { ...HERO, runSpeed } }));
  assert.deepEqual([slow.links, fast.links], [[], []]);
  assert.notEqual(slow.world.hash(), fast.world.hash());
});

test('a rollback keeps the level, and a replay repeats its making and its steering', () => {
  const world = createWorld({ budgetWork: 500 });
  const recorder = record(world, { hashSeconds: 0 });
  const game = createGame(sample.lines, { world });
  const actor = game.spawn(game.at('A'));
  game.send(actor, game.at('B'));
  const saved = world.snapshot();
  world.setLinkOpen(game.links[0], false);
  world.restore(saved);
  assert.ok(game.runUntil(() => world.getMoveStatus(actor.agent) === 'arrived'));
  assertCatchesUp(recorder, world);
});
