// glTF and GLB: every way of storing triangles, picking nodes, and what is refused.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadBaker } from 'miniwits/bake';
import { readGltf, readObj } from 'miniwits/formats';
import { seeded } from '../support/random.mjs';
import { readShared, withoutSharedData } from '../support/shared-data.mjs';
import { assertNear, createWorld } from '../support/world.mjs';
import { SQUARE, createGltf, createShowcase, gltfOf, toGlb, toGltf } from './gltf.mjs';
import { AS_SAVED } from './support.mjs';

const SHOWCASE = toGlb(createShowcase());

/** The lowest and the highest corner, and the area that faces up less that which faces down. */
function measure({ positions, indices }) {
  const round = (value) => Math.round(value * 1e4) / 1e4 + 0;
  const points = Array.from(indices, (at) => positions.slice(3 * at, 3 * at + 3));
  let area = 0;
  for (let at = 0; at < points.length; at += 3) {
    const [a, b, c] = points.slice(at, at + 3);
    area += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
  }
  const corner = (pick) => [0, 1, 2].map((axis) => round(pick(...points.map((point) => point[axis]))));
  return [corner(Math.min), corner(Math.max), round(area)];
}

test('strips, fans, primitives, strides, sparse and quantized data and mirrors give the same square', async () => {
  for (const nodes of ['Plain', 'Strip', 'Fan', 'Halves', 'Interleaved', 'Sparse', 'Quantized', 'Mirrored'])
    assert.deepEqual(measure(await readGltf(SHOWCASE, { nodes })), [[0, 0, 0], [1, 0, 1], 1], nodes);
});

test('instances are moved, turned and mirrored before their node is', async () => {
  assert.deepEqual(measure(await readGltf(SHOWCASE, { nodes: 'Instanced' })), [[0, 3, -1], [7, 3, 1], 3]);
});

test('nodes are picked and left out by name, with all that is under them', async () => {
  const count = async (options) => (await readGltf(SHOWCASE, options)).indices.length / 6;
  assert.deepEqual(
    await Promise.all([{}, { nodes: 'Level', exclude: ['Instanced', 'Fan'] }, { nodes: ['Fan', 'Strip'] }].map(count)),
    [10, 7, 2],
  );
  await assert.rejects(count({ nodes: 'level' }), { code: 'unknown-name', message: /the nodes are "Level", "Plain"/ });
  await assert.rejects(count({ nodes: 'Fan', exclude: 'Level' }), { message: /picked have no triangles/ });
});

test('transforms nest, only the shown scene counts, and the model can be turned and scaled', async () => {
  const file = createGltf();
  const mesh = file.mesh(file.primitive(SQUARE));
  const inner = file.node({ mesh, translation: [1, 0, 0], scale: [2, 1, 1] });
  const outer = file.node({ children: [inner], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2], scale: [1, 1, 3] });
  file.root({ mesh, translation: [99, 0, 0] });
  file.json.scene = file.json.scenes.push({ nodes: [outer, file.node({ mesh, skin: 0 })] }) - 1;
  assert.deepEqual(measure(await readGltf(toGlb(file))), [[0, 0, -3], [3, 0, -1], 6]);
  assert.deepEqual(measure(await readGltf(toGlb(file), { up: 'z', scale: 2 })), [[0, -6, 0], [6, -2, 0], 0]);
});

test('it takes bytes, text however it was saved, parsed JSON, and buffers in files of their own', async () => {
  const file = createShowcase();
  const [expected, text] = [await readGltf(SHOWCASE), JSON.stringify(JSON.parse(toGltf(file)), null, 1)];
  const unaligned = Buffer.concat([Buffer.of(0), SHOWCASE]).subarray(1);
  const saved = Object.values(AS_SAVED).map((save) => Buffer.from(save(text)));
  for (const source of [unaligned, new Uint8Array(SHOWCASE).buffer, text, JSON.parse(text), ...saved])
    assert.deepEqual(await readGltf(source), expected);
  const readFile = async (path) => (assert.equal(path, 'data/第 1 关 100%.bin'), file.bytes());
  assert.deepEqual(await readGltf(toGltf(file, './data/%E7%AC%AC%201%20关 100%.bin'), { readFile }), expected);
});

function changed(change) {
  const file = gltfOf(SQUARE, { name: 'Floor' });
  change(file.json, file);
  return toGlb(file);
}

const chain = (json) => {
  for (let at = 1; at <= 300; at++) json.nodes[at - 1].children = [json.nodes.push({}) - 1];
};
const draco = ({ meshes, accessors }) => {
  meshes[0].primitives[0].extensions = { KHR_draco_mesh_compression: { bufferView: 0 } };
  delete accessors[0].bufferView;
};
const meshopt = (json) => {
  json.buffers = [{ byteLength: 72 }, { byteLength: 48, extensions: { EXT_meshopt_compression: { fallback: true } } }];
  Object.assign(json.bufferViews[0], { buffer: 1, extensions: { EXT_meshopt_compression: { buffer: 0 } } });
};
const swarm = ({ nodes, accessors }) => {
  const TRANSLATION = accessors.push({ type: 'VEC3', componentType: 5126, count: 1_000_001 }) - 1;
  nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION } } };
};

const REFUSED = {
  Draco: [changed(draco), /^a.glb, mesh 0, primitive #1: it is compressed with KHR_draco_mesh_compression/],
  meshopt: [changed(meshopt), /compressed with EXT_meshopt_compression/],
  'an unknown extension that is required': [changed((json) => (json.extensionsRequired = ['X_warp'])), /"X_warp"/],
  'version 1': [changed(({ asset }) => (asset.version = '1.0')), /only version 2/],
  'a file that is cut short': [SHOWCASE.subarray(0, -9), /cut short/],
  'a GLB that was read as text': [SHOWCASE.toString(), /pass its bytes/],
  'other JSON': ['{ "nodes": [] }', /not glTF/],
  'a missing buffer': [toGltf(gltfOf(SQUARE), 'a.bin'), /needs the file "a.bin"/],
  'a short buffer': [changed(({ bufferViews }) => (bufferViews[1].byteOffset = 60)), /72 bytes of 84/],
  'an accessor past its view': [changed(({ accessors }) => accessors[0].count++), /accessor 0: it runs past/],
  'an index past the vertices': [changed(({ accessors }) => accessors[0].count--), /there is no vertex 3/],
  'a missing mesh': [changed(({ nodes }) => nodes[0].mesh++), /node 0 "Floor": it refers to a mesh that/],
  'a node inside itself': [changed(({ nodes }) => (nodes[0].children = [0])), /contains itself/],
  'an overflow': [changed(({ nodes }) => (nodes[0].scale = [1e300, 1, 1])), /not a finite point/],
  'deep nesting': [changed(chain), /over 200 levels/, 'limit'],
  'a billion vertices': [changed(({ accessors }) => (accessors[0].count = 1e9)), /over 24000000 numbers/, 'limit'],
  'a million copies': [changed(swarm), /over 2000000 triangles/, 'limit'],
};

for (const [name, [source, message, code = 'invalid-file']] of Object.entries(REFUSED))
  test(`it refuses ${name}`, () => assert.rejects(readGltf(source, { fileName: 'a.glb' }), { code, message }));

test('a public level under nested transforms bakes to the same routes', { skip: withoutSharedData }, async () => {
  const level = readObj(readShared('levels/nav_test.obj'));
  // The nodes take (x, y, z) to (10 - 2z, 4y + 1, -2x), which is a mirror. The mesh holds what that takes to the level.
  const positions = level.positions.map(
    (_, at, all) => [-all[at + 2] / 2, (all[at] - 1) / 4, (10 - all[at - 2]) / 2][at % 3],
  );
  const file = createGltf();
  const half = 3 * Math.floor(level.indices.length / 6);
  const parts = [level.indices.slice(0, half), level.indices.slice(half)].map((indices) =>
    file.node({ mesh: file.mesh(file.primitive({ positions, indices: indices.reverse() })), scale: [1, 2, -1] }),
  );
  const middle = file.node({ children: parts, rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] });
  file.root({ children: [middle], matrix: [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 10, 1, 0, 1] });

  const [baker, world, random] = [await loadBaker(), createWorld(), seeded(1)];
  const meshes = [level, await readGltf(toGlb(file))].map((model) =>
    baker.bakeTriangles({ ...model, radius: 0.6, height: 2, maxStep: 0.8 }),
  );
  const maps = meshes.map((mesh) => world.createNavMesh(mesh));
  const starts = meshes[0].islands.slice(0, 4);
  const somewhere = ({ x, y, height }) => world.findRandomPoint(maps[0], x, y, Infinity, { height });
  let found = 0;
  for (let trip = 0; trip < 200; trip++) {
    const [a, b] = [somewhere(starts[0]), somewhere(random.pick([starts[0], random.pick(starts)]))];
    const [one, other] = maps.map((map) =>
      world.findPath(map, a.x, a.y, b.x, b.y, { fromHeight: a.height, toHeight: b.height }),
    );
    assert.equal(other.status, one.status);
    if (one.status === 'found' && ++found) assertNear(other.cost, one.cost, 0.01 * one.cost);
  }
  assert.ok(found > 100 && found < 200, `${found}`);
});
