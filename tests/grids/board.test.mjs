// Occupying and reserving cells, and the auto-battler scenario.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/grids.mjs';
import { endsOf, forRandomModels, Model } from '../support/model.mjs';
import { distance, stage } from '../support/movement.mjs';
import { pointsOf } from '../support/oracle.mjs';
import { seeded } from '../support/random.mjs';
import { ai, assertAtLeast, createWorld } from '../support/world.mjs';

/** Two teams on a hex board. Each unit goes a cell at a time to one beside the nearest enemy, and strikes from there. */
function battle(advance) {
  const world = createWorld({ seed: 5 });
  const { map, cells } = new Model(world, open(7, 8, { shape: 'hex', cellSize: 64 }));
  const [units, log] = [new Map(), []];
  [1, 2, 3, 4, 9, 11, 44, 46, 51, 52, 53, 55].forEach((index, at) => {
    const { x, y, column, row } = cells[index];
    const unit = world.createAgent({ x, y, radius: 20, speed: 150, team: at < 6 ? 1 : 2, avoidance: 'none', map });
    assert.ok(world.occupyCell(unit, column, row));
    units.set(unit, { team: at < 6 ? 1 : 2, health: 5 + (at % 4) });
  });
  function act({ team }, unit) {
    if (world.getMoveStatus(unit) === 'moving') return;
    const { x, y } = world.getPosition(unit);
    const target = world.findNearestAgent(x, y, Infinity, { team: 3 - team });
    const path = target && world.reserveBeside(unit, target);
    if (!path) return;
    if (path.cost > 0) {
      const next = pointsOf(path)[1];
      const { column, row } = world.worldToCell(map, next.x, next.y);
      assert.ok(world.occupyCell(unit, column, row), 'the next cell is free');
      return world.moveTo(unit, next.x, next.y);
    }
    const [own, other] = [unit, target].map((each) => world.getHeldCell(each));
    assert.ok(cells[own.row * 7 + own.column].sides.includes(cells[other.row * 7 + other.column]));
    log.push([world.stepCount, unit, target]);
    if (--units.get(target).health === 0) (units.delete(target), world.destroyAgent(target));
  }
  while (new Set(Array.from(units.values(), ({ team }) => team)).size > 1) {
    assert.ok(world.stepCount < 60 * 120, 'the battle ends');
    units.forEach(act);
    const holders = cells.map(({ column, row }) => world.getHolder(map, column, row)).filter(Boolean);
    assert.deepEqual(holders.sort(), Array.from(units.keys()).sort(), 'each unit occupies a cell of its own');
    advance(world, units);
  }
  return { log, units, hash: world.hash() };
}

test('scenario: a battle on a hex board ends alike, drawn frame by frame or run at once', () => {
  const drawn = battle((world, units) => {
    for (const end = world.stepCount + 30; world.stepCount < end;) {
      world.tick(1 / 144);
      units.forEach((_, unit) => world.getInterpolated(unit));
    }
  });
  assertAtLeast(drawn.log.length, 40, 'the number of blows');
  assert.deepEqual(
    battle((world) => world.step(30)),
    drawn,
  );
});

test('a cell has one holder, and an agent holds one cell in each way', () => {
  const { world, map, spawn } = stage(['...#']);
  const [one, other] = [spawn(16, 16), spawn(80, 16)];
  const holders = (hold) => [0, 1, 2].map((column) => world.getHolder(map, column, 0, hold));
  assert.ok(world.occupyCell(one, 0, 0) && world.reserveCell(one, 1, 0));
  for (const column of [0, 1, 3])
    assert.ok(!world.occupyCell(other, column, 0) && !world.reserveCell(other, column, 0));
  assert.deepEqual([holders(), holders('reserved')].flat(), [one, 0, 0, 0, one, 0]);
  assert.deepEqual([world.getHeldCell(one, 'reserved'), world.getHeldCell(other)], [{ column: 1, row: 0 }, null]);
  assert.ok(world.occupyCell(one, 1, 0));
  assert.deepEqual([holders(), holders('reserved')].flat(), [0, one, 0, 0, 0, 0]);
  assert.equal(world.getHolder(map, -1, 0), 0);
});

test('holds end by release and by destruction, are shared by classes, and are in the hash and in snapshots', () => {
  const { world, map, spawn } = stage(['....']);
  const air = world.createMovementClass(map, { crossesWalls: true });
  const [walker, flyer] = [spawn(16, 16), spawn(80, 16, { map: air })];
  const before = world.hash();
  assert.ok(world.occupyCell(flyer, 2, 0) && world.reserveCell(flyer, 3, 0) && !world.occupyCell(walker, 2, 0));
  assert.notEqual(world.hash(), before);
  assert.equal(ai.restoreWorld(world.snapshot()).getHolder(map, 3, 0, 'reserved'), flyer);
  world.releaseCell(flyer, 'reserved');
  assert.ok(world.reserveCell(walker, 3, 0) && !world.occupyCell(walker, 2, 0));
  world.destroyAgent(flyer);
  assert.ok(world.occupyCell(walker, 2, 0));
  world.releaseCell(walker);
  assert.deepEqual([world.getHeldCell(walker), world.getHeldCell(walker, 'reserved')], [null, null]);
});

test('six can reserve a cell round one hexagon, and a seventh cannot', () => {
  const world = createWorld();
  const { map, cells } = new Model(world, open(7, 7, { shape: 'hex' }));
  const [target, ...attackers] = [24, 0, 3, 6, 27, 48, 42, 45].map((at) => {
    const agent = world.createAgent({ x: cells[at].x, y: cells[at].y, map });
    return world.occupyCell(agent, cells[at].column, cells[at].row) && agent;
  });
  assert.deepEqual(
    attackers.map((agent) => world.reserveBeside(agent, target) !== null),
    [...Array(6).fill(true), false],
  );
  const reservers = cells[24].sides.map(({ column, row }) => world.getHolder(map, column, row, 'reserved'));
  assert.deepEqual(reservers.sort(), attackers.slice(0, 6).sort());
});

test('searches that avoid held cells are the cheapest that do', () => {
  const check = ({ world, model, map, random, context }) => {
    const holders = new Map();
    for (let count = 0; count < 12; count++) {
      const cell = random.pick(model.floor);
      const agent = world.createAgent({ x: cell.x, y: cell.y, map });
      if (world.occupyCell(agent, cell.column, cell.row)) holders.set(cell, agent);
    }
    const [[start, mover], [enemy = start, target] = []] = holders;
    const isFreeBut = (goal) => (cell) =>
      model.isFloor(cell) && (!holders.has(cell) || cell === start || cell === goal);
    const goal = random.pick(model.floor);
    for (const method of model.methods) {
      const path = world.findPath(map, ...endsOf(start, goal), { method, avoidOccupied: true });
      model.assertCost(path.cost, model.cheapest(start, [goal], isFreeBut(goal)), `${context}, ${method}`);
    }
    const costs = model.dijkstra(start, isFreeBut(start));
    const reached = world.findReachableCells(map, start.x, start.y, Infinity, { avoidOccupied: true });
    assert.equal(reached.length, costs.filter(Number.isFinite).length, context);
    if (target === undefined) return;
    const path = world.reserveBeside(mover, target);
    model.assertCost(
      path?.cost ?? Infinity,
      Math.min(...enemy.sides.map(({ index }) => costs[index] ?? Infinity)),
      context,
    );
    const held = world.getHeldCell(mover, 'reserved');
    assert.equal(held !== null, path !== null, context);
    if (held !== null) assert.ok(distance(world.cellToWorld(map, held.column, held.row), pointsOf(path).at(-1)) < 1e-3);
  };
  forRandomModels(60, check, { side: 9, name: 'hex y odd' });
  forRandomModels(60, check, { side: 9, name: 'square', directions: 4 });
});

test('with eight directions, a path may slip between two held cells', () => {
  const { world, map, spawn } = stage(['..', '..']);
  assert.ok(world.occupyCell(spawn(48, 16), 1, 0) && world.occupyCell(spawn(16, 48), 0, 1));
  assert.deepEqual(Array.from(world.findPath(map, 16, 16, 48, 48, { avoidOccupied: true }).points), [16, 16, 48, 48]);
});

test('holds agree with a plain list, among many pieces on cells far apart and across restores', () => {
  const [world, random] = [createWorld(), seeded(4)];
  const map = world.createGrid(open(200, 200));
  const spawn = () => world.createAgent({ x: 0.5, y: 0.5, map });
  const pieces = Array.from({ length: 40 }, spawn);
  let holds = [];
  const drop = (isDropped) => (holds = holds.filter((hold) => !isDropped(hold)));
  for (let round = 0; round < 3000; round++) {
    const [at, way] = [random.below(pieces.length), random.pick(['occupied', 'reserved'])];
    const [piece, column, row] = [pieces[at], random.below(2) + 64 * random.below(3), 64 * random.below(4)];
    const isHere = (hold) => hold.column === column && hold.row === row;
    if (round % 7 === 0) {
      world.destroyAgent(piece);
      drop((hold) => hold.piece === piece);
      pieces[at] = spawn();
    } else {
      const isFree = !holds.some((hold) => isHere(hold) && hold.piece !== piece);
      assert.equal(world[way === 'occupied' ? 'occupyCell' : 'reserveCell'](piece, column, row), isFree);
      if (isFree) drop((hold) => hold.piece === piece && (hold.way === way || (way === 'occupied' && isHere(hold))));
      if (isFree) holds.push({ piece, column, row, way });
    }
    if (round % 50 === 0) {
      const hash = world.hash();
      world.restore(world.snapshot());
      assert.equal(world.hash(), hash);
    }
    const holder = holds.find((hold) => isHere(hold) && hold.way === way);
    assert.equal(world.getHolder(map, column, row, way), holder?.piece ?? 0);
  }
  assertAtLeast(holds.length, 10);
});
