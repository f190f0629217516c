// The shapes of groups, and who takes which slot.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertOutOfWalls, createBlock, distance, settle } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { assertAtLeast, assertAtMost, assertNear, assertRefused, createWorld } from '../support/world.mjs';
import { field, middleOf, muster, pairsOf, spanOf } from './support.mjs';

const GOAL = { x: 900, y: 500 };
const inOrder = (points) => points.map(([x, y]) => `${Math.round(x) + 0} ${Math.round(y) + 0}`).sort();
const rows = (...lists) => lists.flatMap(([x, ys]) => ys.map((y) => [x, y]));

test('each formation ends on its own points, and faces as asked', () => {
  const sixth = (at) => [30 * Math.cos((at * Math.PI) / 3), 30 * Math.sin((at * Math.PI) / 3)];
  const own = rows([50, [0]], [0, [-40, 70]], [-35, [-90, 0, 25]]);
  for (const [options, expected] of [
    [{}, rows([15, [-30, 0, 30]], [-15, [-30, 0, 30]])],
    [{ columns: 4, spacing: 40 }, rows([20, [-60, -20, 20, 60]], [-20, [-20, 20]])],
    [{ formation: 'line' }, rows([0, [-75, -45, -15, 15, 45, 75]])],
    [{ formation: 'wedge' }, rows([30, [0]], [0, [-15, 15]], [-30, [-30, 0, 30]])],
    [{ formation: 'ring' }, [0, 1, 2, 3, 4, 5].map(sixth)],
    [{ offsets: own }, own],
  ]) {
    const { world, members, reports, stops, march, positions } = muster(undefined, 6);
    const group = world.moveGroup(members, GOAL.x, GOAL.y, { ...options, facing: { x: 0, y: 2 } });
    march();
    world.step(60);
    // Forward is along y, so the formation's y is along -x.
    assert.deepEqual(inOrder(positions().map(({ x, y }) => [y - GOAL.y, GOAL.x - x])), inOrder(expected));
    assert.deepEqual([reports, stops], [[[group, 'arrived']], []]);
    for (const member of members) {
      assert.deepEqual([world.getFacing(member), world.getMoveStatus(member)], [{ x: 0, y: 1 }, 'arrived']);
      assert.deepEqual([world.getGroup(member), world.getGroupSlot(member)], [0, null]);
    }
  }
});

/** How near two points come that go straight to their ends in the same time. */
function closestApproach([a, b]) {
  const [from, to] = ['start', 'end'].map((key) => ({ x: a[key].x - b[key].x, y: a[key].y - b[key].y }));
  const way = { x: to.x - from.x, y: to.y - from.y };
  const share = Math.min(Math.max(-(from.x * way.x + from.y * way.y) / (way.x ** 2 + way.y ** 2 || 1), 0), 1);
  return Math.hypot(from.x + way.x * share, from.y + way.y * share);
}

test('no two who walk straight to their slots would meet, from any start and in any order of the list', () => {
  for (let seed = 0; seed < 12; seed++) {
    const [random, world] = [seeded(seed), createWorld()];
    const cells = Array.from({ length: 144 }, (_, at) => ({ x: 30 * (at % 12), y: 30 * Math.floor(at / 12) }));
    const starts = Array.from({ length: 60 }, () => cells.splice(random.below(cells.length), 1)[0]);
    const members = starts.map((start) => world.createAgent({ ...start, radius: 10, speed: 100 }));
    const [angle, length] = [2 * Math.PI * random(), random.pick([0, 200, 2000])];
    const formation = ['block', 'line', 'wedge', 'ring'][seed % 4];
    world.moveGroup(members, 165 + length * Math.cos(angle), 165 + length * Math.sin(angle), { formation });
    world.step(2);
    const paths = members.map((member, at) => ({ start: starts[at], end: world.getGroupSlot(member) }));
    // Both ends are 30 apart, and by Turpin, Michael and Kumar the least between them is then 30 / √2.
    assertAtLeast(Math.min(...pairsOf(paths).map(closestApproach)), 21, `seed ${seed}: the closest approach`);
  }
});

test('a line that is sent back the way it came keeps its left on the left, and nobody touches', () => {
  const { world, members, march, positions } = muster(undefined, 9);
  world.moveGroup(members, 900, 424, { formation: 'line' });
  march();
  const before = positions();
  world.moveGroup(members, 300, 424, { formation: 'line' });
  march(() => assertAtLeast(Math.min(...pairsOf(positions()).map(([a, b]) => distance(a, b))), 25, 'the least gap'));
  positions().forEach(({ y }, at) => assertNear(y, before[at].y, 1));
});

test('a group that is sent to where it stands does not stir', () => {
  const { world, members, march, positions } = muster(undefined, 11);
  world.moveGroup(members, 700, 650, { formation: 'wedge' });
  march();
  const before = positions();
  world.moveGroup(members, 700, 650, { formation: 'wedge' });
  assertAtMost(march(), 60, 'the steps');
  positions().forEach((at, number) => assertAtMost(distance(at, before[number]), 1, 'how far it has moved'));
});

test('slots that would lie in or behind a wall are moved to free ground on this side', () => {
  const grid = field(40, 20, (x, y) => x === 24 && y > 0);
  const { world, members, reports, march, positions, grid: walls } = muster(grid, 25);
  world.moveGroup(members, 740, 450);
  march();
  assert.equal(reports[0][1], 'arrived');
  assertOutOfWalls(walls, positions(), 10);
  assertAtMost(Math.max(...positions().map(({ x }) => x)), 768, 'the furthest x');
  assertAtLeast(Math.min(...pairsOf(positions()).map(([a, b]) => distance(a, b))), 22, 'the least gap');
  assertAtMost(distance(middleOf(positions()), { x: 740, y: 450 }), 70, 'the distance of its middle from the goal');
});

test('a ring surrounds a keep, and a goal behind a closed wall is partial', () => {
  const keep = muster(
    field(40, 20, (x, y) => x >= 28 && x < 31 && y >= 9 && y < 12),
    24,
  );
  keep.world.moveGroup(keep.members, 944, 336, { formation: 'ring' });
  keep.march();
  assert.equal(keep.reports[0][1], 'arrived');
  keep.positions().forEach((at) => assertNear(distance(at, { x: 944, y: 336 }), 15 / Math.sin(Math.PI / 24), 1));

  const shut = muster(
    field(40, 20, (x) => x === 20),
    9,
  );
  shut.world.moveGroup(shut.members, 1100, 400);
  shut.march();
  assert.deepEqual([shut.reports[0][1], shut.stops], ['partial', []]);
  assertAtLeast(middleOf(shut.positions()).x, 560);
});

test('a hundred who are each sent to one point do not fan out, with a map or without', () => {
  for (const hasMap of [true, false]) {
    const world = createWorld();
    const map = hasMap ? world.createGrid({ ...field(60, 60), cellSize: 32 }) : 0;
    const units = createBlock(world, 100, { x: 800, y: 200, across: 10, spacing: 26, map });
    units.forEach((unit) => world.moveTo(unit, 917, 1600));
    let widest = 0;
    settle(world, units, 1500, () => {
      if (world.stepCount % 30 === 0) widest = Math.max(widest, spanOf(units.map((unit) => world.getPosition(unit).x)));
    });
    assertAtMost(widest, 1.6 * 234, 'the width of a block that began 234 wide');
  }
});

test('a bad order is refused by name, and changes nothing', () => {
  const { world, members, spawn } = muster(undefined, 4);
  const [still, flyer, gone] = [spawn(50, 50, { speed: 0 }), spawn(90, 50, { map: 0 }), spawn(50, 90)];
  world.destroyAgent(gone);
  const hash = world.hash();
  for (const [agents, options, message, code = 'invalid-argument'] of [
    [[], {}, /agents must be at least one/],
    [members[0], {}, /agents must be a list/],
    [[members[0], 1.5], {}, /must be a handle/],
    [[...members, members[1]], {}, /no agent comes twice/],
    [[...members, flyer], {}, /same map/],
    [[...members, still], {}, /speed must be above 0/],
    [[...members, gone], {}, /does not exist/, 'stale-handle'],
    [Array(1025).fill(members[0]), {}, /1024 members/, 'limit'],
    [members, { formation: 'square' }, /formation/],
    [members, { spacing: 19 }, /spacing must be at least twice/],
    [members, { offsets: [0, 0, 30, 0] }, /offsets must be at least as many/],
    [members, { facing: { x: 0, y: 0 } }, /facing must be a direction/],
    [members, { speed: -1 }, /speed/],
    [members, { colums: 2 }, /colums/],
  ])
    assertRefused(() => world.moveGroup(agents, 500, 500, options), code, message);
  assertRefused(() => world.moveGroup(members, Infinity, 0), 'invalid-argument', /x and y/);
  assert.equal(world.hash(), hash);
});
