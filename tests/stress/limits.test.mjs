// docs/reference/limits.md has every error code, and each number in it is the product's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../hosts/package.mjs';
import { PAGE, PROBES, ROWS, tryLimit } from './limits.mjs';
import { loadMeasured } from './soak.mjs';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

/** Limits that are too dear to reach here, or that no error shows, are held to their constants in the source. */
const CONSTANTS = {
  'src/base/handle.rs': {
    SLOTS: [
      ...['Worlds in an instance', 'Maps in a world', 'Sliced searches in a world', 'Waypoint graphs in a world'],
      "The game's actions running at once",
    ],
  },
  'src/base/names.rs': { MAX_NAMES: 'Names in a world' },
  'src/brain/compile.rs': { MAX_OPS: 'Expression parts in a brain', MAX_PARAMS_BYTES: 'Bytes of `params` in a brain' },
  'src/brain/mind.rs': { MAX_EVENTS: 'Events waiting for one agent' },
  'src/brain/nodes/machine/mod.rs': { MAX_HOPS: 'States that end and hand over in one think' },
  'src/brain/nodes/goap/search.rs': { MAX_STATES: "States searched for one goal's plan" },
  'src/brain/schedule.rs': {
    MAX_ROUNDS: 'Rounds of handlers in a step',
    MAX_THINKS: 'Events that one agent handles in a round',
  },
  'src/grid/route_cache.rs': { MAX_ROUTES: 'Routes in a path cache' },
  'src/grid/flow_field_builder.rs': { MAX_COST_RATIO: 'Terrain cost in a flow field' },
  'src/grid/mod.rs': { REMEMBERED_EDITS: 'Wall edits remembered for checking routes' },
  'src/grid/nearest.rs': { APPROACH_CELLS: "A chased target's distance from any floor" },
  'src/grid/fast/preparation.rs': { MAX_DISTANCES: "Landmarks times a grid's cells" },
  'src/grid/astar.rs': { MAX_AIMED_GOALS: 'Goals that guide a search' },
  'src/motion/effects.rs': { MAX_EFFECTS: 'Effects on one agent', MAX_SCALE: 'Speed under stacked hastes' },
  'src/motion/goals/fields.rs': {
    MAX_FIELD_CELLS: 'Cells under all flow fields, for agents to share another',
    '2 * MAX_FIELD_CELLS': 'Cells under all flow fields',
  },
  'src/motion/groups/mod.rs': { MAX_MEMBERS: 'Members of a group' },
  'src/motion/steering/mod.rs': { MAX_STEERINGS: 'Steerings in a world' },
  'src/platformer/link_finder.rs': {
    MAX_LINKS: "Links of a platformer's level",
    MAX_FRAMES: 'Frames of its trial jumps',
  },
  'src/navmesh/edits.rs': { REMEMBERED_EDITS: 'Obstacle edits remembered for checking routes' },
  'src/navmesh/build.rs': { MAX_NEAR_PAIRS: 'Pairs of its polygons whose bounding boxes meet' },
  'src/navmesh/options.rs': { MAX_POLYGONS: 'Polygons in a navmesh' },
  'src/navmesh/search.rs': { MAX_NODES: 'Nodes of one search on a navmesh' },
  'src/paths/graph.rs': { MAX_ITEMS: ['Points in a waypoint graph', 'Lanes in a waypoint graph'] },
  'src/perception/stimuli.rs': { MAX_STIMULI: 'Noises and alerts waiting for listeners' },
  'src/perception/memory.rs': {
    MAX_MEMORIES: 'Enemies that one agent has in mind',
    '2 * MAX_MEMORIES': 'New enemies that one look tests for sight',
  },
  'src/world/clock.rs': { LONGEST_FRAME: "A frame's `dt`" },
  'src/world/meshes.rs': { MAX_OBSTACLES: 'Obstacles on a navmesh' },
  'src/world/step.rs': {
    MAX_STEPS: 'Steps of a world',
    MAX_BATCHES: 'Batches of events that listeners cause in a row',
  },
  'bake/src/import.rs': {
    MAX_NEAR_PAIRS: "Pairs of an imported navmesh's vertices and edges that are near each other",
  },
  'bake/src/level/floor.rs': { MAX_FLOOR_CELLS: 'Voxels of floor', MAX_STOREYS: 'Floors above one another' },
  'bake/src/level/links.rs': {
    MAX_LINKS: 'Jump and drop links of a bake',
    MAX_PROBES: 'Voxel columns looked at for them',
  },
  'bake/src/level/heightfield.rs': {
    MAX_COLUMNS: 'Voxel columns',
    MAX_SIDE: 'Voxels along an axis',
    MAX_SPANS: 'Solid runs of voxels',
    MAX_COVER: 'Cells under all triangles together',
  },
  'bake/src/plane/clip.rs': {
    MAX_EDGES: 'Edges once they are grown, or their crossings',
    MAX_NEAR_PAIRS: 'Pairs of edges whose bounding boxes overlap',
  },
  'js/bake/outline.ts': { MAX_SHAPES: 'Shapes in each list of `bakeOutline`', MAX_POINTS: 'Points in all of them' },
  'js/bake/triangles.ts': { MAX_TRIANGLES: 'Triangles' },
  'js/formats/behavior3/conversion.ts': {
    MAX_VARIABLES: 'Variables that an imported tree needs',
    MAX_PARAMS: 'Parameters in an imported tree',
  },
  'js/formats/gltf/accessors.ts': { MAX_NUMBERS: 'Numbers in the accessors that it uses' },
  'js/formats/gltf/scene.ts': {
    MAX_NODES: 'Nodes in a glTF file',
    MAX_TRIANGLES: 'Triangles in it, with each copy of a mesh',
    '3 * MAX_TRIANGLES': 'Vertices in it, with each copy of a mesh',
  },
  'js/formats/level/level.ts': { MAX_CELLS: 'Cells in all the layers that one call reads' },
  'js/formats/level/objects.ts': { MAX_POINTS: 'Spawns and waypoints of `findSpawns`' },
  'js/formats/level/outline.ts': { MAX_CORNERS: "Corners of a level's obstacles" },
  'js/formats/obj.ts': { MAX_CORNERS: 'Corners of an OBJ face' },
  'js/formats/source.ts': {
    MAX_CHARACTERS: 'Characters in a file',
    MAX_DEPTH: 'Levels of nesting in a file',
    '4 * MAX_SIDE * MAX_SIDE': 'Cells in the boxes round the shapes of one rule',
  },
  'js/formats/tiled/objects.ts': { MAX_PARTS: 'Corners and properties of its objects' },
  'js/formats/tiled/read.ts': {
    MAX_LAYERS: 'Layers and groups in a Tiled map',
    MAX_TILESETS: 'Tilesets in a Tiled map',
    MAX_TILES: 'Tiles that its tilesets describe',
    MAX_LAYER_PROPERTIES: 'Properties of its layers, with those inherited',
  },
  'js/formats/tiled/xml.ts': { MAX_TAGS: 'XML tags in a file' },
  'js/replay/limits.ts': { MAX_CONTENT_BYTES: 'Bytes in a replay, unpacked' },
  'src/replay/mod.rs': {
    MAX_KEYFRAMES: 'Keyframes in a replay',
    MAX_LOG_BYTES: 'Bytes of calls between two keyframes',
  },
  'js/world/topics/meshes.ts': { MAX_NUMBERS: 'Numbers that describe a navmesh' },
  'js/base/put.ts': { MAX_POINTS: 'Entries in a list of points' },
};

/** Works out an expression of a file's constants. Their arithmetic is the same in Rust and in JavaScript. */
function evaluate(expression, source) {
  const definitionOf = (name) =>
    new RegExp(`const ${name}\\b.*?= (.*);`).exec(source)?.[1] ?? assert.fail(`no ${name}`);
  const plain = expression
    .replace(/ as \w+/g, '')
    .replace(/\b[A-Z][A-Z_]+/g, (name) => evaluate(definitionOf(name), source));
  return new Function(`return ${plain}`)();
}

const FROM_SOURCE = new Map(
  Object.entries(CONSTANTS).flatMap(([path, constants]) =>
    Object.entries(constants).flatMap(([name, subjects]) =>
      [subjects].flat().map((subject) => [subject, () => evaluate(name, read(path))]),
    ),
  ),
);

test('the page has every error code once, and no other', () => {
  const lists = [
    /ERROR_CODES = [^;]*/.exec(read('js/generated/enums.ts')),
    /type ErrorCode =[^;]*/.exec(read('js/base/errors.ts')),
  ];
  const codes = new Set(lists.join().match(/(?<=["'])[\w-]+(?=["'])/g));
  const listed = PAGE.slice(0, PAGE.indexOf('## Limits that')).match(/(?<=^\| `)[\w-]+/gm);
  assert.deepEqual(listed.sort(), [...codes].sort());
});

test('each limit on the page has a check, and each check has its row', () => {
  assert.deepEqual(ROWS.map(({ subject }) => subject).sort(), [...Object.keys(PROBES), ...FROM_SOURCE.keys()].sort());
});

test('each limit that can be reached is taken, and the next value is refused with the stated code', async (t) => {
  const instance = await loadMeasured();
  for (const row of ROWS.filter(({ subject }) => subject in PROBES))
    await t.test(row.subject, () => tryLimit(row, instance));
});

test('the other limits are the numbers in the source', () => {
  for (const { subject, bounds } of ROWS.filter(({ subject }) => FROM_SOURCE.has(subject)))
    assert.equal(FROM_SOURCE.get(subject)(), bounds[0], subject);
});
