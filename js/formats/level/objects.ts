// A level's objects: where agents start, and where they patrol.
import * as check from '../../base/check.js';
import type { Point } from '../../world/types.js';
import { has, isObject } from '../json.js';
import { Allowance, Place, quote, quoteAll } from '../source.js';
import { middleOf } from './geometry.js';
import { Lattice } from './lattice.js';
import type { Level, LevelObject, Properties } from './level.js';
import { filtersOf, forEachCell, forEachObject, listOf, refuseName, type Selection } from './select.js';

const MAX_POINTS = 1e6;

/** A place where an agent starts. */
export interface Spawn {
  name: string;
  type: string;
  /** The middle of the object or the cell. */
  x: number;
  y: number;
  /** Its waypoints, for `createAgent`, if it has any. */
  patrol?: Point[];
  properties: Properties;
}

/** What `findSpawns` takes. */
export interface SpawnOptions {
  /** The property that holds or refers to the waypoints. The default is 'patrol' or 'Patrol'. */
  patrol?: string;
}

/** The selected objects, or all of them, in the order of the file. */
export function findObjects(level: Level, selection: Selection = {}): LevelObject[] {
  const found = new Set<LevelObject>();
  for (const filter of filtersOf(level, 'selection', selection))
    forEachObject(filter, level, (each) => found.add(each));
  const objects: LevelObject[] = [];
  for (const layer of level.objectLayers) layer.objects.forEach((each) => found.has(each) && objects.push(each));
  return objects;
}

/** The waypoints of the objects with this name: the corners of a line or a polygon, or the middle of anything else. */
export function findRoute(level: Level, name: string): Point[] {
  const objects = findObjects(level, { name: check.text('name', name) });
  if (objects.length === 0) {
    const routes = findObjects(level).filter((object) => isRoute(object) && object.name !== '');
    refuseName(
      `there is no object named ${quote(name)}; the routes are ${quoteAll(routes.map((route) => route.name))}`,
    );
  }
  return waypointsOf(objects);
}

/** The selected objects, and then the cells of the selected tiles. */
export function findSpawns(level: Level, selection: Selection, options?: SpawnOptions): Spawn[] {
  const { patrol } = check.options('options', options, ['patrol']);
  const keys = patrol === undefined ? ['patrol', 'Patrol'] : [check.text('patrol', patrol)];
  const filters = filtersOf(level, 'selection', selection ?? check.refuse('selection', 'given', selection));
  const directory = directoryOf(level);
  const allowance = new Allowance(MAX_POINTS, 'spawns and waypoints');
  const whole = new Place('the level');
  const spawns = findObjects(level, filters).map(({ id, name, type, x, y, properties }): Spawn => {
    const key = keys.find((each) => has(properties, each));
    const place = new Place(`object ${quote(name || id)}, property ${quote(key)}`);
    const points = key === undefined ? [] : readPatrol(properties[key], directory, place, allowance);
    allowance.take(1, whole);
    return points.length === 0 ? { name, type, x, y, properties } : { name, type, x, y, patrol: points, properties };
  });
  for (const layer of level.tileLayers) {
    const lattice = new Lattice(level, layer);
    const taken = new Set<number>();
    for (const filter of filters) {
      forEachCell(filter, layer, (column, row, _, at) => {
        const { type = '', properties = {} } = layer.tiles[layer.gids[at]] ?? {};
        if (taken.has(at)) return;
        allowance.take(1, whole);
        spawns.push({ name: '', type, ...middleOf(lattice.cell(column, row)), properties });
        taken.add(at);
      });
    }
  }
  return spawns;
}

type Directory = Map<unknown, LevelObject[]>;

/** Objects by id and by name. */
function directoryOf(level: Level): Directory {
  const directory: Directory = new Map();
  const objects = level.objectLayers.reduce((all, layer) => all.concat(layer.objects), [] as LevelObject[]);
  for (const object of objects) {
    for (const key of [object.id, object.name]) {
      if (directory.get(key)?.push(object) === undefined) directory.set(key, [object]);
    }
  }
  return directory;
}

function readPatrol(value: unknown, directory: Directory, place: Place, allowance: Allowance): Point[] {
  const points: Point[] = [];
  // Editors write 0, '' or null for a reference that has not been set.
  for (const stop of listOf(value).filter(Boolean)) {
    const isPoint = isObject(stop) && typeof stop.x === 'number' && typeof stop.y === 'number';
    const found = isPoint
      ? [stop as unknown as Point]
      : waypointsOf(directory.get(stop) ?? place.refuse(`${quote(stop)} is not a point, or an object's id or name`));
    allowance.take(found.length, place);
    for (const { x, y } of found) points.push({ x, y });
  }
  return points;
}

function isRoute({ shape }: LevelObject): boolean {
  return shape === 'polyline' || shape === 'polygon';
}

function waypointsOf(objects: LevelObject[]): Point[] {
  const points: Point[] = [];
  for (const object of objects)
    for (const { x, y } of isRoute(object) ? object.points : [object]) points.push({ x, y });
  return points;
}
