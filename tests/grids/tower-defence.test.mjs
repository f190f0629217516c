// The tower defence scenario, and the flow fields and the placement check that it is made of.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/grids.mjs';
import { forRandomModels, Model } from '../support/model.mjs';
import { distance, distanceTo, recordStops, settle, stage } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { pointIn } from '../support/shapes.mjs';
import { ai, assertAtLeast, assertAtMost, assertNear, createWorld, stepUntil } from '../support/world.mjs';

/** The player builds wherever he may while creeps walk, with one tower a tenth of a second. */
function playMaze(onFrame = () => {}) {
  const [world, random] = [createWorld(), seeded(3)];
  const model = new Model(world, open(20, 11, { cellSize: 32 }));
  const { map, cells } = model;
  const [spawns, exit] = [[cells[20], cells[180]], cells[119]];
  const [field, air] = [world.createFlowField(map, [exit]), world.createMovementClass(map, { crossesWalls: true })];
  const game = { world, model, field, exit, spawns, creeps: new Set(), built: 0, refused: 0, leaked: [] };
  game.addCreep = ({ x, y }, { flies, ...traits } = {}) => {
    const creep = world.createAgent({ x, y, radius: 8, speed: 90, team: 2, map: flies ? air : map, ...traits });
    if (flies) world.moveTo(creep, exit.x, exit.y);
    else world.followField(creep, field);
    game.creeps.add(creep);
    return creep;
  };
  world.on('stop', (creep, status) => {
    game.leaked.push(status);
    game.creeps.delete(creep);
    world.destroyAgent(creep);
  });
  for (let frame = 0; frame < 1200; frame++) {
    if (frame % 30 === 0) game.addCreep(spawns[(frame / 30) % 2]);
    if (frame % 6 === 0) {
      const cell = random.pick(cells);
      const placement = world.checkPlacement(field, cell, spawns);
      if (placement.allowed) model.setWall(cell, true);
      game[placement.allowed ? 'built' : 'refused']++;
      onFrame(game, placement);
    }
    world.tick(1 / 60);
  }
  return game;
}

test('scenario: no tower cuts off a spawn or a creep, and the preview is the shortest way', () => {
  const game = playMaze(({ model, spawns, exit }, { allowed, routes }) => {
    if (allowed) spawns.forEach((spawn, at) => model.assertCost(routes[at].cost, model.cheapest(spawn, [exit])));
  });
  assertAtLeast(game.built, 70, 'the towers built');
  assertAtLeast(game.refused, 30, 'the towers refused');
  stepUntil(game.world, () => game.creeps.size === 0);
  assert.deepEqual(game.leaked, Array(40).fill('arrived'));
});

test('scenario: walkers take the shortest way through the maze, and flyers go straight over', () => {
  const { world, model, spawns, exit, creeps, addCreep } = playMaze();
  const lengthOf = (traits) => {
    stepUntil(world, () => creeps.size === 0);
    const creep = addCreep(spawns[0], traits);
    return (90 / 60) * stepUntil(world, () => !world.isAlive(creep));
  };
  const [shortest, straight] = [model.cheapest(spawns[0], [exit]), distance(spawns[0], exit)];
  assertAtLeast(shortest, 1.3 * straight, 'the way through the maze');
  // Rounding a corner saves from nothing to half a cell.
  const corners = world.findPath(model.map, spawns[0].x, spawns[0].y, exit.x, exit.y).points.length / 2 - 2;
  assertNear(lengthOf({}), shortest - 8 * corners, 8 * corners, "the walker's way");
  assertNear(lengthOf({ flies: true }), straight, 3, "the flyer's way");
});

test('scenario: towers pick the creep with least path left, be it a walker or a flyer', () => {
  let picks = 0;
  const found = new Int32Array(64);
  playMaze(({ world, creeps, spawns, addCreep }) => {
    if (world.stepCount % 120 === 0) addCreep(spawns[0], { flies: true });
    const inRange = Array.from(creeps).filter((creep) => distanceTo(world, creep, 320, 176) <= 158);
    const count = world.queryCircle(320, 176, 150, found, { team: 2, order: 'distance-left' });
    const lefts = Array.from(found.subarray(0, count), (creep) => world.getDistanceLeft(creep));
    assert.deepEqual(
      lefts,
      inRange.map((creep) => world.getDistanceLeft(creep)).sort((a, b) => a - b),
    );
    assert.equal(world.findNearestAgent(320, 176, 150, { order: 'distance-left' }), count > 0 ? found[0] : 0);
    picks += count > 1;
  });
  assertAtLeast(picks, 100, 'the picks among several');
});

test('scenario: frost spares the boss, a stun lasts two seconds, and the game runs at double speed and pauses', () => {
  const { world, map, spawn } = stage(Array(5).fill('.'.repeat(40)));
  const field = world.createFlowField(map, [1264, 16, 1264, 80, 1264, 144]);
  const creeps = [spawn(16, 16), spawn(16, 80, { immunities: ['slow'] }), spawn(16, 144)];
  for (const creep of creeps) world.followField(creep, field);
  const frost = (creep) => world.applyEffect(creep, 'slow', 3, { factor: 0.5 });
  assert.deepEqual([frost(creeps[0]), frost(creeps[1]), world.applyEffect(creeps[2], 'stun', 2)], [true, false, true]);
  world.timeScale = 2;
  for (let frame = 0; frame < 180; frame++) {
    world.paused = frame >= 30 && frame < 90;
    world.tick(1 / 60);
  }
  [250, 400, 200].forEach((walked, at) => assertNear(world.getDistanceLeft(creeps[at]), 1248 - walked, 4));
});

for (const [radius, speed] of [
  [10, 100],
  [5, 300],
]) {
  test(`a wave that comes at an exit from all sides leaves by it without a jam, at speed ${speed}`, () => {
    const { world, map, spawn } = stage(Array(9).fill('.'.repeat(15)));
    const field = world.createFlowField(map, [240, 144]);
    for (let at = 0; at < 25; at++)
      world.followField(spawn(240 + 100 * Math.cos(at), 144 + 100 * Math.sin(at), { radius, speed }), field);
    world.on('stop', (agent) => world.destroyAgent(agent));
    stepUntil(world, () => world.agentCount === 0, 5 * 60);
  });
}

test("a field holds Dijkstra's costs, at first and after edits, and its headings lead downhill", () => {
  const check = ({ world, model, map, random, context }) => {
    const exits = Array.from({ length: 1 + random.below(3) }, () => random.pick(model.cells));
    const field = world.createFlowField(map, exits);
    // A field counts a link as at least a cell of the cheapest ground.
    const slack = model.links.length * model.inner * (model.isUniform ? 1 : 10);
    for (let round = 0; round < 3; round++) {
      for (let sample = 0; sample < 5; sample++) {
        const [cell, heading] = [random.pick(model.cells), {}];
        const [cost, cheapest] = [world.sampleField(field, cell.x, cell.y, heading), model.cheapest(cell, exits)];
        model.assertCost(cost, Math.min(Math.max(cost, cheapest), cheapest + slack), context);
        if (cost === Infinity) assert.deepEqual(heading, { x: 0, y: 0 }, context);
        if (cost === Infinity || cheapest === 0 || model.links.length > 0) continue;
        const isAhead = (next) =>
          (next.x - cell.x) * heading.x + (next.y - cell.y) * heading.y > 0.999 * distance(cell, next);
        const [next, step] = model.movesFrom(cell).find(([next]) => isAhead(next));
        model.assertCost(step + world.sampleField(field, next.x, next.y), cost, `${context}, by its heading`);
      }
      for (let edits = 0; edits < 5; edits++) model.edit(random);
      world.step();
    }
  };
  forRandomModels(100, check);
});

test('a field is swapped whole: under a small budget it is the old one everywhere, and then the new', () => {
  const world = createWorld({ budgetWork: 25 });
  const map = world.createGrid(open(64, 64));
  const field = world.createFlowField(map, [63.5, 0.5]);
  const sample = () => [58.5, 30.5, 0.5].map((x) => world.sampleField(field, x, 0.5));
  const before = sample();
  for (let row = 0; row < 60; row++) world.setWall(map, 60, row, true);
  const steps = stepUntil(world, () => sample().some((cost, at) => cost !== before[at]));
  assertAtLeast(steps, 10, 'the steps of the rebuild');
  const fresh = world.createFlowField(map, [63.5, 0.5]);
  assert.deepEqual(
    sample(),
    [58.5, 30.5, 0.5].map((x) => world.sampleField(fresh, x, 0.5)),
  );
});

test('a creep that is shut in waits for a way to open, and stops as cancelled if its field is destroyed', () => {
  const { world, map, spawn, setWall, stops } = stage(['.....']);
  const [field, creep] = [world.createFlowField(map, [144, 16]), spawn(16, 16)];
  setWall(2, 0, true);
  world.followField(creep, field);
  world.step(120);
  assert.deepEqual([world.getMoveStatus(creep), world.getDistanceLeft(creep)], ['unreachable', Infinity]);
  setWall(2, 0, false);
  stepUntil(world, () => world.getPosition(creep).x > 60, 60);
  world.destroyFlowField(field);
  assert.deepEqual(stops.at(-1), [creep, 'cancelled']);
});

test('a field survives a snapshot in the middle of a rebuild', () => {
  const { world, map, spawn, setWall } = stage(open(40, 40), {}, { budgetWork: 60 });
  const [field, creep] = [world.createFlowField(map, [1200, 16]), spawn(16, 16)];
  world.followField(creep, field);
  for (let row = 0; row < 10; row++) setWall(5, row, true);
  world.step(3);
  const copy = ai.restoreWorld(world.snapshot());
  const stops = recordStops(copy);
  for (const each of [world, copy]) settle(each, [creep]);
  assert.deepEqual([copy.hash(), stops], [world.hash(), [[creep, 'arrived']]]);
});

test('the placement check says what really building would do, and changes nothing', () => {
  const seen = { allowed: 0, spawns: 0, agents: 0 };
  const check = ({ world, model, map, random, context }) => {
    const some = (count) => Array.from({ length: count }, () => random.pick(model.floor));
    const [exits, spawns, stands] = [some(1 + random.below(2)), some(3), some(4)];
    if (random() < 0.5) world.prepareMap(map, { hierarchy: true });
    const field = world.createFlowField(map, exits);
    const agents = stands.map((cell) => world.createAgent({ ...pointIn(cell, random), speed: 1, map }));
    agents.forEach((agent, at) =>
      at > 0 ? world.followField(agent, field) : world.moveTo(agent, exits[0].x, exits[0].y),
    );
    // To where each was sent, and to any exit.
    const hasWay = () =>
      stands.map((cell, at) => [at > 0 ? exits : [exits[0]], exits].map((to) => model.cheapest(cell, to) < Infinity));
    for (let round = 0; round < 3 && model.floor.length > 0; round++) {
      const footprint = [...some(random.below(4)), random.pick(random() < 0.8 ? model.floor : model.all)];
      const [hadWay, snapshot] = [hasWay(), world.snapshot()];
      const placement = world.checkPlacement(field, footprint, spawns);
      assert.deepEqual(world.snapshot(), snapshot, context);
      assert.equal(placement.onFloor, footprint.every(model.isFloor), context);

      footprint.filter(model.isFloor).forEach((cell) => model.setWall(cell, true));
      const [costs, ways] = [spawns.map((spawn) => model.cheapest(spawn, exits)), hasWay()];
      const cutAgents = agents.filter((_, at) => hadWay[at].some((had, which) => had && !ways[at][which]));
      const cutSpawns = [0, 1, 2].filter((at) => costs[at] === Infinity);
      assert.deepEqual([placement.cutSpawns, placement.cutAgents], [cutSpawns, cutAgents], context);
      assert.equal(placement.allowed, placement.onFloor && cutSpawns.length + cutAgents.length === 0, context);
      assert.equal(placement.routes.length, 3, context);
      placement.routes.forEach((route, at) => {
        model.assertCost(route.cost, costs[at], context);
        model.assertWalkable(route, 0, context);
      });
      seen.allowed += placement.allowed;
      seen.spawns += cutSpawns.length > 0;
      seen.agents += cutAgents.length > 0;
    }
  };
  forRandomModels(120, check, { side: 9, hasClass: false });
  for (const [what, count] of Object.entries(seen)) assertAtLeast(count, 40, `the cases of ${what}`);
});

test('a footprint may be a rectangle, and a gap that a narrow creep would pass is shut to a wide one', () => {
  const { world, map } = stage(Array(4).fill('.........'));
  const [narrow, wide] = [10, 30].map((radius) => world.createFlowField(map, [256, 64], { radius }));
  const check = (field, height) =>
    world.checkPlacement(field, { column: 4, row: 0, width: 2, height }, [32, 64], { routes: false });
  assert.deepEqual(
    [2, 3, 4].map((height) => check(narrow, height).allowed),
    [true, true, false],
  );
  assert.deepEqual(
    [2, 3, 4].map((height) => check(wide, height).allowed),
    [true, false, false],
  );
  assert.deepEqual(check(narrow, 5), { allowed: false, onFloor: false, cutSpawns: [0], cutAgents: [], routes: [] });
});

test('a tower cannot go up on a creep', () => {
  const { world, map, spawn } = stage(Array(3).fill('.....'));
  const [field, creep] = [world.createFlowField(map, [144, 48]), spawn(48, 48)];
  world.followField(creep, field);
  assert.deepEqual(world.checkPlacement(field, { column: 1, row: 1 }).cutAgents, [creep]);
  assertAtMost(world.checkPlacement(field, { column: 2, row: 1 }).cutAgents.length, 0);
});

test('a tower may not wall in an idle agent of any movement class, but may one that flies or has no speed', () => {
  const world = createWorld();
  const map = world.createGrid({ width: 5, height: 3, walls: [0, 1, 0, 1, 0, ...Array(10).fill(0)] });
  const field = world.createFlowField(map, [{ x: 4.5, y: 2.5 }]);
  const place = (traits) => world.createAgent({ x: 2.5, y: 0.5, speed: 1, map, ...traits });
  const walkers = [place(), place({ map: world.createMovementClass(map, {}) })];
  place({ map: world.createMovementClass(map, { crossesWalls: true }) });
  place({ speed: 0 });
  const before = world.hash();
  assert.deepEqual(world.checkPlacement(field, { column: 2, row: 1 }).cutAgents, walkers);
  assert.equal(world.hash(), before);
});
