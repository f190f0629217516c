// The objects of a map, with their templates and tiles.
import type { Point } from '../../world/types.js';
import { Fields } from '../json.js';
import { middleOf, moved, rectangle, rotation, type Transform } from '../level/geometry.js';
import { drawTile } from '../level/lattice.js';
import type { Layer, Level, LevelObject, ObjectLayer, Properties } from '../level/level.js';
import { resolvePath } from '../source.js';
import { FLAG_SHIFT, GID_MASK, toGid } from './cells.js';
import { SHAPE_KEYS, isometricProjection, positionOf, readFigure, shapeOf } from './figures.js';
import { propertiesOf, typeOf } from './properties.js';
import { findUse, type LinkedFiles, type TilesetUse } from './tilesets.js';

/** Of all objects together. A template or a tile can repeat its corners and its properties any number of times. */
const MAX_PARTS = 2e6;

/** An object with its template filled in. */
interface Instance {
  object: Fields;
  properties: Properties;
  /** The tilesets that its `gid` counts through. */
  uses: TilesetUse[];
}

export class ObjectReader {
  private parts = 0;

  constructor(
    private readonly level: Level,
    private readonly uses: TilesetUse[],
    private readonly files: LinkedFiles,
  ) {}

  /** A tile object whose tileset is not at hand has no known shape, and is left out. */
  readLayer(written: Fields, layer: Layer): ObjectLayer {
    const objects: LevelObject[] = [];
    const unread = new Set<string>();
    for (const each of written.objects('objects', 'object', ['id', 'name'])) {
      const instance = this.instantiate(each);
      const gid = toGid(instance.object.get('gid') ?? 0, each.place) & GID_MASK;
      const use = gid === 0 ? undefined : findUse(instance.uses, gid, each.place);
      if (use !== undefined && this.files.lacks(use)) unread.add(use.path);
      else objects.push(this.read(each, instance, layer));
    }
    return unread.size === 0 ? { ...layer, objects } : { ...layer, objects, unreadFiles: Array.from(unread) };
  }

  private read(written: Fields, instance: Instance, layer: Layer): LevelObject {
    const { object, properties } = instance;
    const project = this.projection(layer);
    const anchor = project(positionOf(object));
    const word = toGid(object.get('gid') ?? 0, object.place);
    const look =
      (word & GID_MASK) === 0
        ? { ...readFigure(object, project), properties, gid: 0, shapes: [] }
        : this.readTileObject(instance, word, anchor);
    this.parts += Object.keys(look.properties).length;
    this.parts += look.shapes.reduce((sum, shape) => sum + shape.points.length, look.points.length);
    if (this.parts > MAX_PARTS)
      object.place.exceed(`it takes the map's objects over ${MAX_PARTS} corners and properties`);
    const visible = layer.visible && object.flag('visible', true);
    return { id: written.integer('id', 0, 0), ...look, ...middleOf(look.points), anchor, visible };
  }

  private projection({ offsetX, offsetY }: Layer): Transform {
    const { orientation, tileWidth, tileHeight, height } = this.level;
    const project = orientation === 'isometric' ? isometricProjection(tileWidth, tileHeight, height) : undefined;
    return (point) => {
      const { x, y } = project?.(point) ?? point;
      return { x: x + offsetX, y: y + offsetY };
    };
  }

  private instantiate(object: Fields): Instance {
    if (!object.has('template')) return { object, properties: propertiesOf(object), uses: this.uses };
    const path = resolvePath('', object.text('template'));
    const template = this.files.open(path, 'template', object.place);
    const base = template.has('object') ? template.object('object') : template.refuse('object', 'an object');
    const merged = { ...base.json, ...object.json };
    for (const key of shapeOf(object) ? SHAPE_KEYS : []) merged[key] = object.get(key);
    merged.name = object.text('name', '') || base.get('name');
    merged.class = typeOf(object) || typeOf(base);
    if (!(object.number('width', 0) > 0 && object.number('height', 0) > 0))
      Object.assign(merged, { width: base.get('width'), height: base.get('height') });
    const hasOwnTile = toGid(object.get('gid') ?? 0, object.place) !== 0;
    if (!hasOwnTile) merged.gid = base.get('gid');
    return {
      object: new Fields(merged, object.place),
      properties: { ...propertiesOf(base), ...propertiesOf(object) },
      uses: hasOwnTile || !template.has('tileset') ? this.uses : [this.files.use(template.object('tileset'), path)],
    };
  }

  private readTileObject(
    { object, properties, uses }: Instance,
    word: number,
    anchor: Point,
  ): Omit<LevelObject, 'id' | 'x' | 'y' | 'anchor' | 'visible'> {
    const use = findUse(uses, word & GID_MASK, object.place);
    const id = (word & GID_MASK) - use.firstGid;
    const tileset = use.load(object.place);
    const tile = tileset.tiles.get(id) ?? tileset.plain;
    const width = object.number('width', 0) || tile.width;
    const height = object.number('height', 0) || tile.height;
    const pivot = tileset.pivot ?? { x: this.level.orientation === 'isometric' ? 0.5 : 0, y: 1 };
    const corner = { x: anchor.x - pivot.x * width, y: anchor.y - pivot.y * height };
    const draw = drawTile(tile, word >>> FLAG_SHIFT, corner, width, height, this.level);
    const turn = rotation(anchor, object.number('rotation', 0));
    const place: Transform = (point) => turn(draw(point));
    // A template numbers its tile in a way of its own.
    const inMap = uses === this.uses ? use : this.uses.find(({ path }) => path === use.path);
    return {
      name: object.text('name', ''),
      type: typeOf(object) || tile.type,
      shape: 'tile',
      points: tile.width > 0 && tile.height > 0 ? rectangle(0, 0, tile.width, tile.height).map(place) : [anchor],
      properties: { ...tile.properties, ...properties },
      gid: inMap === undefined ? 0 : inMap.firstGid + id,
      shapes: tile.shapes.map((shape) => moved(shape, place)),
    };
  }
}
