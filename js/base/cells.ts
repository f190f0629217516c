// Reads a value for each cell of a grid.
import * as check from './check.js';

/** One value for each cell: flat and row by row, or as a list of rows. */
export type Cells<Value> = ArrayLike<Value> | ReadonlyArray<ArrayLike<Value>>;

const isFlat = (type: string, cells: unknown, area: number): boolean =>
  check.isA(type, cells) && (cells as Uint8Array).length === area;

/** @internal Non-zero for each cell that is set. */
export function flagsOf(name: string, cells: unknown, width: number, height: number): Uint8Array {
  if (isFlat('Uint8Array', cells, width * height)) return cells as Uint8Array;
  return copyCells(name, cells, width, new Uint8Array(width * height), true);
}

/** @internal */
export function numbersOf(name: string, cells: unknown, width: number, height: number): Float32Array {
  if (isFlat('Float32Array', cells, width * height)) return cells as Float32Array;
  return copyCells(name, cells, width, new Float32Array(width * height), false);
}

/** @internal */
export function bytesOf(name: string, cells: unknown, width: number, height: number): ArrayLike<number> {
  if (isFlat('Uint8Array', cells, width * height)) return cells as Uint8Array;
  const numbers = numbersOf(name, cells, width, height);
  numbers.forEach((number) => check.byte(name, number));
  return numbers;
}

/** @internal */
export function copyCells<Out extends Uint8Array | Float32Array>(
  name: string,
  cells: unknown,
  width: number,
  out: Out,
  asFlags: boolean,
): Out {
  if (!check.isList(cells)) check.refuse(name, 'an array', cells);
  const hasRows = check.isList(cells[0]);
  const rows = hasRows ? cells : [cells];
  const rowLength = hasRows ? width : out.length;
  if (rows.length * rowLength !== out.length)
    check.refuse(`the number of rows in ${name}`, `the height, ${out.length / width}`, rows.length);
  for (let number = 0; number < rows.length; number++) {
    const row = rows[number];
    const rowName = hasRows ? `${name}[${number}]` : name;
    if (!check.isList(row)) check.refuse(rowName, 'an array', row);
    if (row.length !== rowLength)
      check.refuse(
        `the length of ${rowName}`,
        `${hasRows ? 'the width,' : 'width * height ='} ${rowLength}`,
        row.length,
      );
    for (let at = 0; at < rowLength; at++) {
      const value = row[at];
      const fits = typeof value === 'number' ? !asFlags || value === value : asFlags && typeof value === 'boolean';
      if (!fits) check.refuse(`${rowName}[${at}]`, 'a number', value);
      out[number * rowLength + at] = asFlags ? (value ? 1 : 0) : (value as number);
    }
  }
  return out;
}
