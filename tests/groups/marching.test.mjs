// A group on its way: its route, its pace, and what that costs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createDebugger, SHAPE_KINDS } from 'miniwits/debug';
import { assertOutOfWalls, createBlock, distance } from '../support/movement.mjs';
import { assertAtLeast, assertAtMost, assertNear, createWorld } from '../support/world.mjs';
import { field, middleOf, muster, pairsOf, river, spanOf } from './support.mjs';

/** Whether the points are a square block, 30 apart: then each pair of neighbours in a row or a file is that far apart. */
function isBlock(points, side = Math.sqrt(points.length)) {
  return pairsOf(points).filter(([a, b]) => Math.abs(distance(a, b) - 30) < 2).length === 2 * side * (side - 1);
}

test('a block files over a bridge by one search, forms up again on the way, and reports once', () => {
  const { world, grid, members, reports, stops, march, positions } = muster(river(8), 64, { y: 700 });
  const group = world.moveGroup(members, 1850, 750);
  const formedAt = [];
  let searches = 0;
  march(() => {
    searches += world.stats.searches;
    if (world.stepCount % 20 !== 0) return;
    assertOutOfWalls(grid, positions(), 10);
    if (isBlock(positions())) formedAt.push(middleOf(positions()).x);
  }, 30 * 60);
  assert.deepEqual([reports, stops, searches], [[[group, 'arrived']], [], 1]);
  assert.ok(formedAt.some((x) => x < 800) && formedAt.some((x) => x > 1200 && x < 1700), `a block at ${formedAt}`);
  assert.ok(isBlock(positions()));
  assertAtMost(distance(middleOf(positions()), { x: 1850, y: 750 }), 1, 'the distance from the goal');
});

test('it keeps the pace of its slowest, of one who is slowed, or of the order', () => {
  const { world, members, positions } = muster(field(120, 32), 16);
  const speed = () => {
    world.step(240);
    const before = middleOf(positions());
    world.step(60);
    assert.ok(isBlock(positions()));
    return distance(middleOf(positions()), before);
  };
  world.setTraits(members[5], { speed: 60 });
  world.moveGroup(members, 3700, 436);
  assertNear(speed(), 60, 3);
  world.applyEffect(members[9], 'slow', 5.5, { factor: 0.3 });
  assertNear(speed(), 30, 2);
  assertNear(speed(), 60, 3);
  world.moveGroup(members, 3700, 436, { speed: 40 });
  assertNear(speed(), 40, 2);
});

test('it takes the other bridge when one is walled up, or held', () => {
  for (const isHeld of [false, true]) {
    const { world, members, reports, stops, march, spawn, setWall, positions } = muster(river(12, 26), 25);
    world.moveGroup(members, 1700, 420);
    world.step(120);
    for (let at = 0; at < 4; at++) {
      if (isHeld) world.holdPosition(spawn(970, 396 + 24 * at, { radius: 12 }));
      else setWall(31, 12 + at, true);
    }
    let lowest = 0;
    march(() => (lowest = Math.max(lowest, middleOf(positions()).y)), 40 * 60);
    assert.deepEqual([reports[0][1], stops], ['arrived', []]);
    assertAtLeast(lowest, 800, 'the furthest y of its middle');
  }
});

test('it says that it is stuck when the only bridge is held', () => {
  const { world, members, reports, march, spawn } = muster(river(12), 9, { x: 700 });
  for (let at = 0; at < 4; at++) world.holdPosition(spawn(970, 396 + 24 * at, { radius: 12 }));
  const group = world.moveGroup(members, 1700, 420);
  march(undefined, 40 * 60);
  assert.deepEqual(reports, [[group, 'stuck']]);
});

test('it crosses a link one by one, and still ends in formation', () => {
  for (const kind of ['walk', 'teleport']) {
    const { world, map, members, reports, stops, march, positions } = muster(river(), 16);
    world.addLink(map, { fromX: 930, fromY: 430, toX: 1120, toY: 430, kind });
    world.moveGroup(members, 1800, 430);
    march();
    assert.deepEqual([reports[0][1], stops, isBlock(positions())], ['arrived', [], true], kind);
  }
});

test('a block flows round one who stands in its way, and does not drive it along', () => {
  for (const y of [442, 470, 498]) {
    const { world, members, march, spawn } = muster(undefined, 64);
    const bystander = spawn(700, y);
    world.moveGroup(members, 1300, 484);
    march();
    assertAtMost(distance(world.getPosition(bystander), { x: 700, y }), 90, 'how far it has been moved');
  }
});

test('two groups that meet head on both get through', () => {
  const { world, map, members, reports, stops, march } = muster(undefined, 36);
  const others = createBlock(world, 36, { x: 1300, y: 400, across: 6, map });
  world.moveGroup(members, 1400, 460);
  world.moveGroup(others, 200, 460);
  march(undefined, 40 * 60, 1);
  assert.deepEqual([reports.map(([, status]) => status), stops], [['arrived', 'arrived'], []]);
});

test('an order that is repeated in every frame is the same order', () => {
  const { world, members, march } = muster(undefined, 9);
  const group = world.moveGroup(members, 700, 424);
  const steps = march(() => world.getGroup(members[0]) && assert.equal(world.moveGroup(members, 700, 424), group));
  assertAtMost(steps, 6.5 * 60);
});

test('a goal that is dragged in every frame is followed in formation, and reported once at its last place', () => {
  const { world, members, reports, march, positions } = muster(undefined, 16);
  const groups = new Set();
  for (let step = 0; step <= 600; step++) {
    groups.add(world.moveGroup(members, 500 + 1.5 * step, 436 + 0.5 * step));
    world.step();
  }
  assertAtLeast(middleOf(positions()).x, 950, 'the x of its middle after ten seconds');
  march();
  assert.deepEqual([reports, isBlock(positions())], [[[...groups, 'arrived']], true]);
  assertAtMost(distance(middleOf(positions()), { x: 1400, y: 736 }), 1, 'the distance from the goal');
});

test('it marches in metres, with mixed sizes, as ghosts, as points, and when the game moves its members', () => {
  const kinds = [
    (at) => ({ radius: at === 3 ? 0.9 : 0.3 }),
    () => ({ radius: 0.3, avoidance: 'none' }),
    () => ({ radius: 0 }),
    () => ({ radius: 0.3, motion: 'external' }),
  ];
  for (const traitsOf of kinds) {
    const world = createWorld();
    const map = world.createGrid({ ...river(8), cellSize: 1 });
    const members = Array.from({ length: 9 }, (_, at) =>
      world.createAgent({ x: 5 + 2 * (at % 3), y: 15 + 2 * Math.floor(at / 3), speed: 4, map, ...traitsOf(at) }),
    );
    const reports = [];
    world.on('group', (_, status) => reports.push(status));
    world.moveGroup(members, 55, 20);
    while (reports.length === 0 && world.time < 30) {
      world.step();
      for (const member of traitsOf(0).motion ? members : []) {
        const [{ x, y }, velocity] = [world.getPosition(member), world.getVelocity(member)];
        world.setPosition(member, x + velocity.x / 60, y + velocity.y / 60);
      }
    }
    assert.deepEqual(reports, ['arrived'], `${traitsOf}`);
    assertAtMost(
      distance(middleOf(members.map((one) => world.getPosition(one))), { x: 55, y: 20 }),
      0.1,
      `${traitsOf}`,
    );
  }
});

test('it climbs a ramp to the storey above the one where it starts', () => {
  const world = createWorld();
  // A floor, a ramp that leads away from it, a landing, and a deck that comes back over the floor.
  const corners = [
    [0, 0, 0],
    [10, 0, 0],
    [10, 5, 0],
    [0, 10, 0],
    [20, 0, 3],
    [20, 5, 3],
    [25, 0, 3],
    [25, 10, 3],
    [20, 10, 3],
    [0, 5, 3],
    [0, 10, 3],
  ];
  const map = world.createNavMesh({
    vertices: corners.flatMap(([x, y]) => [x, y]),
    heights: corners.map(([, , height]) => height),
    polygons: [
      [0, 1, 2, 3],
      [1, 4, 5, 2],
      [4, 6, 7, 8, 5],
      [9, 5, 8, 10],
    ],
  });
  const members = createBlock(world, 9, { x: 1, y: 4, across: 3, spacing: 0.9, radius: 0.3, speed: 3, map });
  const reports = [];
  world.on('group', (_, status) => reports.push(status));
  world.moveGroup(members, 2, 7, { height: 3 });
  world.step(25 * 60);
  assert.deepEqual([reports, members.map((member) => world.getHeight(member))], [['arrived'], Array(9).fill(3)]);
});

test('a snapshot from any phase goes on with the same bits, under a budget that spreads the planning over steps', () => {
  const { world, members, reports, march } = muster(river(8), 49, { x: 650, turnRate: 360 }, { budgetWork: 60 });
  world.moveGroup(members, 1400, 400);
  const copy = createWorld();
  let planning = 0;
  march(() => {
    planning += world.getGroup(members[0]) !== 0 && world.getGroupSlot(members[0]) === null ? 1 : 0;
    if (world.stepCount > 40 && world.stepCount % 97 !== 0) return;
    if (world.stepCount > 1) {
      copy.step(world.stepCount - copy.stepCount);
      assert.equal(copy.hash(), world.hash(), `at step ${world.stepCount}`);
    }
    copy.restore(world.snapshot());
  });
  assert.equal(reports[0][1], 'arrived');
  assertAtLeast(planning, 5, 'the steps of planning');
});

test('it marches on when the origin moves', () => {
  const { world, members, march, positions } = muster(river(8), 16);
  world.moveGroup(members, 1700, 400);
  for (const steps of [1, 1, 300, 500]) {
    world.step(steps);
    world.shiftOrigin(256, -128);
  }
  march();
  assertAtMost(distance(middleOf(positions()), { x: 1700 - 1024, y: 400 + 512 }), 1, 'the distance from the goal');
});

test('150 in formation take at most twice the work of 150 who each walk alone, and 1,024 can march', () => {
  const workOf = (send) => {
    const { world, members } = muster(undefined, 150, { spacing: 30, y: 300 });
    send(world, members);
    world.step(180);
    let work = 0;
    for (let step = 0; step < 120; step++) {
      world.step();
      work += world.stats.work;
    }
    return work;
  };
  const alone = (world, members) => members.forEach((one) => world.moveTo(one, 1900, world.getPosition(one).y));
  assertAtMost(
    workOf((world, members) => world.moveGroup(members, 1800, 470)),
    2 * workOf(alone),
    'the work',
  );

  const world = createWorld();
  const army = createBlock(world, 1024, { x: 0, y: 0, across: 32 });
  world.moveGroup(army, 3000, 372);
  world.step(600);
  assertNear(spanOf(army.map((one) => world.getPosition(one).y)), 930, 10, 'the width');
});

test('the debugger names the group, and draws its route and each place', () => {
  const { world, members } = muster(river(8), 4);
  const [group, debug] = [world.moveGroup(members, 1700, 400), createDebugger(world)];
  world.step(120);
  assert.match(debug.explain(members[0]), new RegExp(`keeps its place in group ${group}, which is bound for`));
  assert.match(debug.explain(members[0], { language: 'zh' }), /保持阵型/);
  const { guide, place, route, distanceLeft } = debug.inspect(members[0]).movement;
  assert.deepEqual([guide, route.slice(2)], ['formation', Array.from(world.getRoute(members[0]))]);
  assert.deepEqual(route.slice(-2), [1700, 400]);
  assertNear(distanceLeft, 1380, 60);
  assertAtMost(distance(place, world.getPosition(members[0])), 15, 'the distance from its place');
  const { circles } = debug.shapes({ routes: true });
  const kinds = Array.from(circles.kinds.subarray(0, circles.count), (kind) => SHAPE_KINDS[kind]);
  assert.equal(kinds.filter((kind) => kind === 'place').length, 4);
});
