// Nodes and agents stay in step, whatever moves them and whatever they hang from.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { add, addAgent, addNode, assertNear, cc, miniwits, openScene, play, record } from './rig.mjs';

const { MiniwitsEvent, MiniwitsMotion, MiniwitsPlane, MiniwitsTurning } = miniwits;
const at = (x, y, z = 0) => new cc.Vec3(x, y, z);

test('on XY an agent keeps its z, and on XZ its y', async (t) => {
  const flat = addAgent((await openScene(t)).level, [0, 0, 5]);
  flat.moveTo(at(60, -30));
  play(60);
  assertNear(flat.node.position, [60, -30, 5]);

  const { level, world } = await openScene(t, { plane: MiniwitsPlane.XZ });
  const solid = addAgent(level, [0, 1.5, 0], { radius: 0.4, speed: 5, turning: MiniwitsTurning.Rotate });
  solid.moveTo(addNode(level, 2, 0, -2));
  play(60);
  assertNear(solid.node.position, [2, 1.5, -2]);
  assertNear(world.getPosition(solid.id), [2, -2]);
  assertNear(solid.node.eulerAngles, [0, 135, 0]);
});

test('an agent under turned and scaled parents arrives at a place in the scene', async (t) => {
  const { scene, level, world } = await openScene(t);
  level.setPosition(480, 320, 0);
  level.setScale(2, 2, 1);
  const inside = addNode(level, 10, 0);
  inside.setRotationFromEuler(0, 0, 90);
  inside.setScale(0.5, 0.25, 0);
  const outside = addNode(scene, -50, 20);
  outside.setScale(-3, 3, 1);
  const [first, second] = [addAgent(inside, [40, 0]), addAgent(outside, [-150, 0])];
  play();
  assertNear(world.getPosition(first.id), [10, 20]);
  assertNear(world.getPosition(second.id), [-40, -150]);

  first.moveTo(at(600, 400));
  second.moveTo(at(300, 100));
  play(90);
  assertNear(first.node.worldPosition, [600, 400]);
  assertNear(second.node.worldPosition, [300, 100]);
});

test('only nodes that moved are written, even while the level scrolls and zooms', async (t) => {
  const { level, world } = await openScene(t);
  const layer = addNode(level, 3.3, 7.7);
  const [still, walker] = [addAgent(layer, [0.1, 200]), addAgent(layer, [0, 0])];
  const hero = addAgent(layer, [0, -200], { motion: MiniwitsMotion.Game });
  walker.moveTo(at(1000, 0));
  play(3);
  const [stillWrites, walkerWrites] = [still, walker].map(({ node }) => t.mock.method(node, 'setPosition').mock);
  const reports = t.mock.method(world, 'setPosition').mock;
  for (let frame = 0; frame < 20; frame++) {
    level.setPosition(frame * 13.7, 0, 0);
    level.setScale(frame / 9, frame / 9, 1);
    play();
  }
  assert.deepEqual([stillWrites.callCount(), walkerWrites.callCount(), reports.callCount()], [0, 20, 0]);
  assertNear(world.getPosition(hero.id), [3.3, -192.3]);
});

test("a parent that moves carries the game's nodes, and leaves steered ones where they are", async (t) => {
  const { level, world } = await openScene(t);
  const raft = addNode(level);
  const [orc, hero] = [addAgent(raft, [0, 0]), addAgent(raft, [0, 100], { motion: MiniwitsMotion.Game })];
  play(2);
  raft.setPosition(30, 0, 0);
  play();
  assertNear(orc.node.worldPosition, [0, 0]);
  assertNear(world.getPosition(hero.id), [30, 100]);
});

test('the game may move a steered node, from anywhere, and it keeps its order', async (t) => {
  const { level } = await openScene(t);
  const orc = addAgent(level, [0, 0]);
  orc.moveTo(at(100, 0));
  play(10);
  orc.node.setPosition(100, 90, 0);
  play();
  assertNear(orc.node.position, [100, 90], 3);
  orc.node.on(MiniwitsEvent.Stop, () => orc.node.setPosition(-70, -70, 0));
  play(90);
  assertNear(orc.node.position, [-70, -70]);

  orc.node.parent = addNode(level, 500, 0);
  play(2);
  assertNear(orc.world.getPosition(orc.id), [430, -70]);
});

test('a hop does not slow an agent down', async (t) => {
  const { level } = await openScene(t);
  const [hopper, walker] = [addAgent(level, [0, 0]), addAgent(level, [0, 100])];
  for (const { node } of [hopper, walker]) node.getComponent('MiniwitsAgent').moveTo(at(1000, node.position.y));
  for (let frame = 0; frame < 30; frame++) {
    hopper.node.setPosition(hopper.node.position.x, hopper.node.position.y, frame);
    play();
  }
  assertNear(hopper.node.position, [walker.node.position.x, 0, 29]);
});

test('nodes turn or mirror to face their way, and start facing as they were placed', async (t) => {
  const { level, world } = await openScene(t);
  const tank = addAgent(level, [0, 0], { turning: MiniwitsTurning.Rotate });
  const sprite = addAgent(level, [0, 500], { turning: MiniwitsTurning.Mirror });
  tank.node.setRotationFromEuler(0, 0, 90);
  sprite.node.setScale(-2, 2, 1);
  play(2);
  assertNear(world.getFacing(tank.id), [0, 1]);
  assertNear(world.getFacing(sprite.id), [-1, 0]);

  tank.moveTo(at(-100, -100));
  sprite.moveTo(at(5, 900));
  play(10);
  assertNear(tank.node.eulerAngles, [0, 0, -135]);
  assertNear(sprite.node.scale, [-2, 2, 1]);
  sprite.moveTo(at(500, 500));
  play(10);
  assertNear(sprite.node.scale, [2, 2, 1]);
});

test('root motion moves the node at its own pace, along the desired velocity', async (t) => {
  const { level } = await openScene(t, { plane: MiniwitsPlane.XZ });
  level.setRotationFromEuler(0, 90, 0);
  const knight = addAgent(level, [0, 0, 0], { motion: MiniwitsMotion.Game, radius: 0.4, speed: 3 });
  const stops = record(knight.node, MiniwitsEvent.Stop);
  knight.moveTo(at(0, 0, -2), { range: 0.1 });
  play(2);
  assertNear(knight.getDesiredVelocity(), [0, 0, -3]);
  assertNear(knight.node.position, [0, 0, 0]);
  for (let frame = 0; frame < 150; frame++) {
    knight.node.setPosition(knight.node.position.x - knight.getDesiredVelocity().z / 120, 0, 0);
    play();
  }
  assert.deepEqual(stops, [['arrived']]);
  assertNear(knight.node.worldPosition, [0, 0, -2], 0.11);
});

test('a 2D rigid body is driven at its speed, held by a stun, and stopped at its goal', async (t) => {
  const { level, world } = await openScene(t);
  const orc = addAgent(level, [0, 0], { motion: MiniwitsMotion.Physics });
  add(orc.node, 'cc.RigidBody2D', { gravityScale: 0 });
  orc.moveTo(at(150, 0), { range: 2 });
  play(30);
  assertNear(orc.node.position, [60, 0], 5);
  world.applyEffect(orc.id, 'stun', 0.5);
  play(25);
  assertNear(orc.node.position, [60, 0], 5);
  play(120);
  assertNear(orc.node.position, [150, 0], 3);
});

test('a 3D rigid body is driven across, and falls as it would', async (t) => {
  const { level } = await openScene(t, { plane: MiniwitsPlane.XZ });
  const orc = addAgent(level, [0, 0, 0], { motion: MiniwitsMotion.Physics, radius: 0.4, speed: 3 });
  add(orc.node, 'cc.RigidBody', { linearDamping: 0 });
  orc.moveTo(at(0, 0, 50));
  play(60);
  assertNear(orc.node.position, [0, -5, 3], 0.3);
});

test('Physics without a rigid body is refused', async (t) => {
  const { level, logged } = await openScene(t);
  addAgent(level, [0, 0], { motion: MiniwitsMotion.Physics });
  play(3);
  assert.match(logged().join(), /no RigidBody2D or RigidBody$/);
});
