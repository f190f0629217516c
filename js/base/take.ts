// Copies the lists and strings of a result out of the core. The generated calls use these.
import * as check from './check.js';
import type { Core } from './core.js';

/** The address of a list's length, which its items follow. It holds until the next call. */
export type List = number;

const LENGTH_BYTES = 8;
/** The most letters that are passed to a function at once. */
const SLICE = 4096;

export function lengthOf(core: Core, list: List): number {
  return core.doubles[list >>> 3] | 0;
}

const firstWord = (list: List): number => (list + LENGTH_BYTES) >>> 2;

/** The caller's own object for a result, or a new one. */
export function objectFor<Result>(out: object | undefined): Result {
  if (out === undefined) return {} as Result;
  check.object('out', out);
  return out as Result;
}

export function text(core: Core, list: List): string {
  const units = new Uint16Array(core.buffer, list + LENGTH_BYTES, lengthOf(core, list));
  let text = '';
  for (let start = 0; start < units.length; start += SLICE)
    text += String.fromCharCode.apply(null, units.subarray(start, start + SLICE) as unknown as number[]);
  return text;
}

export function bytes(core: Core, list: List): Uint8Array {
  return new Uint8Array(core.buffer, list + LENGTH_BYTES, lengthOf(core, list)).slice();
}

/** `width` is the floats in an item. */
export function floats(core: Core, list: List, width: number): Float32Array {
  return core.floats.slice(firstWord(list), firstWord(list) + width * lengthOf(core, list));
}

export function doubles(core: Core, list: List): Float64Array {
  const first = (list + LENGTH_BYTES) >>> 3;
  return core.doubles.slice(first, first + lengthOf(core, list));
}

export function words(core: Core, list: List): number[] {
  const words: number[] = [];
  for (let at = firstWord(list), left = lengthOf(core, list); left > 0; left--) words.push(core.words[at++]);
  return words;
}

/** A window on words in memory. It is kept for the next of the same place and length, so a steady frame allocates none. */
export function viewWords(core: Core, address: number, length: number): Int32Array {
  const { lastView } = core;
  if (lastView?.buffer === core.buffer && lastView.byteOffset === address && lastView.length === length)
    return lastView;
  return (core.lastView = new Int32Array(core.buffer, address, length));
}

/** Fills `out`, which allocates nothing, and returns the number of items. Each is `width` floats. */
export function copyFloats(core: Core, list: List, width: number, out: Record<number, number>): number {
  const { floats } = core;
  const count = lengthOf(core, list);
  for (let at = 0, first = firstWord(list); at < width * count; at++) out[at] = floats[first + at];
  return count;
}

export function cells(core: Core, list: List): { column: number; row: number }[] {
  const cells = [];
  for (let at = firstWord(list), left = lengthOf(core, list); left > 0; at += 2, left--)
    cells.push({ column: core.words[at], row: core.words[at + 1] });
  return cells;
}

/** A list of records, each of `width` registers. */
export function rows<Row>(
  core: Core,
  list: List,
  width: number,
  fill: (core: Core, registers: Float64Array, at: number, out: Row) => Row,
): Row[] {
  const rows: Row[] = [];
  for (let at = (list + LENGTH_BYTES) >>> 3, left = lengthOf(core, list); left > 0; at += width, left--)
    rows.push(fill(core, core.doubles, at, {} as Row));
  return rows;
}

/** The words whose bits are set. */
export function someOf<Word>(words: readonly Word[], bits: number): Word[] {
  return words.filter((_, at) => (bits >> at) & 1);
}
