// Tiled's files: every encoding, infinite maps, groups, tilesets, properties, and what is refused.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync, gzipSync } from 'node:zlib';
import { findObjects, readTiled, toGrid } from 'miniwits/formats';
import { AS_SAVED, fixture, objectLayer, picture, refuses, tiled, tiledJson, tileLayer, tmx } from './support.mjs';

const WORDS = [0, 1, 2, 0x90000005, 0, 0, 300, 0, 0xf0000001, 70000, 0, 7];
const GIDS = [0, 1, 2, 5, 0, 0, 300, 0, 1, 70000, 0, 7];
const BYTES = Buffer.from(Uint32Array.from(WORDS).buffer);

/** A zstd frame from RFC 8878: its header's bytes after the magic, and blocks of raw bytes or of one repeated byte. */
function zstd(header, ...blocks) {
  const parts = blocks.map((block, at) => {
    const isRun = typeof block === 'number';
    const word = ((isRun ? block : block.length) << 3) | (isRun ? 2 : 0) | (at === blocks.length - 1);
    return Buffer.from([word, word >> 8, word >> 16, ...(isRun ? [0] : block)]);
  });
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...header]), ...parts]);
}

const PACKED = { '': BYTES, zlib: deflateSync(BYTES), gzip: gzipSync(BYTES), zstd: zstd([0x20, 48], BYTES) };
const xmlLayer = (attributes, data) =>
  tmx(`<layer name="L" width="4" height="3"><data ${attributes}>${data}</data></layer>`);
const packedMap = (compression, bytes, fields) =>
  tiledJson({ ...fields, layers: [tileLayer('L', bytes.toString('base64'), { encoding: 'base64', compression })] });

const ENCODINGS = {
  'a JSON array': tiledJson({ layers: [tileLayer('L', WORDS)] }),
  'flags written as a sign': tiledJson({ layers: [tileLayer('L', Array.from(Int32Array.from(WORDS)))] }),
  'an object that is already parsed': JSON.parse(tiledJson({ layers: [tileLayer('L', WORDS)] })),
  CSV: xmlLayer('encoding="csv"', `\n${WORDS.join(',\n')}\n`),
  'XML tiles': xmlLayer('', WORDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('\n')),
};
for (const [compression, bytes] of Object.entries(PACKED)) {
  const attributes = `encoding="base64"${compression && ` compression="${compression}"`}`;
  ENCODINGS[`XML in Base64 ${compression}`] = xmlLayer(attributes, `\n   ${bytes.toString('base64')}\n  `);
  ENCODINGS[`JSON in Base64 ${compression}`] = packedMap(compression, bytes);
}

for (const [name, text] of Object.entries(ENCODINGS)) {
  test(`it reads ${name}, and clears all four flags`, () => {
    const [layer] = readTiled(text).tileLayers;
    assert.deepEqual(layer.gids, Uint32Array.from(GIDS));
    assert.deepEqual(Array.from(layer.flags), [0, 0, 0, 9, 0, 0, 0, 0, 15, 0, 0, 0]);
  });
}

test('an infinite layer without chunks starts at its startx and starty', () => {
  const layer = tileLayer('L', [1, 2], { startx: -16, starty: 32, width: 2, height: 1 });
  assert.deepEqual(tiled({ infinite: true, layers: [layer] }).bounds, { column: -16, row: 32, width: 2, height: 1 });
});

test('a tile has the properties of its collision editor, as files before Tiled 1.1 keep them, under its own', () => {
  const properties = (...pairs) => `<properties>${pairs.map((pair) => `<property ${pair}/>`).join('')}</properties>`;
  const shapes = `<objectgroup>${properties('name="solid" value="1"', 'name="kind" value="old"')}</objectgroup>`;
  const tile = `<tile id="0">${properties('name="kind" value="new"')}${shapes}</tile>`;
  const layer = '<layer name="L" width="1" height="1"><data encoding="csv">1</data></layer>';
  const { tileLayers } = readTiled(tmx(`<tileset firstgid="1" tilewidth="8" tileheight="8">${tile}</tileset>${layer}`));
  assert.deepEqual(tileLayers[0].tiles[1].properties, { solid: '1', kind: 'new' });
});

test('a large zstd layer refers back across its blocks', () => {
  // Made by `zstd -19` from 512 × 512 cells, each its position modulo 251.
  const bytes = Buffer.from(fixture('cells.zst.base64'), 'base64');
  const [{ gids }] = readTiled(packedMap('zstd', bytes, { width: 512, height: 512 })).tileLayers;
  assert.ok(gids.every((gid, at) => gid === at % 251));
});

for (const [name, save] of Object.entries(AS_SAVED)) {
  test(`a map and its files with ${name} read like clean ones`, () => {
    const read = (change) => readTiled(change(fixture('keep.tmx')), { readFile: (path) => change(fixture(path)) });
    assert.deepEqual(read(save), read(String));
    const json = JSON.stringify(JSON.parse(ENCODINGS['a JSON array']), null, 1);
    assert.deepEqual(readTiled(save(json)), readTiled(json));
  });
}

test('each file is asked for once, by its path from the map', () => {
  const asked = [];
  readTiled(fixture('keep.tmx'), { readFile: (path) => (asked.push(path), fixture(path)) });
  assert.deepEqual(asked, ['tiles/stone.tsx', 'objects/guard.tx']);
});

test('tilesets in several ranges, embedded or external, XML or JSON, new or old', () => {
  const size = { tilewidth: 32, tileheight: 32 };
  const solid = [{ name: 'solid', type: 'bool', value: true }];
  const map = tiled(
    {
      tilesets: [
        { firstgid: 21, source: '..\\图块\\b.tsx' },
        { firstgid: 1, ...size, tiles: [{ id: 1, type: 'A', properties: solid }] },
        { firstgid: 11, source: 'a.tsj' },
        {
          firstgid: 31,
          ...size,
          tiles: { 1: { type: 'D' } },
          tileproperties: { 1: { solid: 'true' }, 2: { solid: 'false' } },
        },
      ],
      layers: [tileLayer('L', [1, 2, 11, 12, 21, 22, 31, 32, 33, 0, 0, 0])],
    },
    {
      'a.tsj': JSON.stringify({ type: 'tileset', ...size, tiles: [{ id: 1, class: 'B', properties: solid }] }),
      '../图块/b.tsx': `<tileset tilewidth="32" tileheight="32"><tile id="1" class="C">
        <properties><property name="solid" value="yes"/></properties></tile></tileset>`,
    },
  );
  assert.deepEqual(
    [2, 12, 22, 32].map((gid) => map.tileLayers[0].tiles[gid].type),
    ['A', 'B', 'C', 'D'],
  );
  assert.deepEqual(picture(toGrid(map, { walls: { property: 'solid' } })), ['.#.#', '.#.#', '....']);
});

test('without readFile, layers serve and tile properties are refused', () => {
  const map = tiled({ tilesets: [{ firstgid: 1, source: 'a.tsx' }], layers: [tileLayer('L', GIDS)] });
  assert.deepEqual(picture(toGrid(map, { walls: 'L' })), ['.###', '..#.', '##.#']);
  refuses(() => toGrid(map, { walls: { type: 'Wall' } }), 'unknown-name', /"a.tsx", which were not read/);
  refuses(() => readTiled(fixture('keep.tmx')), 'invalid-file', /object "2".*"objects\/guard.tx"; pass readFile/);
});

test('groups are flattened in order, and pass on offsets, hiding and properties', () => {
  const layer = (name) => `<layer name="${name}" offsetx="1"><data encoding="csv">${GIDS}</data></layer>`;
  const map = readTiled(
    tmx(`${layer('a')}<group name="G" offsetx="10" offsety="-4" visible="0">
      <properties><property name="solid" type="bool" value="true"/></properties>
      <group name="H" offsetx="100">${layer('b')}<objectgroup name="O"><object x="5" y="5"/></objectgroup></group>
      <imagelayer name="sky"/></group>${layer('c')}`),
  );
  assert.deepEqual(
    map.tileLayers.map(({ name, groups, offsetX, offsetY, visible, properties }) => [
      name,
      groups,
      offsetX,
      offsetY,
      visible,
      properties,
    ]),
    [
      ['a', [], 1, 0, true, {}],
      ['b', ['G', 'H'], 111, -4, false, { solid: true }],
      ['c', [], 1, 0, true, {}],
    ],
  );
  assert.deepEqual(
    findObjects(map, 'G').map(({ x, y }) => [x, y]),
    [[115, 1]],
  );
});

test('chunks at negative coordinates make one layer', () => {
  const chunks = [
    { x: -2, y: -2, width: 2, height: 2, data: [0, 0, 0, 5] },
    { x: 2, y: 0, width: 2, height: 2, data: [0x80000006, 0, 0, 0] },
  ];
  const inXml = chunks
    .map(({ x, y, data }) => `<chunk x="${x}" y="${y}" width="2" height="2">${data}</chunk>`)
    .join('');
  const layers = `<layer name="L"><data encoding="csv">${inXml}</data></layer><layer name="E"><data encoding="csv"/></layer>`;
  const fromJson = tiled({
    infinite: true,
    layers: [tileLayer('L', undefined, { chunks }), tileLayer('E', undefined, { chunks: [] })],
  });
  assert.deepEqual(readTiled(tmx(layers, 'infinite="1"')), fromJson);
  assert.deepEqual(fromJson.bounds, { column: -1, row: -1, width: 4, height: 2 });
  const grid = toGrid(fromJson, { walls: 'L' });
  assert.deepEqual([picture(grid), grid.originX, grid.originY], [['#...', '...#'], -32, -32]);
});

test('properties of every type, alike in XML and JSON', () => {
  const inXml = readTiled(
    tmx(`<properties><property name="n" type="float" value="1.5"/><property name="b" type="bool" value="false"/>
      <property name="说明">a &amp; b\nc</property><property name="__proto__" value="x"/>
      <property name="c" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
      <property name="l" type="list"><item type="object" value="4"/><item value="t"/></property></properties>`),
  );
  const properties = [
    { name: 'n', type: 'float', value: 1.5 },
    { name: 'b', type: 'bool', value: false },
    { name: '说明', type: 'string', value: 'a & b\nc' },
    { name: '__proto__', value: 'x' },
    { name: 'c', type: 'class', value: { hp: 3 } },
    {
      name: 'l',
      type: 'list',
      value: [
        { type: 'object', value: 4 },
        { type: 'string', value: 't' },
      ],
    },
  ];
  const expected = JSON.parse('{"n":1.5,"b":false,"说明":"a & b\\nc","__proto__":"x","c":{"hp":3},"l":[4,"t"]}');
  assert.deepEqual([inXml.properties, tiled({ properties }).properties], [expected, expected]);
});

const flipped = (bytes, at) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);
const stored = { level: 0 };

const DAMAGED = {
  nothing: ['', /keep.tmx: it is empty/],
  'a picture': ['\x89PNG\r\n\x1a\n\0\0', /binary/],
  'other JSON': ['{"name":"game"}', /not a Tiled map/],
  'a tileset': [fixture('tiles/stone.tsx'), /should be a map, not a "tileset"/],
  'XML cut short': [fixture('keep.tmx').slice(0, 300), /line 5: it is not valid XML/],
  'JSON with a comma missing': ['{\n"width": 4\n"height": 3}', /line 3: it is not valid JSON/],
  'JSON with a full-width comma': ['{\n"layers": [\n，]}', /line 3: it is not valid JSON/],
  'an entity that multiplies': ['<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>', /entity/i],
  'an oblique map': [tiledJson({ orientation: 'oblique' }), /"orientation" must be one of .*not "oblique"/],
  'too few cells': [
    tiledJson({ layers: [tileLayer('墙', [1, 2])] }),
    /layer "墙": 4 by 3 is 12 cells, but its data has 2/,
  ],
  'too many cells': [xmlLayer('encoding="csv"', `${GIDS},1`), /has more/],
  'a word among the cells': [xmlLayer('encoding="csv"', '1,two'), /"two" is not the number of a tile/],
  'an unknown compression': [packedMap('lzma', BYTES), /"compression" must be/],
  'stray letters in Base64': [xmlLayer('encoding="base64"', 'AA*A'), /Base64 data holds "\*"/],
  'zlib data with a bit flipped': [packedMap('zlib', flipped(deflateSync(BYTES, stored), 20)), /checksum/],
  'gzip data with a bit flipped': [packedMap('gzip', flipped(gzipSync(BYTES, stored), 20)), /checksum/],
  'gzip data cut short': [packedMap('gzip', PACKED.gzip.subarray(0, 20)), /gzip data is damaged/],
  'zstd data cut short': [packedMap('zstd', PACKED.zstd.subarray(0, 20)), /zstd data is damaged/],
  'a tile object without a tileset': [
    tiledJson({ layers: [objectLayer('O', [{ id: 7, gid: 3 }])] }),
    /object 7: no tileset/,
  ],
  'a missing tileset': [tiledJson({ tilesets: [{ source: 'gone.tsx' }] }), /cannot read "gone.tsx": ENOENT/],
  'a tileset that is a map': [tiledJson({ tilesets: [{ source: 'keep.tmx' }] }), /should be a tileset/],
};

for (const [name, [text, message]] of Object.entries(DAMAGED)) {
  test(`it refuses ${name}`, () =>
    refuses(() => readTiled(text, { fileName: 'keep.tmx', readFile: fixture }), 'invalid-file', message));
}

const far = (x) => ({ x, y: x, width: 1, height: 1, data: [1] });
const ZEROS = Buffer.alloc(2e7);
const OVERSIZED = {
  'a layer of ten billion cells': [
    tiledJson({ width: 1e5, height: 1e5, layers: [tileLayer('L', [])] }),
    /cells in all/,
  ],
  'chunks far apart': [
    tiledJson({ infinite: true, layers: [tileLayer('L', undefined, { chunks: [far(0), far(1e6)] })] }),
    /cells in all/,
  ],
  'a zlib bomb': [packedMap('zlib', deflateSync(ZEROS)), /unpacks to more than its 12 cells/],
  'a gzip bomb': [packedMap('gzip', gzipSync(ZEROS)), /unpacks to more/],
  'a zstd bomb': [packedMap('zstd', zstd([0, 0xa0], ...Array(50).fill(1 << 17))), /unpacks to more/],
  'groups inside groups': [tmx('<group>'.repeat(300) + '</group>'.repeat(300)), /nested over 200/],
  'XML deeper than the stack': ['<map>'.repeat(1e5), /nested over 200/],
  'JSON deeper than the stack': ['{"layers":['.repeat(1e5), /nested over 200/],
  'millions of tags': ['<a/>'.repeat(2.1e6), /over 2000000 tags/],
  'a huge text': [' '.repeat(129e6), /over 128000000 characters/],
};

for (const [name, [text, message]] of Object.entries(OVERSIZED)) {
  test(`it refuses ${name}`, () => refuses(() => readTiled(text), 'limit', message));
}

test('a zstd header that asks for a gigabyte does not get it', () => {
  const before = process.memoryUsage().arrayBuffers;
  assert.deepEqual(Array.from(readTiled(packedMap('zstd', zstd([0, 0xa0], BYTES))).tileLayers[0].gids), GIDS);
  assert.ok(process.memoryUsage().arrayBuffers - before < 1e6);
});

test('wrong arguments are named', () => {
  refuses(() => readTiled(Buffer.from('<map/>')), 'invalid-argument', /text, decoded from its bytes/);
  refuses(() => readTiled('{}', { readfile: fixture }), 'invalid-argument', /did you mean "readFile"/);
  refuses(() => readTiled(fixture('keep.tmx'), { readFile: async () => '' }), 'invalid-file', /not a promise/);
});
