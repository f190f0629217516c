// Levels that a game keeps as plain arrays, as tables from a spreadsheet, or as pictures in text.
import * as check from '../base/check.js';
import { has, parseJson } from './json.js';
import type { GridData } from './level/grid.js';
import { listOf } from './level/select.js';
import { MAX_SIDE, checkIsText, forEachLine, parseNumber, placeOf, quote, textOf } from './source.js';
import type { FileOptions, Place } from './source.js';

/** What a cell of an array may hold. */
export type CellValue = number | string | boolean;

/** Games disagree on whether 0 is floor, so give `walls` or `floor`. With both, any other value is an error. */
export interface ArrayOptions extends FileOptions {
  walls?: CellValue | CellValue[];
  floor?: CellValue | CellValue[];
  /** What distance is multiplied by, for each value that is dearer or cheaper than 1. These are floor. */
  costs?: Record<string, number>;
  /** The length of a row, for a flat array. */
  width?: number;
  cellSize?: number;
}

type Row = ArrayLike<unknown>;

interface Table {
  rows: Row[];
  /** What to blame for a row. */
  placeOf(row: number): Place;
}

/** Takes rows of values, rows of letters or a flat array; or text with those as JSON, CSV or a picture. */
export function readArray(
  cells: string | ArrayLike<CellValue> | ReadonlyArray<ArrayLike<CellValue>>,
  options: ArrayOptions,
): GridData {
  const given = check.options('options', options, ['walls', 'floor', 'costs', 'width', 'cellSize', 'fileName']);
  const { costs, cellSize } = given;
  if (given.width !== undefined && check.integer('width', given.width) < 1)
    check.refuse('width', 'at least 1', given.width);
  const legend = new Legend(given);
  const place = placeOf(given, 'the array');
  const table = typeof cells === 'string' ? parseText(cells, given, legend, place) : tableOf(cells, given, place);
  const height = table.rows.length;
  const width = given.width ?? table.rows[0]?.length ?? 0;
  if (width === 0 || height === 0) place.refuse('it is empty');
  if (width > MAX_SIDE || height > MAX_SIDE)
    place.exceed(`it has over ${MAX_SIDE} ${width > MAX_SIDE ? 'columns' : 'rows'}`);

  const grid: GridData = { width, height, walls: new Uint8Array(width * height) };
  if (cellSize !== undefined) grid.cellSize = cellSize;
  if (costs !== undefined) grid.costs = new Float32Array(width * height);
  table.rows.forEach((row, y) => {
    if (row.length !== width) table.placeOf(y).refuse(`it has ${row.length} cells, but the width is ${width}`);
    for (let x = 0; x < width; x++) {
      const cost =
        legend.costOf(row[x]) ??
        table.placeOf(y).refuse(`column ${x + 1} holds ${quote(row[x])}, which is neither wall nor floor`);
      grid.walls[y * width + x] = Number(cost === Infinity);
      if (grid.costs) grid.costs[y * width + x] = cost === Infinity ? 1 : cost;
    }
  });
  return grid;
}

/** 1, '1' and '1.0' are the same value, and so are true and a spreadsheet's 'TRUE'. */
function keyOf(value: unknown): string {
  const text = String(value);
  if (/^(true|false)$/i.test(text)) return text.toLowerCase();
  return isNaN(parseNumber(text)) ? text : String(parseNumber(text));
}

const isValue = (value: unknown): boolean =>
  typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

/** What each value costs. A wall costs Infinity. */
class Legend {
  private readonly listed = new Map<string, number>();
  private readonly seen = new Map<unknown, number | undefined>();
  private readonly otherwise: number | undefined;

  constructor({ walls, floor, costs = {} }: ArrayOptions) {
    if (walls === undefined && floor === undefined) check.refuse('options.walls or options.floor', 'given', undefined);
    check.object('costs', costs);
    const add = (name: string, value: unknown, cost: number): void => {
      if (!isValue(value)) check.refuse(name, 'numbers, strings or booleans', value);
      if (cost === Infinity && this.listed.get(keyOf(value)) !== Infinity && this.has(value))
        check.refuse(name, 'apart from the floor', value);
      this.listed.set(keyOf(value), cost);
    };
    for (const value of listOf(floor)) add('floor', value, 1);
    for (const value in costs) if (has(costs, value)) add('costs', value, check.number(`costs.${value}`, costs[value]));
    for (const value of listOf(walls)) add('walls', value, Infinity);
    this.otherwise = floor === undefined ? 1 : walls === undefined ? Infinity : undefined;
  }

  has(value: unknown): boolean {
    return this.listed.has(keyOf(value));
  }

  costOf(value: unknown): number | undefined {
    if (!this.seen.has(value))
      this.seen.set(value, isValue(value) ? (this.listed.get(keyOf(value)) ?? this.otherwise) : undefined);
    return this.seen.get(value);
  }
}

function tableOf(cells: unknown, options: ArrayOptions, place: Place): Table {
  if (!check.isList(cells)) return place.refuse(`expected an array, not ${quote(cells)}`);
  const first = cells[0] ?? [];
  const hasRows = check.isList(first) || (typeof first === 'string' && first.length >= (options.width ?? 0));
  if (!hasRows) return foldedTable(cells, options, place);
  const placeOfRow = (row: number): Place => place.within(`row ${row + 1}`);
  const rows = Array.from(Array.prototype.slice.call(cells, 0, MAX_SIDE + 1), (row: unknown, at): Row => {
    if (typeof row === 'string') return lettersOf(row);
    return check.isList(row) ? row : placeOfRow(at).refuse(`expected a row, not ${quote(row)}`);
  });
  return { rows, placeOf: placeOfRow };
}

function foldedTable(cells: Row, { width }: ArrayOptions, place: Place): Table {
  if (width === undefined) return place.refuse('it is flat, so its width must be given');
  if (width > MAX_SIDE) place.exceed(`it has over ${MAX_SIDE} columns`);
  const rows: Row[] = [];
  for (let at = 0; at < cells.length && rows.length <= MAX_SIDE; at += width)
    rows.push(Array.prototype.slice.call(cells, at, at + width));
  return { rows, placeOf: (row) => place.within(`row ${row + 1}`) };
}

function lettersOf(text: string): string[] {
  return Array.from(text.slice(0, 2 * MAX_SIDE + 2));
}

interface Line {
  text: string;
  number: number;
}

/** Spaces are cells, but for a margin that all the lines share, and any that trail unevenly. */
function pictureOf(text: string, lines: Line[], legend: Legend, place: Place): Table {
  const { length } = lines[0]?.text ?? '';
  const isEven = lines.every((line) => line.text.length === length);
  const marginOf = (trim: (text: string) => string): number =>
    legend.has(' ')
      ? 0
      : lines.reduce((least, line) => Math.min(least, line.text.length - trim(line.text).length), length);
  const left = marginOf((line) => line.slice(line.search(/\S/)));
  const end = length - marginOf(withoutTrail);
  // A row of nothing but spaces is a row too, if it is as long as the others.
  const rows: Line[] = [];
  const keep = (line: string, number: number): boolean => {
    if (number > lines[lines.length - 1].number) return false;
    const isRow = /\S/.test(line) || (isEven && line.length === length);
    return !isRow || number < lines[0].number || rows.push({ text: line, number }) <= MAX_SIDE;
  };
  if (lines.length > 0) forEachLine(text, keep, /./);
  const cut = (line: string): string =>
    isEven ? line.slice(left, end) : legend.has(' ') ? line : withoutTrail(line).slice(left);
  return {
    rows: rows.map((row) => lettersOf(cut(row.text))),
    placeOf: (row) => place.within(`line ${rows[row].number}`),
  };
}

const withoutTrail = (line: string): string => line.slice(0, line.search(/\S/) + line.trim().length);

function parseText(source: string, options: ArrayOptions, legend: Legend, place: Place): Table {
  // A Chinese keyboard types these in place of commas and semicolons.
  const plain = (mark: string): string => (legend.has(mark) ? mark : mark === '，' ? ',' : ';');
  const text = textOf(source, place).replace(/[，；]/g, plain);
  checkIsText(text, place);
  if (/^\s*(\[|\{|\/[/*])/.test(text)) return tableOf(parseJson(text, place), options, place);
  const lines: Line[] = [];
  // Spreadsheets save an empty row as separators alone, and may name their separator first.
  const keepsBlanks = legend.has('');
  const noRow = keepsBlanks ? /^( *|sep=.)$/ : /^([,;\s"]*|sep=.)$/;
  forEachLine(text, (line, number) => noRow.test(line) || lines.push({ text: line, number }) <= MAX_SIDE, /./);
  const placeOfRow = (row: number): Place => place.within(`line ${lines[row].number}`);
  const isSpaced = lines.every((line) => /^[-+.\d\s]*$/.test(line.text)) && /\d +[-\d]/.test(text) && !legend.has(' ');
  const mark = ['\t', ';', ','].find(
    (each) => !legend.has(each) && lines.some((line) => (keepsBlanks ? line.text : line.text.trim()).includes(each)),
  );
  if (mark === undefined && !isSpaced) return pictureOf(text, lines, legend, place);

  const rows = lines.map((line, row) => {
    const written =
      mark === undefined ? line.text.trim().split(/\s+/, MAX_SIDE ** 2 + 1) : line.text.split(mark, MAX_SIDE ** 2 + 1);
    const values = written.map((value) =>
      value
        .trim()
        .replace(/^"(.*)"$/, '$1')
        .trim(),
    );
    while (values[values.length - 1] === '' && !keepsBlanks) values.pop();
    // A heading would otherwise pass as a row of cells.
    const column = values.findIndex(
      (value) => isNaN(parseNumber(value)) && !/^(true|false)$/i.test(value) && !legend.has(value),
    );
    if (column >= 0)
      placeOfRow(row).refuse(
        `column ${column + 1} holds ${quote(values[column])}, which is not a number, and not listed as wall or floor`,
      );
    return values;
  });
  const isFlat = rows.length === 1 && options.width !== undefined;
  return isFlat ? foldedTable(rows[0], options, place) : { rows, placeOf: placeOfRow };
}
