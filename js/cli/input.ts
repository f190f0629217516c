// The file that a command works on, and which format it is in.
import { extname } from 'node:path';
import { isObject, parseJson } from '../formats/json.js';
import { Place } from '../formats/source.js';
import { FileError, type Arguments } from './command.js';
import { Files } from './files.js';

const FORMATS = {
  tiled: 'a Tiled map',
  ldtk: 'an LDtk project',
  movingai: 'a Moving AI map',
  array: 'an array',
  obj: 'an OBJ model',
  outline: 'an outline',
  behavior3: 'a behavior3 tree',
};

export type Format = keyof typeof FORMATS;

export interface Input {
  path: string;
  text: string;
  format: Format;
  /** The format in words. */
  kind: string;
  files: Files;
}

export function openInput(args: Arguments, formats: Format[]): Input {
  const path = args.oneFile();
  const files = new Files(args);
  const chosen = args.choice('format', formats);
  const text = files.read(path);
  const format = chosen ?? recognise(path, text);
  if (format === undefined || !formats.includes(format)) {
    const found = format === undefined ? 'its format is not known' : `it is ${FORMATS[format]}`;
    throw new FileError(`${path}: ${found}, and this command reads ${formats.join(', ')}; --format says which it is`);
  }
  return { path, text, format, kind: FORMATS[format], files };
}

function recognise(path: string, text: string): Format | undefined {
  const extension = extname(path).toLowerCase();
  if (extension === '.obj') return 'obj';
  if (extension === '.csv' || extension === '.tsv') return 'array';
  if (/^\s*</.test(text)) return 'tiled';
  if (/^\s*(type|height|width)\b/i.test(text)) return 'movingai';
  if (!/^\s*([[{]|\/[/*])/.test(text) && extension !== '.json') {
    return extension === '.txt'
      ? 'array'
      : extension === '.map'
        ? 'movingai'
        : extension === '.tmx'
          ? 'tiled'
          : undefined;
  }
  const json = parseJson(text, new Place(path));
  if (!isObject(json)) return 'array';
  const has = (...keys: string[]): boolean => keys.some((key) => key in json);
  if (has('tilewidth', 'tilesets')) return 'tiled';
  if (has('jsonVersion', 'layerInstances', 'levels')) return 'ldtk';
  if (has('outline')) return 'outline';
  return has('root', 'trees', 'nodes', 'data') ? 'behavior3' : undefined;
}
