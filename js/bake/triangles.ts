// The requests that hold triangles: to bake a 3D level, and to import a navmesh.
import * as check from '../base/check.js';
import * as range from '../base/ranges.js';
import type { ImportSettings, LevelSettings, TrianglesRequest } from '../generated/baker.js';

/** Triangles in space, as `readObj` and `readGltf` give them. */
export interface TriangleList {
  /** x, y and z in turn, with y up. */
  positions: ArrayLike<number>;
  /** Three for each triangle. Without them, every three positions make one. */
  indices?: ArrayLike<number>;
}

/** What `bakeTriangles` takes. Floors are anticlockwise seen from above. */
export interface BakeTrianglesOptions extends TriangleList, LevelSettings {}

/** What `importNavMesh` takes. Triangles may wind either way. */
export interface ImportNavMeshOptions extends TriangleList, ImportSettings {}

/** Every setting is a number. The compiler holds these tables to the Rust structs. */
type Presence<Settings> = { [Key in keyof Settings]-?: undefined extends Settings[Key] ? 'optional' : 'required' };

const LEVEL_SETTINGS: Presence<LevelSettings> = {
  radius: 'required',
  height: 'required',
  maxSlope: 'optional',
  maxStep: 'optional',
  jumpHeight: 'optional',
  jumpReach: 'optional',
  dropHeight: 'optional',
  linkSpacing: 'optional',
  cellSize: 'optional',
  cellHeight: 'optional',
  heightTolerance: 'optional',
  minArea: 'optional',
};
const IMPORT_SETTINGS: Presence<ImportSettings> = { radius: 'optional', tolerance: 'optional', maxStep: 'optional' };
const MAX_TRIANGLES = 2_000_000;

/** @internal */
export const levelRequest = (level: BakeTrianglesOptions): TrianglesRequest<LevelSettings> =>
  request<LevelSettings>('level', level, LEVEL_SETTINGS);

/** @internal */
export const importRequest = (mesh: ImportNavMeshOptions): TrianglesRequest<ImportSettings> =>
  request<ImportSettings>('mesh', mesh, IMPORT_SETTINGS);

function request<Settings>(
  name: string,
  given: TriangleList & Settings,
  presence: Presence<Settings>,
): TrianglesRequest<Settings> {
  const keys = Object.keys(presence) as (keyof Settings & string)[];
  check.object(name, given);
  const { positions, indices } = check.options(name, given, ['positions', 'indices'].concat(keys), true);
  const settings: Record<string, number> = {};
  for (const key of keys) {
    if (given[key] !== undefined || presence[key] === 'required') settings[key] = check.number(key, given[key]);
  }

  range.list('positions', positions, 9 * MAX_TRIANGLES);
  const vertexCount = range.multiple('positions', positions, 3, 'x, y and z in turn');
  const triangleCount =
    indices === undefined
      ? range.multiple('positions', positions, 9, 'triangles without indices')
      : range.multiple('indices', range.list('indices', indices, 3 * MAX_TRIANGLES), 3, 'triangles');
  if (triangleCount === 0) check.refuse('the number of triangles', 'above 0', 0);
  range.each('positions', positions, range.coordinate);
  if (indices !== undefined) range.each('indices', indices, range.vertexNumber(vertexCount));
  return {
    positions: new Float64Array(positions),
    indices: indices === undefined ? new Uint32Array(vertexCount).map((_, at) => at) : new Uint32Array(indices),
    settings: settings as Settings,
  };
}
