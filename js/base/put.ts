// Checks the arguments that are more than one number, and hands them to the core. The generated calls use these.
// Each takes the register `at`, and the argument's name and value. Any of them may grow the memory.
import * as check from './check.js';
import type { Core } from './core.js';
import { MiniwitsError } from './errors.js';
import { Registers, SubjectKind, VariantRegister, VarValueKind } from '../generated/enums.js';

type Put = (core: Core, at: number, name: string, value: unknown) => void;
type Fields = Record<string, unknown>;

/** The core counts bytes. These refuse longer arguments before they take its memory, which is never given back. */
export const MAX_TEXT = 1 << 22;
const MAX_NAME = 1024;
const MAX_POINTS = 1 << 22;
const MAX_NUMBERS = 1 << 22;
/** The string that holds a call's text. Names are numbered after it. */
const TEXT = 0;
/** A name, and a value. */
const VAR_WIDTH = 1 + VariantRegister.Third + 1;

export function putName(core: Core, at: number, name: string, value: unknown): void {
  const number = core.names.get(value as string) ?? keepName(core, check.text(name, value));
  core.registers[at] = number;
}

function keepName(core: Core, text: string): number {
  if (text.length > MAX_NAME) throw new MiniwitsError('limit', `a name has up to ${MAX_NAME} bytes`);
  const number = TEXT + 1 + core.names.size;
  core.keepString(number, text);
  core.names.set(text, number);
  return number;
}

export function putText(core: Core, at: number, name: string, value: unknown): void {
  const text = check.text(name, value);
  if (text.length > MAX_TEXT) throw new MiniwitsError('invalid-definition', 'the text is over the limit of 4 MB');
  core.keepString(TEXT, text);
  core.registers[at] = TEXT;
}

/** Its items must have been checked. */
export function putBytes(core: Core, at: number, _name: string, value: unknown): void {
  const bytes = value as ArrayLike<number>;
  const address = core.reserveList(at, bytes.length);
  new Uint8Array(core.buffer, address, bytes.length).set(bytes);
}

/** Its items must have been checked. */
export function putWords(core: Core, at: number, _name: string, value: unknown): void {
  const words = value as ArrayLike<number>;
  const address = core.reserveList(at, 4 * words.length);
  core.words.set(words, address >>> 2);
}

/** A Float32Array is copied as it is, and the core refuses any NaN in it. */
export function putFloats(core: Core, at: number, name: string, value: unknown): void {
  const floats =
    value instanceof Float32Array && value.length <= MAX_NUMBERS ? value : check.numbers(name, value, MAX_NUMBERS);
  const address = core.reserveList(at, 4 * floats.length);
  core.floats.set(floats, address >>> 2);
}

/** x and y in turn, or a list of points, each `{ x, y }` or `[x, y]`. */
export function putPoints(core: Core, at: number, name: string, points: unknown): void {
  const floats = flattenPoints(name, points);
  const address = core.reserveList(at, 4 * floats.length);
  core.floats.set(floats, address >>> 2);
}

/** x and y in turn. */
export function flattenPoints(name: string, points: unknown): ArrayLike<number> {
  if (!check.isList(points) || !(points.length <= MAX_POINTS))
    check.refuse(name, `a list of up to ${MAX_POINTS} points`, points);
  const { length } = points;
  if (typeof points[0] === 'number') {
    if (length % 2 !== 0) check.refuse(`the length of ${name}`, 'even, for x and y in turn', length);
    return points instanceof Float32Array ? points : check.numbers(name, points, MAX_POINTS);
  }
  const floats = new Float32Array(2 * length);
  for (let at = 0; at < 2 * length; at++) {
    const point = points[at >> 1] as Fields | undefined;
    const value = point?.[at & 1 ? 'y' : 'x'] ?? point?.[at & 1];
    floats[at] = typeof value === 'number' ? value : check.refuse(`${name}[${at >> 1}]`, 'a point', point);
  }
  return floats;
}

/** A list of records, each of `width` registers. Its length must have been checked. */
export function putRows(core: Core, at: number, name: string, value: unknown, width: number, putRow: Put): void {
  const rows = value as ArrayLike<unknown>;
  const first = core.reserveList(at, 8 * width * rows.length) >>> 3;
  for (let row = 0; row < rows.length; row++) {
    try {
      putRow(core, Registers.Row, 'an item', rows[row]);
    } catch (error) {
      (error as Error).message = `${name}[${row}]: ${(error as Error).message}`;
      throw error;
    }
    keepRow(core, first + row * width, width);
  }
}

function keepRow({ registers, doubles }: Core, to: number, width: number): void {
  for (let at = 0; at < width; at++) doubles[to + at] = registers[Registers.Row + at];
}

/** An object of variables, as rows of a name and a value. One that is undefined is left out. */
export function putVars(core: Core, at: number, name: string, value: unknown): void {
  check.object(name, value);
  const vars = value as Fields;
  let count = 0;
  for (const key in vars) if (vars[key] !== undefined) count++;
  let to = core.reserveList(at, 8 * VAR_WIDTH * count) >>> 3;
  for (const key in vars) {
    const given = vars[key];
    if (given === undefined || count-- <= 0) continue;
    putName(core, Registers.Row, name, key);
    putVarValue(core, Registers.Row + 1, key, given);
    keepRow(core, to, VAR_WIDTH);
    to += VAR_WIDTH;
  }
}

/** The register before `at` holds the variable's name. */
export function putVarValue(core: Core, at: number, name: string, value: unknown): void {
  let kind = VarValueKind.Number;
  if (typeof value === 'number') {
    core.registers[at + VariantRegister.First] = value;
  } else if (typeof value === 'boolean') {
    kind = VarValueKind.Boolean;
    core.registers[at + VariantRegister.First] = +value;
  } else if (typeof value === 'string') {
    kind = VarValueKind.Symbol;
    putName(core, at + VariantRegister.First, name, value);
  } else if (typeof value === 'object' && value !== null && 'agent' in value) {
    kind = VarValueKind.Agent;
    core.registers[at + VariantRegister.First] = check.optionalHandle(name, value.agent);
  } else if (typeof value === 'object' && value !== null && 'x' in value) {
    const { height } = value as Fields;
    kind = typeof height === 'number' ? VarValueKind.Spot : VarValueKind.Point;
    if (typeof height === 'number') core.registers[at + VariantRegister.Third] = height;
    core.registers[at + VariantRegister.First] = check.number('x', value.x);
    core.registers[at + VariantRegister.Second] = check.number('y', (value as Fields).y);
  } else {
    const variable = Array.from(core.names.keys())[core.registers[at - 1] - TEXT - 1];
    check.refuse(`variable "${variable}"`, 'a number, a boolean, a string, { x, y } or { agent }', value);
  }
  core.registers[at + VariantRegister.Kind] = kind;
}

/** An agent, a point, or with null or 0 nothing. */
export function putSubject(core: Core, at: number, name: string, value: unknown): void {
  const isPoint = typeof value === 'object' && value !== null;
  if (isPoint) putPointObject(core, at + VariantRegister.First, name, value);
  else if ((core.registers[at + VariantRegister.First] = check.optionalHandle(name, value)) === 0) return;
  core.registers[at + VariantRegister.Kind] = isPoint ? SubjectKind.Point : SubjectKind.Agent;
}

export function putPointObject(core: Core, at: number, name: string, value: unknown): void {
  check.object(name, value);
  const { x, y } = value as Fields;
  if (typeof x !== 'number' || typeof y !== 'number' || x !== x || y !== y)
    check.refuse(name, 'a point with x and y', value);
  core.registers[at] = x;
  core.registers[at + 1] = y;
}
