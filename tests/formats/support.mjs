// The fixtures, small maps made to order, and an independent look at polygons.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MiniwitsError } from 'miniwits';
import { readTiled } from 'miniwits/formats';

export const FILES = fileURLToPath(new URL('../fixtures/files/', import.meta.url));
export const fixture = (path) => readFileSync(join(FILES, path), 'utf8');

/** Runs a reader on a file, with the files beside it. */
export const readFrom = (reader, file, options) =>
  reader(readFileSync(file, 'utf8'), {
    readFile: (path) => readFileSync(join(dirname(file), path), 'utf8'),
    ...options,
  });

export const tileLayer = (name, data, fields) => ({ type: 'tilelayer', name, data, ...fields });
export const objectLayer = (name, objects, fields) => ({ type: 'objectgroup', name, objects, ...fields });

/** A Tiled map in JSON, 4 by 3 cells of 32 pixels unless it says otherwise. */
export const tiledJson = (fields) =>
  JSON.stringify({ orientation: 'orthogonal', width: 4, height: 3, tilewidth: 32, tileheight: 32, ...fields });
export const tiled = (fields, files) => readTiled(tiledJson(fields), files && { readFile: (path) => files[path] });

export const tmx = (inside, attributes = '') =>
  `<map orientation="orthogonal" width="4" height="3" tilewidth="32" tileheight="32" ${attributes}>${inside}</map>`;

/** Rows of `#` and `.`. */
export const picture = ({ width, walls }) =>
  Array.from(walls, (wall) => (wall ? '#' : '.'))
    .join('')
    .match(new RegExp(`.{${width}}`, 'g'));

/** As `[x, y]`, to a thousandth. */
export const pairs = (points) => points.map(({ x, y }) => [x, y].map((value) => Math.round(value * 1000) / 1000 + 0));

export function isInside({ x, y }, polygon) {
  const crossings = polygon.filter((a, at) => {
    const b = polygon[(at + 1) % polygon.length];
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);
  });
  return crossings.length % 2 === 1;
}

export function refuses(run, code, message) {
  assert.throws(run, (error) => {
    assert.ok(error instanceof MiniwitsError, error.stack);
    assert.match(error.message, message);
    assert.equal(error.code, code);
    return true;
  });
}

/** The ways in which editors save the same text. */
export const AS_SAVED = {
  'a byte-order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'blank lines round it': (text) => `\n \n${text}\n\n\x1a`,
  'no last line end': (text) => text.trimEnd(),
};
