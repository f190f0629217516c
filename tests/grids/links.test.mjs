// Links on a grid: paths over them, and agents crossing them by a route and by a field.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance, distanceTo, hasStopped, settle, stage } from '../support/movement.mjs';
import { ai, assertAtLeast, assertAtMost, assertNear, assertRefused, stepUntil } from '../support/world.mjs';

const TWO_ROOMS = ['....###....', '....###....', '....###....'];
const ACROSS = { fromX: 112, fromY: 48, toX: 240, toY: 48 };
const [START, GOAL] = [
  { x: 16, y: 16 },
  { x: 336, y: 80 },
];
const TRIP = [START.x, START.y, GOAL.x, GOAL.y];
const KINDS = ['walk', 'teleport', 'door', 'jump', 'drop', 'ladder'];

const ORDERS = {
  route: ({ world }, agent) => world.moveTo(agent, GOAL.x, GOAL.y),
  field: ({ world, map }, agent) => world.followField(agent, world.createFlowField(map, [GOAL], { radius: 10 })),
};

/** An agent that has been sent from one room to the other. `events` gains the arguments of each link event. */
function sent(by, options, traits) {
  const scene = { ...stage(TWO_ROOMS), events: [] };
  scene.link = scene.world.addLink(scene.map, { ...ACROSS, ...options });
  scene.agent = scene.spawn(START.x, START.y, traits);
  scene.world.on('link', (...event) => scene.events.push(event));
  ORDERS[by](scene, scene.agent);
  return scene;
}

function midway(by, kind) {
  const scene = sent(by, { kind });
  stepUntil(scene.world, () => scene.events.length > 0);
  scene.world.step(30);
  assert.equal(scene.world.getCrossing(scene.agent), scene.link);
  return scene;
}

/** Lets every crossing end, and the agent stop. */
function finish({ world, agent }, kind) {
  const land = () => kind !== 'walk' && world.finishLink(agent);
  stepUntil(world, () => (land(), hasStopped(world, agent) && world.getCrossing(agent) === 0));
}

function assertArrived({ world, agent }, { x, y } = GOAL) {
  assert.equal(world.getMoveStatus(agent), 'arrived');
  assertAtMost(distanceTo(world, agent, x, y), 10, 'the distance left');
}

test('a link joins two rooms while it is open and both its ends are floor', () => {
  const { world, map, setWall } = stage(TWO_ROOMS);
  const statuses = () =>
    [TRIP, [...TRIP.slice(2), ...TRIP.slice(0, 2)]].map((ends) => world.findPath(map, ...ends).status);
  const link = world.addLink(map, { ...ACROSS, oneWay: true, open: false });
  assert.deepEqual(statuses(), ['unreachable', 'unreachable']);
  world.setLinkOpen(link, true);
  assert.deepEqual(statuses(), ['found', 'unreachable']);
  const path = world.findPath(map, ...TRIP);
  assert.deepEqual(Array.from(path.points), [16, 16, 112, 48, 240, 48, 336, 80]);
  assert.deepEqual(path.links, [{ point: 1, link }]);
  assertNear(path.cost, 128 + 2 * Math.hypot(96, 32), 1e-3);
  setWall(7, 1, true);
  assert.deepEqual(statuses(), ['unreachable', 'unreachable']);
  setWall(7, 1, false);
  assert.deepEqual(statuses(), ['found', 'unreachable']);
  world.removeLink(link);
  assert.deepEqual(statuses(), ['unreachable', 'unreachable']);
  assertRefused(() => world.getLink(link), 'stale-handle');
});

test('a link reads back as it was given, with its defaults filled in, and its ends stay where they were put', () => {
  const { world, map } = stage(TWO_ROOMS);
  const ends = { fromX: 125, fromY: 35, toX: 226, toY: 35 };
  const defaults = { fromHeight: 0, toHeight: 0, kind: 'walk', oneWay: false, cost: 101, open: true };
  assert.deepEqual(world.getLink(world.addLink(map, ends)), { ...ends, ...defaults });
  assert.deepEqual(Array.from(world.findPath(map, ...TRIP).points.slice(2, 6)), Object.values(ends));
  assert.equal(world.getLink(world.addLink(map, { ...ends, kind: 'teleport' })).cost, 0);
});

test("a map's links serve all its classes, earlier and later ones, and a class's own serve it alone", () => {
  const { world, map } = stage(TWO_ROOMS);
  const earlier = world.createMovementClass(map, {});
  const link = world.addLink(earlier, ACROSS);
  const reach = (...maps) => maps.map((each) => world.isReachable(each, ...TRIP));
  assert.deepEqual(reach(map, earlier, world.createMovementClass(map, {})), [false, true, false]);
  world.destroyMap(earlier);
  assertRefused(() => world.getLink(link), 'stale-handle');
  const [before, shared] = [world.createMovementClass(map, {}), world.addLink(map, ACROSS)];
  const after = world.createMovementClass(map, {});
  assert.deepEqual(reach(map, before, after), [true, true, true]);
  world.setLinkOpen(shared, false);
  assert.deepEqual(reach(map, before, after), [false, false, false]);
});

for (const by of Object.keys(ORDERS)) {
  for (const kind of KINDS) {
    test(`by ${by}: an agent crosses a link of the kind ${kind}, with one event`, () => {
      const scene = sent(by, { kind });
      const { world, agent, link, events, stops } = scene;
      stepUntil(world, () => events.length > 0);
      if (!['walk', 'teleport'].includes(kind)) {
        world.step(120);
        assertAtMost(distanceTo(world, agent, 112, 48), 10, 'the distance from the start of the link');
        const end = {};
        assert.deepEqual([world.getCrossing(agent, end), end], [link, { x: 240, y: 48, height: 0 }]);
        assert.equal(world.getMoveStatus(agent), 'crossing');
        world.finishLink(agent);
        assert.deepEqual(world.getPosition(agent), { x: 240, y: 48 });
      }
      const steps = settle(world, [agent]);
      assertNear(steps, 0.6 * (101 + (kind === 'walk' ? 128 : 0)), 12, 'the steps from the link to the goal');
      assertArrived(scene);
      assert.deepEqual([events, stops], [[[agent, link, kind]], [[agent, 'arrived']]]);
    });
  }

  test(`by ${by}: the distance left counts the link, and falls all the way`, () => {
    const { world, agent } = sent(by, {});
    world.step();
    let left = world.getDistanceLeft(agent);
    assertNear(left, 335, 15, 'the distance left at first');
    settle(world, [agent], 600, () => {
      assertNear(world.getDistanceLeft(agent), left, 12, `the distance left at step ${world.stepCount}`);
      left = world.getDistanceLeft(agent);
    });
    assert.equal(left, 0);
  });

  test(`by ${by}: an agent does not take a link that is shut before it gets there`, () => {
    const { world, agent, link, events } = sent(by, {});
    stepUntil(world, () => distanceTo(world, agent, 112, 48) < 20);
    world.setLinkOpen(link, false);
    world.step(120);
    assert.deepEqual([events, world.getPosition(agent).x < 128], [[], true]);
    // Whoever follows a field waits for a way to open.
    world.setLinkOpen(link, true);
    world.step(300);
    assert.equal(world.getMoveStatus(agent), by === 'field' ? 'arrived' : 'unreachable');
  });

  test(`by ${by}: twenty agents all get over one link`, () => {
    for (const kind of ['walk', 'teleport', 'door']) {
      const scene = sent(by, { kind });
      const { world, spawn, events, stops } = scene;
      for (let at = 1; at < 20; at++) ORDERS[by](scene, spawn(12 + (at % 5) * 22, 12 + Math.floor(at / 5) * 22));
      if (kind === 'door') world.on('link', (agent) => world.finishLink(agent));
      world.on('stop', (agent) => world.destroyAgent(agent));
      stepUntil(world, () => world.agentCount === 0);
      assert.deepEqual([events.length, new Set(stops.map(([, status]) => status))], [20, new Set(['arrived'])], kind);
    }
  });

  test(`by ${by}: an external agent stays where the game has put it, and goes on from there`, () => {
    const scene = sent(by, { kind: 'jump' }, { motion: 'external' });
    const { world, agent, events } = scene;
    const follow = () => {
      const [at, velocity] = [world.getPosition(agent), world.getVelocity(agent)];
      world.setPosition(agent, at.x + velocity.x / 60, at.y + velocity.y / 60);
    };
    stepUntil(world, () => (follow(), events.length > 0));
    world.setPosition(agent, 270, 20);
    world.finishLink(agent);
    assert.deepEqual(world.getPosition(agent), { x: 270, y: 20 });
    settle(world, [agent], 600, follow);
    assertArrived(scene);
  });

  for (const kind of ['walk', 'jump']) {
    const name = `by ${by}, in the middle of a ${kind}`;

    test(`${name}: a new order waits for the far end`, () => {
      const scene = midway(by, kind);
      scene.world.moveTo(scene.agent, START.x, START.y);
      finish(scene, kind);
      assertArrived(scene, START);
      assert.deepEqual([scene.events.length, scene.stops.length], [2, 1]);
    });

    test(`${name}: a stop leaves the agent at the far end`, () => {
      const scene = midway(by, kind);
      scene.world.stop(scene.agent);
      finish(scene, kind);
      scene.world.step(30);
      assertAtMost(distanceTo(scene.world, scene.agent, 240, 48), 2, 'the distance from the far end');
      assert.deepEqual(scene.stops, [[scene.agent, 'cancelled']]);
    });

    test(`${name}: a teleport ends the crossing, and keeps the order`, () => {
      const scene = midway(by, kind);
      scene.world.teleport(scene.agent, 330, 20);
      assert.equal(scene.world.getCrossing(scene.agent), 0);
      assertAtMost(settle(scene.world, [scene.agent]), 45, 'the steps to the goal');
      assertArrived(scene);
    });

    test(`${name}: the agent finishes though the link is removed, or its far end is walled up`, () => {
      for (const spoil of [(scene) => scene.world.removeLink(scene.link), (scene) => scene.setWall(7, 1, true)]) {
        const scene = midway(by, kind);
        spoil(scene);
        finish(scene, kind);
        assertArrived(scene);
      }
    });

    test(`${name}: whoever takes the place of a destroyed agent is on no link`, () => {
      const { world, agent, spawn } = midway(by, kind);
      world.destroyAgent(agent);
      const next = spawn(START.x, START.y);
      world.finishLink(next);
      world.step(120);
      assert.deepEqual([world.getCrossing(next), world.getPosition(next)], [0, START]);
    });

    test(`${name}: a push does not throw the agent off`, () => {
      const scene = midway(by, kind);
      scene.world.knockBack(scene.agent, 0, 30);
      scene.world.step(20);
      finish(scene, kind);
      assertArrived(scene);
      assert.equal(scene.events.length, 1);
    });

    test(`${name}: a restored copy carries on bit for bit`, () => {
      const scene = midway(by, kind);
      const copy = { ...scene, world: ai.restoreWorld(scene.world.snapshot()) };
      assert.equal(copy.world.getCrossing(scene.agent), scene.link);
      for (const each of [scene, copy]) finish(each, kind);
      assertArrived(copy);
      assert.equal(copy.world.hash(), scene.world.hash());
    });
  }
}

test('a stun holds an agent on a link that it walks', () => {
  const { world, agent } = midway('route', 'walk');
  world.applyEffect(agent, 'stun', 1);
  world.step();
  const held = world.getPosition(agent);
  world.step(50);
  assert.deepEqual(world.getPosition(agent), held);
  world.step(30);
  assertAtLeast(distance(world.getPosition(agent), held), 20, 'the distance since');
});

test('chasers, few or many, follow their target through a teleporter that is quicker than walking', () => {
  for (const count of [1, 40]) {
    const { world, map, spawn } = stage(Array(5).fill('.'.repeat(60)));
    world.addLink(map, { fromX: 80, fromY: 80, toX: 1800, toY: 80, kind: 'teleport' });
    const target = spawn(1900, 80, { motion: 'external' });
    const chasers = Array.from({ length: count }, (_, at) => spawn(150 + 22 * (at >> 2), 30 + 30 * (at & 3)));
    for (const chaser of chasers) world.chase(chaser, target);
    world.step(12 * 60);
    for (const chaser of chasers) assertAtMost(distanceTo(world, chaser, 1900, 80), 300, `of ${count}, the distance`);
  }
});

test('moveTo takes a teleporter that is quicker than walking, though the goal is in plain view', () => {
  const { world, map, spawn } = stage(Array(3).fill('.'.repeat(60)));
  world.addLink(map, { fromX: 48, fromY: 48, toX: 1800, toY: 48, kind: 'teleport' });
  const agent = spawn(100, 48);
  world.moveTo(agent, 1900, 48);
  assertAtMost(settle(world, [agent]), 120, 'the steps');
});

test('a stunned agent at the start of a link waits for the stun to end', () => {
  const { world, agent, events } = sent('route', { kind: 'teleport' });
  world.teleport(agent, ACROSS.fromX, ACROSS.fromY);
  world.applyEffect(agent, 'stun', 1);
  world.step(55);
  assert.deepEqual([events.length, world.getPosition(agent).x], [0, ACROSS.fromX]);
  stepUntil(world, () => events.length > 0, 10);
});
