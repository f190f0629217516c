// The presets leave out parts of a snapshot, and still open each other's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { guardBrain } from 'miniwits/brains';
import { load } from 'miniwits/standard';
import { city } from '../support/grids.mjs';
import { samplePath } from '../support/sample-world.mjs';
import { ai as full, stepUntil } from '../support/world.mjs';

const standard = await load();

for (const [name, writer, reader] of [
  ['standard opens the snapshots of full', full, standard],
  ['full opens the snapshots of standard', standard, full],
]) {
  test(`${name}, and guards in the open go on bit for bit`, () => {
    const world = writer.createWorld({ budgetWork: 20 });
    const brain = world.defineBrain(guardBrain);
    for (let at = 0; at < 30; at++)
      world.createAgent({ x: 9 * at, y: 40 * (at % 4), radius: 10, speed: 90, team: 1 + (at % 2), brain });
    for (let round = 0; round < 8; round++) {
      const twin = reader.restoreWorld(world.snapshot());
      for (let step = 0; step < 15; step++) {
        assert.equal(twin.hash(), world.hash(), `step ${world.stepCount}`);
        for (const each of [world, twin]) each.step();
      }
    }
  });

  test(`${name} at any point of a search, and the walker arrives`, () => {
    const world = writer.createWorld({ budgetWork: 10 });
    const map = world.createGrid({ ...city(40), cellSize: 32 });
    const walker = world.createAgent({ x: 16, y: 16, radius: 10, speed: 600, map });
    world.moveTo(walker, 1264, 1264);
    for (let step = 0; step < 12; step++) {
      world.step();
      const twin = reader.restoreWorld(world.snapshot());
      assert.equal(twin.hash(), world.hash());
      stepUntil(twin, () => twin.getMoveStatus(walker) === 'arrived');
    }
  });
}

test('standard opens a snapshot of format 1 that uses nothing more', () => {
  const bytes = readFileSync(samplePath('plain-1.bin'));
  const [small, large] = [standard, full].map((runtime) => runtime.restoreWorld(bytes));
  assert.equal(small.hash(), large.hash());
  const [walker] = small.view.ids;
  assert.equal(small.getVar(walker, 'hp'), 7);
  stepUntil(small, () => small.getVar(walker, 'isThere'));
});

test('standard refuses a snapshot that uses more, and names the preset', () => {
  const layers = [{ inputs: 1, outputs: 1, activation: 'linear', weights: [1], biases: [0] }];
  const plan = { actions: { a: { set: { x: true }, do: { type: 'Wait' } } }, goals: { g: { wants: { x: true } } } };
  const seek = (world) => world.defineSteering({ behaviors: [{ type: 'seek' }] });
  for (const use of [
    (world) => world.createNavMesh({ vertices: [0, 0, 9, 0, 9, 9], polygons: [[0, 1, 2]] }),
    (world) => world.defineNetwork('net', { format: 'miniwits-network', version: 1, layers }),
    (world) => world.defineBrain({ vars: { x: false }, root: { type: 'Planner', ...plan } }),
    (world) => world.steer(world.createAgent({ x: 0, y: 0, speed: 1 }), seek(world), { target: { x: 9, y: 9 } }),
    (world) => world.createAgent({ x: 0, y: 0, avoidance: 'orca' }),
    (world) => world.prepareMap(world.createGrid({ width: 2, height: 1, walls: [0, 0] }), { landmarks: 1 }),
  ]) {
    const world = full.createWorld();
    use(world);
    const open = () => standard.restoreWorld(world.snapshot());
    assert.throws(open, { code: /^(invalid-snapshot|not-in-preset)$/, message: /"full"/ }, `${use}`);
  }
});
