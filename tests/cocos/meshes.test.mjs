// A map that bakes itself from the meshes under its node.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createLevel } from '../bake/levels.mjs';
import { add, addAgent, addNode, assertNear, cc, miniwits, openScene, play } from './rig.mjs';

const { MiniwitsEvent, MiniwitsMap, MiniwitsPlane, MiniwitsSource } = miniwits;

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
  const map = add(addNode(level, 100, 10, 0), MiniwitsMap, { source: MiniwitsSource.Meshes, jumpReach: 1.2 });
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
  const addMap = () => add(addNode(level), MiniwitsMap, { source: MiniwitsSource.Meshes }).node;
  addMap();
  addBlock(addMap(), [0, 0, 0], [9, 1, 9]).mesh.allowDataAccess = false;
  const orc = addAgent(level, [0, 0, 0]);
  await playUntil(() => orc.id !== 0);
  assert.match(logged().join('\n'), /no MeshRenderer.*\n.*Allow Data Access/);
});
