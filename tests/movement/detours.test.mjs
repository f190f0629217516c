// Routes round bodies that will not move and round danger zones, on every kind of map.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadBaker } from 'miniwits/bake';
import { drawn, open } from '../support/grids.mjs';
import { createBlock, distance, distanceTo, recordStops, settle, walk, WALKER } from '../support/movement.mjs';
import { ai, assertAtLeast, assertAtMost, createWorld } from '../support/world.mjs';

const baker = await loadBaker();
const MAPS = {
  'a grid': (world, grid) => world.createGrid(grid),
  'a navmesh': (world, grid) => world.createNavMesh(baker.bakeGrid({ ...grid, radius: WALKER.radius })),
};

function level(createMap, plan, options) {
  const world = createWorld(options);
  const map = createMap(world, { ...plan, cellSize: 32 });
  const spawn = (x, y, traits) => world.createAgent({ x, y, ...WALKER, map, ...traits });
  return { world, map, spawn, stops: recordStops(world) };
}

/** A river with bridges three cells wide, at y from 64 to 160 and from 480 to 576. */
const isBridge = (row) => (row >= 2 && row <= 4) || (row >= 15 && row <= 17);
const RIVER = drawn(
  Array.from({ length: 20 }, (_, row) => '.'.repeat(12) + (isBridge(row) ? '....' : '####') + '.'.repeat(12)),
);
const FIXES = {
  'hold their position': (world, agent) => world.holdPosition(agent),
  'are external': (world, agent) => world.setTraits(agent, { motion: 'external' }),
};
function holdBridge({ world, spawn }, fix, top = 64) {
  const guards = [12, 36, 60, 84].map((y) => spawn(448, top + y, { radius: 11 }));
  guards.forEach((guard) => fix(world, guard));
  return guards;
}
const statusesOf = (world, agents) => [...new Set(agents.map((agent) => world.getMoveStatus(agent)))];

for (const [kind, createMap] of Object.entries(MAPS)) {
  for (const [what, fix] of Object.entries(FIXES)) {
    const orders = {
      'each to its own place': (world, agent, at) => world.moveTo(agent, 640 + 40 * (at % 5), 60 + 8 * at),
      'to one point': (world, agent) => world.moveTo(agent, 750, 112),
      'after a hero': (world, agent, at, { hero }) => world.chase(agent, hero),
      'down a field': (world, agent, at, { field }) => world.followField(agent, field),
    };
    for (const [how, send] of Object.entries(orders)) {
      if (how === 'down a field' && kind !== 'a grid') continue;
      test(`on ${kind}, with guards who ${what} on one bridge, a crowd sent ${how} takes the other`, () => {
        const stage = level(createMap, RIVER);
        const { world, map, spawn, stops } = stage;
        const guards = holdBridge(stage, fix);
        const hero = spawn(750, 112, { motion: 'external', avoidance: 'none' });
        const exits = [16, 112].map((y) => ({ x: 750, y }));
        const field = kind === 'a grid' && world.createFlowField(map, exits, { radius: 10 });
        const agents = createBlock(world, 20, { x: 60, y: 60, across: 5, map });
        agents.forEach((agent, at) => send(world, agent, at, { hero, field }));
        world.step(60 * 22);
        for (const agent of agents) assertAtLeast(world.getPosition(agent).x, 600, 'the x of a walker');
        assert.deepEqual([...new Set(stops.map(([, status]) => status))], ['arrived']);
        for (const guard of guards) assert.equal(world.getPosition(guard).x, 448);
      });
    }
  }

  test(`on ${kind}, routes know of those who hold their position before anyone has met them`, () => {
    for (const isLate of [false, true]) {
      const stage = level(createMap, RIVER);
      const { world, spawn } = stage;
      const agent = spawn(60, 112);
      world.moveTo(agent, 750, 112);
      if (isLate) world.step(30);
      holdBridge(stage, FIXES['hold their position']);
      const { trail, length } = walk(world, agent, 1500);
      assert.equal(world.getMoveStatus(agent), 'arrived');
      assert.ok(trail.every((point) => distance(point, { x: 448, y: 112 }) > 150));
      assertAtMost(length, 1200, 'the distance walked');
    }
  });

  test(`on ${kind}, with both bridges held, walkers say within seconds that they are stuck`, () => {
    const stage = level(createMap, RIVER);
    const { world, map } = stage;
    for (const top of [64, 480]) holdBridge(stage, FIXES['are external'], top);
    const agents = createBlock(world, 4, { x: 200, y: 100, across: 2, map });
    agents.forEach((agent, at) => world.moveTo(agent, 750, 100 + 30 * at));
    settle(world, agents, 60 * 20);
    assert.deepEqual(statusesOf(world, agents), ['stuck']);
  });

  test(`on ${kind}, a detour that is searched in slices goes on from a snapshot bit for bit`, () => {
    const stage = level(createMap, RIVER, { budgetWork: 6 });
    const { world, spawn } = stage;
    holdBridge(stage, FIXES['hold their position']);
    const agent = spawn(60, 112);
    world.moveTo(agent, 750, 112);
    let copy = ai.restoreWorld(world.snapshot());
    for (let step = 0; step < 150; step++) {
      for (const each of [world, copy]) each.step();
      assert.equal(copy.hash(), world.hash());
      const bytes = copy.snapshot();
      copy.dispose();
      copy = ai.restoreWorld(bytes);
    }
    walk(world, agent, 1500);
    assert.equal(world.getMoveStatus(agent), 'arrived');
  });
}

/** Each adds a zone across the way from (50, 320) to (750, 320), and says how far a point is from it. */
const fromBox = ({ x, y }, [left, top, right, bottom]) =>
  Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
const ZONES = {
  'two circles': (world, seconds) => {
    const centres = [270, 380].map((y) => ({ x: 400, y }));
    for (const { x, y } of centres) world.addDangerCircle(x, y, 70, seconds);
    return (point) => Math.min(...centres.map((centre) => distance(point, centre))) - 70;
  },
  'a box': (world, seconds) => {
    world.addDangerBox(330, 200, 470, 400, seconds);
    return (point) => fromBox(point, [330, 200, 470, 400]);
  },
  'a line': (world, seconds) => {
    world.addDangerLine(400, 150, 400, 450, 40, seconds);
    return (point) => fromBox(point, [400, 150, 400, 450]) - 20;
  },
};

for (const [kind, createMap] of Object.entries({ ...MAPS, 'open ground': () => undefined })) {
  for (const [shape, add] of Object.entries(ZONES)) {
    test(`on ${kind}, a route goes round ${shape}, made before the order or after it`, () => {
      for (const delay of [0, 60]) {
        const { world, spawn } = level(createMap, open(25, 20));
        const agent = spawn(50, 320);
        world.moveTo(agent, 750, 320);
        if (delay > 0) world.step(delay);
        const clearance = add(world, 30);
        const { trail, length } = walk(world, agent, 900);
        assertAtMost(distanceTo(world, agent, 750, 320), 1, 'the miss');
        assertAtLeast(Math.min(...trail.map(clearance)), WALKER.radius, 'the distance from the zone');
        assertAtMost(length, 860, 'the distance walked');
      }
    });
  }

  test(`on ${kind}, a route turns from a zone only after the reaction delay`, () => {
    const { world, spawn } = level(createMap, open(25, 20));
    const brain = world.defineBrain({ senses: { reactionDelay: 1 }, root: { type: 'MoveTo', to: [750, 320] } });
    const agent = spawn(50, 320, { brain });
    world.step(30);
    ZONES['a box'](world, 30);
    world.step(58);
    assert.equal(world.getPosition(agent).y, 320);
    world.step(40);
    assertAtLeast(Math.abs(world.getPosition(agent).y - 320), 5, 'how far it has turned aside');
  });
}

test('a zone that fills the only way is crossed, and one that has ended is not avoided', () => {
  for (const [rows, seconds] of [
    [3, 30],
    [20, 0.5],
  ]) {
    const { world, spawn } = level(MAPS['a grid'], open(25, rows));
    world.addDangerCircle(400, 48, 100, seconds);
    world.step(60);
    const agent = spawn(50, 48);
    world.moveTo(agent, 750, 48);
    assertAtMost(walk(world, agent, 900).length, 720, 'the distance walked');
    assert.equal(world.getMoveStatus(agent), 'arrived');
  }
});

test('a detour on a navmesh may lead over a link', () => {
  const stage = level(MAPS['a navmesh'], RIVER);
  const { world, map, spawn } = stage;
  for (const top of [64, 480]) holdBridge(stage, FIXES['hold their position'], top);
  world.addLink(map, { fromX: 350, fromY: 300, toX: 550, toY: 300 });
  const agent = spawn(60, 112);
  world.moveTo(agent, 750, 112);
  walk(world, agent, 900);
  assertAtMost(distanceTo(world, agent, 750, 112), 1, 'the miss');
});
