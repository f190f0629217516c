// A map that bakes itself from the meshes under its node.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { createLevel } from '../bake/levels.mjs';
import { temporaryFolder } from '../hosts/package.mjs';
import { write } from '../npm/project.mjs';
import { EXTENSION } from './extension.mjs';
import { add, addAgent, addNode, assertNear, cc, miniwits, openScene, play } from './rig.mjs';

const { MiniwitsEvent, MiniwitsMap, MiniwitsPlane, MiniwitsSource } = miniwits;
const WASM = join(EXTENSION, 'assets/baker/miniwits-bake.bin');
const baker = Object.assign(new cc.BufferAsset(), { _nativeAsset: readFileSync(WASM) });

/** A unit cube from its node's origin, scaled to `size`. */
function addBlock(parent, place, size, renderer = 'cc.MeshRenderer') {
  const [node, cube] = [addNode(parent, ...place), createLevel()];
  cube.box(0, 0, 1, 1, 0, 1);
  node.setScale(...size);
  return add(node, renderer, { mesh: cc.utils.MeshUtils.createMesh(cube) });
}

async function playUntil(isDone) {
  for (let wait = 0; !isDone(); wait++) {
    assert.ok(wait < 5000, 'it did not happen');
    await new Promise((resolve) => setTimeout(resolve, 1));
    play();
  }
}

test('agents wait for the bake, and then climb stairs and jump, past all that moves', async (t) => {
  const { level, logged } = await openScene(t, { plane: MiniwitsPlane.XZ });
  const map = add(addNode(level, 100, 10, 0), MiniwitsMap, { source: MiniwitsSource.Meshes, baker, jumpReach: 1.2 });
  addBlock(map.node, [8, -1, 0], [-8, 1, 4]);
  for (let step = 0; step < 5; step++)
    addBlock(map.node, [8 + 0.3 * step, 0, 0], [5 - 0.3 * step, 0.3 * (step + 1), 4]);
  addBlock(map.node, [14, 0, 0], [4, 1.5, 4]);
  addBlock(map.node, [30, 0, 0], [4, 1, 4]);
  const barrier = (renderer) => addBlock(map.node, [5, 0, -1], [1, 3, 6], renderer);
  barrier().enabled = false;
  barrier().node.active = false;
  barrier().node.addComponent('cc.RigidBody').enabled = false;
  barrier('cc.SkinnedMeshRenderer');

  const orc = addAgent(level, [102, 10, 2], { radius: 0.4, speed: 8 });
  orc.node.on(MiniwitsEvent.Link, () => orc.finishLink());
  orc.moveTo(new cc.Vec3(116, 11.5, 2));
  await playUntil(() => (assert.equal(orc.id === 0, map.id === 0), map.id !== 0));
  play(180);
  assertNear(orc.node.position, [116, 11.5, 2], 0.1);
  assert.deepEqual(map.islands.map(({ canEnter }) => canEnter).sort(), [false, true, true]);
  assert.match(logged().join(), /no way leads to the floor at \(132.\d, 11.0, 2.\d\)$/);
});

test('a map that cannot bake says what to change, and holds no agent back', async (t) => {
  const { level, logged } = await openScene(t, { plane: MiniwitsPlane.XZ });
  const addMap = (fields) => add(addNode(level), MiniwitsMap, { source: MiniwitsSource.Meshes, ...fields }).node;
  addMap();
  addMap({ baker });
  addBlock(addMap({ baker }), [0, 0, 0], [9, 1, 9]).mesh.allowDataAccess = false;
  const orc = addAgent(level, [0, 0, 0]);
  await playUntil(() => orc.id !== 0);
  assert.match(logged().join('\n'), /Baker is empty.*\n.*no MeshRenderer.*\n.*Allow Data Access/);
});

test("a mini-game gets the baker's wasm only if a scene refers to it", async (t) => {
  const { uuid } = JSON.parse(readFileSync(`${WASM}.meta`));
  for (const name of [uuid, 'another']) {
    const dest = temporaryFolder(t);
    write(dest, { [`assets/main/native/${name.slice(0, 2)}/${name}.a1b2c.bin`]: 'bytes' });
    await createRequire(`${EXTENSION}/`)('./hooks.js').onAfterBuild({}, { dest });
    assert.equal(existsSync(join(dest, 'libs/miniwits/miniwits-bake.wasm.br')), name === uuid);
  }
});
