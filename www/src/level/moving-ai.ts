// Reads the grid maps of the Moving AI benchmarks: a header of type, height, width and map, then a letter for each cell.
import { decodeText } from './decode.js';
import type { Level } from './level.js';

/** The library's limit for a grid. */
const MAX_SIDE = 2048;
/** Room for the largest grid in UTF-16. */
const MAX_MEGABYTES = 10;
const FLOOR = '.GS';
/** Out of bounds, trees and water. */
const WALLS = '@OTW';
const HEADER_LINE = /^(type|height|width|map)\b[\s:=]*(.*)$/i;

/** Why a file is refused. It is data, so that the page can say it in either language. */
export type MapFault =
  | { cause: 'unreadable' }
  | { cause: 'empty' }
  | { cause: 'noFloor' }
  | { cause: 'fileTooLarge'; limit: number }
  | { cause: 'foreign'; line: number; found: string }
  | { cause: 'missingSide' | 'repeatedSide'; line: number; side: string }
  | { cause: 'badSide'; line: number; side: string; found: string; limit: number }
  | { cause: 'badCell'; line: number; column: number; found: string }
  | { cause: 'ragged' | 'truncated'; line: number; found: number; expected: number }
  | { cause: 'extraRow'; line: number; expected: number };

export class MapError extends Error {
  constructor(readonly fault: MapFault) {
    super(JSON.stringify(fault));
  }
}

interface Line {
  readonly line: number;
  readonly text: string;
}

export async function readMovingAi(file: Blob): Promise<Level> {
  if (file.size > MAX_MEGABYTES * 1e6) throw new MapError({ cause: 'fileTooLarge', limit: MAX_MEGABYTES });
  const bytes = await file.arrayBuffer().catch(() => {
    // A folder, or a file that has gone since it was picked.
    throw new MapError({ cause: 'unreadable' });
  });
  const lines = filledLines(decodeText(new Uint8Array(bytes)));
  if (lines.length === 0) throw new MapError({ cause: 'empty' });
  const { width, height, length } = readHeader(lines);
  const walls = readRows(lines.slice(length), width, height, lines[lines.length - 1].line);
  if (!walls.includes(0)) throw new MapError({ cause: 'noFloor' });
  return { width, height, walls };
}

/** The lines that are not blank, trimmed. It stops once there are more than any map has. */
function filledLines(text: string): Line[] {
  const lines: Line[] = [];
  let [line, start] = [1, 0];
  for (let at = 0; at <= text.length && lines.length < 2 * MAX_SIDE; at++) {
    if (at < text.length && text[at] !== '\n' && text[at] !== '\r') continue;
    const trimmed = text.slice(start, at).trim();
    // DOS tools end a file with Ctrl+Z.
    if (trimmed !== '' && trimmed !== '\x1a') lines.push({ line, text: trimmed });
    if (text[at] === '\r' && text[at + 1] === '\n') at++;
    line++;
    start = at + 1;
  }
  return lines;
}

function readHeader(lines: Line[]): { width: number; height: number; length: number } {
  const sides: Record<string, number | undefined> = {};
  let length = 0;
  for (const { line, text } of lines) {
    const [, word, value] = HEADER_LINE.exec(text.slice(0, 200)) ?? [];
    if (word === undefined) break;
    length++;
    const side = word.toLowerCase();
    if (side !== 'width' && side !== 'height') continue;
    if (sides[side] !== undefined) throw new MapError({ cause: 'repeatedSide', line, side });
    if (!/^\d+$/.test(value) || Number(value) < 1 || Number(value) > MAX_SIDE) {
      throw new MapError({ cause: 'badSide', line, side, found: excerpt(value), limit: MAX_SIDE });
    }
    sides[side] = Number(value);
  }
  const { line, text } = lines[Math.min(length, lines.length - 1)];
  if (length === 0) throw new MapError({ cause: 'foreign', line, found: excerpt(text) });
  const { width, height } = sides;
  if (!width || !height) throw new MapError({ cause: 'missingSide', line, side: width ? 'height' : 'width' });
  return { width, height, length };
}

function readRows(rows: Line[], width: number, height: number, lastLine: number): Uint8Array {
  const walls = new Uint8Array(width * height);
  rows.forEach(({ line, text }, row) => {
    if (row === height) throw new MapError({ cause: 'extraRow', line, expected: height });
    for (let column = 0; column < Math.min(text.length, width); column++) {
      const letter = text[column];
      if (WALLS.includes(letter)) walls[row * width + column] = 1;
      else if (!FLOOR.includes(letter)) {
        throw new MapError({ cause: 'badCell', line, column: column + 1, found: excerpt(letter) });
      }
    }
    if (text.length === width) return;
    const isCutOff = line === lastLine && text.length < width && row + 1 < height;
    if (isCutOff) throw new MapError({ cause: 'truncated', line, found: row, expected: height });
    throw new MapError({ cause: 'ragged', line, found: text.length, expected: width });
  });
  if (rows.length < height) {
    throw new MapError({ cause: 'truncated', line: lastLine, found: rows.length, expected: height });
  }
  return walls;
}

/** Short and printable, whatever the file holds. */
function excerpt(text: string): string {
  return text.slice(0, 24).replace(/\p{C}/gu, '\ufffd') + (text.length > 24 ? '…' : '');
}
