// The worst that a game can ask of a step, on each kind of map. Run it by itself for the table in docs/reference/robustness.md:
//   node tests/stress/worst-cases.mjs [agents] [side] [quota] [part of a name]
import { fileURLToPath } from 'node:url';
import { loadBaker } from 'miniwits/bake';
import { guardBrain } from 'miniwits/brains';
import { city, largestRegion, marsh } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { createWorld } from '../support/world.mjs';

const RADIUS = 0.3;
/** So slow that nobody arrives, or gets in another's way, while the others wait. */
const CRAWL = 0.05;
const baker = await loadBaker();

function onGrid(world, grid, preparation) {
  const map = world.createGrid(grid);
  if (preparation) world.prepareMap(map, { radius: RADIUS, ...preparation });
  const placeOf = (cell) => [cell % grid.width, Math.floor(cell / grid.width)];
  return {
    map,
    centreOf: (cell) => world.cellToWorld(map, ...placeOf(cell)),
    block(cell) {
      world.setWall(map, ...placeOf(cell), true);
      return () => world.setWall(map, ...placeOf(cell), false);
    },
  };
}

function onMesh(world, grid) {
  const map = world.createNavMesh(baker.bakeGrid({ ...grid, radius: RADIUS }));
  const centreOf = (cell) => ({ x: (cell % grid.width) + 0.5, y: Math.floor(cell / grid.width) + 0.5 });
  return {
    map,
    centreOf,
    block(cell) {
      const obstacle = world.addObstacle(map, { ...centreOf(cell), width: 1, height: 1 });
      return () => world.removeObstacle(obstacle);
    },
  };
}

export const MAPS = {
  grid: [city, onGrid],
  'grid with costs': [marsh, onGrid],
  hexagons: [city, (world, grid) => onGrid(world, { ...grid, shape: 'hex' })],
  hierarchy: [marsh, (world, grid) => onGrid(world, grid, { hierarchy: true })],
  navmesh: [city, onMesh],
  'navmesh with costs': [marsh, onMesh],
};

/** A map with a sealed room in one corner. The agents are outside it. */
function stage(kind, { agents: count, side, quota }) {
  const [draw, build] = MAPS[kind];
  const [world, grid, random] = [createWorld({ budgetWork: quota }), draw(side), seeded(1)];
  const room = [];
  for (let cell = 0; cell < 8 * side; cell++) {
    const depth = Math.max(cell % side, Math.floor(cell / side));
    if (depth < 8) grid.walls[cell] = +(depth >= 6);
    if (depth < 5) room.push(cell);
  }
  const { map, centreOf, block } = build(world, grid);
  const floor = largestRegion(grid);
  // Edits keep to cells of their own, so that they never wall a goal in.
  const isForEdits = (cell) => cell % 4 === 0 && Math.floor(cell / side) % 4 === 0;
  const [sites, places] = [floor.filter(isForEdits), floor.filter((cell) => !isForEdits(cell))];
  let undo;
  return {
    world,
    anywhere: () => centreOf(random.pick(places)),
    sealed: () => centreOf(random.pick(room)),
    middle: centreOf(places[places.length >> 1]),
    spawn: (place, traits) =>
      Array.from({ length: count }, (_, at) =>
        world.createAgent({ ...place(), radius: RADIUS, speed: CRAWL, map, ...traits?.(at) }),
      ),
    edit: () => (undo = undo ? void undo() : block(random.pick(sites))),
  };
}

const hasStatus =
  (world, ...statuses) =>
  (agent) =>
    statuses.includes(world.getMoveStatus(agent));

function sendAll({ world, spawn, anywhere }, goal, options) {
  const agents = spawn(anywhere);
  for (const agent of agents) {
    const { x, y } = goal();
    world.moveTo(agent, x, y, options);
  }
  return { agents, isServed: hasStatus(world, 'moving', 'arrived', 'partial') };
}

function heap({ world, spawn, middle }, traits) {
  const agents = spawn(() => middle, traits);
  const hasLeft = (agent, { x, y } = world.getPosition(agent)) => x !== middle.x || y !== middle.y;
  return { agents, isServed: (agent) => hasLeft(agent) };
}

function chaseAll({ world, spawn, anywhere }, place, options) {
  const [agents, target] = [spawn(anywhere), world.createAgent({ ...place, motion: 'external' })];
  for (const agent of agents) world.chase(agent, target, options);
  return { agents, isServed: hasStatus(world, 'moving', 'arrived', 'partial') };
}

const withEdits = (start) => (scene) => ({ ...start(scene), beforeStep: scene.edit });

/** Each gives the agents, how to tell that one has been served, and what the game does before each step. */
export const CASES = {
  'all on one spot': (scene) => heap(scene, () => ({ speed: 3 })),
  'all on one spot, with ORCA': (scene) => heap(scene, () => ({ speed: 3, avoidance: 'orca' })),
  'all on one spot, of many sizes': (scene) => heap(scene, (at) => ({ speed: 3, radius: at % 8 ? 0.1 : 0.45 })),
  'all on one spot, as a flock'(scene) {
    const behaviors = ['separation', 'alignment', 'cohesion'].map((type) => ({ type, radius: 4 }));
    const [steering, flock] = [scene.world.defineSteering({ behaviors }), heap(scene, () => ({ speed: 3 }))];
    for (const agent of flock.agents) scene.world.steer(agent, steering);
    return flock;
  },
  'all on one spot, as enemies'(scene) {
    const brain = scene.world.defineBrain(guardBrain);
    const { agents } = heap(scene, (at) => ({ brain, team: at % 2 }));
    return { agents, isServed: (agent) => scene.world.getState(agent) === 'fight' };
  },
  'all ask for a path': (scene) => sendAll(scene, scene.anywhere),
  'all goals unreachable': (scene) => ({
    ...sendAll(scene, scene.sealed),
    isServed: hasStatus(scene.world, 'unreachable'),
  }),
  'all goals unreachable, with partial': (scene) => sendAll(scene, scene.sealed, { partial: true }),
  'all chase the unreachable, with partial': (scene) => chaseAll(scene, scene.sealed(), { partial: true }),
  'a wall changes each step, and all ask for a path': withEdits((scene) => sendAll(scene, scene.anywhere)),
  'a wall changes each step, and all chase one': withEdits((scene) => chaseAll(scene, scene.middle)),
  'a wall changes each step, and all goals are unreachable': withEdits((scene) =>
    sendAll(scene, scene.sealed, { partial: true }),
  ),
};

/** Steps until everyone has been served and for a second more, or for `limit` steps. Work is a share of the quota. */
export function play(name, kind, size, limit) {
  const scene = stage(kind, size);
  const { agents, isServed, beforeStep } = CASES[name](scene);
  const result = { most: 0, mean: 0, longestWait: 0, unserved: agents.length };
  for (let [step, waiting] = [1, agents]; step <= Math.min(limit, result.longestWait + 60); step++) {
    beforeStep?.();
    scene.world.step();
    const share = scene.world.stats.work / size.quota;
    result.mean += (share - result.mean) / step;
    // The first step has no earlier one to tell it what movement will cost.
    if (step > 1) result.most = Math.max(result.most, share);
    if (waiting.length > 0) result.longestWait = step;
    waiting = waiting.filter((agent) => !isServed(agent));
    result.unserved = waiting.length;
  }
  scene.world.dispose();
  return result;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [agents = 1000, side = 128, quota = 8000] = process.argv.slice(2, 5).map(Number);
  for (const name of Object.keys(CASES)) {
    for (const kind of Object.keys(MAPS).filter((kind) => `${name}: ${kind}`.includes(process.argv[5] ?? ''))) {
      const { most, mean, longestWait, unserved } = play(name, kind, { agents, side, quota }, 20_000);
      const wait = unserved > 0 ? `${unserved} never served` : `all served in ${longestWait} steps`;
      console.log(`${name}: ${kind}: ${mean.toFixed(2)} of the quota, at most ${most.toFixed(2)}; ${wait}`);
    }
  }
}
