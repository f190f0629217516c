// Every method on random maps of every shape, against an independent Dijkstra. A failure names its seed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { endsOf, forRandomModels } from '../support/model.mjs';
import { distance } from '../support/movement.mjs';
import { finishSearch, pointsOf } from '../support/oracle.mjs';
import { pointIn } from '../support/shapes.mjs';
import { ai, assertAtLeast, assertAtMost } from '../support/world.mjs';

const prepareSometimes = ({ world, map, random }, radius = 0) =>
  random() < 0.5 && world.prepareMap(map, { radius, landmarks: random.pick([0, 1, 8]), hierarchy: random() < 0.5 });

function expectedStatus(model, start, goal, cost) {
  if (!model.isFloor(start)) return 'start-blocked';
  if (!model.isFloor(goal)) return 'goal-blocked';
  return cost === Infinity ? 'unreachable' : 'found';
}

/** Only hierarchical search may cost more than the cheapest. */
function assertCheapest(model, path, cheapest, method, context, radius = 0) {
  assert.equal(path.status === 'found', cheapest < Infinity, `${context}: ${path.status}`);
  if (path.status !== 'found') return assert.deepEqual([path.cost, path.points.length], [Infinity, 0], context);
  model.assertWalkable(path, radius, context);
  model.assertPriced(path, context);
  model.assertCost(method === 'hierarchical' ? Math.min(path.cost, cheapest) : path.cost, cheapest, context);
}

function assertEveryMethod({ world, model, map, context }, start, goal) {
  const cheapest = model.cheapest(start, [goal]);
  assert.equal(world.isReachable(map, ...endsOf(start, goal)), cheapest < Infinity, context);
  for (const method of model.methods) {
    const path = world.findPath(map, ...endsOf(start, goal), { method, smooth: false });
    assert.equal(path.status, expectedStatus(model, start, goal, cheapest), `${context}, ${method}`);
    assertCheapest(model, path, cheapest, method, `${context}, ${method}`);
  }
}

test('every method gives a cheapest path, prepared or not, and after each batch of edits', () => {
  forRandomModels(250, (trial) => {
    const { model, random } = trial;
    prepareSometimes(trial);
    const kinds = random.pick([undefined, ['build'], ['link', 'build']]);
    const [start, goal] = [random.pick(model.floor), random.pick(model.floor)];
    for (let round = 0; round < 4; round++) {
      assertEveryMethod(trial, start, goal);
      for (let edits = random.below(8); edits >= 0; edits--) model.edit(random, kinds);
    }
  });
});

test('so it does on maps of many clusters, and of rows longer than a word', () => {
  const check = (trial) => {
    const { model, random } = trial;
    prepareSometimes(trial);
    for (let round = 0; round < 2; round++) {
      assertEveryMethod(trial, random.pick(model.floor), random.pick(model.floor));
      for (let edits = 0; edits < 40; edits++) model.edit(random);
    }
  };
  forRandomModels(25, check, { side: 90 });
});

test('a search for several goals finds the cheapest, and says which', () => {
  forRandomModels(200, (trial) => {
    const { world, model, map, random, context } = trial;
    prepareSometimes(trial);
    const start = random.pick(model.floor);
    const goals = Array.from({ length: 1 + random.below(12) }, () => random.pick(model.cells));
    for (const method of model.methods) {
      const options = { method, smooth: false };
      const { goal, ...path } = world.findPathToAny(map, start.x, start.y, goals, options);
      assertCheapest(model, path, model.cheapest(start, goals), method, `${context}, ${method}`);
      if (path.status === 'found') assertAtMost(distance(pointsOf(path).at(-1), goals[goal]), 1e-3, context);
      else assert.equal(goal, -1, context);
      assert.deepEqual(finishSearch(world, world.startPathToAny(map, start.x, start.y, goals, options), 9).path, path);
    }
  });
});

test('a body three cells wide takes the cheapest way over the cells that have floor all round', () => {
  const check = (trial) => {
    const { world, model, map, random, context } = trial;
    if (model.grid.shape === 'hex' || model.name === 'rectangular') return;
    const radius = 1.4 * model.inner;
    const fits = (cell) => model.isFloor(cell) && [...cell.sides, ...cell.corners].every(model.isFloor);
    prepareSometimes(trial, radius);
    for (let round = 0; round < 3 && model.cells.some(fits); round++) {
      const [start, goal] = [0, 1].map(() => random.pick(model.cells.filter(fits)));
      for (const method of model.methods) {
        const path = world.findPath(map, ...endsOf(start, goal), { method, radius, smooth: false });
        assertCheapest(model, path, model.cheapest(start, [goal], fits), method, `${context}, ${method}`, radius);
      }
      for (let edits = 0; edits < 3; edits++) model.edit(random);
    }
  };
  forRandomModels(200, check, { density: 0.03, hasClass: false });
});

test('between any points, smoothing costs no more, and a body that fits at both ends keeps its radius', () => {
  let found = 0;
  forRandomModels(600, ({ world, model, map, random, context }) => {
    const widths = model.links.length > 0 ? [0, 0.25] : [0, 0.25, 0.45, 0.7, 1.3];
    const radius = random.pick(widths) * model.inner;
    const points = Array.from({ length: 12 }, () => pointIn(random.pick(model.floor), random));
    const [from, to] = points.filter((point) => model.clearance(point, point, radius) === radius);
    if (to === undefined) return;
    const method = random.pick(model.methods);
    const [raw, smoothed] = [false, true].map((smooth) =>
      world.findPath(map, ...endsOf(from, to), { method, radius, smooth }),
    );
    assert.equal(smoothed.status, raw.status, context);
    if (raw.status !== 'found') return;
    found++;
    // The corners of hexagons jut into a corridor, and a body that is wider than the neck overlaps them.
    const kept = model.grid.shape === 'hex' ? Math.min(radius, 0.25 * model.inner) : radius;
    for (const path of [raw, smoothed]) {
      model.assertWalkable(path, kept, `${context}, radius ${radius}`);
      model.assertPriced(path, context);
      assert.deepEqual([pointsOf(path)[0], pointsOf(path).at(-1)], [from, to], context);
    }
    assertAtMost(smoothed.cost, raw.cost + 3e-4 * (raw.cost + model.inner), `${context}: the smoothed cost`);
  });
  assertAtLeast(found, 250, 'the number of paths');
});

test('a partial path is a cheapest one to the reachable cell that is nearest to the goal', () => {
  forRandomModels(250, (trial) => {
    const { world, model, map, random, context } = trial;
    prepareSometimes(trial);
    const [start, goal] = [random.pick(model.floor), random.pick(model.all)];
    const [costs, method] = [model.dijkstra(start), random.pick(model.methods)];
    const path = world.findPath(map, ...endsOf(start, goal), { method, partial: true, smooth: false });
    assert.equal(path.status, costs[goal.index] < Infinity ? 'found' : 'partial', context);
    const end = model.cellAt(pointsOf(path).at(-1));
    const gaps = model.cells.filter((cell) => costs[cell.index] < Infinity).map((cell) => distance(cell, goal));
    assertAtMost(distance(end, goal), Math.min(...gaps) + 1e-3 * model.inner, `${context}: the distance left`);
    assertCheapest(model, { ...path, status: 'found' }, costs[end.index], method, `${context}, ${method}`);
  });
});

test('a sliced search gives what the whole one does, and so does a copy restored at any slice', () => {
  const check = (trial) => {
    const { world, model, map, random, context } = trial;
    const radius = random.pick([0, 0, 0.3, 0.9]) * model.inner;
    prepareSometimes(trial, radius);
    for (let edits = random.below(4); edits > 0; edits--) model.edit(random, ['build', 'link']);
    const ends = endsOf(...[0, 1].map(() => pointIn(random.pick(model.cells), random)));
    for (const method of model.methods) {
      const options = { method, radius, smooth: random() < 0.5, partial: random() < 0.7 };
      const [search, nodes, snapshots] = [world.startPath(map, ...ends, options), random.pick([1, 7, 50]), []];
      const when = 1 + random.below(400 / nodes);
      const save = (slice) => (slice === 1 || slice === when) && snapshots.push([slice, world.snapshot()]);
      const { path, slices } = finishSearch(world, search, nodes, save);
      assert.deepEqual(path, world.findPath(map, ...ends, options), `${context}, ${method}`);
      for (const [done, snapshot] of snapshots) {
        const copy = ai.restoreWorld(snapshot);
        assert.deepEqual(finishSearch(copy, search, nodes), { path, slices: slices - done }, `${context}, ${method}`);
        copy.dispose();
      }
    }
  };
  forRandomModels(120, check, { side: 45 });
});

for (const [what, kinds] of Object.entries({
  'walls are built': ['build'],
  'walls and links come and go': ['wall', 'wall', 'wall', 'link'],
  'anything changes': undefined,
})) {
  test(`a search is right for the map at its end when ${what} between its slices`, () => {
    const check = (trial) => {
      const { world, model, map, random } = trial;
      prepareSometimes(trial);
      for (const method of model.methods.filter(() => model.floor.length > 20)) {
        const [start, goal] = [random.pick(model.floor), random.pick(model.floor)];
        const [smooth, context] = [random() < 0.4, `${trial.context}, ${method}`];
        const [first, nodes] = [random.below(30), random.pick([1, 3, 10, 40])];
        const edit = (slice) => slice >= first && slice < first + 15 && model.edit(random, kinds);
        const search = world.startPath(map, ...endsOf(start, goal), { method, smooth });
        const { path } = finishSearch(world, search, nodes, edit);
        const cheapest = model.cheapest(start, [goal]);
        assert.equal(path.status, expectedStatus(model, start, goal, cheapest), context);
        model.assertWalkable(path, 0, context);
        if (path.status === 'found') model.assertPriced(path, context);
        if (kinds?.length === 1 && !smooth) assertCheapest(model, path, cheapest, method, context);
      }
    };
    forRandomModels(130, check, { side: 36 });
  });
}

test('the cells within a cost are those that Dijkstra finds, the cheapest first', () => {
  forRandomModels(200, (trial) => {
    const { world, model, map, random, context } = trial;
    prepareSometimes(trial);
    const [start, limit] = [random.pick(model.cells), random.pick([0, 3.3, 7.7, Infinity]) * model.inner];
    const [costs, cells] = [model.dijkstra(start), world.findReachableCells(map, start.x, start.y, limit)];
    const indexes = cells.map(({ column, row }) => row * model.grid.width + column);
    const expected = model.cells.map(({ index }) => index).filter((at) => costs[at] <= limit && costs[at] < Infinity);
    assert.deepEqual(new Set(indexes), new Set(expected), context);
    assert.equal(cells.length, expected.length, context);
    cells.forEach(({ cost }, at) => {
      model.assertCost(cost, costs[indexes[at]], context);
      assertAtLeast(cost, cells[at - 1]?.cost ?? 0, `${context}: the cost, in order`);
    });
  });
});

test('a random point is near enough, can be reached, and follows from its seed', () => {
  forRandomModels(150, ({ world, model, map, random, context }) => {
    const [start, radius] = [random.pick(model.cells), random.pick([0, 0.25]) * model.inner];
    const [costs, reach] = [model.dijkstra(start), random.pick([0, 0.1, 3, Infinity]) * model.inner];
    for (let seed = 0; seed < 6; seed++) {
      const find = () => world.findRandomPoint(map, start.x, start.y, reach, { radius, seed });
      const point = find();
      assert.deepEqual(find(), point, context);
      assert.equal(point !== null, model.isFloor(start), context);
      if (point === null) continue;
      assertAtMost(distance(point, start), reach + 1e-3, `${context}: the distance`);
      assertAtLeast(model.clearance(point, point, radius), 0.98 * radius, `${context}: the clearance`);
      assert.ok(costs[model.cellAt(point).index] < Infinity, context);
    }
  });
});
