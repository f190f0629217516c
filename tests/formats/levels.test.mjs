// Levels as grids and as outlines, in all four orientations, against plain point-in-polygon tests.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadBaker } from 'miniwits/bake';
import { findObjects, findObstacles, findSpawns, readTiled, toGrid, toOutline } from 'miniwits/formats';
import { seeded } from '../support/random.mjs';
import { createWorld } from '../support/world.mjs';
import { FILES, isInside, objectLayer, pairs, picture, readFrom, refuses, tiled, tileLayer } from './support.mjs';

const KEEP = readFrom(readTiled, `${FILES}keep.tmx`);
const FULL = Array(12).fill(1);

const LAYOUTS = [
  { orientation: 'orthogonal', tilewidth: 32, tileheight: 32 },
  { orientation: 'orthogonal', tilewidth: 32, tileheight: 20 },
  { orientation: 'isometric', tilewidth: 64, tileheight: 32 },
  ...['x', 'y'].flatMap((staggeraxis) =>
    ['odd', 'even'].flatMap((staggerindex) => [
      { orientation: 'staggered', tilewidth: 64, tileheight: 32, staggeraxis, staggerindex },
      { orientation: 'hexagonal', tilewidth: 33, tileheight: 30, hexsidelength: 13, staggeraxis, staggerindex },
    ]),
  ),
];

/** An infinite map whose 5 by 4 cells start at odd, negative coordinates, in a layer with an offset. */
function shifted(layout, walls, objects = []) {
  const layer = (name, data) => tileLayer(name, undefined, { chunks: [{ x: -3, y: -1, width: 5, height: 4, data }] });
  const layers = [layer('All', Array(20).fill(1)), layer('Walls', walls), objectLayer('Things', objects)];
  return tiled({ ...layout, infinite: true, layers: [{ type: 'group', name: 'G', offsetx: 7, offsety: -5, layers }] });
}

test('walls come from a layer, a property, a class, a tile number or objects', () => {
  const expected = ['########', '#...#..#', '#...#..#', '#...#..#', '#......#', '########'];
  for (const walls of ['Walls', { property: 'solid' }, { type: 'Wall' }, { tile: [2, 9] }])
    assert.deepEqual(picture(toGrid(KEEP, { walls })), expected);
  assert.equal(picture(toGrid(KEEP, { walls: ['Walls', { name: 'well' }] }))[4], '##.....#');
  assert.equal(picture(toGrid(KEEP, { walls: { property: 'solid', equals: false } }))[2], '..##....');
  assert.equal(picture(toGrid(KEEP, { floor: { type: 'Mud' } }))[2], '##..####');
});

test('a guard from the file walks its route, and mud is dear', () => {
  const world = createWorld();
  const map = world.createGrid(toGrid(KEEP, { walls: 'Walls', costs: { property: 'cost' } }));
  assert.equal(world.findPath(map, 80, 80, 112, 80).cost, 32 * 2.5);
  const [{ x, y, patrol }] = findSpawns(KEEP, { type: 'Guard' });
  const brain = world.defineBrain({
    root: { type: 'MemorySequence', children: [{ type: 'Patrol', mode: 'once' }, { type: 'Wait' }] },
  });
  const guard = world.createAgent({ x, y, patrol, map, brain, radius: 10, speed: 100 });
  world.step(180);
  assert.deepEqual(pairs([world.getPosition(guard)]), [[208, 144]]);
});

test('opacity and terrain have rules of their own, and a later rule wins', () => {
  const terrain = [
    { layer: 'Ground', terrain: 4 },
    { type: 'Mud', terrain: 9 },
  ];
  const grid = toGrid(KEEP, { walls: ['Walls', 'Props'], opaque: 'Walls', terrain });
  assert.deepEqual([grid.walls[33], grid.opaque[33], grid.terrain[17], grid.terrain[18]], [1, 0, 4, 9]);
});

test('any overlap blocks a cell, unless minCover asks for more', () => {
  const objects = [
    { x: 32, y: 0, width: 34, height: 16 },
    { x: 32, y: 16, width: 32, height: 8 },
    { x: 0, y: 70, width: 64, height: 1 },
  ];
  const level = tiled({ layers: [objectLayer('O', objects)] });
  assert.deepEqual(picture(toGrid(level, { walls: 'O' })), ['.##.', '....', '##..']);
  assert.deepEqual(picture(toGrid(level, { walls: 'O', minCover: 0.6 })), ['.#..', '....', '....']);
});

test('a layer with an offset of its own blocks the cells that it is drawn over', () => {
  const post = FULL.map((_, at) => Number(at === 0));
  const layers = [
    tileLayer('Ground', FULL),
    tileLayer('A', post, { offsetx: 64 }),
    tileLayer('B', post, { offsety: 48 }),
  ];
  assert.deepEqual(picture(toGrid(tiled({ layers }), { floor: 'Ground', walls: ['A', 'B'] })), [
    '..#.',
    '#...',
    '#...',
  ]);
});

test('rules that can only be mistakes are refused', () => {
  refuses(
    () => toGrid(KEEP, { walls: 'walls' }),
    'unknown-name',
    /no layer "walls"; the layers are "Ground", "Walls", "角色"/,
  );
  refuses(() => toGrid(KEEP, { walls: { property: 'collides' } }), 'unknown-name', /"collides"; there are .*"solid"/);
  refuses(() => toGrid(KEEP, { walls: { propery: 'solid' } }), 'invalid-argument', /did you mean "property"/);
  refuses(() => toGrid(KEEP, {}), 'invalid-argument', /walls or rules.floor/);
  refuses(() => toGrid(KEEP, { walls: 'Walls', costs: { layer: 'Ground' } }), 'invalid-argument', /costs.cost must be/);
  refuses(() => toGrid(KEEP, { walls: 'Walls', costs: { property: 'solid' } }), 'invalid-file', /true is not a number/);
  refuses(() => toGrid({ levels: [] }, { walls: 'Walls' }), 'invalid-argument', /one of the levels of readLdtk/);
  refuses(() => toGrid(tiled({ width: 3000 }), { walls: {} }), 'limit', /3000 by 3 cells/);
});

test('shapes too many and too large for a grid are refused before they are drawn', () => {
  const objects = Array(100).fill({ width: 65536, height: 65536 });
  refuses(
    () => toGrid(tiled({ width: 2048, height: 2048, layers: [objectLayer('O', objects)] }), { walls: 'O' }),
    'limit',
    /too many/,
  );
});

test('a navmesh from the file takes its objects as obstacles', async () => {
  const world = createWorld();
  const map = world.createNavMesh(
    (await loadBaker()).bakeOutline({ ...toOutline(KEEP, { walls: 'Walls' }), radius: 2 }),
  );
  const statusAtWell = () => world.findPath(map, 48, 48, 48, 144).status;
  assert.equal(statusAtWell(), 'found');
  for (const shape of findObstacles(KEEP, 'Props')) world.addObstacle(map, shape);
  assert.equal(statusAtWell(), 'goal-blocked');
});

test('neighbouring wall cells make few obstacles', () => {
  assert.equal(findObstacles(KEEP, 'Walls').length, 5);
});

test('ground with both a cost and a terrain keeps both in a navmesh', async () => {
  const both = {
    costs: [{ property: 'cost' }, { name: 'well', cost: 7 }],
    terrain: [
      { type: 'Mud', terrain: 3 },
      { name: 'well', terrain: 5 },
    ],
  };
  const { costs, terrain } = (await loadBaker()).bakeOutline({
    ...toOutline(KEEP, { walls: 'Walls', ...both }),
    radius: 0,
  });
  assert.deepEqual(
    new Set(Array.from(costs, (cost, at) => `${cost} ${terrain[at]}`)),
    new Set(['1 0', '2.5 3', '7 5']),
  );
});

const areaOf = (points) =>
  Math.abs(points.reduce((sum, a, at) => sum + a.x * points.at(at - 1).y - a.y * points.at(at - 1).x, 0)) / 2;

for (const layout of LAYOUTS) {
  const name = Object.values(layout).join(' ');
  const random = seeded(5);
  const walls = Array.from({ length: 20 }, () => Number(random() < 0.3));
  const only = (cell) => Array.from({ length: 20 }, (_, at) => Number(at === cell));
  const cells = Array.from({ length: 20 }, (_, at) => findObstacles(shifted(layout, only(at)), 'Walls')[0].points);

  test(`${name}: the world's cells are where the editor draws them`, () => {
    const world = createWorld();
    const level = shifted(layout, walls);
    const map = world.createGrid(toGrid(level, { walls: 'Walls' }));
    const middles = cells.map((_, at) => world.cellToWorld(map, at % 5, Math.floor(at / 5)));
    assert.deepEqual(pairs(middles), pairs(findSpawns(level, 'All')));
    cells.forEach((corners, at) => {
      for (const { x, y } of corners) {
        const { column, row } = world.worldToCell(map, 0.9 * x + 0.1 * middles[at].x, 0.9 * y + 0.1 * middles[at].y);
        assert.deepEqual([row * 5 + column, world.isWall(map, column, row)], [at, walls[at] === 1]);
      }
    });
  });

  test(`${name}: a turned polygon blocks the cells that it overlaps`, () => {
    let blocked = 0;
    for (let round = 0; round < 12; round++) {
      const polygon = [
        [0, 0],
        [70, 5],
        [20, 15],
        [10, 60],
      ].map(([x, y]) => ({ x, y }));
      const level = shifted(layout, only(-1), [
        { x: random() * 100 - 70, y: random() * 60, rotation: random() * 360, polygon },
      ]);
      const [{ points }] = findObjects(level);
      const grid = toGrid(level, { floor: 'All', walls: 'Things' });
      cells.forEach((cell, at) => {
        const share = overlap(cell, points);
        if (share > 0) assert.equal(grid.walls[at], 1);
        else if (grid.walls[at])
          assert.equal(toGrid(level, { floor: 'All', walls: 'Things', minCover: 0.03 }).walls[at], 0);
        blocked += grid.walls[at];
      });
    }
    assert.ok(blocked > 12);
  });

  test(`${name}: the navmesh has the area of the floor cells`, async () => {
    const baker = await loadBaker();
    for (const rules of [{ walls: 'Walls' }, { walls: 'Walls', floor: 'All' }]) {
      const { vertices, polygons } = baker.bakeOutline({ ...toOutline(shifted(layout, walls), rules), radius: 0 });
      const corners = (polygon) => polygon.map((at) => ({ x: vertices[2 * at], y: vertices[2 * at + 1] }));
      const area = polygons.reduce((sum, polygon) => sum + areaOf(corners(polygon)), 0);
      assert.ok(Math.abs(area / areaOf(cells[0]) - walls.filter((wall) => !wall).length) < 0.01);
    }
  });
}

/** How many of some points spread over a cell are also in a polygon. */
function overlap(cell, polygon) {
  const left = Math.min(...cell.map(({ x }) => x));
  const top = Math.min(...cell.map(({ y }) => y));
  const samples = Array.from({ length: 64 * 32 }, (_, at) => ({ x: left + (at % 64) + 0.5, y: top + (at >> 6) + 0.5 }));
  return samples.filter((point) => isInside(point, cell) && isInside(point, polygon)).length;
}
