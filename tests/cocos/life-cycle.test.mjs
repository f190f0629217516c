// Components come and go in any order: before the wasm, out of pools, and across scenes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  add,
  addAgent,
  addNode,
  assertNear,
  asset,
  cc,
  loaded,
  miniwits,
  openScene,
  play,
  startScene,
} from './rig.mjs';

const { MiniwitsAgent, MiniwitsEvent, MiniwitsMap, MiniwitsSource, MiniwitsWorld } = miniwits;
const WAVING = { root: { type: 'Action', name: 'wave' } };

test('components that start before the wasm has loaded keep their orders, and meet the actions defined for them', async () => {
  const { level, host } = startScene();
  const walker = addAgent(level, [0, 0]);
  const waver = addAgent(level, [0, 200], { brain: asset(WAVING) });
  const goal = new cc.Vec3(100, 0, 0);
  walker.moveTo(goal);
  goal.set(-500, 0, 0);
  walker.setVar('gold', 3);
  const wavers = new Set();
  host.whenReady((world) => world.defineAction('wave', { start: (id) => (wavers.add(host.agentOf(id)), 'running') }));

  play(5);
  assert.deepEqual([host.world, walker.world, walker.id, waver.state], [null, null, 0, '']);
  assert.throws(() => host.brainOf(waver.brain), { code: 'busy' });
  await loaded();
  play(90);
  assertNear(walker.node.position, [100, 0]);
  assert.equal(host.world.getVar(walker.id, 'gold'), 3);
  assert.deepEqual(wavers, new Set([waver]));
});

test('a world that is destroyed while it loads never opens', async (t) => {
  const first = startScene().host;
  first.whenReady(() => assert.fail('it opened'));
  await openScene(t);
  assert.ok(!first.world);
});

test('a node from a pool starts afresh, where it was put after being added', async (t) => {
  const { level, world } = await openScene(t);
  const orc = addAgent(level, [0, 0], { vars: [{ name: 'hp', value: 10 }] });
  orc.moveTo(new cc.Vec3(1000, 0, 0));
  play(10);
  orc.setVar('hp', 0);
  const firstLife = orc.id;
  orc.node.parent = null;
  assert.deepEqual([orc.id, world.agentCount], [0, 0]);

  orc.setVar('elite', true);
  orc.node.parent = level;
  orc.node.setPosition(-300, 40, 0);
  play(10);
  assert.notEqual(orc.id, firstLife);
  assert.deepEqual([world.getVar(orc.id, 'hp'), world.getVar(orc.id, 'elite')], [10, true]);
  assertNear(orc.node.position, [-300, 40]);
});

test('a listener may remove agents and add others, in the tick and while nodes are being moved', async (t) => {
  const { level, world } = await openScene(t);
  const [first, second, third] = [0, 100, 200].map((y) => addAgent(level, [0, y], { turning: 1 }));
  for (const orc of [first, second, third]) orc.moveTo(new cc.Vec3(40, orc.node.position.y, 0));
  first.node.on('transform-changed', () => (first.enabled = second.enabled = false));
  third.node.on(MiniwitsEvent.Stop, () => {
    third.node.destroy();
    for (let count = 0; count < 3000; count++) world.createAgent({ x: 5000 + count, y: 0 });
    second.enabled = true;
    second.moveTo(new cc.Vec3(-40, 100, 0));
  });
  play(90);
  assert.equal(world.agentCount, 3001);
  assertNear(second.node.position, [-40, 100]);
});

test('an agent that the game destroys by its handle lets go of its node', async (t) => {
  const { level, world, host } = await openScene(t);
  const orc = addAgent(level, [0, 0]);
  play();
  const { id } = orc;
  world.destroyAgent(id);
  world.createAgent({ x: 500, y: 500 });
  play(3);
  assert.deepEqual([orc.id, host.agentOf(id)], [0, null]);
  assertNear(orc.node.position, [0, 0]);
});

test('a change of scene aborts actions and frees the world, and a persistent agent joins the next', async (t) => {
  const { scene, level, world, host } = await openScene(t);
  const aborted = [];
  world.defineAction('wave', { start: () => 'running', abort: (id) => aborted.push(host.agentOf(id)) });
  const waver = addAgent(level, [0, 100], { brain: asset(WAVING) });
  const hero = addAgent(scene, [7, 8]);
  cc.director.addPersistRootNode(hero.node);
  t.after(() => cc.director.removePersistRootNode(hero.node));
  play(10);

  const next = startScene();
  assert.deepEqual(aborted, [waver]);
  assert.throws(() => world.step(), { code: 'disposed' });
  await loaded();
  play();
  assert.equal(hero.world, next.host.world);
  assertNear(hero.world.getPosition(hero.id), [7, 8]);
});

test('after a crash the nodes stand still, and the next scene loads a new instance', async (t) => {
  const { scene, level, world } = await openScene(t);
  const hero = addAgent(scene, [7, 8]);
  cc.director.addPersistRootNode(hero.node);
  t.after(() => cc.director.removePersistRootNode(hero.node));
  add(add(addNode(level), 'cc.UITransform', { width: 64, height: 64 }).node, MiniwitsMap, {
    source: MiniwitsSource.Colliders,
  });
  play();

  // More floats than there are addresses.
  assert.throws(() => world.bridge.core.reserveList(0, 2 ** 32 - 1), { code: 'crashed' });
  play(2);
  const next = startScene();
  await loaded();
  play();
  assertNear(next.host.world.getPosition(hero.id), [7, 8]);
});

test('agents join the nearest world above them, and move on when theirs is destroyed', async (t) => {
  const { scene, level, world } = await openScene(t);
  const other = add(addNode(scene), MiniwitsWorld);
  const [inner, outer] = [addAgent(addNode(other.node), [0, 0]), addAgent(scene, [0, 0])];
  await loaded();
  play();
  assert.ok(inner.world === other.world && outer.world === world);
  level.destroy();
  play(2);
  assert.equal(outer.world, other.world);
});

test('the world stands still while the director is paused or the component is disabled', async (t) => {
  const { world, host } = await openScene(t);
  play(6);
  const steps = world.stepCount;
  cc.director.pause();
  play(6);
  cc.director.resume();
  host.enabled = false;
  play(6);
  assert.ok(steps > 0 && world.stepCount === steps);
  host.enabled = true;
  play(6);
  assert.ok(world.stepCount > steps);
});

test('a faulty component is reported once, by its node, and the others carry on', async (t) => {
  const { level, logged } = await openScene(t);
  addAgent(level, [0, 100], { brain: asset({ root: { type: 'Chsae' } }) }).node.name = '兽人';
  addAgent(level, [0, 200], { speed: 0 }).moveTo(new cc.Vec3());
  add(level, MiniwitsAgent);
  const orc = addAgent(level, [0, 0]);
  orc.moveTo(new cc.Vec3(50, 0, 0));
  play(5);
  orc.radius = NaN;
  play(60);
  const reasons = [/"兽人".*Chase/s, /world's own node/, /speed/, /radius/];
  const lines = logged();
  assert.equal(lines.length, reasons.length);
  reasons.forEach((reason, at) => assert.match(lines[at], reason));
  assertNear(orc.node.position, [50, 0]);
});

test('an agent with no world says so', async (t) => {
  const { logged } = await openScene(t);
  const scene = new cc.Scene('Empty');
  addAgent(scene, [0, 0]);
  cc.director.runSceneImmediate(scene);
  play(3);
  assert.match(logged().join(), /^miniwits: "Thing" stands still until the scene has a MiniwitsWorld$/);
});
