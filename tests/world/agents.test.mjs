// Agents as things: handles, traits, variables and the bulk view.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/grids.mjs';
import { createBlock, WALKER, withoutMap } from '../support/movement.mjs';
import { assertNear, assertRefused, createWorld, loadRuntime } from '../support/world.mjs';

const ORIGIN = { x: 0, y: 0 };

/** Every call that takes an agent, given this one. `other` is alive. */
const callsOn = (world, agent, other) => [
  ...['destroyAgent', 'getTraits', 'stop', 'getMoveStatus'].map((method) => () => world[method](agent)),
  ...['getPosition', 'getInterpolated', 'getVelocity', 'getFacing'].map((method) => () => world[method](agent)),
  ...['moveTo', 'setPosition', 'teleport', 'setFacing'].map((method) => () => world[method](agent, 5, 5)),
  () => world.setTraits(agent, { speed: 1 }),
  () => world.followPath(agent, [5, 5]),
  () => world.chase(agent, other),
  () => world.chase(other, agent),
  () => world.setVar(agent, 'hp', 1),
  () => world.getVar(agent, 'hp'),
  () => world.view.indexOf(agent),
];

test('50,000 agents get distinct small handles, and all move', () => {
  const world = createWorld();
  const agents = createBlock(world, 50_000, { x: 0, y: 0, across: 250, spacing: 40 });
  assert.deepEqual([world.agentCount, new Set(agents).size], [50_000, 50_000]);
  assert.ok(agents.every((agent) => Number.isInteger(agent) && agent > 0 && agent < 2 ** 30));
  for (const agent of agents) world.moveTo(agent, 1e5, world.getPosition(agent).y);
  world.step(6);
  agents.forEach((agent, at) => assertNear(world.getPosition(agent).x, (at % 250) * 40 + 10, 0.01, 'x'));
  world.dispose();
});

test('one agent too many is refused, until another makes room', () => {
  const world = createWorld();
  const agents = Array.from({ length: 131_072 }, () => world.createAgent(ORIGIN));
  assertRefused(() => world.createAgent(ORIGIN), 'limit', /131072/);
  world.destroyAgent(agents[5]);
  assert.equal(world.isAlive(world.createAgent(ORIGIN)), true);
  world.dispose();
});

test('fault: stale handle', () => {
  const { world, agent: a } = withoutMap();
  world.destroyAgent(a);
  const b = world.createAgent({ x: 7, y: 7, ...WALKER, vars: { hp: 3 } });
  const hash = world.hash();
  for (const call of callsOn(world, a, b)) assertRefused(call, 'stale-handle', /agent|target/);
  assertRefused(() => world.setVar(b, 'foe', { agent: a }), 'stale-handle');
  assert.deepEqual([world.isAlive(a), world.isAlive(b), world.hash()], [false, true, hash]);
});

test('what never was a handle is refused, and is not alive', () => {
  const { world, agent } = withoutMap();
  for (const [code, values] of [
    ['stale-handle', [0, -1, 1, agent + 1]],
    ['invalid-argument', [undefined, null, String(agent), {}]],
  ]) {
    for (const value of values) {
      for (const call of callsOn(world, value, agent)) assertRefused(call, code);
      assert.equal(world.isAlive(value), false);
    }
  }
  for (const value of [NaN, agent + 0.5, agent + 2 ** 32]) {
    for (const call of callsOn(world, value, agent)) assert.throws(call, { name: 'MiniwitsError' });
  }
});

test('no handle comes back, however often agents come and go', () => {
  const world = createWorld();
  const seen = new Set();
  for (let count = 0; count < 20_000; count++) {
    const agent = world.createAgent(ORIGIN);
    seen.add(agent);
    world.destroyAgent(agent);
  }
  assert.deepEqual([seen.size, world.agentCount], [20_000, 0]);
  assert.ok(world.view.length < 10, 'slots are reused');
});

test('a new agent inherits nothing from the last in its slot', () => {
  const { world, agent, stops } = withoutMap({ vars: { hp: 1 } });
  world.moveTo(agent, 0, 500);
  world.step(5);
  world.destroyAgent(agent);
  const [heir, first] = [world, createWorld()].map((home) => {
    const id = home.createAgent({ x: 9, y: 9 });
    return ['getInterpolated', 'getVelocity', 'getFacing', 'getMoveStatus'].map((getter) => home[getter](id));
  });
  assert.deepEqual(heir, first);
  world.step(5);
  assertRefused(() => world.getVar(world.view.ids[0], 'hp'), 'unknown-name');
  assert.deepEqual([Array.from(world.view.positions), stops], [[9, 9], []]);
});

test('traits have defaults, and setTraits changes only those given', () => {
  const world = createWorld();
  const agent = world.createAgent({ x: 4, y: 4 });
  const expected = { radius: 0, speed: 0, mass: 1, team: 0, map: 0, tags: 1, immunities: [] };
  Object.assign(expected, {
    motion: 'steered',
    avoidance: 'separation',
    importance: 'normal',
    avoids: 2 ** 32 - 1,
    priority: 0,
    turnRate: 0,
    acceleration: 0,
  });
  assert.deepEqual(world.getTraits(agent), expected);
  const changes = { radius: 0.5, speed: 3, mass: 8, team: 31, map: world.createGrid(open(8, 8)) };
  Object.assign(changes, { motion: 'external', avoidance: 'none', importance: 'high', avoids: 6, priority: 2 });
  Object.assign(changes, { turnRate: 90, acceleration: 50 });
  for (const [name, value] of Object.entries(changes)) {
    world.setTraits(agent, { [name]: value });
    assert.deepEqual(world.getTraits(agent), Object.assign(expected, { [name]: value }));
  }
  assert.deepEqual(world.getTraits(world.createAgent({ x: 1, y: 1, ...changes })), expected);
});

test('bad traits are refused by name, and change nothing', () => {
  const { world, agent } = withoutMap();
  const [tiny, hash] = [world.createGrid(open(2, 2)), world.hash()];
  const faults = {
    radius: [-1, NaN, Infinity, '1'],
    speed: [-1, NaN, Infinity, null],
    mass: [0, -1, Infinity],
    team: [-1, 32, 1.5, 256],
    map: ['1', 0.5, tiny],
    motion: ['kinematic'],
    avoidance: [false],
    importance: [2],
    raduis: [1],
  };
  for (const [name, values] of Object.entries(faults)) {
    for (const value of values) {
      const traits = { radius: 2, speed: 7, [name]: value };
      assertRefused(() => world.setTraits(agent, traits), 'invalid-argument', new RegExp(name));
      assertRefused(() => world.createAgent({ ...ORIGIN, ...traits }), 'invalid-argument', new RegExp(name));
    }
  }
  assertRefused(() => world.createAgent(), 'invalid-argument', /agent/);
  assertRefused(() => world.setTraits(agent, { radius: 17, map: tiny }), 'limit', /radius/);
  assert.equal(world.hash(), hash);
});

test('setFacing turns an agent until it moves, and getters fill in the object given', () => {
  const { world, agent } = withoutMap();
  world.setFacing(agent, 0, -7);
  world.step();
  const out = {};
  assert.equal(world.getFacing(agent, out), out);
  assert.deepEqual(out, { x: 0, y: -1 });
  assertRefused(() => world.setFacing(agent, 0, 0), 'invalid-argument');
  world.moveTo(agent, -50, 0);
  world.step();
  assert.deepEqual(world.getFacing(agent), { x: -1, y: 0 });
});

test("an external agent's velocity and facing follow from how the game moved it, but not from a teleport", () => {
  const { world, agent } = withoutMap({ motion: 'external', speed: 0 });
  world.setPosition(agent, 0, 2);
  world.step();
  assert.deepEqual(world.getVelocity(agent), { x: 0, y: 120 });
  assert.deepEqual(world.getFacing(agent), { x: 0, y: 1 });
  world.teleport(agent, 500, 0);
  world.step();
  assert.deepEqual(world.getVelocity(agent), ORIGIN);
});

test('variables of each kind come back as they were set, and numbers as doubles', () => {
  const { world, agent: foe } = withoutMap();
  const vars = { hp: 0.1, 生命: 2 ** 53, angry: true, mood: '生气😠', post: { x: 1.5, y: -2 }, foe: { agent: foe } };
  const [born, taught] = [world.createAgent({ ...ORIGIN, vars }), world.createAgent(ORIGIN)];
  for (const [name, value] of Object.entries(vars)) world.setVar(taught, name, value);
  for (const agent of [born, taught]) {
    assert.deepEqual(
      ['hp', '生命', 'angry'].map((name) => world.getVar(agent, name)),
      [0.1, 2 ** 53, true],
    );
    assert.equal(world.getSymbolVar(agent, 'mood'), '生气😠');
    assert.deepEqual(world.getPointVar(agent, 'post'), vars.post);
    assert.equal(world.getAgentVar(agent, 'foe'), foe);
  }
  world.destroyAgent(foe);
  assert.equal(world.getAgentVar(born, 'foe'), 0);
});

test('agents, teams and the world each have their own variables', () => {
  const { world, agent } = withoutMap();
  for (const value of [7, false, 'red', { x: 1, y: 2 }, { agent }]) {
    const name = JSON.stringify(value);
    world.setTeamVar(3, name, value);
    assertRefused(() => world.getWorldVar(name), 'unknown-name');
    world.setWorldVar(name, value);
    assert.deepEqual([world.getTeamVar(3, name), world.getWorldVar(name)], [value, value]);
    assertRefused(() => world.getTeamVar(0, name), 'unknown-name');
    assertRefused(() => world.getVar(agent, name), 'unknown-name');
  }
  for (const team of [-1, 32]) assertRefused(() => world.setTeamVar(team, 'hp', 1), 'invalid-argument', /team/);
});

test('a variable keeps its kind, and a misspelt name gets a suggestion', () => {
  const { world, agent } = withoutMap({ vars: { health: 5, mood: 'calm' } });
  for (const value of [true, 'full', ORIGIN, NaN, undefined, null, [1]]) {
    assertRefused(() => world.setVar(agent, 'health', value), 'invalid-argument', /health/);
  }
  assertRefused(() => world.getVar(agent, 'mood'), 'invalid-argument', /getSymbolVar/);
  assertRefused(() => world.getVar(agent, 'helth'), 'unknown-name', /health/);
  assertRefused(() => world.setVar(agent, '', 1), 'invalid-argument', /name/);
  assert.equal(world.getVar(agent, 'health'), 5);
});

test('thousands of names, in two worlds of one instance, do not get mixed up', () => {
  const worlds = [createWorld(), createWorld()];
  for (let at = 0; at < 6000; at++) {
    worlds[at % 2].setWorldVar(`name ${at}`, `value ${at}`);
    if (at % 1000 === 0) worlds[0].step();
  }
  for (let at = 0; at < 6000; at++) assert.equal(worlds[at % 2].getWorldVar(`name ${at}`), `value ${at}`);
});

test('the view agrees with the getters, and marks empty places with id 0', () => {
  const world = createWorld();
  const agents = createBlock(world, 6, { x: 0, y: 0, across: 3 });
  agents.forEach((agent, at) => world.moveTo(agent, 100 * at, 300));
  const { view } = world;
  const gone = view.indexOf(agents[2]);
  world.destroyAgent(agents.splice(2, 1)[0]);
  world.tick(0.04);
  assert.deepEqual([view.length, view.ids[gone]], [6, 0]);
  const getters = { positions: 'Position', interpolated: 'Interpolated', velocities: 'Velocity', facings: 'Facing' };
  for (const agent of agents) {
    const at = view.indexOf(agent);
    assert.equal(view.ids[at], agent);
    for (const [column, name] of Object.entries(getters)) {
      assert.deepEqual({ x: view[column][2 * at], y: view[column][2 * at + 1] }, world[`get${name}`](agent));
    }
  }
});

test('the view survives memory growth, whoever causes it, and is the same arrays otherwise', async () => {
  const runtime = await loadRuntime();
  const world = createWorld({}, runtime);
  const { view } = world;
  assert.deepEqual([view.length, view.positions.length, view.interpolated.length], [0, 0, 0]);
  const agent = world.createAgent({ x: 3, y: 4 });
  for (const grow of [
    () => createBlock(world, 20_000, { x: 100, y: 100, across: 200 }),
    () => world.createGrid(open(2048, 1024)),
    () => createWorld({}, runtime).createGrid(open(2048, 2048)),
  ]) {
    const before = view.interpolated.buffer;
    grow();
    assert.notEqual(view.positions.buffer, before, 'the memory has grown');
    for (const column of [view.positions, view.interpolated]) assert.deepEqual([column[0], column[1]], [3, 4]);
    assert.deepEqual([view.ids[0], world.getPosition(agent)], [agent, { x: 3, y: 4 }]);
  }
  world.step();
  const { positions, interpolated } = view;
  world.step();
  assert.ok(view.positions === positions && view.interpolated === interpolated && world.view === view);
});

test('a variable given as undefined keeps the brain’s value', () => {
  const world = createWorld();
  const brain = world.defineBrain({ vars: { hp: 5, ammo: 0 }, root: { type: 'Wait' } });
  const agent = world.createAgent({ x: 0, y: 0, brain, vars: { hp: undefined, ammo: 3 } });
  assert.deepEqual([world.getVar(agent, 'hp'), world.getVar(agent, 'ammo')], [5, 3]);
});
