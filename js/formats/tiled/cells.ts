// The cells of a tile layer, in every encoding.
import { decodeBase64, viewOf } from '../bytes.js';
import type { Fields } from '../json.js';
import { MAX_CELLS, type CellRange, type TileLayer } from '../level/level.js';
import { parseNumber, plainText, quote, type Place } from '../source.js';
import { COMPRESSIONS, decompress } from './unpack.js';

export const FLAG_SHIFT = 28;
export const GID_MASK = 0x0fffffff;

type Cells = Pick<TileLayer, keyof CellRange | 'gids' | 'flags'>;

/** Counts the cells of a map before they are allocated. */
export class CellAllowance {
  private left = MAX_CELLS;

  take({ width, height }: CellRange, place: Place): number {
    if ((this.left -= width * height) < 0)
      place.exceed(`at ${width} by ${height}, it takes the map's layers over ${MAX_CELLS} cells in all`);
    return width * height;
  }
}

export function readFiniteCells(layer: Fields, map: CellRange, allowance: CellAllowance): Cells {
  return split(rangeOf(layer, map), layer, layer, allowance);
}

/** The smallest rectangle that holds the tiles of all the layer's chunks. */
export function readInfiniteCells(layer: Fields, allowance: CellAllowance): Cells {
  // A layer with no tiles has no chunks, and in XML an empty <data>.
  const data = layer.get('data') ?? '';
  const isEmpty = Array.isArray(data) ? data.length === 0 : !/\S/.test(plainText(data));
  const owners = isEmpty ? layer.objects('chunks', 'chunk') : [layer];
  const chunks = owners.map((chunk) => split(rangeOf(chunk), chunk, layer, allowance));
  const forEachTile = (visit: (column: number, row: number, chunk: Cells, at: number) => void): void =>
    chunks.forEach((chunk) =>
      chunk.gids.forEach((gid, at) => {
        if (gid !== 0) visit(chunk.column + (at % chunk.width), chunk.row + Math.floor(at / chunk.width), chunk, at);
      }),
    );
  const range = { column: 0, row: 0, width: 0, height: 0 };
  forEachTile((column, row) => include(range, column, row));
  const count = allowance.take(range, layer.place);
  const cells = { ...range, gids: new Uint32Array(count), flags: new Uint8Array(count) };
  forEachTile((column, row, chunk, from) => {
    const to = (row - range.row) * range.width + column - range.column;
    cells.gids[to] = chunk.gids[from];
    cells.flags[to] = chunk.flags[from];
  });
  return cells;
}

/** Grows a range, which may be empty, to hold a cell. */
export function include(range: CellRange, column: number, row: number): void {
  if (range.width === 0) Object.assign(range, { column, row });
  const right = Math.max(range.column + range.width, column + 1);
  const bottom = Math.max(range.row + range.height, row + 1);
  range.column = Math.min(range.column, column);
  range.row = Math.min(range.row, row);
  range.width = right - range.column;
  range.height = bottom - range.row;
}

function rangeOf(owner: Fields, map?: CellRange): CellRange {
  return {
    column: owner.integer('x', -Infinity, 0) + owner.integer('startx', -Infinity, 0),
    row: owner.integer('y', -Infinity, 0) + owner.integer('starty', -Infinity, 0),
    width: owner.integer('width', 0, map?.width),
    height: owner.integer('height', 0, map?.height),
  };
}

function split(range: CellRange, owner: Fields, layer: Fields, allowance: CellAllowance): Cells {
  const gids = new Uint32Array(allowance.take(range, owner.place));
  const count = decode(owner, layer, gids);
  if (count !== gids.length) {
    const found = count > gids.length ? 'more' : count;
    owner.place.refuse(`${range.width} by ${range.height} is ${gids.length} cells, but its data has ${found}`);
  }
  const flags = new Uint8Array(gids.length);
  for (let at = 0; at < gids.length; at++) {
    flags[at] = gids[at] >>> FLAG_SHIFT;
    gids[at] &= GID_MASK;
  }
  return { ...range, gids, flags };
}

/** Fills `gids`, and returns how many cells the data has, or any greater number if it has too many. */
function decode(owner: Fields, layer: Fields, gids: Uint32Array): number {
  const { place } = owner;
  const data = owner.get('data');
  if (Array.isArray(data)) {
    for (let at = 0; at < Math.min(data.length, gids.length); at++) gids[at] = toGid(data[at], place);
    return data.length;
  }
  if (typeof data !== 'string') return owner.refuse('data', 'a list or text');
  if (layer.choice('encoding', ['csv', 'base64']) === 'csv') {
    const item = /[^,\s]+/g;
    let count = 0;
    for (let found; count <= gids.length && (found = item.exec(data));) gids[count++] = toGid(found[0], place);
    return count;
  }
  const compression = layer.choice('compression', COMPRESSIONS, '');
  const packed = decodeBase64(data, place);
  const view = viewOf(compression ? decompress(packed, compression, gids.byteLength, place) : packed);
  for (let at = 0; at < Math.min(view.byteLength >> 2, gids.length); at++) gids[at] = view.getUint32(4 * at, true);
  return view.byteLength / 4;
}

/** With its flags. Some exporters write those as a sign. */
export function toGid(value: unknown, place: Place): number {
  const number = typeof value === 'string' ? parseNumber(value) : value;
  const isWord = typeof number === 'number' && (number >>> 0 === number || ((number | 0) === number && number < -1));
  return isWord ? number >>> 0 : place.refuse(`${quote(value)} is not the number of a tile`);
}
