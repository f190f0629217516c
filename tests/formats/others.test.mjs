// LDtk, OBJ, Moving AI and plain arrays. tests/browser/map-reader.test.mjs has every fault of a Moving AI map.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { findObjects, findSpawns, readArray, readLdtk, readMovingAi, readObj, toGrid } from 'miniwits/formats';
import { movingAi } from '../support/grids.mjs';
import { AS_SAVED, FILES, fixture, pairs, picture, readFrom, refuses } from './support.mjs';

const YARD = readFileSync(new URL('../browser/yard.map', import.meta.url), 'utf8');
const HALL = JSON.parse(fixture('keep/Hall.ldtkl'));

for (const [name, save] of Object.entries(AS_SAVED)) {
  test(`files with ${name} read like clean ones`, () => {
    const read = (change) => [
      readLdtk(change(fixture('keep.ldtk')), { readFile: (path) => change(fixture(path)) }),
      readObj(change(fixture('ledge.obj'))),
      readMovingAi(change(YARD)),
      readArray(change(fixture('cellar.csv')), { walls: 1 }),
    ];
    assert.deepEqual(read(save), read(String));
  });
}

test('an LDtk level in its own file gives a grid and spawns, both with their layer offsets', () => {
  const [hall] = readFrom(readLdtk, `${FILES}keep.ldtk`).levels;
  assert.deepEqual([hall.name, hall.worldX, hall.worldY, hall.properties], ['Hall', 256, -48, { music: 'drums' }]);
  const grid = toGrid(hall, { walls: { type: 'wall' }, costs: { type: '水', cost: 4 } });
  assert.deepEqual([picture(grid), grid.cellSize, grid.originX, grid.originY], [['.#..', '.#..', '....'], 16, 4, 2]);
  assert.deepEqual([grid.costs[5], grid.costs[6]], [1, 4]);
  assert.deepEqual(picture(toGrid(hall, { walls: [{ tile: 3 }, { type: 'Chest' }] })), ['...#', '..#.', '....']);
  const [guard] = findSpawns(hall, { type: 'Guard' });
  assert.deepEqual(pairs([guard, ...guard.patrol]), [
    [12, 10],
    [12, 42],
    [60, 42],
  ]);
  assert.deepEqual(pairs(findSpawns(hall, { type: 'Guard' }, { patrol: 'guards' })[0].patrol), [[60, 10]]);
  assert.deepEqual(findObjects(readLdtk(HALL).levels[0]), findObjects(hall));
});

test('LDtk worlds, tile layers, finer layers and the old sparse grid', () => {
  const layer = (__identifier, __type, __gridSize, fields) => ({
    __identifier,
    __type,
    __gridSize,
    __cWid: 32 / __gridSize,
    __cHei: 16 / __gridSize,
    ...fields,
  });
  const layerInstances = [
    layer('Fine', 'IntGrid', 8, { intGrid: [{ coordId: 7, v: 0 }] }),
    layer('Tiles', 'Tiles', 16, { gridTiles: [{ px: [0, 0], t: 0, f: 1 }] }),
  ];
  const levels = [
    { identifier: 'Away', externalRelPath: 'unread.ldtkl' },
    { identifier: 'A', pxWid: 32, pxHei: 16, layerInstances },
  ];
  const project = { defaultGridSize: 16, levels: [], worlds: [{ identifier: 'Moon', levels }] };
  const [level] = readLdtk(project, { level: 'A' }).levels;
  assert.deepEqual([level.world, level.tileLayers.map(({ name }) => name)], ['Moon', ['Tiles', 'Fine']]);
  assert.deepEqual(picture(toGrid(level, { walls: ['Tiles', 'Fine'] })), ['##..', '##.#']);
  refuses(() => readLdtk(project), 'invalid-file', /level "Away": it needs the file "unread.ldtkl"/);
  refuses(() => readLdtk(project, { level: 'B' }), 'unknown-name', /the levels are "Away", "A"/);
});

test('damaged and oversized LDtk files are refused', () => {
  const withGround = (fields) => () =>
    readLdtk({ ...HALL, layerInstances: [{ ...HALL.layerInstances[1], ...fields }] });
  refuses(
    withGround({ intGridCsv: [0] }),
    'invalid-file',
    /layer "Ground": 4 by 3 is 12 cells, but "intGridCsv" has 1/,
  );
  refuses(withGround({ intGridCsv: Array(12).fill(0.5) }), 'invalid-file', /0.5 is not an IntGrid value/);
  refuses(withGround({ __cWid: 1e5, __cHei: 1e5 }), 'limit', /cells in all/);
  refuses(() => readLdtk('{}'), 'invalid-file', /not an LDtk project/);
});

/** Twice the area that each triangle shows to someone above. */
function upwardAreas({ positions, indices }) {
  const corner = (at) => positions.subarray(3 * indices[at], 3 * indices[at] + 3);
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((at) => corner(3 * triangle + at));
    return (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
  });
}

test('a concave OBJ face is covered exactly, and keeps its side up', () => {
  const areas = upwardAreas(readObj(fixture('ledge.obj')));
  assert.ok(areas.length === 6 && areas.every((area) => area > 0));
  assert.equal(areas.reduce((sum, area) => sum + area) / 2, 80 + 24);
  const underside = readObj(
    fixture('ledge.obj').replace(/^f (.*)/gm, (_, list) => `f ${list.split(' ').reverse().join(' ')}`),
  );
  assert.ok(upwardAreas(underside).every((area) => area < 0));
});

test('OBJ with colours, comments, joined lines and z up', () => {
  const model = readObj(
    'mtllib C:\\art\\\nv 0 0 1 0.5 0.5 0.5\nv\t1e0 0 1 # east\nv 0 1. +1\nf 1/1 \\\n 2/2 3/3\nl 1 2',
    { up: 'z', scale: 2 },
  );
  assert.deepEqual(Array.from(model.positions), [0, 2, 0, 2, 2, 0, 0, 2, -2]);
  assert.deepEqual(upwardAreas(model), [4]);
});

test('an OBJ file may end in a line that would be joined to the next', () => {
  assert.equal(readObj('v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\nf 3 2 1 \\\n').indices.length, 6);
});

test('a faulty OBJ file is refused with its line', () => {
  const faults = {
    'v 0 0': /line 2: a vertex needs three/,
    'v 1,5 0 0': /line 2: "1,5" is not a coordinate; export with decimal points/,
    'v 1e99 0 0': /"1e99" is not a coordinate/,
    'f 1 1 9': /line 2: there is no vertex 9, since the file has 1/,
    'f 0 1 1': /"0" is not the number of a vertex/,
    'f 1 1 -2': /"-2" is not the number/,
    'surf 0 1 0 1': /curved surfaces/,
    'g empty': /no faces/,
  };
  for (const [line, message] of Object.entries(faults))
    refuses(() => readObj(`v 0 0 0\n${line}`), 'invalid-file', message);
  refuses(() => readObj(`v 0 0 0\nf${' 1'.repeat(5000)}`), 'limit', /at most 4096 corners/);
});

test('a Moving AI map gives a grid, or a fault in words and as data', () => {
  assert.deepEqual(readMovingAi(YARD), movingAi(YARD));
  assert.throws(() => readMovingAi(YARD.replace('G', '#'), { fileName: 'yard.map' }), {
    code: 'invalid-file',
    message: /^yard.map, line 8: column 4 holds "#"/,
    fault: { cause: 'badCell', line: 8, column: 4, found: '#' },
  });
  refuses(() => readMovingAi('height 99999\nwidth 1\nmap'), 'limit', /from 1 to 2048/);
});

const ARRAYS = {
  'rows of rows': [
    [
      [1, 0, 0],
      [0, 2, 1],
    ],
    { walls: 1 },
  ],
  'rows where 0 is wall': [
    [
      [0, 1, 1],
      [1, 2, 0],
    ],
    { floor: [1, 2] },
  ],
  'a flat typed array': [Uint8Array.of(1, 0, 0, 0, 2, 1), { walls: 1, width: 3 }],
  'flat letters': [Array.from('#...~#'), { walls: '#', width: 3 }],
  booleans: [
    [
      [true, false, false],
      [false, false, true],
    ],
    { walls: true },
  ],
  'rows of letters': [['墙地地', '地🌲墙'], { walls: '墙' }],
  'a picture with spaces': ['#  \n ~#\n', { walls: '#', floor: [' ', '~'] }],
  'an indented picture': ['\n    #..\n    .~#\n  ', { walls: '#' }],
  'JSON with comments': ['// cellar\n[[1, 0, 0], [0, 2, 1],]', { walls: 1 }],
  "a spreadsheet's CSV": ['sep=;\r\n"1.0";0;0;\r\n;;;\r\n0; 2;1;\r\n', { walls: 1 }],
  'CSV with empty cells': ['1,,\n,,1', { walls: 1, floor: '' }],
  'numbers between spaces': ['1  0  0\n0 12  1', { walls: 1 }],
  'one line of CSV': ['1,0,0,0,2,1', { walls: 1, width: 3 }],
};

for (const [name, [cells, options]] of Object.entries(ARRAYS)) {
  test(`an array as ${name}`, () => assert.deepEqual(picture(readArray(cells, options)), ['#..', '..#']));
}

test('the spaces of a picture are cells, but for a margin that all its lines share', () => {
  const read = (text, more) => picture(readArray(text, { walls: '#', ...more }));
  assert.deepEqual(read(' ##\n## \n'), ['.##', '##.']);
  assert.deepEqual(read('\n    # # \n        \n     ## \n  '), ['#.#', '...', '.##']);
  assert.deepEqual(read('  #.  \n  .#\n'), ['#.', '.#']);
  assert.deepEqual(read(' # \n # \n', { floor: ' ' }), ['.#.', '.#.']);
  refuses(() => read(' ##\n##\n'), 'invalid-file', /line 2/);
});

test('values with costs are floor', () => {
  const grid = readArray([[0, 2, 1]], { floor: 0, costs: { 2: 5 }, cellSize: 32 });
  assert.deepEqual(grid, {
    width: 3,
    height: 1,
    cellSize: 32,
    walls: Uint8Array.of(0, 0, 1),
    costs: Float32Array.of(1, 5, 1),
  });
});

test('an array that is ragged or unclear is refused', () => {
  refuses(() => readArray([[0, 1]], {}), 'invalid-argument', /options.walls or options.floor must be given/);
  refuses(() => readArray([[0, 1]], { walls: 1, floor: 1 }), 'invalid-argument', /apart from the floor/);
  refuses(() => readArray([[0, 1], [0]], { walls: 1 }), 'invalid-file', /row 2: it has 1 cells, but the width is 2/);
  refuses(() => readArray([0, 1, 0], { walls: 1, width: 2 }), 'invalid-file', /row 2: it has 1 cells/);
  refuses(() => readArray([0, 1], { walls: 1 }), 'invalid-file', /width must be given/);
  refuses(() => readArray([[0, null]], { walls: 1 }), 'invalid-file', /row 1: column 2 holds null/);
  refuses(() => readArray([[0, 7]], { walls: 1, floor: 0 }), 'invalid-file', /holds 7, which is neither/);
  refuses(() => readArray('A,B\n0,1', { walls: 1 }), 'invalid-file', /line 1: column 1 holds "A"/);
  refuses(() => readArray([], { walls: 1 }), 'invalid-file', /empty/);
  refuses(() => readArray({ length: 4e9, 0: 0 }, { walls: 1, width: 1e9 }), 'limit', /over 2048 columns/);
  refuses(() => readArray('0\n'.repeat(1e6), { walls: 1 }), 'limit', /over 2048 rows/);
});

test('arrays: blank rows and last columns are cells where blanks are listed, and full-width commas are commas', () => {
  const read = (text, options) => picture(readArray(text, { walls: 1, ...options }));
  for (const mark of [',', ';', '\t', '，', '；']) {
    const text = ',,\r\n1,,\r\n,,\r\n,1,\r\n,,\r\n\r\n'.replaceAll(',', mark);
    assert.deepEqual(read(text, { floor: '' }), ['...', '#..', '...', '.#.', '...'], mark);
  }
  assert.deepEqual(read('1\t\n1\t\n', { floor: '' }), ['#.', '#.']);
  for (const text of ['1，1,0\n1，0，0', '[[1，1，0]，[1，0，0]]']) assert.deepEqual(read(text), ['##.', '#..']);
  assert.deepEqual(read('1，\n，1', { floor: '，' }), ['#.', '.#']);
});
