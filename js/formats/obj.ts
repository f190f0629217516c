// The triangles of a Wavefront OBJ file.
import earcut from 'earcut';
import * as check from '../base/check.js';
import { MODEL_KEYS, orientationOf, type ModelOptions, type Triangles } from './model.js';
import { checkIsText, forEachLine, parseNumber, placeOf, quote, textOf, type Place } from './source.js';

/** What `readObj` takes. */
export type ObjOptions = ModelOptions;

const MAX_CORNERS = 4096;

/** Reads vertices and faces, and cuts the faces into triangles that face the same way. All else is skipped. */
export function readObj(text: string, options?: ObjOptions): Triangles {
  const given = check.options('options', options, MODEL_KEYS);
  const { scale, turn } = orientationOf(given);
  const file = placeOf(given, 'the OBJ file');
  const clean = textOf(check.text('text', text), file);
  checkIsText(clean, file);

  const positions: number[] = [];
  const faces: Array<{ corners: number[]; line: number }> = [];
  forEachStatement(clean, (words, line) => {
    const place = (): Place => file.within(`line ${line}`);
    if (words[0] === 'v') {
      if (words.length < 4) place().refuse('a vertex needs three coordinates');
      const v = words.slice(1, 4).map((word) => readCoordinate(word, scale, place));
      for (const coordinate of turn(v)) positions.push(coordinate);
    } else if (words[0] === 'f') {
      if (words.length < 4) place().refuse('a face needs three corners');
      if (words.length > MAX_CORNERS + 1) place().exceed(`a face has at most ${MAX_CORNERS} corners`);
      faces.push({ corners: words.slice(1).map((word) => readIndex(word, positions.length / 3, place)), line });
    } else if (words[0] === 'surf') {
      place().refuse('curved surfaces are not read; export them as polygons');
    }
  });
  if (faces.length === 0) file.refuse('it has no faces');

  const count = positions.length / 3;
  const indices: number[] = [];
  for (const { corners, line } of faces) {
    for (const corner of corners.filter((each) => each >= count))
      file.within(`line ${line}`).refuse(`there is no vertex ${corner + 1}, since the file has ${count}`);
    for (const corner of corners.length === 3 ? corners : triangulate(corners, positions)) indices.push(corner);
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

/** A statement goes on over lines that end in a backslash. */
function forEachStatement(text: string, visit: (words: string[], line: number) => void): void {
  let begun = '';
  let last = 0;
  const finish = (part: string): void => {
    visit((begun + part).trim().split(/\s+/, MAX_CORNERS + 2), last);
    begun = '';
  };
  forEachLine(text, (written, line) => {
    const part = written.split('#', 1)[0].trim();
    last = line;
    // A path may end in a backslash too, so only geometry is joined.
    if (part.endsWith('\\') && (begun !== '' || /^[vf]\s/.test(part))) begun += `${part.slice(0, -1)} `;
    else finish(part);
  });
  finish('');
}

function readCoordinate(word: string, scale: number, place: () => Place): number {
  const value = Math.fround(parseNumber(word) * scale);
  if (isFinite(value)) return value;
  return place().refuse(
    `${quote(word)} is not a coordinate${/^-?\d+,\d+$/.test(word) ? '; export with decimal points' : ''}`,
  );
}

/** A corner is `vertex/texture/normal`. Vertices count from 1, or back from the latest. */
function readIndex(word: string, count: number, place: () => Place): number {
  const number = /^[-+]?\d+(\/|$)/.test(word) ? parseInt(word, 10) : 0;
  if (number === 0 || count + number < 0) place().refuse(`${quote(word)} is not the number of a vertex`);
  return number > 0 ? number - 1 : count + number;
}

/** A face may be concave, so a fan will not do. It is cut as seen along the axis that it faces most. */
function triangulate(corners: number[], positions: number[]): number[] {
  const along = (corner: number, axis: number): number => positions[3 * corner + (axis % 3)];
  const areaOf = (polygon: number[], axis: number): number =>
    polygon.reduce((sum, from, at) => {
      const to = polygon[(at + 1) % polygon.length];
      return sum + (along(from, axis + 1) - along(to, axis + 1)) * (along(from, axis + 2) + along(to, axis + 2));
    }, 0);
  const areas = [0, 1, 2].map((axis) => areaOf(corners, axis));
  const axis = areas.reduce((best, area, at) => (Math.abs(area) > Math.abs(areas[best]) ? at : best), 0);
  const flat: number[] = [];
  for (const corner of corners) flat.push(along(corner, axis + 1), along(corner, axis + 2));
  const triangles = earcut(flat).map((at) => corners[at]);
  let area = 0;
  for (let at = 0; at < triangles.length; at += 3) area += areaOf(triangles.slice(at, at + 3), axis);
  return area * areas[axis] < 0 ? triangles.reverse() : triangles;
}
