import type { BakeOutlineOptions } from 'miniwits/bake';
import { toOutline } from 'miniwits/formats';
import { Fields, parseJson } from '../../formats/json.js';
import { Place } from '../../formats/source.js';
import { required, type Arguments, type Command } from '../command.js';
import { ENCODING_OPTION } from '../files.js';
import { openInput, type Input } from '../input.js';
import { MAP_OPTIONS, WHAT_NOTE, groundRules, readCells, readLevel } from '../maps.js';
import { MODEL_OPTIONS, isModel, readModel } from '../models.js';
import { PICTURE_OPTIONS, makeNavMesh, type Recipe } from '../navmeshes.js';

const RADIUS = "--radius, the body's, in the level's units";

async function prepare(input: Input, args: Arguments): Promise<Recipe> {
  const { path, text } = input;
  if (input.format === 'outline') {
    const { json } = new Fields(parseJson(text, new Place(path)), new Place(path));
    const radius = args.number('radius') ?? json.radius ?? required(RADIUS);
    return (baker) => baker.bakeOutline({ ...json, radius } as BakeOutlineOptions);
  }
  const radius = args.number('radius') ?? required(RADIUS);
  if (isModel(input)) {
    const options = {
      radius,
      height: args.number('height') ?? required("--height, the body's"),
      maxSlope: args.number('max-slope'),
      maxStep: args.number('max-step'),
      cellSize: args.number('cell-size'),
      cellHeight: args.number('cell-height'),
      heightTolerance: args.number('height-tolerance'),
      minArea: args.number('min-area'),
      jumpHeight: args.number('jump-height'),
      jumpReach: args.number('jump-reach'),
      dropHeight: args.number('drop-height'),
      linkSpacing: args.number('link-spacing'),
      ...(await readModel(input, args)),
    };
    return (baker) => baker.bakeTriangles(options);
  }
  if (input.format === 'movingai' || input.format === 'array') {
    const grid = readCells(input, args);
    return (baker) => baker.bakeGrid({ ...grid, radius });
  }
  const level = readLevel(input, args);
  const outline = toOutline(level, groundRules(level, args));
  return (baker) => baker.bakeOutline({ ...outline, radius });
}

export default {
  summary: 'Bake a navmesh, with an SVG picture of it.',
  usage: 'FILE --radius SIZE [-o OUT] [OPTIONS]',
  options: {
    radius: { value: 'SIZE', help: "The body's radius. The floor is shrunk by it." },
    out: { short: 'o', value: 'FILE', help: 'The default is the input with the extension .navmesh.' },
    ...PICTURE_OPTIONS,
    ...MAP_OPTIONS,
    'cell-size': { value: 'SIZE', help: 'Arrays and Moving AI: the side of a cell. Models: the side of a voxel.' },
    height: { value: 'SIZE', help: "Models: the body's height." },
    'max-slope': { value: 'DEGREES', help: 'Models: the steepest floor. The default is 45.' },
    'max-step': { value: 'SIZE', help: 'Models: the highest step. The default is a quarter of the height.' },
    'cell-height': { value: 'SIZE', help: 'Models: the height of a voxel.' },
    'height-tolerance': { value: 'SIZE', help: 'Models: how far the mesh may be above or below the ground.' },
    'min-area': { value: 'AREA', help: 'Models: smaller islands are left out.' },
    'jump-height': { value: 'SIZE', help: 'Models: add links onto ledges and over hurdles up to this high.' },
    'jump-reach': { value: 'SIZE', help: 'Models: add links across gaps up to this wide.' },
    'drop-height': { value: 'SIZE', help: 'Models: add links down ledges up to this high.' },
    'link-spacing': { value: 'SIZE', help: 'Models: how far apart the links along a ledge are.' },
    ...MODEL_OPTIONS,
    format: {
      value: 'NAME',
      help: 'gltf, obj, tiled, ldtk, movingai, array or outline. The default is to tell from the file.',
    },
    ...ENCODING_OPTION,
  },
  notes: `
${WHAT_NOTE}
An outline is JSON with the options of bakeOutline: outline, obstacles, areas and radius.

  miniwits bake castle.glb --radius 0.4 --height 1.8 --exclude Sky --jump-height 1 --jump-reach 2
  miniwits bake town.tmx --radius 12 --walls Collision --walls shapes=true -o assets/town.bin`,

  async run(args) {
    const input = openInput(args, ['gltf', 'obj', 'tiled', 'ldtk', 'movingai', 'array', 'outline']);
    await makeNavMesh(input, args, () => prepare(input, args));
    return true;
  },
} satisfies Command;
