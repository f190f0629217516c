import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { load } from 'miniwits';
import { findSpawns, readBehavior3, toGrid, type Behavior3Options, type GridData } from 'miniwits/formats';
import { parseJson } from '../../formats/json.js';
import { Place, quote } from '../../formats/source.js';
import { compile, describeHandlers, handlersOf } from '../brains.js';
import type { Arguments, Command } from '../command.js';
import { ENCODING_OPTION } from '../files.js';
import { openInput, type Input } from '../input.js';
import { MAP_OPTIONS, WHAT_NOTE, groundRules, readCells, readLevel, selection } from '../maps.js';
import { MODEL_OPTIONS, isModel, readModel } from '../models.js';
import { PICTURE_OPTIONS, makeNavMesh, type Recipe } from '../navmeshes.js';
import { counted, say, withProgress } from '../terminal.js';

interface Converted {
  text: string;
  summary: string;
}

/** A file in the nearest folder, from the tree's own upwards, that has it. That is the editor's workspace. */
function findUpwards(tree: string, path: string): string | undefined {
  for (let folder = dirname(resolve(tree)); ; folder = dirname(folder)) {
    if (existsSync(resolve(folder, path))) return resolve(folder, path);
    if (folder === dirname(folder)) return undefined;
  }
}

async function convertTree({ path, text, files }: Input, args: Arguments): Promise<Converted> {
  const nodes = args.text('nodes');
  const definitions = args.text('definitions') ?? findUpwards(path, 'node-config.b3-setting');
  const brain = readBehavior3(text, {
    fileName: path,
    readFile: (subtree) => files.read(findUpwards(path, subtree) ?? join(dirname(path), subtree)),
    nodes: nodes === undefined ? {} : (parseJson(files.read(nodes), new Place(nodes)) as Behavior3Options['nodes']),
    definitions: definitions === undefined ? undefined : files.read(definitions),
    tree: args.text('tree'),
    plain: args.flag('plain'),
    secondsPerUnit: args.number('seconds-per-unit'),
  });
  const json = JSON.stringify(brain, null, 2);
  const handlers = handlersOf(json);
  await compile(`the brain made from ${path}`, json, handlers);
  const { comment } = brain as { comment?: string };
  return {
    text: json,
    summary: `a brain${comment ? ` from the tree ${quote(comment)}` : ''}${describeHandlers(handlers)}`,
  };
}

function readMap(input: Input, args: Arguments): { grid: GridData; spawns: unknown[]; routes: unknown[] } {
  if (input.format === 'movingai' || input.format === 'array')
    return { grid: readCells(input, args), spawns: [], routes: [] };
  const level = readLevel(input, args);
  const rules = { ...groundRules(level, args), opaque: selection(args, 'opaque'), minCover: args.number('min-cover') };
  const lines = level.objectLayers
    .flatMap((layer) => layer.objects)
    .filter(({ name, shape }) => name !== '' && (shape === 'polyline' || shape === 'polygon'));
  return {
    grid: toGrid(level, rules),
    spawns: findSpawns(level, selection(args, 'spawns') ?? [], { patrol: args.text('patrol') }),
    routes: lines.map(({ name, points }) => ({ name, points })),
  };
}

async function convertMap(input: Input, args: Arguments): Promise<Converted> {
  const map = withProgress(`Converting ${input.path}`, () => readMap(input, args));
  const { width, height, walls } = map.grid;
  // What the game would refuse is better refused now.
  (await load()).createWorld().createGrid(map.grid);
  // Seven digits are all that a cost has, and 1.1 should not come out as 1.100000023841858.
  const plain = (_: string, value: unknown): unknown =>
    value instanceof Float32Array
      ? Array.from(value, (cost) => Number(cost.toPrecision(7)))
      : value instanceof Uint8Array
        ? Array.from(value)
        : value;
  const counts = [
    counted(
      walls.reduce((sum, wall) => sum + wall, 0),
      'wall',
    ),
    counted(map.spawns.length, 'spawn'),
    counted(map.routes.length, 'route'),
  ];
  return {
    text: JSON.stringify({ version: 1, ...map }, plain),
    summary: `${width} × ${height} cells, ${counts.join(', ')}`,
  };
}

async function prepareImport(input: Input, args: Arguments): Promise<Recipe> {
  const settings = {
    radius: args.number('radius'),
    tolerance: args.number('tolerance'),
    maxStep: args.number('max-step'),
  };
  const triangles = await readModel(input, args);
  return (baker) => baker.importNavMesh({ ...triangles, ...settings });
}

export default {
  summary: 'Turn a map into a grid, a behavior3 tree into a brain, or an exported navmesh into a navmesh file.',
  usage: 'FILE [-o OUT] [OPTIONS]',
  options: {
    out: {
      short: 'o',
      value: 'FILE',
      help: 'Where to write. The default is standard output, or for a navmesh the input with .navmesh.',
    },
    ...MAP_OPTIONS,
    opaque: { value: 'WHAT', help: 'What blocks sight. The default is the walls.' },
    'min-cover': { value: 'SHARE', help: 'How much of a cell shapes may cover before it is a wall. The default is 0.' },
    spawns: { value: 'WHAT', help: 'The objects or tiles where agents start. May be repeated.' },
    patrol: { value: 'NAME', help: "The property with a spawn's waypoints. The default is patrol." },
    tree: { value: 'NAME', help: 'Trees: which one of a project.' },
    nodes: { value: 'FILE', help: 'Trees: JSON that says what custom nodes mean.' },
    plain: { help: 'Classic trees: use plain Sequence and Selector, which do not repeat finished actions.' },
    definitions: { value: 'FILE', help: 'Nested trees: the default is the nearest node-config.b3-setting.' },
    'seconds-per-unit': { value: 'N', help: 'Nested trees: the seconds in one unit of time. The default is 1.' },
    radius: { value: 'SIZE', help: 'Navmeshes: what it was shrunk by. It is not shrunk again.' },
    tolerance: { value: 'SIZE', help: 'Navmeshes: the widest seam that is closed.' },
    'max-step': { value: 'SIZE', help: 'Navmeshes: the greatest difference in height across a seam.' },
    ...MODEL_OPTIONS,
    ...PICTURE_OPTIONS,
    format: {
      value: 'NAME',
      help: 'tiled, ldtk, movingai, array, behavior3, gltf or obj. The default is to tell from the file.',
    },
    ...ENCODING_OPTION,
  },
  notes: `
${WHAT_NOTE}
An OBJ or glTF model is taken to be a finished navmesh. To make one from a level, use bake.

  miniwits convert town.tmx --walls Collision --spawns type=Enemy -o town.json
  miniwits convert world.ldtk --level Cave --walls type=rock --costs type=mud,cost=3 -o cave.json
  miniwits convert boss.b3 -o boss.json
  miniwits convert level.nav.obj -o level.navmesh`,

  async run(args) {
    const out = args.text('out');
    const input = openInput(args, ['tiled', 'ldtk', 'movingai', 'array', 'behavior3', 'gltf', 'obj']);
    if (isModel(input)) {
      await makeNavMesh(input, args, () => prepareImport(input, args));
      return true;
    }
    const { text, summary } = await (input.format === 'behavior3' ? convertTree : convertMap)(input, args);
    args.checkAllUsed(input.kind);
    if (out === undefined) console.log(text);
    else input.files.write(new Map([[out, `${text}\n`]]));
    say(`${out === undefined ? 'Made' : `Wrote ${out}:`} ${summary}`);
    return true;
  },
} satisfies Command;
