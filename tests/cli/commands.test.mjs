// Each command, as a user types it.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readNavMesh } from 'miniwits';
import { readBehavior3 } from 'miniwits/formats';
import { fixture, picture } from '../formats/support.mjs';
import { classic } from '../formats/trees.mjs';
import { PKG, ROOT } from '../hosts/package.mjs';
import { createWorld } from '../support/world.mjs';
import { project } from './support.mjs';

const GRID_SAMPLE = readFileSync(join(ROOT, 'tests/fixtures/formats/grid-1.json'), 'utf8');
const BRAIN = `{ // 守卫
  "vars": { "血量": 10 },
  "root": { "type": "Sequence", "children": [
    { "type": "Condition", "name": "isHurt" },
    { "type": "Action", "name": "喝药", "params": { "type": "Action", "name": "not a node" } },
  ] },
}`;

test('check passes a brain however it was saved, and lists what the game must define', (t) => {
  const files = {
    'brains/a.json': `\ufeff${BRAIN.replaceAll('\n', '\r\n')}`,
    'brains/deep/b.json': Buffer.from(`\ufeff${BRAIN}`, 'utf16le'),
    'brains/a.json.meta': 'not a brain',
  };
  const { stdout } = project(t, files).run('check brains');
  const needs = '\n  actions that the game must define: 喝药\n  conditions that the game must define: isHurt\n';
  assert.equal(stdout, `${join('brains', 'a.json')}: ok${needs}${join('brains', 'deep', 'b.json')}: ok${needs}`);
});

test('check reports every faulty brain, and goes on', (t) => {
  const cli = project(t, {
    'good.json': BRAIN,
    'typo.json': '{ "root": { "type": "Wait", "secnds": 1 } }',
    'cut.json': BRAIN.slice(0, 60),
    'test.json': '{ "root": { "type": "Condition", "when": "isDay && true" } }',
  });
  const { stdout, stderr } = cli.run('check typo.json cut.json good.json', 1);
  assert.match(stderr, /typo.json: .*did you mean "seconds"\?\n.*cut.json: .*line 3[^]*2 of 3 brains failed/);
  assert.match(stdout, /^good.json: ok/);
  cli.fails('check good.json --conditions isHrut', 1, /"isHurt"; did you mean "isHrut"/);
  cli.fails('check test.json', 1, /isDay/);
  cli.run('check test.json --conditions isDay,isNight');
});

test('convert writes the committed sample of a grid, which a world takes', (t) => {
  const cli = project(t);
  cli.run(
    'convert keep.tmx --walls Walls --walls layer=Props,name=well --costs property=cost --spawns type=Guard -o out/keep.json',
  );
  assert.equal(cli.bytes('out/keep.json').toString(), GRID_SAMPLE);
  const { grid, spawns } = JSON.parse(GRID_SAMPLE);
  const world = createWorld();
  assert.equal(world.findPath(world.createGrid(grid), 48, 48, spawns[0].x, spawns[0].y).status, 'found');
});

test('convert reads LDtk, Moving AI and arrays, to standard output', (t) => {
  const cli = project(t, { 'a.map': 'type octile\nheight 1\nwidth 3\nmap\n.@.', 'flat.json': '[-1, 4, -1, 4]' });
  const gridOf = (line) => JSON.parse(cli.run(`convert ${line}`).stdout).grid;
  assert.deepEqual(picture(gridOf('keep.ldtk --walls type=水')), ['....', '..#.', '....']);
  assert.deepEqual(gridOf('a.map --cell-size 8'), { width: 3, height: 1, walls: [0, 1, 0], cellSize: 8 });
  assert.deepEqual(picture(gridOf('flat.json --floor -1 --width 2')), ['.#', '.#']);
  assert.equal(gridOf('cellar.csv --walls 1 --costs 2=1.1').costs[7], 1.1);
});

test('convert finds the workspace of a tree, and takes meanings from a file', (t) => {
  const cli = project(t, {
    'odd.b3': JSON.stringify(classic(['Any', ['A'], ['B']])),
    'nodes.json': '{ "Any": { "type": "RandomSelector" } }',
  });
  const expected = readBehavior3(fixture('trees/wolf.json'), {
    readFile: fixture,
    definitions: fixture('node-config.b3-setting'),
  });
  const { stdout, stderr } = cli.run('convert trees/wolf.json');
  assert.deepEqual(JSON.parse(stdout), expected);
  assert.match(stderr, /must define: FindPrey, Bite/);
  cli.fails('convert odd.b3 -o odd.json', 1, /odd.b3, node "Any"/);
  assert.equal(JSON.parse(cli.run('convert odd.b3 --nodes nodes.json').stdout).root.type, 'RandomSelector');
});

const BAKES = {
  'ledge.obj --radius 0.5 --height 2': [0.5, 15, 2],
  'keep.tmx --radius 8 --walls Walls --walls Props': [8, 200, 150],
  'keep.ldtk --radius 2 --walls type=wall': [2, 60, 45],
  'cellar.csv --radius 2 --walls 1 --cell-size 10': [2, 37, 27],
  'yard.outline.json': [12, 387, 287],
};

for (const [line, [radius, x, y]] of Object.entries(BAKES)) {
  test(`bake ${line} gives a mesh and its picture`, (t) => {
    const cli = project(t);
    cli.run(`bake ${line}`);
    const out = line.replace(/\.\w+( .*)?$/, '.navmesh');
    const mesh = readNavMesh(cli.bytes(out));
    assert.equal(mesh.radius, radius);
    const reach = (axis) => Math.max(...mesh.vertices.filter((_, at) => at % 2 === axis));
    assert.ok(reach(0) >= x && reach(0) < x * 1.3 && reach(1) >= y, `${reach(0)} ${reach(1)}`);
    assert.match(cli.bytes(`${out}.svg`).toString(), /<svg[^]*<\/svg>/);
  });
}

test('copy fills a mini-game, without the extras until they are asked for', (t) => {
  const cli = project(t, { 'wx/project.config.json': '{ "miniprogramRoot": "src/" }', 'wx/src/game.json': '{}' });
  const target = join(cli.folder, 'wx/src/libs/miniwits');
  assert.match(cli.run('copy wx').stderr, /require\('.\/libs\/miniwits\/index.js'\)/);
  assert.deepEqual(
    readdirSync(target).filter((name) => /formats|bake|platformer|debug|replay/.test(name)),
    [],
  );

  cli.run('copy wx --with formats,bake,platformer,debug,replay,link');
  for (const name of ['formats.js', 'index.js', 'mine.txt']) writeFileSync(join(target, name), 'old');
  cli.run('copy wx');
  const shipped = ['minigame', 'minigame-extras'].flatMap((folder) => readdirSync(join(PKG, folder)));
  assert.deepEqual(readdirSync(target).sort(), [...shipped, 'mine.txt'].sort());
  for (const file of ['minigame-extras/formats.js', 'minigame/index.js', 'minigame/miniwits-simd.wasm.br'])
    assert.deepEqual(readFileSync(join(target, file.split('/')[1])), readFileSync(join(PKG, file)));
});

test("copy takes another folder, but not one where it would replace the game's files", (t) => {
  const cli = project(t, { 'js/index.js': 'mine' });
  cli.fails('copy', 1, /neither a mini-game/);
  cli.fails('copy --to js', 1, /index.js: it is there already/);
  assert.match(cli.run('copy --to 分包/ai').stderr, /wasmPath: '分包\/ai'/);
});

test('copy gives a Cocos Creator project the extension with the wasm', (t) => {
  const cli = project(t, { 'package.json': '\ufeff{ "name": "game", "creator": { "version": "3.8.8" } }' });
  cli.fails('copy . --with bake', 2, /--with does not apply to a Cocos Creator project/);
  cli.run('copy .');
  const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();
  assert.deepEqual(filesIn(join(cli.folder, 'extensions/miniwits-wasm')), filesIn(join(PKG, 'cocos-wasm')));
});
