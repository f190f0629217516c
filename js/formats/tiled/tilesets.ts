// Tilesets, inside the map or in files of their own.
import type { Point } from '../../world/types.js';
import { Fields, isObject } from '../json.js';
import type { Transform } from '../level/geometry.js';
import type { Figure, Tile } from '../level/level.js';
import {
  Allowance,
  MAX_CHARACTERS,
  Place,
  excerpt,
  quote,
  readIfAtHand,
  refuseMissing,
  resolvePath,
  textOf,
  type LinkedFileOptions,
  type Source,
} from '../source.js';
import { isometricProjection, readFigure } from './figures.js';
import { propertiesOf, typeOf } from './properties.js';
import { parseTiled } from './xml.js';

const ALIGNMENTS = ['topleft', 'top', 'topright', 'left', 'center', 'right', 'bottomleft', 'bottom', 'bottomright'];

export interface Tileset {
  /** What a tile is like when the file does not mention it. */
  plain: Tile;
  tiles: Map<number, Tile>;
  /** Where a tile object's position lies in its image, from 0 to 1, if the tileset says. */
  pivot?: Point;
}

/** A tileset's place in the numbering of a map or a template. */
export interface TilesetUse {
  firstGid: number;
  /** Relative to the map's folder, or '' for one that is embedded. */
  path: string;
  load(user: Place): Tileset;
}

/** Reads each of a map's files once. */
export class LinkedFiles {
  private readonly sources = new Map<string, Source | null>();
  private readonly files = new Map<string, { file: Fields; length: number }>();
  private readonly filledIn = new Allowance(MAX_CHARACTERS, 'characters in the templates of its objects');
  private readonly tilesets = new Map<Fields, Tileset>();

  constructor(
    readonly options: LinkedFileOptions,
    private readonly map: Place,
  ) {}

  /** Whether `readFile` has said that a tileset is not at hand. */
  lacks({ path }: TilesetUse): boolean {
    return path !== '' && this.options.readFile !== undefined && this.sourceOf(path, this.map) === null;
  }

  private sourceOf(path: string, user: Place): Source | null {
    if (!this.sources.has(path)) this.sources.set(path, readIfAtHand(path, this.options, user));
    return this.sources.get(path) as Source | null;
  }

  open(path: string, type: 'tileset' | 'template', user: Place): Fields {
    const place = this.map.within(excerpt(path, 200));
    let known = this.files.get(path);
    if (known === undefined) {
      const text = textOf(this.sourceOf(path, user) ?? refuseMissing(path, user), place);
      this.files.set(path, (known = { file: parseTiled(text, place), length: text.length }));
    }
    const { file, length } = known;
    if (file.text('type', type) !== type) place.refuse(`it should be a ${type}, not a ${quote(file.get('type'))}`);
    if (type === 'template') this.filledIn.take(length, this.map);
    return file;
  }

  /** `entry` is in the file `from`, and either is a tileset or names one. */
  use(entry: Fields, from: string): TilesetUse {
    const path = entry.has('source') ? resolvePath(from, entry.text('source')) : '';
    const load = (user: Place): Tileset => {
      const file = path === '' ? entry : this.open(path, 'tileset', user);
      const tileset = this.tilesets.get(file) ?? readTileset(file);
      this.tilesets.set(file, tileset);
      return tileset;
    };
    return { firstGid: entry.integer('firstgid', 1, 1), path, load };
  }
}

/** The tileset that a tile's number falls in, among some that are sorted by their first. */
export function findUse(uses: TilesetUse[], gid: number, user: Place): TilesetUse {
  for (let at = uses.length - 1; at >= 0; at--) if (uses[at].firstGid <= gid) return uses[at];
  return user.refuse(`no tileset has the tile ${gid}`);
}

function readTileset(tileset: Fields): Tileset {
  const plain: Tile = {
    type: '',
    properties: {},
    shapes: [],
    width: tileset.number('tilewidth'),
    height: tileset.number('tileheight'),
    offsetX: tileset.object('tileoffset').number('x', 0),
    offsetY: tileset.object('tileoffset').number('y', 0),
    fitsCell: tileset.text('tilerendersize', '') === 'grid',
    keepsAspect: tileset.text('fillmode', '') === 'preserve-aspect-fit',
  };
  const tiles = new Map<number, Tile>();
  for (const tile of tilesOf(tileset)) {
    const width = tile.number('width', tile.number('imagewidth', plain.width)) || plain.width;
    const height = tile.number('height', tile.number('imageheight', plain.height)) || plain.height;
    const shapes = shapesOf(tile, tileset.object('grid'), height);
    if (shapes.length > 0 && !(width > 0 && height > 0)) tile.place.refuse('it has collision shapes, but no size');
    tiles.set(tile.integer('id', 0), {
      ...plain,
      type: typeOf(tile),
      // Before Tiled 1.1, the collision editor had properties of its own, which Tiled now gives to the tile.
      properties: { ...propertiesOf(tile.object('objectgroup')), ...propertiesOf(tile) },
      shapes,
      width,
      height,
    });
  }
  const at = ALIGNMENTS.indexOf(tileset.choice('objectalignment', ALIGNMENTS.concat('unspecified'), 'unspecified'));
  return { plain, tiles, pivot: at < 0 ? undefined : { x: (at % 3) / 2, y: Math.floor(at / 3) / 2 } };
}

/** Before Tiled 1.2, JSON kept tiles by id, and their properties apart. */
function tilesOf(tileset: Fields): Fields[] {
  if (!isObject(tileset.get('tiles')) && !tileset.has('tileproperties'))
    return tileset.objects('tiles', 'tile', ['id']);
  const tiles = tileset.object('tiles');
  const properties = tileset.object('tileproperties');
  return Object.keys({ ...tiles.json, ...properties.json }).map((id) => {
    const tile = { ...tiles.object(id).json, id, properties: properties.get(id) };
    return new Fields(tile, tileset.place.within(`tile ${quote(id)}`));
  });
}

function shapesOf(tile: Fields, grid: Fields, imageHeight: number): Figure[] {
  let project: Transform = (point) => point;
  if (grid.text('orientation', '') === 'isometric') {
    // The shapes lie on one isometric cell, at the bottom of the image.
    const height = grid.integer('height', 1);
    const onCell = isometricProjection(grid.integer('width', 1), height, 1);
    project = (point) => ({ x: onCell(point).x, y: onCell(point).y + imageHeight - height });
  }
  const objects = tile.object('objectgroup').objects('objects', 'shape', ['id']);
  return objects.map((object) => readFigure(object, project));
}
