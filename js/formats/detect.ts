// Tells which reader a file is for.
import * as check from '../base/check.js';
import { isObject, parseJson } from './json.js';
import { placeOf, textOf, type FileOptions } from './source.js';

/** A kind of file. An `'outline'` is JSON for `bakeOutline`, and each of the others has a reader of its name. */
export type Format = 'tiled' | 'ldtk' | 'movingai' | 'array' | 'obj' | 'gltf' | 'outline' | 'behavior3';

const EXTENSIONS: { ending: RegExp; format: Format }[] = [
  { ending: /\.obj$/i, format: 'obj' },
  { ending: /\.gl(tf|b)$/i, format: 'gltf' },
  { ending: /\.(csv|tsv|txt)$/i, format: 'array' },
  { ending: /\.map$/i, format: 'movingai' },
  { ending: /\.tm[xj]$/i, format: 'tiled' },
  { ending: /\.ldtkl?$/i, format: 'ldtk' },
];

/** Keys that give a JSON object away. */
const KEYS: { keys: string[]; format: Format }[] = [
  { keys: ['tilewidth', 'tilesets'], format: 'tiled' },
  { keys: ['jsonVersion', 'layerInstances', 'levels'], format: 'ldtk' },
  { keys: ['asset'], format: 'gltf' },
  { keys: ['outline'], format: 'outline' },
  { keys: ['root', 'trees', 'nodes', 'data'], format: 'behavior3' },
];

/** A file's format, by its content and the extension of `fileName`, or null. JSON that does not parse is refused. */
export function detectFormat(text: string, options?: FileOptions): Format | null {
  const { fileName = '' } = check.options('options', options, ['fileName']);
  const place = placeOf(options ?? {}, 'the file');
  const content = textOf(text, place);
  const byName = EXTENSIONS.find(({ ending }) => ending.test(fileName))?.format ?? null;
  // Their first line may be anything.
  if (/\.(obj|glb|csv|tsv)$/i.test(fileName)) return byName;
  if (/^\s*</.test(content))
    return /<(map|tileset|template)[\s/>]/.test(content) || byName === 'tiled' ? 'tiled' : null;
  // Its reader takes more than JSON does.
  if (/^\s*\[[\s[]*[-\d]/.test(content)) return 'array';
  if (/^\s*(type|height|width)\b/i.test(content)) return 'movingai';
  if (!/^\s*([[{]|\/[/*])/.test(content) && !/\.json$/i.test(fileName)) return byName;
  const json = parseJson(content, place);
  if (!isObject(json)) return 'array';
  return KEYS.find(({ keys }) => keys.some((key) => key in json))?.format ?? byName;
}
