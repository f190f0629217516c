// The world behind the committed snapshots in tests/fixtures/formats. Run this file to save one in today's format.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { drawn } from './grids.mjs';
import { createWorld } from './world.mjs';

export const samplePath = (name) => fileURLToPath(new URL(`../fixtures/formats/${name}`, import.meta.url));

const ROWS = ['............', '.#######....', '.......#.33.', '.......#.33.', '.#######....', '............'];

/** Defines the game's side, and returns the list into which its calls go. */
export function defineHandlers(world) {
  const calls = [];
  world.defineCondition('IsNight', () => false);
  world.defineAction('Sing', {
    start: (agent, { song }) => (calls.push(`start ${song}`), 'running'),
    abort: (agent, { song }) => calls.push(`abort ${song}`),
  });
  return calls;
}

/** A world in the middle of everything: a route, a field, a search, an action, a skill, an effect and a memory. */
function createSample() {
  const world = createWorld({ seed: 7, budgetWork: 400 });
  defineHandlers(world);
  const map = world.createGrid(drawn(ROWS, { cellSize: 32 }));
  const brain = world.defineBrain(readFileSync(samplePath('brain-1.json'), 'utf8'));
  const body = { radius: 8, speed: 60, map };
  const hero = world.createAgent({ x: 368, y: 176, radius: 8, team: 1, motion: 'external', vars: { 名字: '英雄' } });
  const walker = world.createAgent({ ...body, x: 208, y: 80, team: 1, tags: 2 });
  const bard = world.createAgent({ ...body, x: 16, y: 176, team: 2, brain, vars: { role: 'bard' } });
  const knight = world.createAgent({ ...body, x: 344, y: 176, team: 2, brain, vars: { hp: 42.5 } });
  for (let count = 0; count < 8; count++)
    world.chase(world.createAgent({ ...body, x: 16 + 20 * count, y: 16, team: 2 }), hero);
  world.moveTo(walker, 368, 16);
  world.setWall(map, 5, 2, true);
  world.setTeamVar(2, 'alarm', true);
  world.step(20);
  world.addThreat(knight, hero, 5);
  world.applyEffect(walker, 'slow', 1);
  const search = world.startPath(map, 16, 16, 368, 176);
  world.stepPath(search, 3);
  return { world, ids: { map, hero, walker, bard, knight, search } };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { world, ids } = createSample();
  const bytes = world.snapshot();
  writeFileSync(samplePath(`snapshot-${bytes[4]}.bin`), bytes, { flag: 'wx' });
  console.log(ids);
}
