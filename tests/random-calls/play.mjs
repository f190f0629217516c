// Plays a script on several worlds at once, and asserts what must hold after every call.
import assert from 'node:assert/strict';
import { ACTIONS } from '../brains/random-brain.mjs';
import { seeded } from '../support/random.mjs';
import { load, MiniwitsError } from '../support/world.mjs';
import { Handle, QUERIES } from './scripts.mjs';

const workOf = ({ world }) => Object.entries(world.stats.stages).map(([name, { work }]) => `${name} ${work}`);
const EVENTS = ['stop', 'state', 'enter', 'exit', 'attack', 'skill', 'sense', 'target', 'signal', 'link'];
const PROPERTIES = ['paused', 'timeScale'];
const MAKES = {
  createAgent: 'agent',
  createGrid: 'map',
  defineBrain: 'brain',
  defineSteering: 'steering',
  startPath: 'search',
  startPathToAny: 'search',
  createMovementClass: 'map',
  createNavMesh: 'map',
  startGrid: 'setup',
  startNavMesh: 'setup',
  startPreparation: 'setup',
  startMovementClass: 'setup',
  startFlowField: 'setup',
  startScroll: 'setup',
  addObstacle: 'obstacle',
  addLink: 'link',
  createFlowField: 'field',
  moveGroup: 'group',
  createWaypointGraph: 'graph',
};
const FREES = {
  destroyAgent: 'agent',
  destroyMap: 'map',
  cancelPath: 'search',
  finishSetup: 'setup',
  cancelSetup: 'setup',
  removeLink: 'link',
  removeObstacle: 'obstacle',
  destroyFlowField: 'field',
  destroyWaypointGraph: 'graph',
};
const FORBIDDEN_INSIDE = ['tick', 'step', 'hash', 'snapshot'];
const DELIBERATE = new Error('a handler that throws');

export const loadBuilds = () => Promise.all([load({ build: 'simd' }), load({ build: 'baseline' })]);

/** Returns the refusal's code. Any other error is thrown on. */
export function codeOf(error) {
  if (!(error instanceof MiniwitsError) || error.code === 'crashed') throw error;
  return error.code;
}

const noHandles = () => Object.fromEntries(Object.values(MAKES).map((kind) => [kind, []]));

/** A world, the game's handlers for it, and the handles that it has given out. */
export class Game {
  live = noHandles();
  ever = noHandles();
  grids = new Map();
  /** The agents that were created outside their grid, or that it has scrolled away from. */
  entering = new Set();
  inside = [];
  random = seeded(0);
  faults = [];
  /** Calls to leave out, which must make no difference. */
  skips = () => false;

  constructor(world) {
    this.world = world;
    const answer = (choices) => () => {
      this.callFromInside();
      if (this.random() < 0.03) throw DELIBERATE;
      return this.random.pick(choices);
    };
    const [status, verdict] = [answer(['success', 'failure', 'running', 'running']), answer([true, true, false])];
    world.defineAction('plain', { start: status, abort: status });
    world.defineAction('updated', { start: status, update: status, abort: status });
    world.defineAction('picky', { canStart: verdict, start: status });
    world.defineAction('instant', { start: answer(['success']) });
    world.defineCondition('asked', verdict);
    world.defineCondition('cached', verdict, { cache: 0.2 });
    for (const event of EVENTS) world.on(event, verdict);
    world.on('error', ({ cause }) => cause === DELIBERATE || this.faults.push(cause));
  }

  resolve(value) {
    if (value instanceof Handle) {
      if (value.kind === 'run') {
        const runs = this.live.agent.flatMap((agent) => ACTIONS.map((name) => this.world.getRun(agent, name)));
        return runs.filter(Boolean)[value.choice % runs.filter(Boolean).length] ?? 0;
      }
      const handles = (value.mayBeStale ? this.ever : this.live)[value.kind];
      return handles[value.choice % handles.length] ?? 0;
    }
    if (Array.isArray(value)) return value.map((item) => this.resolve(item));
    if (ArrayBuffer.isView(value)) return value.slice();
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.resolve(item)]));
  }

  call(call) {
    if (this.skips(call)) return;
    const { world, live, ever } = this;
    const [{ name }, args] = [call, this.resolve(call.args)];
    const forget = (kind) => (live[kind] = live[kind].filter((handle) => handle !== args[0]));
    // Before the call, because the aborts that it causes already see the agent as gone.
    if (name === 'destroyAgent') forget('agent');
    const entry = { call, args };
    this.log.push(entry);
    try {
      if (PROPERTIES.includes(name)) world[name] = args[0];
      else entry.result = typeof world[name] === 'function' ? world[name](...args) : world[name];
    } catch (error) {
      entry.refusal = codeOf(error);
      return;
    }
    if (name in MAKES) for (const handles of [live, ever]) handles[MAKES[name]].push(entry.result);
    if (name === 'createAgent' && this.grids.get(args[0].map) && mayBeOutside(this, entry.result))
      this.entering.add(entry.result);
    for (const agent of /scrollGrid|finishSetup/.test(name) ? live.agent : []) {
      const { map } = this.world.getTraits(agent);
      if (this.grids.get(map) && mayBeOutside(this, agent)) this.entering.add(agent);
    }
    if (name in FREES) forget(FREES[name]);
    if (name === 'stepPath' && entry.result !== null) forget('search');
    if (name === 'createGrid') this.grids.set(entry.result, args[0]);
    if (name === 'createNavMesh') this.grids.set(entry.result, { shape: 'mesh' });
    if (name === 'createMovementClass') this.grids.set(entry.result, this.grids.get(args[0]));
  }

  callFromInside() {
    const call = this.inside.shift();
    if (call === undefined) return;
    this.call(call);
    const last = this.log.at(-1);
    if (last?.call === call && FORBIDDEN_INSIDE.includes(call.name)) assert.equal(last.refusal, 'busy');
  }

  play(call) {
    Object.assign(this, { inside: [...call.inside], random: seeded(call.seed), log: [], faults: [] });
    this.call(call);
    if (this.faults.length > 0) throw this.faults[0];
  }

  dispose() {
    this.inside = [];
    this.world.dispose();
  }
}

function assertFinite({ view }) {
  for (const column of ['positions', 'interpolated', 'velocities', 'facings']) {
    const { ids } = view;
    const at = view[column].findIndex((value, index) => ids[index >> 1] !== 0 && !Number.isFinite(value));
    if (at >= 0) assert.fail(`${column} are not finite: agent ${ids[at >> 1]} has ${view[column][at]}`);
  }
}

function assertFiniteAnswer({ call: { name }, result }) {
  const numbers =
    name === 'getVisiblePolygon' ? result : (result?.points ?? (result?.x === undefined ? [] : [result.x, result.y]));
  assert.ok(numbers?.every(Number.isFinite) ?? true, `${name} gave a point that is not finite`);
}

function hasRoomFor(world, map, { width, height, cellSize = 1, shape }, radius) {
  if (shape !== undefined) return world.findNearestFloor(map, 0, 0, { radius }) !== null;
  const side = Math.max(1, Math.ceil((2 * radius) / cellSize + 1e-4));
  const cells = (columns, rows) =>
    Array.from({ length: columns * rows }, (_, at) => [at % columns, (at / columns) | 0]);
  const body = cells(side, side);
  return cells(width, height).some(([left, top]) => body.every(([x, y]) => !world.isWall(map, left + x, top + y)));
}

function isOffTheFloor({ world, grids }, agent) {
  const { map, motion } = world.getTraits(agent);
  if (map === 0 || motion === 'external' || world.getCrossing(agent) !== 0) return false;
  const [grid, { x, y }] = [grids.get(map), world.getPosition(agent)];
  if (grid.shape !== undefined) return !world.isReachable(map, x, y, x, y);
  // A point on a wall's very edge may round to either side.
  const around = (axis) =>
    [-1e-4, 1e-4].map((nudge) => Math.max(-1, Math.min(Math.floor(axis / (grid.cellSize ?? 1) + nudge), 2048)));
  const { minX, minY } = world.getBounds(map);
  return around(x - minX).every((column) => around(y - minY).every((row) => world.isWall(map, column, row)));
}

/** `isOffTheFloor` is lenient at a map's edge, and a point on the far edge is outside. */
function mayBeOutside(game, agent) {
  const { x, y } = game.world.getPosition(agent);
  const { minX, minY, maxX, maxY } = game.world.getBounds(game.world.getTraits(agent).map);
  return x < minX || y < minY || x >= maxX || y >= maxY || isOffTheFloor(game, agent);
}

function assertOutOfWalls(game) {
  const { world, live, grids, entering } = game;
  for (const agent of live.agent) {
    const [{ map, radius }, { x, y }] = [world.getTraits(agent), world.getPosition(agent)];
    if (!entering.has(agent) && isOffTheFloor(game, agent) && hasRoomFor(world, map, grids.get(map), radius))
      assert.fail(`inside a wall: agent ${agent} at ${x}, ${y}`);
  }
}

/** Run ids differ between worlds by design, and so do the bytes that hold them. */
const outcomes = ({ log }) =>
  log.map(({ call: { name }, result, refusal }) => [name, refusal, /getRun|snapshot/.test(name) || result]);

/** `onCall` hears of each call before it is made, and of the leading game. */
export function playScript([simd, baseline], { options, calls }, onCall = () => {}) {
  const [lead, twin] = [simd, baseline].map((runtime) => new Game(runtime.createWorld(options)));
  let restored;

  function restore() {
    restored?.dispose();
    restored = new Game((lead.world.stepCount % 2 ? simd : baseline).restoreWorld(lead.world.snapshot()));
    Object.assign(restored, structuredClone({ live: lead.live, ever: lead.ever }));
    // Leaving these out shows that they have no later effect either, even when they are made inside a handler.
    restored.skips = (call) =>
      QUERIES.includes(call.name) || lead.log.some((entry) => entry.call === call && entry.refusal);
    assert.equal(restored.world.hash(), lead.world.hash(), 'restoring changed the hash');
  }

  let hash = lead.world.hash();
  for (const call of calls) {
    onCall(call, lead);
    if (call.name === 'restore') {
      restore();
      continue;
    }
    const [before, stepsBefore] = [hash, lead.world.stepCount];
    for (const game of [lead, twin, restored]) game?.play(call);
    hash = lead.world.hash();
    if (lead.log[0].refusal) assert.equal(hash, before, `a refused ${call.name} changed the hash`);
    if (QUERIES.includes(call.name)) assert.equal(hash, before, `the query ${call.name} changed the hash`);
    assertFinite(lead.world);
    lead.log.forEach(assertFiniteAnswer);
    assert.equal(twin.world.hash(), hash, 'the builds have different hashes');
    assert.deepEqual(outcomes(twin), outcomes(lead), 'the builds gave different answers');
    if (restored) assert.equal(restored.world.hash(), hash, 'the restored world has a different hash');
    // Work in progress is not hashed, so a difference there shows in the work done before it shows in the hash.
    for (const game of lead.world.stepCount > stepsBefore ? [twin, restored ?? twin] : []) {
      assert.deepEqual(workOf(game), workOf(lead), 'the worlds did different amounts of work');
    }
    // A listener may wall an agent in after the step's movement, and it is the next step that moves it out.
    const mayBeWalledIn = lead.log.some(
      ({ call: { name }, refusal }) =>
        /setWall|setTerrain|addObstacle|createBuilding|scrollGrid|finishSetup/.test(name) && !refusal,
    );
    if (lead.world.stepCount > stepsBefore && !mayBeWalledIn) assertOutOfWalls(lead);
  }
  restore();
  for (const game of [lead, twin, restored]) game.dispose();
}
