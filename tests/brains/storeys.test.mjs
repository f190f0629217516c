// Every place that a brain goes to is on its own storey.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as b from 'miniwits/brains';
import { HOUSE } from '../navmesh/meshes.mjs';
import { ai, createWorld, stepUntil } from '../support/world.mjs';

const BELOW = { x: 1, y: 1, radius: 0.3, speed: 8, team: 2 };

const then = (...steps) => b.memorySequence([...steps, b.wait()]);
const onDeck = (world, map) => world.createAgent({ x: 1, y: 1, height: 3, team: 1, motion: 'external', map });

/** Each has a root, and perhaps what the game does first. All send the agent to the deck above it. */
const TRIPS = {
  'a target': [then(b.moveTo('target'))],
  'a point with a height': [then(b.moveTo([1, 1, 3]))],
  'a computed point': [then(b.moveTo('point(target.x + 1, target.y, heightOf(target))'))],
  'an intercept': [then(b.moveTo('intercept(target, 9)'))],
  'a variable set to a target': [then(b.set('spot', 'target'), b.moveTo('spot'))],
  'a variable that the game has set': [
    then(b.moveTo('spot')),
    (world, agent) => world.setVar(agent, 'spot', { x: 1, y: 1, height: 3 }),
  ],
  'what a query has found': [then(b.find('ring', 0.5, 'spot', { around: 'target' }), b.moveTo('spot'))],
  'a place in a claim': [b.claim('seat', then(b.moveTo('spot')), { of: 'target', place: 'spot', radius: 0.5 })],
  'a waypoint': [b.patrol({ points: [{ x: 1, y: 1, height: 3 }] })],
  "the agent's own waypoint": [b.patrol(), (world, agent) => world.setPatrol(agent, [1, 1], [3])],
  'the home that the game has given': [then(b.goHome()), (world, agent) => world.setHome(agent, 1, 1, 3)],
  'the last known place': [then(b.search(0.5))],
  'a stroll round a target': [b.wander(0.5, { around: 'target' })],
  'a place with a shot': [then(b.approach(0.5))],
  'a circle round a target': [b.strafe(0.5)],
};

for (const [name, [root, prepare]] of Object.entries(TRIPS)) {
  test(`the storey counts for ${name}`, () => {
    let world = createWorld();
    const map = world.createNavMesh(HOUSE);
    onDeck(world, map);
    const agent = world.createAgent({ ...BELOW, map, brain: world.defineBrain({ vars: { spot: [1, 1] }, root }) });
    prepare?.(world, agent);
    world = ai.restoreWorld(world.snapshot());
    world.step(360);
    assert.equal(world.getHeight(agent), 3);
    assert.ok(world.getPosition(agent).x < 2.5);
  });
}

test('an agent goes home to the storey that it was created on', () => {
  const world = createWorld();
  const map = world.createNavMesh(HOUSE);
  const agent = world.createAgent({ ...BELOW, height: 3, map, brain: world.defineBrain({ root: b.goHome() }) });
  world.teleport(agent, 1, 1, 0);
  stepUntil(world, () => world.getHeight(agent) === 3 && world.getPosition(agent).x < 1.1);
});

test('a chase goes to the storey where its target was last sensed, and not where that is now', () => {
  const world = createWorld();
  const map = world.createNavMesh(HOUSE);
  const thief = onDeck(world, map);
  const brain = world.defineBrain({ senses: { sightRange: 0.1, memory: 60 }, root: b.chase() });
  const guard = world.createAgent({ ...BELOW, map, brain });
  world.addThreat(guard, thief, 1);
  world.step();
  world.teleport(thief, 8, 0.5, 0);
  stepUntil(world, () => world.getHeight(guard) === 3 && world.getPosition(guard).x < 1.1);
});
