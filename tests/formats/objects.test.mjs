// Where Tiled's objects and collision shapes end up, and the spawns and routes that they make.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findObjects, findObstacles, findRoute, findSpawns, readTiled } from 'miniwits/formats';
import { FILES, objectLayer, pairs, readFrom, refuses, tiled, tileLayer } from './support.mjs';

const xy = (...list) => list.map(([x, y]) => ({ x, y }));
const SIZE = { tilewidth: 32, tileheight: 32 };
const ISOMETRIC = { orientation: 'isometric', tilewidth: 64, tileheight: 32 };
/** A triangle in the top left corner that no flip or turn maps onto itself. */
const WEDGE = { x: 0, y: 0, polygon: xy([0, 0], [16, 0], [0, 8]) };
const tileset = (fields) => ({
  firstgid: 1,
  ...SIZE,
  tiles: [{ id: 0, objectgroup: { objects: [WEDGE] } }],
  ...fields,
});
const place = (object, map, files) =>
  findObjects(tiled({ tilesets: [tileset()], ...map, layers: [objectLayer('O', [object])] }, files))[0];

test('a rectangle and a polygon turn clockwise about their position', () => {
  const box = place({ x: 100, y: 50, width: 40, height: 10, rotation: 90 });
  assert.deepEqual(pairs(box.points), [
    [100, 50],
    [100, 90],
    [90, 90],
    [90, 50],
  ]);
  assert.deepEqual([box.x, box.y, box.anchor], [95, 70, { x: 100, y: 50 }]);
  const turned = place({ x: 10, y: 10, rotation: 30, polygon: xy([0, 0], [20, 0], [0, 20]) });
  assert.deepEqual(pairs(turned.points), [
    [10, 10],
    [27.321, 20],
    [0, 27.321],
  ]);
});

test('a tile object stands on its position, unless its tileset says otherwise', () => {
  const object = { gid: 1, x: 100, y: 100, width: 64, height: 32 };
  const middle = (map, fields) => pairs([place({ ...object, ...fields }, map)])[0];
  assert.deepEqual(middle(), [132, 84]);
  assert.deepEqual(middle({}, { rotation: 90 }), [116, 132]);
  assert.deepEqual(middle({}, { width: undefined, height: undefined }), [116, 84]);
  assert.deepEqual(middle({ tilesets: [tileset({ objectalignment: 'topright' })] }), [68, 116]);
  assert.deepEqual(middle({ tilesets: [tileset({ tileoffset: { x: 2, y: 3 } })] }), [136, 87]);
  assert.deepEqual(middle(ISOMETRIC), [96, 84]);
});

test("a tile object's collision shapes are flipped, scaled and turned with it", () => {
  const { shapes } = place({ gid: 0x80000001, x: 100, y: 100, width: 64, height: 32, rotation: 90 });
  assert.deepEqual(pairs(shapes[0].points), [
    [132, 164],
    [132, 132],
    [124, 164],
  ]);
});

test('isometric objects are measured in tile heights along both axes', () => {
  const cell = place({ x: 32, y: 0, width: 32, height: 32 }, ISOMETRIC);
  assert.deepEqual(pairs(cell.points), [
    [128, 16],
    [160, 32],
    [128, 48],
    [96, 32],
  ]);
  assert.equal(place({ width: 20, height: 20, ellipse: true }, ISOMETRIC).radius, undefined);
});

const wedgeOf = (word, set = tileset(), map) => {
  const level = tiled({ width: 1, height: 1, tilesets: [set], layers: [tileLayer('L', [word])], ...map });
  return pairs(findObstacles(level, { shapes: true })[0].points);
};

test('collision shapes follow the flips of their tile: diagonal first', () => {
  const expected = {
    0x0: [
      [0, 0],
      [16, 0],
      [0, 8],
    ],
    0x8: [
      [32, 0],
      [16, 0],
      [32, 8],
    ],
    0x4: [
      [0, 32],
      [16, 32],
      [0, 24],
    ],
    0x2: [
      [0, 0],
      [0, 16],
      [8, 0],
    ],
    0xa: [
      [32, 0],
      [32, 16],
      [24, 0],
    ],
    0x7: [
      [0, 32],
      [0, 16],
      [8, 32],
    ],
  };
  for (const [flags, points] of Object.entries(expected)) assert.deepEqual(wedgeOf(flags * 2 ** 28 + 1), points, flags);
});

test('a tall tile rises above its cell, and a hexagon turns in sixths', () => {
  assert.deepEqual(wedgeOf(1, tileset({ tileheight: 96 }))[0], [0, -64]);
  assert.deepEqual(wedgeOf(0x20000001, tileset({ tileheight: 96 })), [
    [0, 0],
    [0, 16],
    [8, 0],
  ]);
  assert.deepEqual(wedgeOf(1, tileset({ tilewidth: 64, tileheight: 64, tilerendersize: 'grid' }))[1], [8, 0]);
  assert.deepEqual(wedgeOf(0x30000001, tileset(), { orientation: 'hexagonal', hexsidelength: 16 })[1], [16, 32]);
});

test('the shapes of an isometric tileset lie on the cell at the foot of the image', () => {
  const set = tileset({ tilewidth: 64, tileheight: 96, grid: { orientation: 'isometric', width: 64, height: 32 } });
  assert.deepEqual(wedgeOf(1, set, ISOMETRIC), [
    [32, 0],
    [48, 8],
    [24, 4],
  ]);
});

test('obstacles are circles where they can be, and lines are a pixel thick', () => {
  const objects = [
    { x: 10, y: 20, width: 8, height: 8, ellipse: true },
    { x: 0, y: 0, polyline: xy([0, 0], [10, 0]) },
    { x: 0, y: 0, width: 40, height: 10, capsule: true },
    { x: 5, y: 5, point: true },
    { x: 5, y: 5, width: 50, height: 20, text: { text: 'note' } },
  ];
  const [circle, line, capsule, ...rest] = findObstacles(tiled({ layers: [objectLayer('O', objects)] }), 'O');
  assert.deepEqual([circle, rest], [{ x: 14, y: 24, radius: 4 }, []]);
  assert.deepEqual(pairs(line.points), [
    [0, -0.5],
    [10, -0.5],
    [10, 0.5],
    [0, 0.5],
  ]);
  for (const { x, y } of capsule.points)
    assert.ok(Math.abs(Math.hypot(x - Math.min(Math.max(x, 5), 35), y - 5) - 5) < 1e-9);
});

test('a template gives what its instance leaves out, in XML or JSON', () => {
  const files = {
    'a/orc.tj': JSON.stringify({
      type: 'template',
      tileset: { firstgid: 1, source: '../set.tsx' },
      object: { name: 'orc', gid: 2, width: 16, height: 16, properties: [{ name: 'hp', type: 'int', value: 5 }] },
    }),
    'zone.tx': '<template><object class="Zone" width="10" height="10"><ellipse/></object></template>',
    'set.tsx': `<tileset tilewidth="32" tileheight="32"><tile id="1" type="Enemy"><properties>
      <property name="hp" type="int" value="1"/><property name="speed" type="int" value="9"/></properties></tile></tileset>`,
  };
  const map = { tilesets: [tileset(), { firstgid: 50, source: 'set.tsx' }] };
  const orc = place({ template: 'a/orc.tj', x: 0, y: 16 }, map, files);
  assert.deepEqual(
    [orc.name, orc.type, orc.gid, orc.x, orc.y, orc.properties],
    ['orc', 'Enemy', 51, 8, 8, { hp: 5, speed: 9 }],
  );
  const own = place({ template: 'a/orc.tj', name: 'boss', width: 64, height: 64, properties: { hp: 99 } }, map, files);
  assert.deepEqual([own.name, own.x, own.properties.hp], ['boss', 32, 99]);
  const zone = place({ template: 'zone.tx' }, map, files);
  assert.deepEqual([zone.type, zone.radius], ['Zone', 5]);
  assert.equal(place({ template: 'zone.tx', ...WEDGE }, map, files).shape, 'polygon');
});

test('spawns come with the routes that they refer to', () => {
  const map = readFrom(readTiled, `${FILES}keep.tmx`);
  const beat = xy([176, 48], [208, 48], [208, 144]);
  assert.deepEqual(findSpawns(map, { type: ['Hero', 'Guard'] }), [
    { name: '英雄', type: 'Hero', x: 48, y: 48, properties: {} },
    { name: '守卫', type: 'Guard', x: 176, y: 48, patrol: beat, properties: { hp: 30, patrol: 3 } },
  ]);
  assert.deepEqual(findRoute(map, 'beat'), beat);
  assert.deepEqual(pairs(findSpawns(map, { type: 'Mud' })), [
    [80, 80],
    [112, 80],
    [80, 112],
    [112, 112],
  ]);
  assert.deepEqual(findSpawns(map, { type: 'Dragon' }), []);
  refuses(() => findSpawns(map, { type: 'guard' }), 'unknown-name', /did you mean "Guard"/);
  refuses(() => findRoute(map, 'baet'), 'unknown-name', /the routes are "beat"/);
});

test('a route may be points that share a name, or a list of references', () => {
  const posts = [3, 1, 2].map((id) => ({ id, name: 'post', x: id, y: 0, point: true }));
  const patrolOf = (路线) => {
    const map = tiled({ layers: [objectLayer('O', [...posts, { id: 9, type: 'Orc', properties: { 路线 } }])] });
    return findSpawns(map, { type: 'Orc' }, { patrol: '路线' })[0].patrol?.map(({ x }) => x);
  };
  assert.deepEqual([patrolOf('post'), patrolOf([2, 3]), patrolOf(0)], [[3, 1, 2], [2, 3], undefined]);
  refuses(() => patrolOf(77), 'invalid-file', /object 9, property "路线": 77 is not/);
});

test('a template cannot multiply a polygon without end', () => {
  const files = { 'big.tj': JSON.stringify({ object: { polygon: Array(5e4).fill({ x: 0, y: 0 }) } }) };
  refuses(
    () => tiled({ layers: [objectLayer('O', Array(1e3).fill({ template: 'big.tj' }))] }, files),
    'limit',
    /corners/,
  );
});
