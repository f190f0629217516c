// Buildings: what they block and give back, and how brains see and attack them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { attack, kiterBrain, meleeBrain, set, swarmerBrain, withVars } from 'miniwits/brains';
import { seeded } from '../support/random.mjs';
import { ai, assertAtMost, assertNear, assertRefused, createWorld } from '../support/world.mjs';

const [SIDE, CELL, MIDDLE] = [21, 32, 336];
const EDGE = SIDE * CELL;
const grid = (world, more) =>
  world.createGrid({ width: SIDE, height: SIDE, cellSize: CELL, walls: new Uint8Array(SIDE * SIDE), ...more });
const mesh = (world) =>
  world.createNavMesh({ vertices: [0, 0, EDGE, 0, EDGE, EDGE, 0, EDGE], polygons: [[0, 1, 2, 3]], radius: 10 });
const AT_MIDDLE = { x: MIDDLE, y: MIDDLE, team: 1 };

function walledIn(world, radius) {
  const map = grid(world);
  for (let cell = 0; cell < 9; cell++) world.setWall(map, 9 + (cell % 3), 9 + Math.floor(cell / 3), true);
  return [map, world.createAgent({ ...AT_MIDDLE, radius, motion: 'external' })];
}

/** Each makes a keep that is 96 across, and returns its map and its agent. */
const KEEPS = {
  'a building on a grid': (world, map = grid(world)) => [map, world.createBuilding(96, 96, { ...AT_MIDDLE, map })],
  'a building on a navmesh': (world, map = mesh(world)) => [map, world.createBuilding(96, 96, { ...AT_MIDDLE, map })],
  'wall cells round a wide agent': (world) => walledIn(world, 40),
  'wall cells round a small agent': (world) => walledIn(world, 8),
  'an obstacle round an agent': (world, map = mesh(world)) => {
    world.addObstacle(map, { x: MIDDLE, y: MIDDLE, width: 96, height: 96 });
    return [map, world.createAgent({ ...AT_MIDDLE, radius: 20, motion: 'external', map })];
  },
};

const gapOf = ({ x, y }) => Math.hypot(...[x, y].map((at) => Math.max(Math.abs(at - MIDDLE) - 48, 0)));
const faceOf = ({ x, y }) =>
  Math.abs(x - MIDDLE) > Math.abs(y - MIDDLE) ? `x${Math.sign(x - MIDDLE)}` : `y${Math.sign(y - MIDDLE)}`;

for (const [name, makeKeep] of Object.entries(KEEPS)) {
  test(`melee attackers who come from one side strike all four faces of ${name}, and an archer shoots its edge`, () => {
    const world = createWorld({ budgetWork: Infinity });
    const [map, keep] = makeKeep(world);
    const [melee, swarmer, kiter] = [
      withVars(meleeBrain, { sightRange: 500 }),
      swarmerBrain,
      withVars(kiterBrain, { attackRange: 120, sightRange: 500 }),
    ].map((brain) => world.defineBrain(brain));
    const soldier = (y, brain) => world.createAgent({ x: 40, y, radius: 10, speed: 100, team: 2, map, brain });
    const band = Array.from({ length: 10 }, (_, at) => soldier(220 + 24 * at, at % 2 ? melee : swarmer));
    const archer = soldier(100, kiter);
    const blows = new Map();
    world.on('attack', (attacker, target) => {
      assert.equal(target, keep);
      blows.set(attacker, world.getPosition(attacker));
    });
    world.step(600);
    assert.equal(blows.size, 11);
    assert.equal(new Set(band.map((agent) => faceOf(blows.get(agent)))).size, 4);
    for (const agent of band) assert.ok(gapOf(blows.get(agent)) <= 25, `a blow from ${gapOf(blows.get(agent))}`);
    assertNear(gapOf(blows.get(archer)), 96, 24);
  });

  test(`distance is measured to the edge of ${name}`, () => {
    const world = createWorld();
    const [map] = makeKeep(world);
    const brain = world.defineBrain({ vars: { gap: 0 }, root: set('gap', 'target.distance - target.radius') });
    const random = seeded(1);
    const viewers = Array.from({ length: 12 }, () =>
      world.createAgent({ x: 20 + 250 * random(), y: 20 + 600 * random(), team: 2, map, brain }),
    );
    world.step(12);
    for (const viewer of viewers) assertNear(world.getVar(viewer, 'gap'), gapOf(world.getPosition(viewer)), 0.01);
  });
}

for (const [name, makeMap] of Object.entries({ grid, mesh })) {
  test(`a building on a ${name} blocks it until it is destroyed, through a move, a restore and a shift`, () => {
    let world = createWorld();
    const map = makeMap(world);
    const isOpen = (y, shift = 0) => world.isReachable(map, 20 - shift, y - 60, 20 - shift, y + 60, { radius: 10 });
    const wall = world.createBuilding(EDGE, CELL, { ...AT_MIDDLE, map });
    assert.deepEqual([isOpen(MIDDLE), isOpen(112)], [false, true]);
    world.teleport(wall, MIDDLE, 112);
    assert.deepEqual([isOpen(MIDDLE), isOpen(112)], [true, false]);
    assertRefused(() => world.setTraits(wall, { motion: 'steered' }), 'invalid-argument', /building/);
    world = ai.restoreWorld(world.snapshot());
    world.shiftOrigin(64, 0);
    assert.equal(isOpen(112, 64), false);
    world.destroyAgent(wall);
    assert.equal(isOpen(112, 64), true);
  });

  test(`a tower on a ${name} sees out of its own walls, but not through another building`, () => {
    const world = createWorld();
    const map = makeMap(world);
    const skills = { shoot: { range: 300, cooldown: 0.2 } };
    const brain = world.defineBrain({ senses: { sightRange: 300 }, skills, root: attack('shoot') });
    const tower = world.createBuilding(96, 96, { ...AT_MIDDLE, map, brain });
    const screen = world.createBuilding(32, 160, { x: 464, y: MIDDLE, team: 1, map });
    world.createAgent({ x: 560, y: MIDDLE, radius: 10, team: 2, map });
    let shots = 0;
    world.on('attack', () => shots++);
    world.step(60);
    assert.deepEqual([shots, world.canSee(tower, 560, MIDDLE), world.canSee(tower, 100, MIDDLE)], [0, false, true]);
    assertNear(world.getVisiblePolygon(tower)[2], MIDDLE - 300, 0.01);
    world.destroyAgent(screen);
    world.step(60);
    assert.ok(shots > 0);
  });
}

test('a horde that is far from a building shares one way to it', () => {
  const pathWork = (count) => {
    const world = createWorld({ budgetWork: Infinity });
    const walls = Uint8Array.from({ length: 6400 }, (_, cell) => cell % 80 === 40 && cell > 400);
    const map = world.createGrid({ width: 80, height: 80, cellSize: CELL, walls });
    world.createBuilding(96, 96, { x: 2320, y: 2320, team: 1, map });
    const brain = world.defineBrain(swarmerBrain);
    for (let at = 0; at < count; at++)
      world.createAgent({
        x: 40 + 25 * (at % 20),
        y: 1500 + 25 * Math.floor(at / 20),
        radius: 10,
        speed: 99,
        map,
        brain,
      });
    let work = 0;
    for (let step = 0; step < 60; step++) work += (world.step(), world.stats.stages.paths.work);
    return work;
  };
  assertAtMost(pathWork(300), 2 * pathWork(30));
});

test('a castle whose centre is out of sight is seen by its edge, and attacked', () => {
  const world = createWorld();
  const map = grid(world);
  const castle = world.createBuilding(480, 480, { ...AT_MIDDLE, map });
  const brain = world.defineBrain(withVars(meleeBrain, { sightRange: 60, wanderRadius: 0 }));
  const [near, far] = [50, 20].map((x) =>
    world.createAgent({ x, y: 150, radius: 10, speed: 100, team: 2, map, brain }),
  );
  const attackers = new Set();
  world.on('attack', (attacker) => attackers.add(attacker));
  world.step(600);
  assert.deepEqual([[...attackers], world.getTarget(near), world.getTarget(far)], [[near], castle, 0]);
});

test('the walls of any grid are the old ones and the cells under the buildings that stand, however those overlap', () => {
  for (const [seed, shape] of ['square', 'square', 'hex', 'isometric'].entries()) {
    const [world, random] = [createWorld(), seeded(seed + 1)];
    const walls = Uint8Array.from({ length: SIDE * SIDE }, () => random() < 0.2);
    const map = grid(world, { walls, shape, ...(seed === 1 && { opaque: new Uint8Array(SIDE * SIDE) }) });
    const cells = Array.from(walls, (_, at) => [at % SIDE, Math.floor(at / SIDE)]);
    const centres = cells.map((cell) => world.cellToWorld(map, ...cell));
    const standing = [];
    for (let turn = 0; turn < 40 || standing.length > 0; turn++) {
      if (turn < 40 && (standing.length === 0 || random() < 0.6)) {
        const [{ x, y }, width, height] = [random.pick(centres), 10 + 300 * random(), 10 + 300 * random()];
        standing.push({ x, y, width, height, agent: world.createBuilding(width, height, { x, y, map }) });
      } else {
        world.destroyAgent(standing.splice(random.below(standing.length), 1)[0].agent);
      }
      const isUnder = (centre) =>
        standing.some((it) => Math.abs(centre.x - it.x) < it.width / 2 && Math.abs(centre.y - it.y) < it.height / 2);
      const wrong = cells.filter(
        (cell, at) => world.isWall(map, ...cell) !== (walls[at] === 1 || isUnder(centres[at])),
      );
      assert.deepEqual(wrong, [], `${shape}, turn ${turn}`);
    }
    if (seed === 1) assert.ok(world.hasLineOfSight(map, 1, 1, EDGE - 1, EDGE - 1));
  }
});

test('a building that cannot stand is refused, and leaves nothing behind', () => {
  const world = createWorld();
  const map = grid(world);
  const navMesh = mesh(world);
  const before = world.hash();
  assertRefused(() => world.createBuilding(1e-9, 9, { x: 9, y: 9, map: navMesh }), 'invalid-argument', /with an area/);
  assertRefused(() => world.createBuilding(0, 9, { x: 9, y: 9, map }), 'invalid-argument', /width and height/);
  assertRefused(() => world.createBuilding(9, 9, { x: 9, y: 9 }), 'invalid-argument', /map/);
  assertRefused(() => world.createBuilding(9, 9, { x: -9, y: 9, map }), 'invalid-argument', /on the building's map/);
  assertRefused(() => world.createBuilding(65 * CELL, 9, { x: 9, y: 9, map }), 'limit', /64 cells/);
  assert.equal(world.hash(), before);
});
