// The inputs that fuzzing starts from. Each is some files by name, the main one first.
import { readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import { createShowcase, toGlb, toGltf } from '../../tests/formats/gltf.mjs';
import { fixture, objectLayer, tiledJson, tileLayer, tmx } from '../../tests/formats/support.mjs';
import { classic, nested } from '../../tests/formats/trees.mjs';

const json = JSON.stringify;
const fixtures = (...paths) => Object.fromEntries(paths.map((path) => [path, fixture(path)]));
export const sample = (name) => readFileSync(new URL(`../../tests/fixtures/formats/${name}`, import.meta.url));

const CELLS = Uint32Array.of(1, 0, 2, 0, 0x90000001, 1, 1, 0, 0x60000001, 0, 2, 1);
const packed = (pack) => pack(CELLS.buffer).toString('base64');
const RULES = json({ walls: [{}, { shapes: true }], opaque: { tile: [1, 2] }, costs: { cost: 2 }, minCover: 0.1 });
const PROPERTY_RULES = json({
  floor: { layer: 'L' },
  walls: { property: 'solid', equals: true },
  costs: { property: 'cost' },
  terrain: [{ type: 'Mud', terrain: 3 }],
});
const withRules = (inputs) => inputs.flatMap((input) => [RULES, PROPERTY_RULES].map((rules) => ({ ...input, rules })));

const XML_INSIDE = `
<tileset firstgid="1" tilewidth="32" tileheight="48" objectalignment="top" tilerendersize="grid">
<tileoffset x="1" y="2"/><grid orientation="isometric" width="32" height="16"/>
<tile id="0" class="Mud"><image width="20" height="30"/>
<properties><property name="cost" type="float" value="2"/><property name="solid" type="bool" value="true"/>
<property name="c" type="class"><properties><property name="s">text</property></properties></property>
<property name="l" type="list"><item type="int" value="1"/></property></properties>
<objectgroup><object x="1" y="2" width="9" height="5" rotation="30"><ellipse/></object></objectgroup></tile></tileset>
<group name="G" offsetx="3"><layer name="L"><data encoding="base64" compression="zlib">${packed(deflateSync)}</data></layer></group>
<layer name="M" width="2" height="1"><data><tile gid="1"/><tile/></data></layer>
<objectgroup name="O"><object id="1" gid="1" x="9" y="40" width="20" height="20"/>
<object id="2" x="5" y="5"><polygon points="0,0 40,0 0,40"/></object>
<object id="3" x="5" y="5" width="30" height="9"><capsule/></object></objectgroup>`;
const XML_CHUNKS = `<layer name="L"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,2</chunk></data></layer>`;

export const tiledXml = () =>
  withRules([
    { map: fixture('keep.tmx'), ...fixtures('tiles/stone.tsx', 'objects/guard.tx') },
    { map: tmx(XML_INSIDE) },
    { map: tmx(XML_INSIDE).replace('orthogonal', 'isometric') },
    { map: tmx(XML_CHUNKS, 'infinite="1" staggeraxis="x"').replace('orthogonal', 'staggered') },
  ]);

export function tiledInJson() {
  const corners = [0, 9, 0].map((x, at) => ({ x, y: at === 2 ? 9 : 0 }));
  const properties = [
    { name: 'cost', type: 'int', value: 2 },
    { name: 'solid', type: 'bool', value: true },
  ];
  const shape = { id: 2, name: 'beat', x: 1, y: 2, polygon: corners };
  const tileset = { tilewidth: 32, tileheight: 32, tiles: [{ id: 0, properties, objectgroup: { objects: [shape] } }] };
  const old = { firstgid: 2, tilewidth: 8, tileheight: 8, tiles: { 0: {} }, tileproperties: { 0: { cost: '3' } } };
  const guard = { id: 1, gid: 1, x: 3, y: 4, rotation: 10, properties: [{ name: 'patrol', value: 'beat' }] };
  const objects = objectLayer('O', [guard, shape, { id: 3, template: 'template' }, { x: 1, polyline: corners }]);
  const files = { tileset: json(tileset), template: json({ object: guard, tileset: { source: 'tileset' } }) };
  const map = (layer, fields) => ({
    map: tiledJson({ tilesets: [{ firstgid: 1, source: 'tileset' }, old], layers: [layer, objects], ...fields }),
    ...files,
  });
  const base64 = (compression, data, fields) => tileLayer('L', data, { encoding: 'base64', compression, ...fields });
  const chunks = [{ x: -1, y: 0, width: 2, height: 1, data: [1, 0] }];
  const zstd = fixture('cells.zst.base64');
  return withRules([
    map({ type: 'group', name: 'G', offsety: 4, layers: [tileLayer('L', Array.from(CELLS))] }),
    map(tileLayer('L', undefined, { chunks }), { orientation: 'hexagonal', hexsidelength: 16, infinite: true }),
    map(base64('gzip', packed(gzipSync)), { orientation: 'isometric' }),
    map(base64('zstd', zstd)),
    map(base64('zstd', 'KLUv/QBYNQAAEAAAAQArABY=')),
  ]);
}

export function ldtk() {
  const layer = { __identifier: 'L', __gridSize: 8, __cWid: 2, __cHei: 2 };
  const layerInstances = [
    { ...layer, __type: 'Tiles', gridTiles: [{ px: [8, 0], t: 1, f: 3 }] },
    { ...layer, __type: 'AutoLayer', autoLayerTiles: [{ px: [0, 8], d: [1, 2] }] },
    { ...layer, __type: 'IntGrid', intGrid: [{ coordId: 1, v: 0 }] },
  ];
  const worlds = [{ identifier: 'W', levels: [{ identifier: 'A', pxWid: 16, pxHei: 16, layerInstances }] }];
  return withRules([{ map: fixture('keep.ldtk'), ...fixtures('keep/Hall.ldtkl') }, { map: json({ worlds }) }]);
}

export function classicTrees() {
  const loops = ['Limiter', 'Repeater', 'RepeatUntilFailure'].map((name) => [name, { maxLoop: 2 }, ['Act']]);
  const main = classic(['Sequence', ['Act'], ['MaxTime', { maxTime: 9 }, ['sub']], ...loops], { id: 'main' });
  const sub = classic(['MemPriority', ['Inverter', ['Is']], ['Runner']], { id: 'sub', title: 'Sub' });
  const options = json({ plain: false, nodes: { Yawn: 'condition', Pick: { type: 'RandomSelector' } } });
  return [
    { tree: fixture('trees/sentry.json'), options },
    { tree: json({ data: { selectedTree: 'main', trees: [main, sub] } }), options: json({ tree: 'main' }) },
  ];
}

const STOCK_TREE = [
  'Sequence',
  ['Listen', { event: 'hit', output: ['who'] }, ['Delay', { delay: 0.1, cacheVars: ['who'] }, ['A']]],
  ['Listen', { builtin: 'afterRun' }, ['Assert', { message: 'm' }, ['A']]],
  ['Switch', ['Case', ['Check'], ['Watchdog', ['Check'], ['WaitForCount', { tick: 1 }], ['A']]]],
  ['Filter', { input: ['all'], output: ['one', 'some'] }, ['ForEach', { input: ['one'], output: ['x'] }, ['A']]],
  ['Race', ['WaitForEvent', { event: 'go' }], ['AlwaysRunning', ['Wait', { input: ['t'] }]], ['B', { path: 'sub' }]],
];

export function nestedTrees() {
  const all = nested([
    'Parallel',
    ['Race', ['Wait', { time: 2, random: 1 }], ['Once', ['Act', { input: ['a'], output: ['b'] }]]],
    ['IfElse', ['Check', { value: 'x' }], ['Loop', { count: 2 }, ['Act']], ['AlwaysFail']],
    ['Timeout', { time: 1 }, ['RepeatUntilSuccess', { maxLoop: 3 }, ['Not', ['Act']]]],
  ]);
  const options = json({ definitions: JSON.parse(fixture('node-config.b3-setting')), secondsPerUnit: 0.1 });
  return [
    { tree: fixture('trees/wolf.json'), ...fixtures('trees/hunt.json'), options },
    { tree: json(all), options },
    {
      tree: json({ ...nested(STOCK_TREE), $override: { a: { args: { x: 1 }, disabled: false } } }),
      sub: json(nested(['A', { $id: 'a' }])),
      options,
    },
  ];
}

export const arrays = () =>
  [
    [fixture('cellar.csv'), { walls: 1, costs: { 2: 3 }, cellSize: 32 }],
    ['[[1, 0], [0, 1]]', { walls: [1], floor: [0] }],
    ['[1, 0, true, "a"]', { floor: 0, width: 2 }],
    ['#..\n.~#\n', { walls: '#', costs: { '~': 2 } }],
    ['sep=;\n"1";0\n0;1\n', { walls: 1 }],
    ['1 0 0 1\n', { walls: 1, width: 2 }],
  ].map(([cells, options]) => ({ cells, options: json(options) }));

export const movingAi = () => [{ map: 'type octile\nheight 3\nwidth 4\nmap\n.@T.\nGS.W\n...O\n' }];

export const models = () => [
  { model: fixture('ledge.obj'), options: json({ up: 'z', scale: 2 }) },
  { model: 'v 0 0 0\nv 4 0 0\nv 1 0 1\nv 0 0 4\nv 0 1 2\nf 1/1 2//2 \\\n-3 4 5\n', options: '{}' },
];

export function gltf() {
  const file = createShowcase();
  const options = json({ nodes: ['Level'], exclude: 'Fan' });
  return [
    { model: toGltf(file, 'data.bin'), 'data.bin': file.bytes().toString('latin1'), options },
    { model: toGltf(file), options: '{}' },
  ];
}

export const glb = () => [{ 'model.bin': toGlb(createShowcase()).toString('latin1') }];

export const jsonTexts = () => [
  { value: '{"a": [1, -2.5e3, true, null], "b\\"": "// , ] /* \\u5899\\\\"}' },
  { value: '[1, /* one */ {"a": 2,}, // two\n]' },
];

export const networks = () => [{ file: `${sample('network-1.json')}` }];

export const predictors = () =>
  ['ngram', 'network'].map((model) => {
    const file = `${sample(`predictor-${model}-1.json`)}`;
    const [, history, context, size, ...actions] = JSON.parse(file).shape.split(' ');
    return { file, definition: json({ model, actions, history: +history, context: +context, size: +size }) };
  });

/** A few steps of a game with handlers and every kind of argument, to be recorded. */
export function playGame(world) {
  const map = world.createGrid({ width: 3, height: 2, walls: Uint8Array.of(0, 1, 0, 0, 0, 0) });
  world.defineCondition('ready', () => true);
  world.defineAction('work', { start: (agent, _, run) => (world.finishAction(run, 'success'), 'running') });
  const children = [
    { type: 'Condition', name: 'ready' },
    { type: 'Action', name: 'work' },
  ];
  const brain = world.defineBrain({ thinkHz: 30, root: { type: 'Sequence', children } });
  const agent = world.createAgent({ x: 0.5, y: 0.5, radius: 0.25, speed: 60, map, brain, vars: { hp: 0.1 } });
  world.on('stop', () => world.setWall(map, 1, 0, false));
  world.followPath(agent, [0.5, 1.5, 2.5, 1.5]);
  world.step(8);
}
