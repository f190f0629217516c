// Definitions and files, which come as objects or as JSON text.
import * as check from '../base/check.js';
import { MAX_TEXT } from '../base/put.js';
import { MiniwitsError } from '../base/errors.js';

/** @internal Text passes as it is. JSON.stringify alone would drop functions, and turn NaN and Infinity into null. */
export function toJson(definition: object | string): string {
  if (typeof definition === 'string') return definition;
  check.object('definition', definition);
  const INFINITY = '\u0000Infinity';
  let values = 0;
  const replacer = (key: string, value: unknown): unknown => {
    // A small object that holds its parts many times over can have an endless text. A value takes two characters.
    if (++values > MAX_TEXT / 2) throw new Error('it is over the limit of 4 MB');
    if (typeof value === 'function' || value !== value)
      throw new Error(`"${key}" is ${value === value ? 'a function' : 'NaN'}`);
    if (value === Infinity || value === -Infinity) return `${INFINITY}${value < 0 ? '-' : ''}`;
    return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  };
  try {
    return JSON.stringify(definition, replacer).replace(/"\\u0000Infinity(-?)"/g, (_, sign) => `${sign}1e999`);
  } catch (problem) {
    throw new MiniwitsError('invalid-definition', 'a definition must be plain data', problem);
  }
}

/** @internal Checks a file's format and version, after parsing it if it is text. */
export function openFile<File extends { format: string; version: 1 }>(file: unknown, format: File['format']): File {
  try {
    // Trimming also drops a byte order mark.
    if (typeof file === 'string') file = JSON.parse(file.trim());
  } catch (problem) {
    throw new MiniwitsError('invalid-file', 'the file is not JSON', problem);
  }
  check.object('file', file);
  if ('byteLength' in (file as object)) throw new MiniwitsError('invalid-file', 'the file is bytes: read it as text');
  if ((file as File).format !== format || (file as File).version !== 1)
    throw new MiniwitsError('invalid-file', `format must be "${format}", and version must be 1`);
  return file as File;
}
