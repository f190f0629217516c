// The file that a command works on, and which format it is in.
import { detectFormat, type Format } from 'miniwits/formats';
import { MAX_CHARACTERS } from '../formats/source.js';
import { FileError, type Arguments } from './command.js';
import { Files } from './files.js';
import { describeForeign } from './foreign.js';

/** Of a GLB file or a buffer, which hold pictures too. */
export const MAX_BYTES = 1e9;

const FORMATS: Record<Format, string> = {
  tiled: 'a Tiled map',
  ldtk: 'an LDtk project',
  movingai: 'a Moving AI map',
  array: 'an array',
  obj: 'an OBJ model',
  gltf: 'a glTF model',
  outline: 'an outline',
  behavior3: 'a behavior3 tree',
};

export interface Input {
  path: string;
  bytes: Buffer;
  /** Empty for a GLB file. */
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
  const bytes = files.readBytes(path, /\.glb$/i.test(path) ? MAX_BYTES : MAX_CHARACTERS);
  const isGlb = bytes.toString('latin1', 0, 4) === 'glTF';
  const foreign = chosen === undefined && !isGlb ? describeForeign(path, bytes) : undefined;
  if (foreign !== undefined) throw new FileError(`${path}: ${foreign}`);
  const text = isGlb ? '' : files.decode(path, bytes);
  const format = isGlb ? 'gltf' : (chosen ?? detectFormat(text, { fileName: path }));
  if (format === null || !formats.includes(format)) {
    const found = format === null ? describeUnknown(text) : `it is ${FORMATS[format]}`;
    throw new FileError(`${path}: ${found}, and this command reads ${formats.join(', ')}; --format says which it is`);
  }
  return { path, bytes, text, format, kind: FORMATS[format], files };
}

function describeUnknown(text: string): string {
  if (text.includes('\0')) return 'it is binary, or UTF-16 that needs --encoding';
  return /^\s*</.test(text) ? 'it is XML, but not a Tiled map' : 'its format is not known';
}
