// What is fuzzed. A target reads its input and uses the result as a game would. It may throw only a MiniwitsError.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { load, MiniwitsError, readNavMesh } from 'miniwits';
import { loadBaker } from 'miniwits/bake';
import * as formats from 'miniwits/formats';
import { loadReplay, record } from 'miniwits/replay';
import { leavesOf } from '../../tests/formats/trees.mjs';
import { parse } from '../../tests/replay/forge.mjs';
import * as seeds from './seeds.mjs';

export { MiniwitsError };

let [ai, baker] = [await load(), await loadBaker()];

/** After a fault, the instance may have crashed or been stopped half way. */
export async function renewRuntime() {
  [ai, baker] = [await load(), await loadBaker()];
}

function inWorld(use) {
  const world = ai.createWorld({ budgetWork: 2000 });
  const failures = [];
  world.on('error', (error) => failures.push(error.message));
  try {
    use(world);
    assert.deepEqual(failures, []);
  } finally {
    world.dispose();
  }
}

/** The quoted words and the capitalised keys of some source files: all that their readers can be looking for. */
function wordsOf(...paths) {
  const source = paths.map((path) => readFileSync(new URL(`../../js/${path}.ts`, import.meta.url), 'utf8')).join();
  return [...new Set(source.match(/(?<=')[\w$-]+(?=')|(?<=^ {2})[A-Z]\w+(?=:)/gm))];
}

function assertFinite(value, key = 'the result') {
  if (typeof value === 'number') assert.ok(Number.isFinite(value), `${key} is ${value}`);
  if (typeof value !== 'object' || value === null) return value;
  if (ArrayBuffer.isView(value)) assert.ok(!(value instanceof Float32Array && value.includes(NaN)), `${key} has NaN`);
  // A file's own properties and parameters are passed on as they are.
  else for (const inner in value) if (inner !== 'properties' && inner !== 'params') assertFinite(value[inner], inner);
  return value;
}

/** The caller's own arguments are fuzzed too, as JSON. */
function argument(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

const filesOf = (input) => ({ readFile: (path) => (Object.hasOwn(input, path) ? input[path] : undefined) });

/** Goes on after a refusal, so that one call does not hide the next. */
function tolerating(use) {
  try {
    use();
  } catch (error) {
    if (!(error instanceof MiniwitsError) || error.code === 'crashed') throw error;
  }
}

const useGrid = (grid) => inWorld((world) => world.createGrid(grid));

function useLevel(level, input) {
  const { opaque, minCover, ...ground } = argument(input.rules) ?? {};
  assertFinite(level);
  tolerating(() => useGrid(assertFinite(formats.toGrid(level, { ...ground, opaque, minCover }))));
  tolerating(() => assertFinite(formats.toOutline(level, ground)));
  tolerating(() => assertFinite(formats.findSpawns(level, {})));
  tolerating(() => assertFinite(formats.findRoute(level, 'beat')));
}

function useTree(input) {
  const brain = assertFinite(formats.readBehavior3(input.tree, { ...argument(input.options), ...filesOf(input) }));
  inWorld((world) => {
    for (const { type, name } of JSON.stringify(brain).length < 1e5 ? leavesIn(brain.root) : []) {
      if (type === 'Action') world.defineAction(name, { start: () => 'success' });
      if (type === 'Condition') world.defineCondition(name, () => true);
    }
    world.createAgent({ x: 0, y: 0, brain: world.defineBrain(brain) });
    world.step(8);
  });
}

/** Whatever the baker makes of a model, a world must take. */
function useModel(model) {
  const { positions, indices } = assertFinite(model);
  assert.ok(indices.length % 3 === 0 && indices.every((index) => 3 * index < positions.length));
  const radius = positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 20;
  const body = { radius, height: 4 * radius, jumpHeight: 4 * radius, jumpReach: 4 * radius };
  for (const make of [() => baker.importNavMesh(model), () => baker.bakeTriangles({ ...model, ...body })]) {
    let mesh;
    tolerating(() => (mesh = assertFinite(make())));
    if (mesh) inWorld((world) => assert.doesNotThrow(() => world.createNavMesh(mesh)));
  }
}

const bytesOf = (text) => (typeof text === 'string' ? Buffer.from(text, 'latin1') : undefined);

/** The option `nodes` can put anything in a brain. */
function leavesIn(root) {
  try {
    return leavesOf(root);
  } catch {
    return [];
  }
}

/** Whatever is plain JSON must come through unchanged. */
function useJson({ value }) {
  const read = () => formats.readBehavior3(`{"root": {"name": "A", "args": {"value": ${value}\n}}}`);
  let expected;
  try {
    expected = JSON.parse(value);
  } catch {
    return void read();
  }
  try {
    assert.deepEqual(read().root.params.value, expected);
  } catch (error) {
    assert.ok(error.code === 'limit', error.message);
  }
}

/** Gives a navmesh or a replay a good checksum, since a bad one hides all the rest. */
function sealed(bytes) {
  const checksum = bytes.subarray(12).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5 | 0);
  if (bytes.length >= 12) bytes.writeInt32LE(checksum, 8);
  return bytes;
}

function useNavMesh(input) {
  const mesh = readNavMesh(sealed(Buffer.from(input['mesh.bin'], 'latin1')));
  inWorld((world) => {
    const [map, [x, y], [toX, toY]] = [world.createNavMesh(mesh), mesh.vertices, mesh.vertices.slice(-2)];
    assert.ok(world.findPath(map, x, y, toX, toY, { partial: true }).points.every(Number.isFinite));
    world.moveTo(world.createAgent({ x, y, radius: 0.5, speed: 60, map }), toX, toY, { partial: true });
    world.addObstacle(map, { x: (x + toX) / 2, y: (y + toY) / 2, radius: 1 });
    world.step(8);
  });
}

function useNetwork({ file }) {
  inWorld((world) => {
    world.defineNetwork('net', file);
    assertFinite(Array.from(world.runNetwork('net', Array(JSON.parse(file.trim()).layers[0].inputs).fill(3))));
  });
}

function usePredictor({ file, definition }) {
  inWorld((world) => {
    world.definePredictor('habit', definition);
    tolerating(() => world.loadPredictor('habit', file));
    for (let count = 0; count < 4; count++) world.observeAction('habit', world.getPrediction('habit').action);
    assertFinite(world.getPrediction('habit'));
    world.loadPredictor('habit', JSON.stringify(assertFinite(world.savePredictor('habit'))));
  });
}

const REPLAY_HEADER = 16;

/** A replay is damaged before it is packed. */
function replayContents() {
  return [0.05, 9].map((keyframeSeconds) => {
    const world = ai.createWorld({ budgetWork: 500 });
    const recorder = record(world, { keyframeSeconds });
    seeds.playGame(world);
    const file = Buffer.from(recorder.save());
    world.dispose();
    const [header, content] = [file.subarray(0, REPLAY_HEADER), inflateRawSync(file.subarray(REPLAY_HEADER))];
    // The last log ends the content. It is kept apart, since damage elsewhere mostly hits a keyframe.
    const { log } = parse(content).segments.at(-1);
    const parts = {
      'log.bin': log,
      'rest.bin': content.subarray(0, content.length - log.length),
      'header.bin': header,
    };
    return Object.fromEntries(Object.entries(parts).map(([name, bytes]) => [name, bytes.toString('latin1')]));
  });
}

function useReplay(input) {
  const [header, rest, log] = ['header', 'rest', 'log'].map((name) => Buffer.from(input[`${name}.bin`], 'latin1'));
  const content = Buffer.concat([rest, log]);
  const file = Buffer.concat([header, deflateRawSync(content, { level: 1 })]);
  if (header.length === REPLAY_HEADER) file.writeUInt32LE(content.length, 12);
  const replay = loadReplay(ai, sealed(file));
  try {
    replay.seek(Math.min(replay.lastStep, replay.firstStep + 40));
    replay.seek(replay.firstStep);
    replay.advance();
  } finally {
    replay.dispose();
  }
}

const LEVEL_WORDS = wordsOf('formats/level/select', 'formats/level/rules');
const TILED = 'read cells unpack xml tilesets objects figures properties'.split(' ');
const tiled = {
  words: LEVEL_WORDS.concat(wordsOf(...TILED.map((name) => `formats/tiled/${name}`))),
  run: (input) => useLevel(formats.readTiled(input.map, filesOf(input)), input),
};
const treeWords = (...names) => wordsOf(...[...names, 'read', 'conversion'].map((each) => `formats/behavior3/${each}`));

export const TARGETS = {
  'tiled-xml': { ...tiled, seeds: seeds.tiledXml },
  'tiled-json': { ...tiled, seeds: seeds.tiledInJson },
  ldtk: {
    words: LEVEL_WORDS.concat(wordsOf('formats/ldtk')),
    seeds: seeds.ldtk,
    run: (input) => formats.readLdtk(input.map, filesOf(input)).levels.forEach((level) => useLevel(level, input)),
  },
  'classic-tree': { words: treeWords('classic'), seeds: seeds.classicTrees, run: useTree },
  'nested-tree': { words: treeWords('nested', 'stock', 'later', 'blackboard'), seeds: seeds.nestedTrees, run: useTree },
  array: {
    words: wordsOf('formats/array'),
    seeds: seeds.arrays,
    run: ({ cells, options }) => useGrid(formats.readArray(cells, argument(options))),
  },
  'moving-ai': {
    words: wordsOf('formats/moving-ai'),
    seeds: seeds.movingAi,
    run: ({ map }) => useGrid(formats.readMovingAi(map)),
  },
  obj: {
    words: wordsOf('formats/obj'),
    seeds: seeds.models,
    run: ({ model, options }) => useModel(formats.readObj(model, argument(options))),
  },
  gltf: {
    words: wordsOf(...['read', 'container', 'scene', 'accessors'].map((name) => `formats/gltf/${name}`)),
    seeds: seeds.gltf,
    async run(input) {
      const readFile = (path) => bytesOf(input[path]);
      useModel(await formats.readGltf(input.model, { ...argument(input.options), readFile }));
    },
  },
  glb: { seeds: seeds.glb, run: async (input) => useModel(await formats.readGltf(bytesOf(input['model.bin']))) },
  json: { words: ['true', 'null', '\\', '"', '/*', ',]'], seeds: seeds.jsonTexts, run: useJson },
  network: { words: wordsOf('world/topics/networks').concat('relu', 'tanh'), seeds: seeds.networks, run: useNetwork },
  predictor: {
    words: wordsOf('world/topics/adapting').concat('ngram', 'network'),
    seeds: seeds.predictors,
    run: usePredictor,
  },
  replay: { seeds: replayContents, run: useReplay },
  navmesh: { seeds: () => [{ 'mesh.bin': seeds.sample('yard-1.navmesh').toString('latin1') }], run: useNavMesh },
};
