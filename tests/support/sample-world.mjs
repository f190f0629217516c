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

/** The same for navigation: shapes, classes, links, fields, lanes, held cells, a navmesh, ORCA and steering. */
function createNavigationSample() {
  const world = createWorld({ seed: 7, budgetWork: 400 });
  const terrain = Array.from(ROWS.join(''), (cell) => (cell === '3' ? 1 : 0));
  const hexes = world.createGrid(drawn(ROWS, { shape: 'hex', cellSize: 32, originX: -1000, terrain }));
  const dry = world.createMovementClass(hexes, { costs: [1, Infinity] });
  world.prepareMap(hexes, { landmarks: 2, hierarchy: true });
  const [inside, outside, exit] = [
    [6, 2],
    [8, 2],
    [11, 5],
  ].map((cell) => world.cellToWorld(hexes, ...cell));
  const door = world.addLink(hexes, { fromX: inside.x, fromY: inside.y, toX: outside.x, toY: outside.y, kind: 'door' });
  const field = world.createFlowField(dry, [exit]);
  const creep = world.createAgent({ ...inside, radius: 8, speed: 60, map: dry });
  world.followField(creep, field);
  world.occupyCell(creep, 6, 2);

  const mesh = world.createNavMesh({
    vertices: [0, 0, 400, 0, 400, 200, 0, 200],
    polygons: [[0, 1, 2, 3]],
    heights: [0, 40, 40, 0],
  });
  const crate = world.addObstacle(mesh, { x: 200, y: 100, width: 40, height: 120 });
  const runner = world.createAgent({ x: 20, y: 100, radius: 8, speed: 60, map: mesh, avoidance: 'orca', priority: 2 });
  world.moveTo(runner, 380, 100);
  const graph = world.createWaypointGraph({
    points: [0, 500, 300, 500, 300, 900],
    lanes: [
      { from: 0, to: 1 },
      { from: 1, to: 2 },
    ],
  });
  const bird = world.createAgent({ x: 0, y: 1000, speed: 60 });
  world.steer(bird, world.defineSteering({ behaviors: [{ type: 'arrive' }] }), {
    target: { x: 200, y: 1000 },
    range: 1,
  });
  world.step(20);
  return { world, ids: { hexes, dry, mesh, door, field, crate, graph, creep, runner, bird } };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [name, create] of Object.entries({ snapshot: createSample, navigation: createNavigationSample })) {
    const { world, ids } = create();
    const bytes = world.snapshot();
    writeFileSync(samplePath(`${name}-${bytes[4]}.bin`), bytes, { flag: 'wx' });
    console.log(ids);
  }
}
