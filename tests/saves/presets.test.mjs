// The presets leave out parts of a snapshot, and still open each other's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { load } from 'miniwits/standard';
import { createGarrison } from '../support/garrison.mjs';
import { samplePath } from '../support/sample-world.mjs';
import { createSkirmish } from '../support/skirmish.mjs';
import { ai as full, stepUntil } from '../support/world.mjs';

const standard = await load();

for (const [name, writer, reader] of [
  ['standard goes on bit for bit from a snapshot of full', full, standard],
  ['and full from one of standard', standard, full],
]) {
  test(`${name}, in the middle of looks and searches`, () => {
    const world = writer.createWorld({ budgetWork: 60 });
    // Only full makes dungeons.
    createGarrison(full, world, { guards: 40, players: 0 });
    const skirmish = writer.createWorld({ budgetWork: 60 });
    const { play } = createSkirmish(skirmish);
    for (const [first, step] of [
      [world, (each) => each.step()],
      [skirmish, play],
    ]) {
      for (let round = 0; round < 8; round++) {
        const twin = reader.restoreWorld(first.snapshot());
        for (let count = 0; count < 15; count++) {
          [first, twin].forEach(step);
          assert.equal(twin.hash(), first.hash(), `step ${first.stepCount}`);
        }
        twin.dispose();
      }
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
