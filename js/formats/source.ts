// What every reader does first: takes the text, fetches the files that it names, and says where a fault is.
import * as check from '../base/check.js';
import { MiniwitsError } from '../base/errors.js';

/** A file's text, or for JSON the object that an engine has already parsed. */
export type Source = string | object;

/** What every reader takes. */
export interface FileOptions {
  /** What error messages call the file. */
  fileName?: string;
}

/** What readers take whose files may name other files. */
export interface LinkedFileOptions extends FileOptions {
  /** Returns the text of a file that this one names. For a Tiled tileset, null says that it is not at hand. */
  readFile?(path: string): Source | null;
}

export const MAX_CHARACTERS = 128e6;
export const MAX_DEPTH = 200;
/** The longest side that `createGrid` takes. */
export const MAX_SIDE = 2048;

/** A file, or a part of one, to blame. */
export class Place {
  constructor(readonly label: string) {}

  within(part: string): Place {
    return new Place(`${this.label}, ${part}`);
  }

  refuse(problem: string, cause?: unknown): never {
    throw new MiniwitsError('invalid-file', `${this.label}: ${problem}`, cause);
  }

  exceed(problem: string): never {
    throw new MiniwitsError('limit', `${this.label}: ${problem}`);
  }
}

/** Counts what a small file can multiply, and refuses it before it is made. */
export class Allowance {
  private used = 0;

  /** `what` follows the number in the refusal. */
  constructor(
    private readonly most: number,
    private readonly what: string,
  ) {}

  take(amount: number, place: Place): void {
    if ((this.used += amount) > this.most) place.exceed(`there are over ${this.most} ${this.what}`);
  }
}

export function placeOf({ fileName }: FileOptions, otherwise: string): Place {
  return new Place(fileName === undefined ? otherwise : check.text('fileName', fileName));
}

/** Short and printable, whatever the file holds. */
export function excerpt(text: string, length = 60): string {
  // eslint-disable-next-line no-control-regex
  return text.slice(0, length).replace(/[\x00-\x1f\x7f-\x9f]/g, '\ufffd') + (text.length > length ? '…' : '');
}

export function quote(value: unknown): string {
  if (typeof value === 'string') return `"${excerpt(value)}"`;
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'a list' : 'an object';
}

/** A value of a file as text. `String` would call a member that the file has named toString. */
export function plainText(value: unknown): string {
  return typeof value === 'object' ? quote(value) : String(value);
}

export function quoteAll(names: string[]): string {
  const shown = Array.from(new Set(names)).slice(0, 40);
  return shown.map(quote).join(', ') + (shown.length === 40 ? ', …' : '') || 'none';
}

/** The text without a byte-order mark, or the Ctrl+Z with which DOS tools end a file. */
export function textOf(source: Source, place: Place): string {
  const isParsed = Array.isArray(source) || Object.prototype.toString.call(source) === '[object Object]';
  if (typeof source !== 'string' && !isParsed) check.refuse(place.label, 'text, decoded from its bytes', source);
  const text = typeof source === 'string' ? source : stringify(source, place);
  if (text.length > MAX_CHARACTERS) place.exceed(`it has over ${MAX_CHARACTERS} characters`);
  // eslint-disable-next-line no-control-regex
  return text.replace(/^\ufeff+/, '').replace(/\x1a\s*$/, '');
}

function stringify(source: object, place: Place): string {
  try {
    return JSON.stringify(source);
  } catch (error) {
    return place.refuse('it is not plain JSON data', error);
  }
}

/** Refuses what is plainly not the text of any format. */
export function checkIsText(text: string, place: Place): void {
  if (!/\S/.test(text)) place.refuse('it is empty');
  if (text.slice(0, 200).includes('\0')) place.refuse('it is binary, or UTF-16 that was decoded as UTF-8');
  if (text.startsWith('version https://git-lfs')) place.refuse('it is a Git LFS pointer; run git lfs pull');
}

export function readLinked(path: string, options: LinkedFileOptions, user: Place): Source {
  return readIfAtHand(path, options, user) ?? refuseMissing(path, user);
}

export function refuseMissing(path: string, user: Place): never {
  return user.refuse(`it needs the file ${quote(path)}, which is missing`);
}

export function readIfAtHand(path: string, { readFile }: LinkedFileOptions, user: Place): Source | null {
  if (readFile === undefined) return user.refuse(`it needs the file ${quote(path)}; pass readFile`);
  let source: unknown;
  try {
    source = readFile(path);
  } catch (error) {
    user.refuse(`cannot read ${quote(path)}`, error);
  }
  if (source === null) return null;
  if (source === undefined) user.refuse(`readFile returned nothing for ${quote(path)}`);
  if (typeof (source as { then?: unknown }).then === 'function')
    user.refuse('readFile must return text, not a promise');
  return source as Source;
}

/** `path`, as written in the file `from`, relative to the folder that `from` is relative to. */
export function resolvePath(from: string, path: string): string {
  const written = path.replace(/\\/g, '/');
  if (/^(\/|\w*:)/.test(written)) return written;
  const parts = from.split('/').slice(0, -1);
  for (const part of written.split('/')) {
    if (part === '..' && parts.length > 0 && parts[parts.length - 1] !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** Calls `visit` with each line that is `wanted`, and its number, until it returns false. */
export function forEachLine(text: string, visit: (line: string, number: number) => unknown, wanted = /\S/): void {
  const lineEnd = /\r\n?|\n|$/g;
  for (let start = 0, number = 1; start < text.length; start = lineEnd.lastIndex, number++) {
    const line = text.slice(start, (lineEnd.exec(text) as RegExpExecArray).index);
    if (wanted.test(line) && visit(line, number) === false) return;
  }
}

/** A decimal number as files write it, or NaN. `Number` alone would take '' and '0x10'. */
export function parseNumber(text: string): number {
  return /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i.test(text) ? Number(text) : NaN;
}
