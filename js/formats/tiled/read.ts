// Maps of the Tiled editor, as XML (.tmx) or JSON (.tmj, .json).
import * as check from '../../base/check.js';
import type { Fields } from '../json.js';
import type { CellRange, Layer, Level, TileLayer } from '../level/level.js';
import { Allowance, placeOf, quote, type LinkedFileOptions, type Place, type Source } from '../source.js';
import { CellAllowance, include, readFiniteCells, readInfiniteCells } from './cells.js';
import { ObjectReader } from './objects.js';
import { propertiesOf } from './properties.js';
import { LinkedFiles, type Tileset, type TilesetUse } from './tilesets.js';
import { parseTiled } from './xml.js';

const MAX_TILESETS = 4096;
const MAX_LAYERS = 4096;
const MAX_TILES = 1e6;
const MAX_LAYER_PROPERTIES = 1e6;

/** What `readTiled` gives. */
export interface TiledMap extends Level {
  infinite: boolean;
}

/** `readFile` gets the paths of tilesets and templates, relative to the map's folder. */
export function readTiled(text: Source, options?: LinkedFileOptions): TiledMap {
  const given = check.options('options', options, ['readFile', 'fileName']);
  if (given.readFile !== undefined) check.callback('readFile', given.readFile);
  const file = parseTiled(text, placeOf(given, 'the Tiled map'));
  if (file.text('type', 'map') !== 'map') file.place.refuse(`it should be a map, not a ${quote(file.get('type'))}`);
  const map = readHeader(file);

  const files = new LinkedFiles(given, file.place);
  const uses = file.objects('tilesets', 'tileset', ['name', 'source']).map((entry) => files.use(entry, ''));
  if (uses.length > MAX_TILESETS) file.place.exceed(`it has over ${MAX_TILESETS} tilesets`);
  uses.sort((a, b) => a.firstGid - b.firstGid);
  const canRead = (use: TilesetUse): boolean => use.path === '' || (given.readFile !== undefined && !files.lacks(use));
  map.unreadFiles = uses.filter((use) => !canRead(use)).map((use) => use.path);
  const tiles = numberTiles(uses, file.place, (use) => (canRead(use) ? use.load(file.place) : undefined));

  const allowance = new CellAllowance();
  const objectReader = new ObjectReader(map, uses, files);
  const { tileWidth, tileHeight } = map;
  const top = { name: '', groups: [], visible: true, properties: {}, offsetX: 0, offsetY: 0 };
  const layers = new Allowance(MAX_LAYERS, 'layers');
  const inherited = new Allowance(MAX_LAYER_PROPERTIES, 'properties in its layers, with those of their groups');
  forEachLayer(file, top, (written, layer) => {
    layers.take(1, file.place);
    inherited.take(Object.keys(layer.properties).length, file.place);
    const type = written.choice('type', ['tilelayer', 'objectgroup', 'imagelayer', 'group']);
    if (type === 'tilelayer') {
      const cells = map.infinite
        ? readInfiniteCells(written, allowance)
        : readFiniteCells(written, map.bounds, allowance);
      map.tileLayers.push({ ...layer, ...cells, tileWidth, tileHeight, tiles });
    } else if (type === 'objectgroup') {
      map.objectLayers.push(objectReader.readLayer(written, layer));
    }
  });
  if (map.infinite) map.bounds = rangeAround(map.tileLayers) ?? map.bounds;
  return map;
}

/** A tileset's numbers end where the next one's begin. */
function numberTiles(
  uses: TilesetUse[],
  map: Place,
  load: (use: TilesetUse) => Tileset | undefined,
): TileLayer['tiles'] {
  const tiles: TileLayer['tiles'] = {};
  const described = new Allowance(MAX_TILES, 'tiles described in its tilesets');
  uses.forEach((use, at) => {
    const end = uses[at + 1]?.firstGid ?? Infinity;
    load(use)?.tiles.forEach((tile, id) => {
      described.take(1, map);
      if (use.firstGid + id < end) tiles[use.firstGid + id] = tile;
    });
  });
  return tiles;
}

function readHeader(file: Fields): TiledMap {
  if (!file.has('tilewidth') && !file.has('layers')) file.place.refuse('it is not a Tiled map');
  const orientation = file.choice('orientation', ['orthogonal', 'isometric', 'staggered', 'hexagonal'], 'orthogonal');
  const infinite = file.flag('infinite');
  const width = file.integer('width', infinite ? 0 : 1);
  const height = file.integer('height', infinite ? 0 : 1);
  const smallest = orientation === 'staggered' || orientation === 'hexagonal' ? 2 : 1;
  const tileWidth = file.integer('tilewidth', smallest);
  const tileHeight = file.integer('tileheight', smallest);
  const staggerAxis = file.choice('staggeraxis', ['x', 'y'], 'y');
  const sideLength = orientation === 'hexagonal' ? file.integer('hexsidelength', 0, 0) : 0;
  if (sideLength > (staggerAxis === 'x' ? tileWidth : tileHeight))
    file.refuse('hexsidelength', 'no longer than a tile');
  return {
    orientation,
    infinite,
    width,
    height,
    tileWidth,
    tileHeight,
    staggerAxis,
    staggerIndex: file.choice('staggerindex', ['odd', 'even'], 'odd'),
    sideLength,
    bounds: { column: 0, row: 0, width, height },
    properties: propertiesOf(file),
    tileLayers: [],
    objectLayers: [],
    unreadFiles: [],
  };
}

/** Visits the layers and groups inside `owner`, each with what it inherits from its groups. */
function forEachLayer(owner: Fields, group: Layer, visit: (written: Fields, layer: Layer) => void): void {
  for (const written of owner.objects('layers', 'layer', ['name'])) {
    const layer = {
      name: written.text('name', ''),
      groups: group.groups,
      visible: group.visible && written.flag('visible', true),
      properties: { ...group.properties, ...propertiesOf(written) },
      offsetX: group.offsetX + written.number('offsetx', 0),
      offsetY: group.offsetY + written.number('offsety', 0),
    };
    visit(written, layer);
    if (written.get('type') === 'group')
      forEachLayer(written, { ...layer, groups: layer.groups.concat(layer.name) }, visit);
  }
}

function rangeAround(layers: CellRange[]): CellRange | undefined {
  const range = { column: 0, row: 0, width: 0, height: 0 };
  for (const { column, row, width, height } of layers.filter((layer) => layer.width > 0)) {
    include(range, column, row);
    include(range, column + width - 1, row + height - 1);
  }
  return range.width > 0 ? range : undefined;
}
