// Writes the samples of today's format, each beside what the public API reports of it. Run it once, at a release that
// changes what is stored. It overwrites nothing.
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { record } from 'miniwits/replay';
import { Game, OPTIONS } from '../../determinism/game.mjs';
import { samplePath } from '../../support/sample-world.mjs';
import { createWorld } from '../../support/world.mjs';
import { createNodesSample, followSignals } from './nodes.mjs';
import { createOrdersSample, finishOrders } from './orders.mjs';
import { ask, plain } from './reports.mjs';

const AGENT_GETTERS = `getTraits getPosition getHeight getVelocity getFacing getMoveStatus getCrossing getState
  getSkillPhase getTarget getLastKnown`.split(/\s+/);
const VARIABLES = {
  getVar: ['hp', 'ore', 'hasPick', 'rites', 'aborted', 'stale'],
  getSymbolVar: ['mood'],
  getPointVar: ['post'],
  getAgentVar: ['friend'],
};

function save(name, bytes, oracle) {
  writeFileSync(samplePath(`${name}-${bytes[4]}.bin`), bytes, { flag: 'wx' });
  writeFileSync(samplePath(`${name}-${bytes[4]}.json.gz`), gzipSync(JSON.stringify(plain(oracle))), { flag: 'wx' });
}

/** Every question that has an answer, as `[method, arguments, answer]`. Handles are tried as each kind of thing. */
function report(world, handles) {
  const reports = [];
  const note = (method, ...args) => {
    try {
      reports.push([method, args, ask(world, method, args)]);
      return reports.at(-1)[2];
    } catch (error) {
      if (error.code === undefined) throw error;
    }
  };
  for (const getter of ['stepCount', 'stepHz', 'agentCount', 'timeScale', 'paused', 'interpolation']) note(getter);
  const agents = Array.from(world.view.ids).filter(Boolean);
  for (const agent of agents) {
    for (const getter of AGENT_GETTERS) note(getter, agent);
    for (const [getter, names] of Object.entries(VARIABLES)) for (const name of names) note(getter, agent, name);
    for (const kind of ['slow', 'haste', 'stun', 'root', 'knockBack']) note('getEffectTime', agent, kind);
    for (const hold of ['occupied', 'reserved']) note('getHeldCell', agent, hold);
    for (const skill of ['重击', 'roar', 'shoot', 'slam']) note('getCooldown', agent, skill);
    for (const action of ['channel', 'dig', 'work']) note('isRunning', agent, action);
    for (const other of agents) if (world.getThreat(agent, other) > 0) note('getThreat', agent, other);
  }
  for (const handle of new Set(handles)) {
    for (const getter of ['isAlive', 'getLink', 'getCells']) note(getter, handle);
    note('findGraphPath', handle, 0, 2);
    const bounds = note('getBounds', handle);
    if (bounds === undefined) continue;
    for (let share = 0.1; share < 1; share += 0.2) {
      const y = bounds.minY + share * (bounds.maxY - bounds.minY);
      note('raycast', handle, bounds.minX + 7, y + 1, bounds.maxX - 7, y + 3);
    }
  }
  for (const name of ['night', 'pace', 'habitGuess', 'habitConfidence']) note('getWorldVar', name);
  for (const team of [2, 3]) note('getTeamVar', team, 'alarm');
  for (const name of ['habit', 'tally']) for (const getter of ['savePredictor', 'getPrediction']) note(getter, name);
  for (const name of ['pilot', 'judge']) note('runNetwork', name, [0.1, 0.5, 1]);
  note('getDifficulty', 'foes');
  return reports;
}

function saveNodes() {
  const { world, agents, timed } = createNodesSample();
  const [bytes, reports] = [world.snapshot(), report(world, [])];
  save('nodes', bytes, { reports, agents, timed, signals: followSignals(world, agents) });
}

function saveOrders() {
  const { world, agents, searches, obstacles, ...others } = createOrdersSample();
  const [bytes, reports] = [world.snapshot(), report(world, Object.values(others).flat())];
  const paths = searches.map((search) => [search, world.stepPath(search, Infinity)]);
  finishOrders(world, agents);
  const endOf = (agent) => ({
    status: world.getMoveStatus(agent),
    ...world.getPosition(agent),
    height: world.getHeight(agent),
  });
  const ends = Object.fromEntries(Object.entries(agents).map(([name, agent]) => [name, endOf(agent)]));
  save('orders', bytes, { reports, agents, obstacles, paths, ends });
}

/** The determinism scenario makes every kind of call, and is short of budget. */
function saveScenario() {
  const game = new Game(createWorld(OPTIONS));
  const { world } = game;
  world.step(0);
  const recorder = record(world, { keyframeSeconds: 4 });
  world.snapshot();
  const keyframes = {};
  while (world.stepCount < 520) {
    game.step();
    const reports = () => report(world, Object.values(game.handles));
    if (world.stepCount === 385) save('scenario', world.snapshot(), { reports: reports() });
    if (world.stepCount % 240 === 0) keyframes[world.stepCount] = reports();
  }
  save('scenario-replay', recorder.save(), {
    keyframes,
    handles: game.handles,
    end: report(world, Object.values(game.handles)),
  });
}

/** It uses nothing beyond the standard preset. */
function savePlain() {
  const world = createWorld();
  const map = world.createGrid({ width: 3, height: 2, walls: [0, 1, 0, 0, 0, 0], cellSize: 32 });
  const children = [
    { type: 'MoveTo', to: [80, 16] },
    { type: 'Set', var: 'isThere', value: true },
  ];
  const brain = world.defineBrain({ vars: { hp: 7, isThere: false }, root: { type: 'MemorySequence', children } });
  world.createAgent({ x: 16, y: 16, radius: 8, speed: 60, map, brain });
  world.step(20);
  const bytes = world.snapshot();
  writeFileSync(samplePath(`plain-${bytes[4]}.bin`), bytes, { flag: 'wx' });
}

savePlain();
saveNodes();
saveOrders();
saveScenario();
