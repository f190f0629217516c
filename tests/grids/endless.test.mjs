// A grid that scrolls under its agents, and an origin that moves.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createPlatformer } from 'miniwits/platformer';
import { record } from 'miniwits/replay';
import { ROOMS, meshOf } from '../navmesh/meshes.mjs';
import { createGame, optionsFor } from '../platformer/game.mjs';
import { assertCatchesUp } from '../replay/support.mjs';
import { city, open } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { SHAPES } from '../support/shapes.mjs';
import { ai, assertAtMost, assertNear, assertRefused, createWorld, stepUntil } from '../support/world.mjs';

const noise = (column, row, salt) => seeded(Math.imul(column, 7919) + Math.imul(row, 104729) + salt)();
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The cells of a window on an endless plain. */
function windowAt(left, top, width, height, cellAt) {
  const cells = Array.from({ length: width * height }, (_, at) =>
    cellAt(left + (at % width), top + Math.floor(at / width)),
  );
  return Object.fromEntries(Object.keys(cells[0]).map((key) => [key, cells.map((cell) => cell[key])]));
}

for (const [name, shape] of Object.entries(SHAPES)) {
  test(`${name}: a scrolled grid keeps its cells' places and edits, and is the grid made there`, () => {
    const [world, random, width, height] = [createWorld(), seeded(4), 13, 10];
    const built = new Set();
    const cellAt = (column, row) => ({
      walls: noise(column, row, 1) < 0.2,
      costs: noise(column, row, 2) < 0.3 ? 3 : 1,
      terrain: +(noise(column, row, 3) < 0.2),
    });
    const editedAt = (column, row, cell = cellAt(column, row)) => ({
      ...cell,
      walls: cell.walls || built.has(`${column},${row}`),
    });
    let [left, top] = [0, 0];
    const map = world.createGrid({ ...shape, width, height, ...windowAt(0, 0, width, height, cellAt) });
    const swimmers = { costs: [1, Infinity] };
    const view = world.createMovementClass(map, swimmers);
    for (let round = 0; round < 6; round++) {
      const [columns, rows] = [0, 1].map(() => 2 * (random.below(5) - 2));
      built.clear();
      const [kept, wasWall] = [world.cellToWorld(map, 6, 5), world.isWall(map, 6, 5)];
      built.add(`${left + 6},${top + 5}`);
      world.setWall(map, 6, 5, true);
      [left, top] = [left + columns, top + rows];
      world.scrollGrid(map, columns, rows, windowAt(left, top, width, height, cellAt));
      assert.deepEqual(world.worldToCell(map, kept.x, kept.y), { column: 6 - columns, row: 5 - rows });
      assertAtMost(apart(world.cellToWorld(map, 6 - columns, 5 - rows), kept), 1e-3);

      const { minX: originX, minY: originY } = world.getBounds(map);
      const cells = windowAt(left, top, width, height, editedAt);
      const fresh = world.createGrid({ ...shape, width, height, originX, originY, ...cells });
      for (const pair of [
        [map, fresh],
        [view, world.createMovementClass(fresh, swimmers)],
      ]) {
        for (let trip = 0; trip < 10; trip++) {
          const [a, b] = [0, 1].map(() => world.cellToWorld(map, random.below(width), random.below(height)));
          assert.deepEqual(...pair.map((each) => world.findPath(each, a.x, a.y, b.x, b.y)));
        }
      }
      world.setWall(map, 6 - columns, 5 - rows, wasWall);
    }
  });
}

test('links and held cells stay where they are, and what scrolls off the map is let go', () => {
  const world = createWorld();
  const map = world.createGrid({ width: 8, height: 1, walls: [0, 0, 0, 0, 0, 1, 0, 0] });
  world.addLink(map, { fromX: 4.5, fromY: 0.5, toX: 6.5, toY: 0.5, kind: 'teleport' });
  const [first, second] = [0, 3].map((column) => {
    const agent = world.createAgent({ x: column + 0.5, y: 0.5, map });
    world.occupyCell(agent, column, 0);
    return agent;
  });
  world.scrollGrid(map, 2, 0);
  assert.deepEqual([world.getHeldCell(first), world.getHeldCell(second)], [null, { column: 1, row: 0 }]);
  assert.equal(world.findPath(map, 3.5, 0.5, 9.5, 0.5).cost, 4);

  const hex = world.createGrid(open(4, 4, { shape: 'hex' }));
  const hash = world.hash();
  assertRefused(() => world.scrollGrid(hex, 0, 1), 'invalid-argument', /even/);
  assertRefused(() => world.scrollGrid(map, 1, 0, { walls: [0] }), 'invalid-argument', /walls/);
  assertRefused(() => world.scrollGrid(map, 1, 0, { costs: Array(8).fill(-1) }), 'invalid-argument', /costs/);
  assertRefused(() => world.shiftOrigin(-2e5, 0), 'invalid-argument', /100000 of its cells/);
  assert.equal(world.hash(), hash);
});

test('a horde keeps up with a hero across an endless map, in a replay too', () => {
  const [world, side, random] = [createWorld({ budgetWork: 600 }), 40, seeded(1)];
  const recorder = record(world);
  const cellAt = (column, row) => ({ walls: row % 5 < 2 && (column + 3 * Math.floor(row / 5)) % 7 < 2 });
  const map = world.createGrid({ width: side, height: side, cellSize: 32, ...windowAt(0, 0, side, side, cellAt) });
  const hero = world.createAgent({ x: 640, y: 592, radius: 10, motion: 'external' });
  const horde = Array.from({ length: 40 }, () =>
    world.createAgent({ x: 300 * random(), y: 1280 * random(), radius: 8, speed: 200, map }),
  );
  for (const agent of horde) world.chase(agent, hero);
  let left = 0;
  for (let step = 1; step <= 1200; step++) {
    world.setPosition(hero, world.getPosition(hero).x + 2.5, 592);
    if (world.worldToCell(map, world.getPosition(hero).x, 592).column > side / 2)
      world.scrollGrid(map, 1, 0, windowAt(++left, 0, side, side, cellAt));
    if (step % 250 === 0) world.shiftOrigin(512, 0);
    world.step();
    if (step % 20 > 0) continue;
    for (const { x, y } of horde.map((agent) => world.getPosition(agent))) {
      const { column, row } = world.worldToCell(map, x, y);
      assert.ok(column < 0 || !world.isWall(map, column, row), `step ${step}: in a wall at ${x}, ${y}`);
    }
  }
  assert.deepEqual([left, world.stats.fields], [93, 1]);
  for (const agent of horde) assertAtMost(apart(world.getPosition(agent), world.getPosition(hero)), 300);
  assertCatchesUp(recorder, world);
});

test('those who are bound for one point still get there when the grid scrolls under them', () => {
  const world = createWorld();
  const map = world.createGrid({ ...city(48), cellSize: 32 });
  const goal = world.findNearestFloor(map, 1200, 1050, { radius: 16 });
  const crowd = Array.from({ length: 30 }, (_, at) =>
    world.createAgent({ x: 300 + 10 * at, y: 528, radius: 8, speed: 200, map }),
  );
  for (const agent of crowd) world.moveTo(agent, goal.x, goal.y);
  world.step(30);
  assert.equal(world.stats.fields, 1);
  world.scrollGrid(map, 6, 6);
  stepUntil(world, () => crowd.every((agent) => world.getMoveStatus(agent) === 'arrived'), 900);
  for (const agent of crowd) assertAtMost(apart(world.getPosition(agent), goal), 120);
});

/** Agents that between them hold every kind of position. */
function createBusyWorld() {
  const world = createWorld({ budgetWork: 2000 });
  const walls = Array.from({ length: 400 }, (_, at) => at % 20 === 10);
  const grid = world.createGrid({ width: 20, height: 20, walls });
  world.addLink(grid, { fromX: 9.5, fromY: 15.5, toX: 11.5, toY: 15.5 });
  const mesh = world.createNavMesh(meshOf(ROOMS, { radius: 0.25 }));
  world.addObstacle(mesh, { x: 14, y: 6, width: 2, height: 6 });
  const agents = [];
  const add = (x, y, more) =>
    agents[agents.push(world.createAgent({ x, y, radius: 0.25, speed: 3, avoidance: 'none', ...more })) - 1];
  const thinking = (root, more) => ({ brain: world.defineBrain({ root, ...more }) });

  world.moveTo(add(1.5, 1.5, { map: grid }), 18.5, 1.5);
  world.moveTo(add(1, 1, { map: mesh }), 19, 3);
  world.followField(add(3.5, 9.5, { map: grid }), world.createFlowField(grid, [18.5, 18.5]));
  world.followPath(add(0, 0), [6, 0, 6, 6, 0, 6]);
  const box = {
    behaviors: [
      { type: 'flee' },
      {
        type: 'stayInBounds',
        bounds: [
          [0, 0],
          [12, 12],
        ],
      },
    ],
  };
  world.steer(add(5, 5), world.defineSteering(box), { threat: { x: 2, y: 4 } });
  add(2, 2, { ...thinking({ type: 'Patrol' }), patrol: [2, 2, 8, 2, 8, 8] });
  const errand = [
    { type: 'Wait', seconds: 2 },
    { type: 'MoveTo', to: 'spot' },
    { type: 'GoHome' },
    { type: 'Wait', seconds: 99 },
  ];
  add(4, 4, thinking({ type: 'Sequence', children: errand }, { vars: { spot: [9, 4] } }));
  const listen = [
    { type: 'Wait', seconds: 2 },
    { type: 'MoveTo', to: 'lastKnown' },
  ];
  add(30, 30, { ...thinking({ type: 'Sequence', children: listen }, { senses: { hearing: 1 } }), team: 2 });
  world.makeNoise(36, 33, 20);
  const graph = world.createWaypointGraph({ points: [0, 0, 5, 9], lanes: [{ from: 0, to: 1 }] });
  const search = world.startPath(grid, 1.5, 1.5, 18.5, 1.5);
  world.stepPath(search, 1);
  const setup = world.startGrid(open(2, 2));
  return { world, agents, grid, graph, search, setup };
}

test('after the origin moves, everything goes on as it would have, and so does a snapshot', () => {
  for (const when of [1, 60, 170, 330]) {
    const [still, moved] = [createBusyWorld(), createBusyWorld()];
    for (const { world } of [still, moved]) world.step(when);
    const [x, y] = [64, -128];
    moved.world.shiftOrigin(x, y);
    const copy = ai.restoreWorld(moved.world.snapshot());
    for (let second = 0; second < 14; second++) {
      for (const world of [still.world, moved.world, copy]) world.step(60);
      still.agents.forEach((agent, number) => {
        const place = still.world.getPosition(agent);
        const gap = apart({ x: place.x - x, y: place.y - y }, moved.world.getPosition(agent));
        assertAtMost(gap, 0.3, `shifted at step ${when}: agent ${number}'s distance from its twin in second ${second}`);
      });
    }
    assert.equal(copy.hash(), moved.world.hash());

    const { world, search, setup, graph, agents } = moved;
    assert.deepEqual([...world.stepPath(search, 1e9).points.slice(-2)], [18.5 - x, 1.5 - y]);
    assert.equal(world.getBounds(world.finishSetup(setup)).minX, -x);
    world.followGraph(agents[3], graph, { start: 0, goal: 1 });
    stepUntil(world, () => world.getMoveStatus(agents[3]) === 'arrived');
    assertAtMost(apart(world.getPosition(agents[3]), { x: 5 - x, y: 9 - y }), 0.5);
  }
});

test('a navmesh that was made far away stays joined when the origin comes to it', () => {
  const world = createWorld();
  const far = (points) => points.map((value) => value + 30000);
  // The second polygon meets the first in the middle of a slanting edge, where rounding leaves a gap.
  const vertices = far([0, 0, 9, 0, 0, 7, 6.3, 2.1, 9, 7, 2.7, 4.9]);
  const map = world.createNavMesh({
    vertices,
    polygons: [
      [0, 1, 2],
      [3, 4, 5],
    ],
  });
  const before = world.findPath(map, ...far([1, 1, 6, 5]));
  world.shiftOrigin(30000, 30000);
  assertNear(world.findPath(map, 1, 1, 6, 5).cost, before.cost, 0.01);
});

test('a platformer moves with the origin', () => {
  const lines = ['      ', '      ', '      ', '##  ##'];
  const { world, platformer } = createGame(lines);
  world.shiftOrigin(64, 32);
  const [from, to] = [-48, 112].map((x) => platformer.findFloor({ x, y: 0 }));
  assert.deepEqual(from, { x: -48, y: 48 });
  assert.equal(world.findPath(platformer.map, from.x, from.y, to.x, to.y).links.length, 1);
  const again = createPlatformer(world, { ...optionsFor(lines), map: platformer.map });
  assert.deepEqual(again.platforms[0], { left: -64, right: 0, y: 64 });
});
