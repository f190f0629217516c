// Each preset plays its part of the library as the full one does, and names the preset that has the rest.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { brotliDecompressSync } from 'node:zlib';
import { MiniwitsError } from 'miniwits';
import * as brains from 'miniwits/brains';
import { miniGameFolder } from '../../scripts/presets.mjs';
import { project } from '../cli/support.mjs';
import { BUILDS, PKG } from './package.mjs';
import { createPhone } from './phone.mjs';

const READY_MADE = Object.keys(brains).flatMap((name) => (name.endsWith('Brain') ? [brains[name]] : []));
const loadPreset = async (preset, options) =>
  (await import(preset === 'full' ? 'miniwits' : `miniwits/${preset}`)).load(options);

/** Grids, paths, fields, movement, effects and queries. It names nothing outside itself, so it can run in any realm. */
function playCrowd(ai) {
  const world = ai.createWorld({ seed: 5, budgetWork: 4000 });
  const walls = Array.from({ length: 400 }, (_, cell) => cell % 20 === 10 && cell > 60);
  const map = world.createGrid({ width: 20, height: 20, cellSize: 32, walls });
  const field = world.createFlowField(map, [600, 600], { radius: 8 });
  const spots = Array.from({ length: 30 }, (_, at) => [40 + 40 * (at % 6), 200 + 40 * Math.floor(at / 6)]);
  const agents = world.createAgents({ radius: 8, speed: 300, team: 2, map }, spots);
  const stops = {};
  world.on('stop', (agent, status) => (stops[agent] = status));
  for (const agent of agents) world.followField(agent, field, { range: 120 });
  world.setRelation(1, 3, 'ally');
  world.applyEffect(agents[0], 'stun', 0.5);
  world.knockBack(agents[1], 30, 0);
  world.destroyAgent(agents[2]);
  world.step(900);
  const near = world.queryCircle(600, 600, 250, new Int32Array(64), { enemiesOf: 1 });
  return JSON.stringify({ hash: world.hash(), stops, near, cost: world.findPath(map, 48, 48, 600, 48).cost });
}

/** Every ready-made brain, across a snapshot. */
function playBrains(ai, definitions) {
  const first = ai.createWorld({ seed: 5, budgetWork: 4000 });
  first.createAgent({ x: 0, y: 0, radius: 10, team: 1, motion: 'external' });
  definitions.forEach((definition, at) =>
    first.createAgent({ x: 60, y: 30 * at - 90, radius: 10, speed: 90, team: 2, brain: first.defineBrain(definition) }),
  );
  first.step(30);
  const world = ai.restoreWorld(first.snapshot());
  let blows = 0;
  world.on('attack', () => blows++);
  world.step(240);
  return JSON.stringify({ hash: world.hash(), blows });
}

const full = await loadPreset('full');
const GAMES = { crowd: [playCrowd], standard: [playCrowd, playBrains], full: [playCrowd, playBrains] };

test('the games do something', () => {
  const [crowd, fight] = GAMES.full.map((play) => JSON.parse(play(full, READY_MADE)));
  assert.deepEqual([Object.values(crowd.stops), crowd.near, crowd.cost], [Array(29).fill('arrived'), 29, 552]);
  assert.ok(fight.blows > 4);
});

for (const [preset, games] of Object.entries(GAMES)) {
  for (const build of BUILDS) {
    test(`the ${build} build of ${preset} plays as the default does, in Node and in the strict realm`, async () => {
      const folder = join(PKG, miniGameFolder(preset));
      const phone = createPhone({ shim: readFileSync(join(folder, 'index.js'), 'utf8') });
      const instantiate = (file) => WebAssembly.instantiate(brotliDecompressSync(readFileSync(join(folder, file))));
      const [inNode, onPhone] = [
        await loadPreset(preset, { build }),
        await phone.miniwits.load({ build, instantiate }),
      ];
      for (const play of games) {
        assert.equal(play(inNode, READY_MADE), play(full, READY_MADE));
        assert.equal(phone.evaluate(`(${play})`)(onPhone, READY_MADE), play(full, READY_MADE));
      }
    });
  }
}

function assertNeeds(preset, call) {
  const isRight = (error) =>
    error instanceof MiniwitsError && error.code === 'not-in-preset' && error.message.includes(`"${preset}" preset`);
  assert.throws(call, isRight, String(call));
}

const SQUARE = { vertices: [0, 0, 9, 0, 9, 9, 0, 9], polygons: [[0, 1, 2, 3]] };

test('crowd names standard for brains and snapshots', async () => {
  const ai = await loadPreset('crowd');
  const world = ai.createWorld();
  assertNeeds('standard', () => world.defineBrain(brains.meleeBrain));
  assertNeeds('standard', () => world.createAgent({ x: 0, y: 0, vars: { hp: 1 } }));
  assertNeeds('standard', () => world.view.states);
  assertNeeds('standard', () => world.snapshot());
  assertNeeds('standard', () => ai.restoreWorld(full.createWorld().snapshot()));
  assert.equal(world.agentCount, 0);
});

for (const preset of ['crowd', 'standard']) {
  test(`${preset} names full for the calls and the options that only that has`, async () => {
    const ai = await loadPreset(preset);
    const world = ai.createWorld();
    const map = world.createGrid({ width: 2, height: 1, walls: [0, 0] });
    assertNeeds('full', () => world.createNavMesh(SQUARE));
    assertNeeds('full', () => world.defineSteering({ behaviors: [{ type: 'seek' }] }));
    assertNeeds('full', () => world.createAgent({ x: 0, y: 0, avoidance: 'orca' }));
    assertNeeds('full', () => world.findPath(map, 0.5, 0.5, 1.5, 0.5, { method: 'hierarchical' }));
    assertNeeds('full', () => world.prepareMap(map));
    assertNeeds('full', () => ai.generateDungeon({ width: 30, height: 30 }));
    assert.equal(ai.crashed, false);
  });
}

test('standard names full for a brain or a snapshot that needs it, and the two open what they have in common', async () => {
  const standard = await loadPreset('standard');
  const STEER = { root: { type: 'Steer', steering: { behaviors: [{ type: 'wander' }] } } };
  assertNeeds('full', () => standard.createWorld().defineBrain(STEER));
  const uses = [
    (world) => world.createNavMesh(SQUARE),
    (world) => world.defineBrain(STEER),
    (world) => world.definePredictor('habit', { actions: ['left', 'right'] }),
    (world) => world.createAgent({ x: 0, y: 0, radius: 1, avoidance: 'orca' }),
  ];
  for (const use of uses) {
    const world = full.createWorld();
    use(world);
    assert.throws(() => standard.restoreWorld(world.snapshot()), { message: /"full" preset/ }, String(use));
  }
  for (const [from, to] of [
    [full, standard],
    [standard, full],
  ]) {
    const world = from.createWorld();
    world.createAgent({ x: 0, y: 0, radius: 10, speed: 90, brain: world.defineBrain(brains.meleeBrain) });
    world.step(50);
    assert.equal(to.restoreWorld(world.snapshot()).hash(), world.hash());
  }
});

test("copy gives a mini-game one preset and one build, and takes away the last copy's wasm", (t) => {
  const cli = project(t, { 'game.json': '{}' });
  const wasm = () => readdirSync(join(cli.folder, 'libs/miniwits')).filter((name) => name.includes('.wasm'));
  cli.run('copy');
  assert.deepEqual(wasm(), ['miniwits-baseline.wasm.br', 'miniwits-simd.wasm.br']);
  cli.run('copy --preset crowd --build baseline');
  assert.deepEqual(wasm(), ['miniwits-crowd-baseline.wasm.br']);
  assert.deepEqual(cli.bytes('libs/miniwits/index.js'), readFileSync(join(PKG, 'minigame-crowd/index.js')));
  cli.fails('copy --preset tiny', 2, /--preset takes crowd, standard, full/);
  cli.fails('copy --preset standard --with debug', 2, /--with debug needs --preset full/);
});
