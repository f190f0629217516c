// 3D levels and exported navmeshes on the command line, and files that are missing or of a foreign kind.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readNavMesh } from 'miniwits';
import { loadBaker } from 'miniwits/bake';
import { readGltf } from 'miniwits/formats';
import { createLevel } from '../bake/levels.mjs';
import { createGltf, toGlb, toGltf } from '../formats/gltf.mjs';
import { tmx } from '../formats/support.mjs';
import { project } from './support.mjs';

const baker = await loadBaker();

function createYard() {
  const file = createGltf();
  const floors = { Yard: [0, 0, 10, 8, 0], Deck: [10, 0, 16, 8, 2], Sky: [0, 0, 20, 20, 50] };
  for (const [name, floor] of Object.entries(floors)) {
    const level = createLevel();
    level.floor(...floor);
    file.root({ name, mesh: file.mesh(file.primitive(level)) });
  }
  return file;
}

test('bake reads GLB and glTF, adds links, and lists the islands', async (t) => {
  const yard = createYard();
  const cli = project(t, {
    'a.glb': toGlb(yard),
    'art/b.gltf': toGltf(yard, 'b%201.bin'),
    'art/b 1.bin': yard.bytes(),
  });
  const { stderr } = cli.run('bake a.glb --radius 0.4 --height 1.8 --drop-height 2');
  assert.match(stderr, /3 islands, \d+ links?\n {2}area [\d.]+ at \(10, 50, 10\): the largest\n.*: cut off\n/);
  assert.match(
    cli.run('bake art/b.gltf --radius 0.4 --height 1.8 --drop-height 2 --exclude Sky').stderr,
    /links lead out, and not in/,
  );
  const model = await readGltf(toGlb(yard), { exclude: 'Sky' });
  assert.deepEqual(
    readNavMesh(cli.bytes('art/b.navmesh')),
    baker.bakeTriangles({ ...model, radius: 0.4, height: 1.8, dropHeight: 2 }),
  );
});

test('convert takes a model as a finished navmesh, and does not shrink it', (t) => {
  const cli = project(t, { 'a.glb': toGlb(createYard()), 'a.nav.obj': 'v 0 1 0\nv 4 1 0\nv 4 2 4\nf 1 2 3\n' });
  cli.run('convert a.glb --node Deck --radius 0.5 -o deck.bin');
  const { vertices, heights, radius } = readNavMesh(cli.bytes('deck.bin'));
  assert.deepEqual([Math.max(...vertices), [...heights], radius], [16, [2, 2, 2, 2], 0.5]);
  cli.run('convert a.nav.obj');
  assert.deepEqual([...readNavMesh(cli.bytes('a.nav.navmesh')).heights].sort(), [1, 1, 2]);
});

test('a missing tileset matters only to a rule that uses it', (t) => {
  const cells = `<layer name="Walls"><data encoding="csv">${'1,0,'.repeat(5)}1,0</data></layer>`;
  const props = '<objectgroup name="Props"><object id="1" gid="1" x="32" y="32"/></objectgroup>';
  const cli = project(t, { 'a.tmx': tmx(`<tileset firstgid="1" source="gone.tsx"/>${cells}${props}`) });
  assert.equal(JSON.parse(cli.run('convert a.tmx --walls Walls').stdout).grid.walls.join(''), '10'.repeat(6));
  for (const rule of ['Props', 'layer=Walls,property=solid'])
    cli.fails(`convert a.tmx --walls ${rule}`, 1, /needs the tilesets "gone.tsx"/);
});

test('a kind of file that is not read is named', (t) => {
  const cli = project(t, {
    'a.xml': '<root><BehaviorTree ID="T"/></root>',
    'b.xml': '<svg/>',
    model: 'Kaydara FBX Binary  \0',
  });
  cli.fails('convert a.xml', 1, /it is a BehaviorTree.CPP tree/);
  cli.fails('convert b.xml', 1, /it is XML, but not a Tiled map/);
  cli.fails('bake model', 1, /it is an FBX model; export it as glTF/);
});
