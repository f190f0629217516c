// Bad input to the calls about grids: each is refused by name, and leaves the world as it was.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from '../support/grids.mjs';
import { assertRefused, createWorld } from '../support/world.mjs';

const world = createWorld();
const [map, other] = [0, 1].map(() => world.createGrid(open(8, 8)));
const ENDS = { fromX: 1, fromY: 1, toX: 5, toY: 5 };
const LANES = { points: [0, 0, 1, 1], lanes: [{ from: 0, to: 1 }] };
const [link, field, graph] = [
  world.addLink(map, ENDS),
  world.createFlowField(map, [1, 1]),
  world.createWaypointGraph(LANES),
];
const spawn = (traits) => world.createAgent({ x: 4, y: 4, speed: 1, map, ...traits });
const [agent, wide, still, mapless, stranger] = [{}, { radius: 1 }, { speed: 0 }, { map: 0 }, { map: other }].map(
  spawn,
);
const [hex, marsh] = [{ shape: 'hex' }, { costs: [1, 2, 3, 4] }].map((more) => world.createGrid(open(2, 2, more)));
const huge = world.createGrid(open(2048, 1025));
const grid = (more) => world.createGrid(open(2, 2, more));
const CELL = { column: 1, row: 1 };

/** Each call, and what its message names. */
const INVALID = [
  [() => grid({ shape: 'hexagonal' }), /shape/],
  [() => grid({ cellWidth: 2 }), /cellHeight/],
  [() => grid({ cellWidth: 0, cellHeight: 1 }), /cellWidth/],
  [() => grid({ cellWidth: 17, cellHeight: 1 }), /cellWidth and cellHeight/],
  [() => grid({ shape: 'hex', sideLength: 9 }), /sideLength/],
  [() => grid({ shape: 'hex', staggerAxis: 'z' }), /staggerAxis/],
  [() => grid({ shape: 'hex', staggerIndex: 1 }), /staggerIndex/],
  [() => grid({ originX: Infinity }), /originX/],
  [() => grid({ terrain: [0, 0, 0, 256] }), /terrain/],
  [() => grid({ terrain: [0, 0, 0, 0.5] }), /terrain/],
  [() => grid({ terrain: [0] }), /terrain/],
  [() => world.createMovementClass(map, { costs: [0] }), /costs/],
  [() => world.createMovementClass(map, { costs: [1, NaN] }), /costs\[1\]/],
  [() => world.createMovementClass(map, { costs: { 1: 2 } }), /costs/],
  [() => world.createMovementClass(map, { costs: Array(257).fill(1) }), /256/],
  [() => world.createMovementClass(map, { crossWalls: true }), /crossesWalls/],
  [() => world.prepareMap(map, { landmarks: 17 }), /landmarks/],
  [() => world.prepareMap(map, { radius: -1 }), /radius/],
  [() => world.prepareMap(map, { hierarchy: 'yes' }), /hierarchy/],
  [() => world.destroyMap(map), /map/],
  [() => world.setCost(map, 0, 0, 0), /cost/],
  [() => world.setCost(map, 0, 0, Infinity), /wall/],
  [() => world.setCost(map, 8, 0, 2), /column/],
  [() => world.setTerrain(map, 0, 0, -1), /terrain/],
  [() => world.getCost(map, 0, -1), /row/],
  [() => world.getTerrain(map, 0.5, 0), /column/],
  [() => world.cellToWorld(map, 2e6, 0), /column/],
  [() => world.cellToWorld(map, 0, 0, 5), /out/],
  [() => world.worldToCell(map, NaN, 0), /x/],
  [() => world.worldToCell(hex, Infinity, 0), /x/],
  [() => world.getNeighbors(map, 8, 8), /column/],
  [() => world.findPath(marsh, 0.5, 0.5, 1, 1, { method: 'jps' }), /jps/],
  [() => world.findPathToAny(map, 1, 1, []), /goals/],
  [() => world.findPathToAny(map, 1, 1), /goals/],
  [() => world.findPathToAny(map, 1, 1, [1, 1, NaN, 1]), /goals/],
  [() => world.findPathToAny(map, 1, 1, [NaN, 1]), /goals/],
  [() => world.findPathToAny(map, 1, 1, [CELL]), /goals\[0\]/],
  [() => world.startPathToAny(map, 1, 1, [1, 1, 1]), /goals/],
  [() => world.hasLineOfSight(map, 1, 1, Infinity, 1), /toX/],
  [() => world.isReachable(map, 1, 1, 1, 1, { radius: -1 }), /radius/],
  [() => world.isReachable(map, Infinity, 1, 1, 1), /fromX/],
  [() => world.raycast(map, 1, 1, 1, undefined), /toY/],
  [() => world.findNearestFloor(map, '1', 1), /x/],
  [() => world.findRandomPoint(map, 1, 1, -1), /distance/],
  [() => world.findRandomPoint(map, 1, 1), /distance/],
  [() => world.findReachableCells(map, 1, 1, -1), /cost/],
  [() => world.findReachableCells(map, Infinity, 1, 1), /x and y/],
  [() => world.addLink(map), /link/],
  [() => world.addLink(map, { ...ENDS, toX: 9 }), /toX/],
  [() => world.addLink(map, { ...ENDS, fromY: undefined }), /fromY/],
  [() => world.addLink(map, { ...ENDS, kind: 'portal' }), /kind/],
  [() => world.addLink(map, { ...ENDS, cost: -1 }), /cost/],
  [() => world.addLink(map, { ...ENDS, oneway: true }), /oneWay/],
  [() => world.setLinkOpen(link), /open/],
  [() => world.createFlowField(map, []), /exits/],
  [() => world.createFlowField(map, [1, 1, 9, 1]), /exits/],
  [() => world.createFlowField(map, Array(8194).fill(1)), /4096/],
  [() => world.createFlowField(map, [1, 1], { radius: NaN }), /radius/],
  [() => world.followField(wide, field), /radius/],
  [() => world.followField(stranger, field), /map/],
  [() => world.followField(still, field), /speed/],
  [() => world.followField(agent, field, { range: -1 }), /range/],
  [() => world.sampleField(field, 1, NaN), /y/],
  [() => world.checkPlacement(field), /footprint/],
  [() => world.checkPlacement(field, [1, 1]), /footprint/],
  [() => world.checkPlacement(field, { x: 1, y: 1 }), /column/],
  [() => world.checkPlacement(field, { ...CELL, width: 1e9 }), /4096/],
  [() => world.checkPlacement(field, { ...CELL, width: 0 }), /width/],
  [() => world.checkPlacement(field, CELL, [1, Infinity]), /spawns/],
  [() => world.createWaypointGraph({ points: [], lanes: [] }), /point/],
  [() => world.createWaypointGraph({ points: [0, NaN], lanes: [] }), /points/],
  [() => world.createWaypointGraph({ points: [0, 0] }), /lanes/],
  [() => world.createWaypointGraph({ ...LANES, lanes: [{ from: 0, to: 2 }] }), /lanes\[0\]/],
  [() => world.createWaypointGraph({ ...LANES, lanes: [{ from: 0, to: 1, weight: -1 }] }), /weight/],
  [() => world.findGraphPath(graph, 0, 2), /goal/],
  [() => world.followGraph(agent, graph, { start: 2 }), /start/],
  [() => world.followGraph(still, graph), /speed/],
  [() => world.occupyCell(mapless, 0, 0), /grid/],
  [() => world.reserveCell(agent, 8, 0), /column/],
  [() => world.releaseCell(agent, 'held'), /hold/],
  [() => world.reserveBeside(agent, agent), /target/],
  [() => world.findNearestAgent(0, 0, 1, { order: 'first' }), /order/],
];

const OVER_A_LIMIT = [
  [() => world.prepareMap(huge, { landmarks: 16 }), /landmarks/],
  [() => world.prepareMap(map, { radius: 17 }), /radius/],
  [() => world.createFlowField(map, [1, 1], { radius: 17 }), /radius/],
  [() => world.findNearestFloor(map, 1, 1, { radius: 17 }), /radius/],
];

function assertAllRefused(code, cases) {
  const [before, failures] = [world.snapshot(), []];
  for (const [call, names] of cases) {
    try {
      assertRefused(call, code, names);
    } catch (error) {
      failures.push(`${call}: ${error.message}`);
    }
  }
  assert.deepEqual(failures, []);
  assert.ok(Buffer.from(before).equals(world.snapshot()), 'the world is as it was');
}

test('a bad argument is refused by its name', () => assertAllRefused('invalid-argument', INVALID));

test('so is one that is over a limit', () => assertAllRefused('limit', OVER_A_LIMIT));

test('a handle whose object is gone is refused, though another has taken its place', () => {
  const makers = [() => grid(), () => world.addLink(map, ENDS), () => world.createFlowField(map, [1, 1])];
  makers.push(() => world.createWaypointGraph(LANES), spawn);
  const kinds = {
    destroyMap: [
      ...['destroyMap', 'prepareMap', 'createMovementClass'].map((call) => (gone) => world[call](gone)),
      ...['getCost', 'cellToWorld', 'worldToCell', 'getNeighbors', 'getHolder'].map(
        (call) => (gone) => world[call](gone, 0, 0),
      ),
      (gone) => world.addLink(gone, ENDS),
      (gone) => world.createFlowField(gone, [1, 1]),
      (gone) => world.findRandomPoint(gone, 1, 1, 1),
    ],
    removeLink: [
      (gone) => world.removeLink(gone),
      (gone) => world.getLink(gone),
      (gone) => world.setLinkOpen(gone, true),
    ],
    destroyFlowField: [
      (gone) => world.destroyFlowField(gone),
      (gone) => world.followField(agent, gone),
      (gone) => world.sampleField(gone, 1, 1),
      (gone) => world.checkPlacement(gone, CELL),
    ],
    destroyWaypointGraph: [(gone) => world.findGraphPath(gone, 0, 1), (gone) => world.followGraph(agent, gone)],
    destroyAgent: [
      ...['finishLink', 'getCrossing', 'releaseCell', 'getHeldCell'].map((call) => (gone) => world[call](gone)),
      (gone) => world.occupyCell(gone, 0, 0),
      (gone) => world.reserveBeside(agent, gone),
    ],
  };
  Object.entries(kinds).forEach(([destroy, calls], at) => {
    const gone = makers[at]();
    world[destroy](gone);
    makers[at]();
    for (const call of calls) assertRefused(() => call(gone), 'stale-handle');
  });
});
