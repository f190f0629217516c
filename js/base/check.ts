// Checks the types of arguments, which wasm would silently coerce. Ranges are the core's to check.
import { MiniwitsError } from './errors.js';

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : 'an object';
}

export function refuse(name: string, rule: string, value: unknown): never {
  throw new MiniwitsError('invalid-argument', `${name} must be ${rule}, not ${describe(value)}`);
}

export function number(name: string, value: unknown): number {
  return typeof value === 'number' && value === value ? value : refuse(name, 'a number', value);
}

export function integer(name: string, value: unknown): number {
  return typeof value === 'number' && (value | 0) === value ? value : refuse(name, 'a whole number', value);
}

export function count(name: string, value: unknown): number {
  return integer(name, value) >= 0 ? (value as number) : refuse(name, '0 or more', value);
}

export function byte(name: string, value: unknown): number {
  return typeof value === 'number' && (value & 255) === value
    ? value
    : refuse(name, 'a whole number from 0 to 255', value);
}

/** Thirty-two bits, whether JavaScript has made the highest a sign or not. */
export function bits(name: string, value: unknown): number {
  return typeof value === 'number' && value >>> 0 === value ? value : integer(name, value);
}

export function handle(name: string, value: unknown): number {
  return typeof value === 'number' && (value | 0) === value ? value : refuse(name, 'a handle', value);
}

/** A handle that may be left out, or be null, for none. That is 0. */
export function optionalHandle(name: string, value: unknown): number {
  return value === undefined || value === null ? 0 : handle(name, value);
}

export function flag(name: string, value: unknown): boolean {
  return typeof value === 'boolean' ? value : refuse(name, 'true or false', value);
}

export function text(name: string, value: unknown): string {
  return typeof value === 'string' ? value : refuse(name, 'a string', value);
}

export function callback(name: string, value: unknown): void {
  if (typeof value !== 'function') refuse(name, 'a function', value);
}

/** An option as the core takes it: NaN if it was left out. */
export function optional(
  name: string,
  value: unknown,
  check: (name: string, value: unknown) => number | boolean,
): number {
  return value === undefined ? NaN : +check(name, value);
}

/** The position of `value` among `choices`, or NaN if it was left out. */
export function choice(name: string, value: unknown, choices: readonly unknown[]): number {
  return value === undefined ? NaN : oneOf(name, value, choices);
}

/** The position of `value`, which must be given, among `choices`. */
export function oneOf(name: string, value: unknown, choices: readonly unknown[]): number {
  const position = choices.indexOf(value);
  return position >= 0 ? position : refuse(name, `one of ${choices.map(describe).join(', ')}`, value);
}

/** A bit for each of `choices` that the list `value` holds. */
export function someOf(name: string, value: unknown, choices: readonly unknown[]): number {
  if (!Array.isArray(value)) refuse(name, 'a list', value);
  return value.reduce((bits, item) => bits | (1 << oneOf(name, item, choices)), 0);
}

export function numbers(name: string, values: unknown, most: number): ArrayLike<number> {
  if (!isList(values) || values.length > most) refuse(name, `a list of up to ${most} numbers`, values);
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (typeof value !== 'number' || value !== value) number(`${name}[${at}]`, value);
  }
  return values as ArrayLike<number>;
}

/** Not `instanceof`: the buffers that mini-game file functions return belong to another realm. */
export function isA(type: string, value: unknown): boolean {
  return Object.prototype.toString.call(value) === `[object ${type}]`;
}

export function object(name: string, value: unknown): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) refuse(name, 'an object', value);
}

/** A copy of `value` with only these keys. */
export function pick(value: object, keys: readonly string[]): object {
  const picked: Record<string, unknown> = {};
  for (const key of keys) picked[key] = (value as Record<string, unknown>)[key];
  return picked;
}

const NO_OPTIONS = {};

/** Refuses unknown keys. With `allowOthers`, for objects that carry other data too, only those that look misspelt. */
export function options<T extends object>(
  name: string,
  value: T | undefined,
  keys: readonly string[],
  allowOthers = false,
): T {
  if (value === undefined) return NO_OPTIONS as T;
  object(name, value);
  for (const key in value) {
    if (keys.indexOf(key) < 0) checkUnknownKey(name, value, key, keys, allowOthers);
  }
  return value;
}

function checkUnknownKey(
  name: string,
  value: object,
  key: string,
  keys: readonly string[],
  allowOthers: boolean,
): void {
  const meant = keys.find(
    (known) => !(known in value) && isNear(key.toLowerCase(), known.toLowerCase(), known.length > 5 ? 2 : 1),
  );
  if (meant === undefined && allowOthers) return;
  const hint = meant === undefined ? `the keys are ${keys.join(', ')}` : `did you mean "${meant}"?`;
  throw new MiniwitsError('invalid-argument', `${name} has an unknown key ${describe(key)}; ${hint}`);
}

function isNear(a: string, b: string, edits: number): boolean {
  if (a === b) return true;
  if (a[0] === b[0]) return isNear(a.slice(1), b.slice(1), edits);
  const swapped = a.slice(1, 2) + a.slice(0, 1) + a.slice(2);
  const near = (x: string, y: string): boolean => isNear(x, y, edits - 1);
  return edits > 0 && (near(a.slice(1), b) || near(a, b.slice(1)) || near(a.slice(1), b.slice(1)) || near(swapped, b));
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  const length = typeof value === 'object' && value !== null ? (value as ArrayLike<unknown>).length : undefined;
  return typeof length === 'number' && length >>> 0 === length;
}
