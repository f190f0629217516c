// Picks out the tiles and objects that the caller means.
import * as check from '../../base/check.js';
import { MiniwitsError } from '../../base/errors.js';
import { has } from '../json.js';
import { plainText, quote, quoteAll } from '../source.js';
import type { Figure, Layer, Level, LevelObject, Properties, Tile, TileLayer } from './level.js';

/** Tiles and objects must pass every test that is given. A list means any of its items. */
export interface Filter {
  /** The name of a layer, or of a group that it is in. */
  layer?: string | string[];
  /** Tiled's class or type, or the name of an LDtk entity or IntGrid value. */
  type?: string | string[];
  /** An object's name. */
  name?: string | string[];
  /** A tile's number, or an IntGrid value. */
  tile?: number | number[];
  /** A property that it or its layer has, and that is not false, 0 or empty. */
  property?: string;
  /** The value that `property` must have instead. */
  equals?: string | number | boolean;
  /** Take the collision shapes of tiles in place of their cells: all of them, or those of one class. */
  shapes?: boolean | string;
}

/** A layer's name or a filter, or any of several. */
export type Selection = string | Filter | Array<string | Filter>;

/** What a filter found of one kind of tile in one layer, or of one object. */
export interface Match {
  /** The value of the filter's `property`. */
  value: unknown;
  /** The collision shapes that were asked for, if any were. */
  shapes?: Figure[];
}

const FILTER_KEYS = ['layer', 'type', 'name', 'tile', 'property', 'equals', 'shapes'];
/** Old versions of Tiled store every property as text. */
const UNSET: unknown[] = [undefined, null, false, 0, '', 'false', '0'];

export function listOf<Item>(items: Item | Item[] | undefined): Item[] {
  return items === undefined ? [] : Array.isArray(items) ? items : [items];
}

const allows = <Item>(wanted: Item | Item[] | undefined, item: Item): boolean =>
  wanted === undefined || listOf(wanted).includes(item);

export function refuseName(message: string): never {
  throw new MiniwitsError('unknown-name', message);
}

/** The filters of a selection. It refuses those that can only be mistakes. */
export function filtersOf(
  level: Level,
  name: string,
  selection: Selection | undefined,
  otherKeys: string[] = [],
): Filter[] {
  if (!check.isList(level?.tileLayers))
    check.refuse('level', 'a map of readTiled, or one of the levels of readLdtk', level);
  return listOf(selection).map((item) => {
    check.object(name, typeof item === 'string' ? {} : item);
    const filter =
      typeof item === 'string' ? { layer: item } : check.options(name, item, FILTER_KEYS.concat(otherKeys));
    for (const key of ['layer', 'type', 'name', 'property'] as const) {
      for (const text of listOf(filter[key])) check.text(`${name}.${key}`, text);
    }
    for (const tile of listOf(filter.tile)) check.count(`${name}.tile`, tile);
    if (filter.equals !== undefined) check.text(`${name}.property`, filter.property);
    checkNames(level, name, filter);
    return filter;
  });
}

function checkNames(level: Level, name: string, filter: Filter): void {
  const layerNames = new Set<string>();
  for (const layer of layersOf(level)) layer.groups.concat(layer.name).forEach((each) => layerNames.add(each));
  for (const wanted of listOf(filter.layer).filter((each) => !layerNames.has(each)))
    refuseName(`${name}: there is no layer ${quote(wanted)}; the layers are ${quoteAll(Array.from(layerNames))}`);

  const needsTiles = filter.type !== undefined || filter.property !== undefined || filter.shapes;
  let unread = needsTiles && level.tileLayers.some((layer) => isIn(filter, layer)) ? level.unreadFiles : [];
  for (const layer of level.objectLayers) if (isIn(filter, layer)) unread = unread.concat(layer.unreadFiles ?? []);
  if (unread.length > 0) refuseName(`${name}: this needs the tilesets ${quoteAll(unread)}, which were not read`);

  // A level may well have no enemies, so only a type that differs in case is surely wrong.
  const types = thingsOf(level).map((thing) => thing.type);
  for (const wanted of listOf(filter.type).filter((each) => !types.includes(each))) {
    const meant = types.find((type) => type.toLowerCase() === wanted.toLowerCase());
    if (meant !== undefined) refuseName(`${name}: there is no type ${quote(wanted)}; did you mean ${quote(meant)}?`);
  }
}

/** Refuses a property that nothing has, which would silently leave a level without walls. */
export function checkProperty(level: Level, name: string, { property }: Filter): void {
  if (property === undefined) return;
  const known = new Set<string>();
  for (const { properties } of layersOf(level).concat(thingsOf(level) as never[]))
    Object.keys(properties).forEach((key) => known.add(key));
  if (!known.has(property))
    refuseName(`${name}: nothing has the property ${quote(property)}; there are ${quoteAll(Array.from(known))}`);
}

function layersOf(level: Level): Layer[] {
  return (level.tileLayers as Layer[]).concat(level.objectLayers);
}

function thingsOf(level: Level): Array<Tile | LevelObject> {
  const things: Array<Tile | LevelObject> = [];
  for (const layer of level.objectLayers) layer.objects.forEach((object) => things.push(object));
  new Set(level.tileLayers.map((layer) => layer.tiles)).forEach((tiles) =>
    Object.values(tiles).forEach((tile) => things.push(tile as Tile)),
  );
  return things;
}

export function isIn(filter: Filter, layer: Layer): boolean {
  return layer.groups.concat(layer.name).some((name) => allows(filter.layer, name));
}

interface Candidate {
  name?: string;
  type?: string;
  properties?: Properties;
  shapes?: Figure[];
}

function match(filter: Filter, layer: Layer, gid: number, candidate: Candidate): Match | undefined {
  const { name = '', type = '', properties = {}, shapes = [] } = candidate;
  if (!allows(filter.tile, gid) || !allows(filter.type, type) || !allows(filter.name, name)) return undefined;
  const { property, equals } = filter;
  let value: unknown;
  if (property !== undefined) {
    value = [properties, layer.properties].find((owner) => has(owner, property))?.[property];
    if (equals === undefined ? UNSET.includes(value) : plainText(value) !== plainText(equals)) return undefined;
  }
  if (!filter.shapes) return { value };
  const wanted = shapes.filter((shape) => filter.shapes === true || shape.type === filter.shapes);
  return wanted.length > 0 ? { value, shapes: wanted } : undefined;
}

/** Visits the cells of a layer that hold a wanted tile. */
export function forEachCell(
  filter: Filter,
  layer: TileLayer,
  visit: (column: number, row: number, found: Match, at: number) => void,
): void {
  if (!isIn(filter, layer)) return;
  const matches = new Map<number, Match | undefined>();
  const { gids, width } = layer;
  for (let at = 0; at < gids.length; at++) {
    const gid = gids[at];
    if (gid === 0) continue;
    if (!matches.has(gid)) matches.set(gid, match(filter, layer, gid, layer.tiles[gid] ?? {}));
    const found = matches.get(gid);
    if (found) visit(layer.column + (at % width), layer.row + Math.floor(at / width), found, at);
  }
}

export function forEachObject(
  filter: Filter,
  level: Level,
  visit: (object: LevelObject, found: Match, layer: Layer) => void,
): void {
  for (const layer of level.objectLayers.filter((each) => isIn(filter, each))) {
    for (const object of layer.objects) {
      const found = match(filter, layer, object.gid, object);
      if (found) visit(object, found, layer);
    }
  }
}
