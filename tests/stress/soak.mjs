// Long runs, in which memory must stay flat and timers exact. Run it by itself for the figures in docs/reference/robustness.md:
//   node tests/stress/soak.mjs [steps] [worlds] [hours]
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as brains from 'miniwits/brains';
import { loadWrapped } from '../hosts/package.mjs';
import { meshOf, ROOMS } from '../navmesh/meshes.mjs';
import { open } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const SIDE = 20;
const MOST_AGENTS = 24;
const WORKER = {
  vars: { wood: 0 },
  root: {
    type: 'Planner',
    actions: { chop: { add: { wood: 1 }, do: { type: 'Action', name: 'work', params: { tool: 'axe' } } } },
    goals: { stock: { wants: { wood: '>= 3' } } },
  },
};

export const loadMeasured = () => loadWrapped((name, run) => run);

/** Keeps the newest few of a kind of thing, and frees the rest. */
function latest(count, free) {
  const kept = [];
  return (thing) => kept.push(thing) > count && free(kept.shift());
}

/** A small game that does a little of everything, for ever. Returns what plays one step of it. */
function createGame(world, random) {
  const [grid, mesh] = [world.createGrid(open(SIDE, SIDE)), world.createNavMesh(meshOf(ROOMS))];
  const point = () => [1 + 7 * random(), 1 + 18 * random()];
  const anyMap = () => random.pick([grid, mesh]);
  const [agents, dead] = [[], []];
  world.defineAction('work', { start: () => 'running', update: () => (random() < 0.1 ? 'success' : 'running') });
  const names = ['guard', 'melee', 'kiter', 'boss', 'swarmer', 'critter', 'healer', 'charger', 'companion', 'worker'];
  const kinds = names.map((name) => brains[`${name}Brain`]);
  const minds = [...kinds, WORKER].map((brain) => world.defineBrain(brain));
  const flock = world.defineSteering({ behaviors: [{ type: 'wander' }, { type: 'cohesion', radius: 4 }] });
  world.on('attack', (agent, target) => target !== 0 && world.addThreat(target, agent, 1));
  world.on('error', (error) => assert.fail(error));

  const keepObstacle = latest(4, (obstacle) => world.removeObstacle(obstacle));
  const keepBuilding = latest(2, (building) => world.destroyAgent(building));
  const keepLink = latest(3, (link) => world.removeLink(link));
  const keepField = latest(2, (field) => world.destroyFlowField(field));
  const keepSearch = latest(2, (search) => world.cancelPath(search));
  const keepMap = latest(1, (map) => world.destroyMap(map));

  function replaceAgent() {
    if (agents.length === MOST_AGENTS) {
      const [gone] = agents.splice(random.below(agents.length), 1);
      world.destroyAgent(gone);
      // Some of the dead are remembered for the whole run, and the others for a short while.
      dead[random() < 0.01 ? dead.length % 256 : random.below(Math.min(dead.length, 64))] = gone;
    }
    const [[x, y], avoidance] = [point(), random.pick(['separation', 'separation', 'orca'])];
    const body = { x, y, radius: 0.3, speed: 3, team: random.below(2), map: anyMap(), avoidance };
    const agent = world.createAgent({
      ...body,
      brain: random.pick(minds),
      vars: { mood: random.pick(['calm', '怒']) },
    });
    assert.ok(!dead.some((old) => old === agent || world.isAlive(old)), 'a stale handle is alive again');
    agents.push(agent);
  }

  const withoutBrain = (agent) => (world.setBrain(agent, null), agent);
  const deeds = [
    replaceAgent,
    replaceAgent,
    (agent) => world.setBrain(agent, random.pick(minds)),
    () => world.setWall(grid, random.below(SIDE), random.below(SIDE), random() < 0.15),
    () => world.setCost(grid, random.below(SIDE), random.below(SIDE), random.pick([1, 1, 3])),
    () => keepObstacle(world.addObstacle(mesh, { x: 12 + 7 * random(), y: 20 * random(), radius: 1 })),
    (agent, [fromX, fromY], [toX, toY]) => keepLink(world.addLink(anyMap(), { fromX, fromY, toX, toY })),
    (agent, from, to) => keepSearch(world.startPath(anyMap(), ...from, ...to)),
    (agent, from, to) => world.findPathAsync(anyMap(), ...from, ...to),
    (agent, to) => world.moveTo(withoutBrain(agent), 20 - to[0], to[1], { partial: true }),
    (agent) => world.steer(withoutBrain(agent), flock),
    (agent, exit) => {
      const field = world.createFlowField(grid, exit, { radius: 0.3 });
      if (world.getTraits(agent).map === grid) world.followField(withoutBrain(agent), field);
      keepField(field);
    },
    () => keepMap(world.createMovementClass(grid, { crossesWalls: true })),
    (agent) => world.applyEffect(agent, random.pick(['slow', 'haste', 'stun']), random()),
    (agent, at) => world.makeNoise(...at, 9, agent),
    (agent) => world.sendEvent(agent, 'heard'),
    (agent, to) => {
      const { map } = world.getTraits(agent);
      world.moveGroup(
        agents.filter((other) => other === agent || (world.getTraits(other).map === map && random() < 0.3)),
        ...to,
      );
    },
    (agent) => world.follow(withoutBrain(agent), random.pick(agents.filter((other) => other !== agent))),
    (agent) => world.holdPosition(agent),
    (agent) => world.setTraits(agent, { turnRate: 360, acceleration: 10 }),
    (agent) => world.claim(agent, 'seat', { of: random.pick(agents), capacity: 2 }),
    (agent) => world.findBest(agent, { among: 'enemies', range: 9 }),
    (agent, at) => world.addDangerCircle(...at, 2, 1),
    () =>
      keepBuilding(world.createBuilding(2, 2, { x: 12 + 6 * random(), y: 2 + 16 * random(), map: anyMap(), team: 1 })),
    () => random() < 0.02 && world.restore(world.snapshot()),
  ];
  while (agents.length < MOST_AGENTS) replaceAgent();
  return () => {
    if (random() < 0.5) random.pick(deeds)(random.pick(agents), point(), point());
    world.step();
  };
}

/** Calls `play` so many times, and gives the memory in use after each tenth of them. */
async function watchMemory(memory, count, play, more = () => ({})) {
  const readings = [];
  for (let tenth = 0; tenth < 10; tenth++) {
    for (let done = 0; done < count / 10; done++) play();
    // Promises let go of their results only once the task has ended.
    await new Promise(setImmediate);
    collectGarbage();
    readings.push({ wasm: memory.buffer.byteLength, heap: process.memoryUsage().heapUsed, ...more() });
  }
  return readings;
}

export async function soakSteps(count) {
  const { ai, memory } = await loadMeasured();
  const world = ai.createWorld({ budgetWork: 2000 });
  return watchMemory(memory, count, createGame(world, seeded(1)), () => ({ snapshot: world.snapshot().length }));
}

export async function soakWorlds(count) {
  const [{ ai, memory }, random] = [await loadMeasured(), seeded(1)];
  return watchMemory(memory, count, () => {
    const world = ai.createWorld({ budgetWork: 2000 });
    const play = createGame(world, random);
    for (let step = 0; step < 20; step++) play();
    world.dispose();
  });
}

const signal = (name) => ({ type: 'Signal', signal: name });
const METRONOME = {
  skills: { strike: { windUp: 0.25, cooldown: 1 } },
  root: {
    type: 'Parallel',
    children: [
      {
        type: 'Repeat',
        children: [{ type: 'MemorySequence', children: [{ type: 'Wait', seconds: 0.7 }, signal('wait')] }],
      },
      {
        type: 'StateMachine',
        states: {
          tick: { transitions: [{ to: 'tock', after: 0.3 }] },
          tock: { transitions: [{ to: 'tick', after: 0.3 }] },
        },
      },
    ],
  },
};

/** Starts an agent with timers of several kinds. The result holds each different number of steps that each has taken. */
export function startTimers(world) {
  const [periods, last] = [{}, {}];
  function note(timer) {
    if (timer in last) (periods[timer] ??= new Set()).add(world.stepCount - last[timer]);
    last[timer] = world.stepCount;
  }
  const agent = world.createAgent({ x: 0, y: 0, brain: world.defineBrain(METRONOME) });
  world.on('signal', () => note('wait'));
  world.on('state', () => note('state'));
  world.on('attack', () => note('skill'));
  const poll = () => world.getCooldown(agent, 'strike') === 0 && world.useSkill(agent, 'strike');
  return { periods, poll };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [steps = 1e6, worlds = 1000, hours = 24] = process.argv.slice(2).map(Number);
  const show = (title, readings) => {
    console.log(`${title}, in KB after each tenth`);
    for (const key of Object.keys(readings[0]))
      console.log(`  ${key.padEnd(9)}${readings.map((reading) => Math.round(reading[key] / 1024)).join(' ')}`);
  };
  show(`${steps} steps`, await soakSteps(steps));
  show(`${worlds} worlds`, await soakWorlds(worlds));

  const world = (await loadMeasured()).ai.createWorld({ budgetMs: Infinity });
  const { periods, poll } = startTimers(world);
  for (let frame = 0; frame < hours * 3600 * 60; frame++) (poll(), world.tick(1 / 60));
  console.log(`${hours} hours of frames ran ${world.stepCount} steps. The timers took these steps:`, periods);
}
