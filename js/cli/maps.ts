// The options that say what is wall in a map, which `convert` and `bake` share.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readArray, readLdtk, readMovingAi, readTiled } from 'miniwits/formats';
import type { CostRule, GridData, GroundRules, Level, TerrainRule } from 'miniwits/formats';
import { quote, quoteAll } from '../formats/source.js';
import { UsageError, required, toNumber, type Arguments, type Option } from './command.js';
import type { Input } from './input.js';

export const MAP_OPTIONS: Record<string, Option> = {
  walls: { value: 'WHAT', help: 'What blocks the way. May be repeated.' },
  floor: { value: 'WHAT', help: 'What can be walked on; everywhere else is then wall. May be repeated.' },
  costs: { value: 'WHAT', help: 'Dearer ground: "layer=Mud,cost=3" or "property=cost". For arrays, "2=3".' },
  terrain: { value: 'WHAT', help: 'Kinds of ground: "type=Water,terrain=1" or "property=terrain".' },
  level: { value: 'NAME', help: 'LDtk: which level, if there are several.' },
  width: { value: 'CELLS', help: 'Arrays: the length of a row, if the array is flat.' },
  'cell-size': { value: 'SIZE', help: 'Arrays and Moving AI: the side of a cell. The default is 1.' },
};

export const WHAT_NOTE = `In Tiled and LDtk, WHAT is a layer's name, or tests joined by commas: layer=, type=, name=, tile=,
property=, equals= and shapes=true. In an array it is values, such as 1,2.`;

const TEST = /(?:^|,)\s*(layer|type|name|tile|property|equals|shapes|cost|terrain)=/;

/** Tiled's or LDtk's. */
export function readLevel({ path, text, format, files }: Input, args: Arguments): Level {
  const readFile = (linked: string): string | null => {
    const file = resolve(dirname(path), linked);
    return existsSync(file) ? files.read(file) : null;
  };
  const options = { fileName: path, readFile };
  if (format === 'tiled') return readTiled(text, options);
  const { levels } = readLdtk(text, { ...options, level: args.text('level') });
  if (levels.length === 1) return levels[0];
  return required(
    `--level with one of ${quoteAll(levels.map((level) => (args.flag('level') ? level.iid : level.name)))}`,
  );
}

export function groundRules(level: Level, args: Arguments): GroundRules {
  const [walls, floor, costs, terrain] = ['walls', 'floor', 'costs', 'terrain'].map((name) => selection(args, name));
  if (walls === undefined && floor === undefined) {
    const layers = [...level.tileLayers, ...level.objectLayers].map((layer) => layer.name);
    required(`--walls or --floor; the layers are ${quoteAll(layers)}`);
  }
  return { walls, floor, costs, terrain };
}

export function selection(args: Arguments, name: string): Array<CostRule & TerrainRule> | undefined {
  return args.flag(name) ? args.all(name).map((what) => parseFilter(name, what)) : undefined;
}

function parseFilter(option: string, what: string): CostRule & TerrainRule {
  // A value runs up to the next test, so a name may hold commas.
  const [layer, ...parts] = what.split(new RegExp(TEST, 'g'));
  const filter: Record<string, unknown> = layer === '' && parts.length > 0 ? {} : { layer };
  for (let at = 0; at < parts.length; at += 2) {
    const [key, value] = parts.slice(at, at + 2);
    if (key in filter) throw new UsageError(`--${option} ${quote(what)} has ${key} twice; repeat the option instead`);
    if (key === 'tile' || key === 'cost' || key === 'terrain') filter[key] = toNumber(`${key} in --${option}`, value);
    else filter[key] = key === 'shapes' && /^(true|false)$/.test(value) ? value === 'true' : value;
  }
  return filter;
}

/** A Moving AI map or an array. */
export function readCells({ path, text, format }: Input, args: Arguments): GridData {
  const cellSize = args.number('cell-size');
  if (format === 'movingai') return { ...readMovingAi(text, { fileName: path }), cellSize };
  const [walls, floor] = ['walls', 'floor'].map((name) => (args.flag(name) ? args.list(name) : undefined));
  if (walls === undefined && floor === undefined) required('--walls or --floor, with the values that are so');
  const costs = args.list('costs').map((pair) => {
    const [, value, cost] = /^(.*)=(.*)$/.exec(pair) ?? required(`--costs as VALUE=COST, not ${quote(pair)}`);
    return [value, toNumber('a cost', cost)];
  });
  const options = { fileName: path, walls, floor, cellSize, width: args.number('width') };
  return readArray(text, costs.length === 0 ? options : { ...options, costs: Object.fromEntries(costs) });
}
