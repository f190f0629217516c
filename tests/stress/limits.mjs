// Holds each row of docs/reference/limits.md to the product. Run it by itself to try the dear ones too, with their time and memory:
//   node tests/stress/limits.mjs [part of a subject]
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { fileOf } from '../learn/networks.mjs';
import { open } from '../support/grids.mjs';
import { loadMeasured } from './soak.mjs';

export const PAGE = readFileSync(new URL('../../docs/reference/limits.md', import.meta.url), 'utf8');

/** `bounds` holds the greatest value, after the least if there is one. `code` is missing if no error is raised. */
export const ROWS = Array.from(
  PAGE.slice(PAGE.indexOf('## Limits that are refused')).matchAll(/^\| (.+) \| (-?\d.*) \| (.+) \|$/gm),
  ([, subject, limit, last]) => ({
    subject,
    bounds: limit.split(' to ').map((bound) => parseFloat(bound.replaceAll(',', ''))),
    code: /^`([\w-]+)`$/.exec(last)?.[1],
  }),
);

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const named = (count, make) => Object.fromEntries(many(count, (at) => [`n${at}`, make(at)]));
const nest = (levels, inner, wrap) => many(levels, () => 0).reduce(wrap, inner);
const ring = (count) =>
  many(count, (at) => [Math.cos, Math.sin].map((part) => 9 * part((2 * Math.PI * at) / count))).flat();

const SQUARE = { vertices: [-20, -20, 20, -20, 20, 20, -20, 20], polygons: [[0, 1, 2, 3]] };
const ENDS = { fromX: 0.5, fromY: 0.5, toX: 1.5, toY: 0.5 };
const WAIT = { type: 'Wait' };
const small = (world, more) => world.createGrid(open(2, 2, more));
const agent = (world, more) => world.createAgent({ x: 0, y: 0, ...more });
const field = (world) => world.createFlowField(small(world), [0.5, 0.5]);
const layer = (inputs, outputs, weight = 0) => ({
  ...{ inputs, outputs, activation: 'linear' },
  ...{ weights: new Float64Array(inputs * outputs).fill(weight), biases: new Float32Array(outputs) },
});
const group = (children) => ({ type: 'MemorySequence', children });

// A probe takes a value and a world, makes ready, and returns the call that the value decides.
const calling = (call) => (value, world, ai) => () => call(value, world, ai);
const giving = (method, makeArguments) => (value, world) => {
  const args = makeArguments(value, world);
  return () => world[method](...args);
};
const counting = (prepare) => (count, world, ai) => {
  const makeOne = prepare(world, ai);
  for (let at = 1; at < count; at++) makeOne(at);
  return () => makeOne(0);
};
const brain = (make) => giving('defineBrain', (value) => [make(value)]);
const root = (make) => brain((value) => ({ vars: { a: 0 }, root: make(value) }));
const grid = (make) => giving('createGrid', (value) => [open(2, 2, make(value))]);
const trait = (make) => calling((value, world) => agent(world, make(value)));
const effect = (kind) => giving('applyEffect', (factor, world) => [agent(world), kind, 1, { factor }]);
const graph = (make) => giving('createWaypointGraph', (value) => [{ points: [0, 0, 1, 1], lanes: [], ...make(value) }]);
const network = (make) => giving('defineNetwork', (value) => ['net', fileOf(...make(value))]);
const predictor = (make) => giving('definePredictor', (value) => ['habit', { actions: ['a', 'b'], ...make(value) }]);
const difficulty = (make) => giving('defineDifficulty', (value) => ['game', { levels: make(value) }]);
const planner = (make) =>
  brain((value) => {
    const { vars, ...fields } = make(value);
    const plain = { actions: { act: { add: { a: 1 }, do: WAIT } }, goals: { win: { wants: { a: '>= 1' } } } };
    return { vars: vars ?? { a: 0 }, root: { type: 'Planner', ...plain, ...fields } };
  });
const facts = (first, change, wanted) => (count) => ({
  vars: named(count, () => first),
  actions: { act: { ...change(count), do: WAIT } },
  goals: { win: { wants: { n0: wanted } } },
});

export const PROBES = {
  'Agents in a world': counting((world) => () => agent(world)),
  '`stepHz`': calling((stepHz, _, ai) => ai.createWorld({ stepHz })),
  '`timeScale`': calling((scale, world) => (world.timeScale = scale)),
  Coordinates: trait((x) => ({ x })),
  'Radii, ranges and speeds': trait((speed) => ({ speed })),
  '`mass`': trait((mass) => ({ mass })),
  '`team`': trait((team) => ({ team })),
  "A slow's `factor`": effect('slow'),
  "A haste's `factor`": effect('haste'),
  'Numbers in the buffer of `getVisiblePolygon`': giving('getVisiblePolygon', (length, world) => [
    agent(world),
    new Float32Array(length),
  ]),
  'Behaviours in a steering': giving('defineSteering', (count) => [
    { behaviors: many(count, () => ({ type: 'seek' })) },
  ]),

  'Links in a world': counting(
    (world, _, map = small(world)) =>
      () =>
        world.addLink(map, { ...ENDS, open: false }),
  ),
  "Cells along a grid's side": giving('createGrid', (width) => [open(width, 1)]),
  "Cells along a dungeon's side": calling((width, _, ai) => ai.generateDungeon({ width, height: 20 })),
  "A dungeon's `depth`": calling((depth, _, ai) => ai.generateDungeon({ width: 40, height: 40, depth })),
  "A grid's width in world units": giving('createGrid', (cellSize) => [open(1, 1, { cellSize })]),
  '`cellWidth` over `cellHeight`': grid((cellWidth) => ({ cellWidth, cellHeight: 1 })),
  "A hexagon's `sideLength`, as a share of the cell": grid((sideLength) => ({
    ...{ shape: 'hex', cellWidth: 1, cellHeight: 1 },
    sideLength,
  })),
  'Terrain costs': grid((cost) => ({ costs: [cost, 1, 1, 1] })),
  'Terrain numbers': giving('setTerrain', (terrain, world) => [small(world), 0, 0, terrain]),
  "A body's radius on a grid, in cells": giving('createAgent', (radius, world) => [
    { x: 0, y: 0, radius, map: world.createGrid(open(40, 40)) },
  ]),
  '`landmarks`': giving('prepareMap', (landmarks, world) => [small(world), { landmarks }]),
  'Columns and rows of `cellToWorld`': giving('cellToWorld', (column, world) => [small(world), column, 0]),
  'Goals of one search': giving('findPathToAny', (count, world) => [small(world), 1, 1, new Float32Array(2 * count)]),
  "A flow field's exits": giving('createFlowField', (count, world) => [small(world), new Float32Array(2 * count)]),
  'Cells in a footprint': giving('checkPlacement', (count, world) => [
    field(world),
    many(count, () => ({ column: 1, row: 1 })),
  ]),
  'Spawns of `checkPlacement`': giving('checkPlacement', (count, world) => [
    field(world),
    [],
    new Float32Array(2 * count),
  ]),
  "A link's `cost`": giving('addLink', (cost, world) => [small(world), { ...ENDS, cost }]),
  "A lane's `weight`": graph((weight) => ({ lanes: [{ from: 0, to: 1, weight }] })),
  "Corners of a navmesh's polygon": giving('createNavMesh', (count) => [
    { vertices: ring(count), polygons: [many(count, (at) => at)] },
  ]),
  'Corners of an obstacle': giving('addObstacle', (count, world) => [
    world.createNavMesh(SQUARE),
    { points: ring(count) },
  ]),

  'Bytes in a name': giving('setWorldVar', (length) => ['a'.repeat(length), 1]),
  "Bytes in a brain's text": brain((length) => JSON.stringify({ root: WAIT }).padEnd(length)),
  "Levels of nesting in a brain's text": (levels, world) => {
    world.defineAction('act', { start: () => 'success' });
    const params = nest(levels - 3, {}, (inner) => ({ inner }));
    return () => world.defineBrain({ root: { type: 'Action', name: 'act', params } });
  },
  'Keys in an object of a brain': brain((count) => ({ vars: named(count, () => 0), root: WAIT })),
  'Levels of nodes': root((levels) => nest(levels - 1, WAIT, (inner) => group([inner]))),
  'Nodes in a brain': root((count) => group(many(count - 1, () => WAIT))),
  'Levels of an expression': root((levels) => ({ type: 'Wait', seconds: nest(levels, 'a', (inner) => `(${inner})`) })),
  'Parts of an expression': root((parts) => ({
    type: 'Wait',
    seconds: (parts % 2 === 0 ? '-' : '') + many(Math.ceil(parts / 2), () => 'a').join('+'),
  })),
  'States in a machine': root((count) => {
    const inner = (at) => ({ states: named(at === 0 ? count - 4 - 3 * 500 : 500, () => ({})) });
    return { type: 'StateMachine', states: named(4, inner) };
  }),
  'Transitions in a machine': root((count) => ({
    type: 'StateMachine',
    states: { only: { transitions: many(count, () => ({ to: 'only', on: 'poke' })) } },
  })),
  "A planner's actions": planner((count) => ({ actions: named(count, () => ({ add: { a: 1 }, do: WAIT })) })),
  "A planner's goals": planner((count) => ({ goals: named(count, () => ({ wants: { a: '>= 1' } })) })),
  "A planner's boolean facts": planner(facts(false, (count) => ({ set: named(count, () => true) }), true)),
  "A planner's numeric facts": planner(facts(0, (count) => ({ add: named(count, () => 1) }), '>= 1')),
  "A planner's `maxDepth`": planner((maxDepth) => ({ maxDepth })),

  'Networks in a world': counting((world) => (at) => world.defineNetwork(`n${at}`, fileOf(layer(1, 1)))),
  'Predictors in a world': counting(
    (world) => (at) => world.definePredictor(`n${at}`, { actions: ['a', 'b'], size: 1 }),
  ),
  'Difficulties in a world': counting(
    (world) => (at) => world.defineDifficulty(`n${at}`, { levels: { easy: { a: 1 } } }),
  ),
  'Layers in a network': network((count) => many(count, () => layer(1, 1))),
  'Inputs or outputs of a layer': network((inputs) => [layer(inputs, 1)]),
  'Weights and biases in a network': network((count) =>
    // 262,144 is 256 times 1024, and one more is 481 times 545.
    count % 2 === 0 ? [layer(count / 256 - 1, 256)] : [layer(count / 481 - 1, 481)],
  ),
  'A weight': network((weight) => [layer(1, 1, weight)]),
  "A predictor's `actions`": predictor((count) => ({ actions: many(count, (at) => `a${at}`) })),
  "A predictor's `history`": predictor((history) => ({ history })),
  "A predictor's `context`": predictor((context) => ({ context })),
  "An n-gram model's `size`": predictor((size) => ({ size })),
  "A network model's `size`": predictor((size) => ({ model: 'network', size })),
  "A difficulty's levels, parameters or signals": difficulty((count) => named(count, () => ({ a: 1 }))),
  "A difficulty's parameter": difficulty((a) => ({ easy: { a } })),
};

/** These take too long for every run of the tests. */
const DEAR_PROBES = {
  'Entries in a list of points': giving('setPatrol', (count, world) => [agent(world), Array(count).fill([0, 0])]),
  'Maps in a world': counting((world) => () => small(world)),
  'Sliced searches in a world': counting(
    (world, _, map = small(world)) =>
      () =>
        world.startPath(map, 0, 0, 1, 1),
  ),
  'Waypoint graphs in a world': counting((world) => () => world.createWaypointGraph({ points: [0, 0], lanes: [] })),
  "Landmarks times a grid's cells": giving('prepareMap', (product, world) => [
    world.createGrid(open(2048, Math.ceil(product / 16 / 2048))),
    { landmarks: 16 },
  ]),
  'Cells under all flow fields': (cells, world) => {
    const [large, rest] = [open(2048, 2048), open(2048, 2047)].map((each) => world.createGrid(each));
    for (const map of [large, large, large, rest]) world.createFlowField(map, [0.5, 0.5]);
    const last = world.createGrid(open(2048, Math.ceil(cells / 2048) - 4 * 2048 + 1));
    return () => world.createFlowField(last, [0.5, 0.5]);
  },
  'Points in a waypoint graph': graph((count) => ({ points: new Float32Array(2 * count) })),
  'Lanes in a waypoint graph': graph((count) => ({ lanes: Array(count).fill({ from: 0, to: 1 }) })),
  'Polygons in a navmesh': giving('createNavMesh', (count) => {
    const corners = (at, [x, y] = [at % 400, Math.floor(at / 400)]) => [x, y, x + 1, y, x + 1, y + 1, x, y + 1];
    return [
      {
        vertices: many(count, (at) => corners(at)).flat(),
        polygons: many(count, (at) => many(4, (corner) => 4 * at + corner)),
      },
    ];
  }),
  'Obstacles on a navmesh': counting(
    (world, _, map = world.createNavMesh(SQUARE)) =>
      (at) =>
        world.addObstacle(map, { x: 99 + at, y: 0, radius: 1 }),
  ),
  'Names in a world': counting((world) => (at) => world.setWorldVar(`n${at}`, 1)),
};

/** The least value that a 32-bit float tells from `bound`, or the next whole number, in a direction. */
const beyond = (bound, sign) =>
  bound + sign * (Number.isInteger(bound) ? Math.ceil(Math.abs(bound) / 1e7) || 1 : bound / 100);

function measured(call) {
  const start = process.cpuUsage();
  try {
    call();
  } catch (error) {
    return { error, ms: process.cpuUsage(start).user / 1000 };
  }
  return { ms: process.cpuUsage(start).user / 1000 };
}

/** Asserts that the bounds are taken, and what lies just beyond them is refused. Returns what the last of each took. */
export async function tryLimit({ subject, bounds, code }, { ai, memory }) {
  const attempt = (value) => {
    const world = ai.createWorld();
    const result = measured((PROBES[subject] ?? DEAR_PROBES[subject])(value, world, ai));
    world.dispose();
    return result;
  };
  const cost = {};
  bounds.forEach((bound, at) => {
    const within = attempt(bound);
    assert.ifError(within.error);
    cost.ms = within.ms;
    cost.bytes = memory.buffer.byteLength;
    const past = beyond(bound, at === bounds.length - 1 ? 1 : -1);
    const { error, ms } = attempt(past);
    assert.equal(error?.code, code, `${past} gives ${error}`);
    cost.refusalMs = ms;
  });
  return cost;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const probed = ROWS.filter(({ subject }) => subject in PROBES || subject in DEAR_PROBES);
  for (const row of probed.filter(({ subject }) => subject.includes(process.argv[2] ?? ''))) {
    const { ms, bytes, refusalMs } = await tryLimit(row, await loadMeasured());
    console.log(
      `${row.subject}: ${Math.round(ms)} ms and ${Math.round(bytes / 2 ** 20)} MB, refused in ${Math.round(refusalMs)} ms`,
    );
  }
}
