// Brains as assets, targets as nodes, and the events that drive animation.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { EXTENSION } from './extension.mjs';
import { add, addAgent, addNode, assertNear, asset, cc, loaded, miniwits, openScene, play, record } from './rig.mjs';

const { MiniwitsAgent, MiniwitsEvent, MiniwitsExample, MiniwitsMotion } = miniwits;
const readyMade = (name) => asset(JSON.parse(readFileSync(join(EXTENSION, `assets/brains/${name}.json`))));
const addHero = (level, place) => addAgent(level, place, { motion: MiniwitsMotion.Game, team: 0 });

test('a guard walks its nodes, notices the hero and strikes, and its node hears of it', async (t) => {
  const { level } = await openScene(t);
  const route = addNode(level, 0, 50);
  const patrol = [addNode(route, 80, 0), null, addNode(route, 0, 0)];
  const guard = addAgent(level, [0, 50], { brain: readyMade('guard'), patrol, vars: [{ name: 'pause', value: 9 }] });
  const hero = addHero(level, [5000, 50]);
  const [states, attacks, skills, targets, senses] = ['State', 'Attack', 'Skill', 'Target', 'Sense'].map((name) =>
    record(guard.node, MiniwitsEvent[name]),
  );
  play(120);
  assertNear(guard.node.position, [80, 50], 17);
  hero.node.setPosition(200, 50, 0);
  play(120);

  assert.equal(guard.state, 'fight');
  assert.deepEqual(states.slice(0, 2), [
    ['calm.patrol', ''],
    ['fight', 'calm.patrol'],
  ]);
  const named = (calls) => calls[0].map((value) => (value === hero.node ? 'hero' : value));
  assert.deepEqual(named(attacks), ['hero', 'strike']);
  assert.deepEqual(named(skills), ['strike', 'windUp', 'hero']);
  assert.deepEqual(named(targets), ['hero']);
  assert.deepEqual(named(senses), ['seen', 'hero']);
});

test('an animation ends a skill, and the game and the brain signal to each other', async (t) => {
  const { level } = await openScene(t);
  const swing = {
    type: 'MemorySequence',
    children: [
      { type: 'Attack', skill: 'swing' },
      { type: 'Signal', signal: 'swung' },
    ],
  };
  const states = { rest: { transitions: [{ to: 'swing', on: 'go' }] }, swing: { do: swing } };
  const brain = asset({ skills: { swing: { range: 100, recovery: 99 } }, root: { type: 'StateMachine', states } });
  const knight = addAgent(level, [0, 0], { brain, target: addHero(level, [50, 0]).node });
  const signals = record(knight.node, MiniwitsEvent.Signal);
  knight.sendEvent('go');
  play(60);
  assert.deepEqual([knight.state, signals], ['swing', []]);
  knight.finishSkill();
  play(10);
  assert.deepEqual(signals, [['swung']]);
});

test('a brain asset is compiled once, and fields that the game changes take effect', async (t) => {
  const { level, world } = await openScene(t);
  const compiled = t.mock.method(world, 'defineBrain').mock;
  const brain = readyMade('melee');
  const [orc] = [0, 100, 200].map((y) => addAgent(level, [0, y], { brain }));
  play(10);
  assert.deepEqual([compiled.callCount(), orc.state], [1, 'idle']);

  Object.assign(orc, { brain: readyMade('guard'), radius: 5, speed: 7, mass: 9, team: 3 });
  play(10);
  const { radius, speed, mass, team } = world.getTraits(orc.id);
  assert.deepEqual([radius, speed, mass, team, orc.state], [5, 7, 9, 3, 'calm.patrol']);
});

test('an agent follows a node that joins after the call, at its own acceleration', async (t) => {
  const { level, world } = await openScene(t);
  const dog = addAgent(level, [0, 0], { acceleration: 100 });
  dog.follow(addNode(level, 300, 0), { offset: { x: -60, y: 0 } });
  play(60);
  assertNear(dog.node.position, [48, 0], 8);
  dog.turnRate = 90;
  play(300);
  assertNear(dog.node.position, [240, 0], 2);
  assert.equal(world.getTraits(dog.id).turnRate, 90);
});

test('with no brain, an agent chases its target: a plain node, through its lives in a pool, until it is cleared', async (t) => {
  const { level, world } = await openScene(t);
  const lure = addNode(level, 100, 0);
  const orc = addAgent(level, [0, 0], { target: lure });
  play(70);
  assertNear(orc.node.position, [100, 0], 18);
  assertNear(lure.position, [100, 0]);

  lure.active = false;
  play(5);
  lure.setPosition(100, 100, 0);
  lure.active = true;
  play(70);
  assertNear(orc.node.position, [100, 100], 18);

  orc.target = null;
  play();
  assert.equal(world.getMoveStatus(orc.id), 'cancelled');
  orc.target = lure;
  play();
  lure.destroy();
  play(3);
  assert.equal(world.agentCount, 1);
});

test('a fixed target outranks a nearer enemy, and survives a change of brain', async (t) => {
  const { level, world } = await openScene(t);
  const [near, far] = [addHero(level, [100, 0]), addHero(level, [-900, 0])];
  const orc = addAgent(level, [0, 0], { target: far.node });
  play(2);
  orc.brain = readyMade('swarmer');
  play(20);
  assert.equal(world.getTarget(orc.id), far.id);
  orc.target = null;
  play(30);
  assert.equal(world.getTarget(orc.id), near.id);
});

test('in the example, a touch sends the hero, and a guard gives chase', async (t) => {
  await openScene(t);
  const scene = new cc.Scene('Example');
  const { node } = add(addNode(scene, 480, 320), MiniwitsExample);
  cc.director.runSceneImmediate(scene);
  // One frame asks for the library, and the next runs the example.
  for (let frame = 0; frame < 2; frame++) {
    play();
    await loaded();
  }
  const [hero, ...guards] = node.children.map((child) => child.getComponent(MiniwitsAgent)).filter(Boolean);
  const states = guards.map((guard) => record(guard.node, MiniwitsEvent.State));
  cc.input.emit(cc.Input.EventType.TOUCH_START, { getUILocation: () => ({ x: 480, y: 400 }) });
  play(600);
  assertNear(hero.node.position, [0, 80], 60);
  assert.ok(states.flat().some(([state]) => state === 'chase'));
});
