// A level as Tiled and LDtk both describe it. Positions are the editor's pixels, with y growing downwards.
import type { Point } from '../../world/types.js';

export type Properties = Record<string, unknown>;
export type Orientation = 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal';

/** A rectangle of cells. */
export interface CellRange {
  column: number;
  row: number;
  width: number;
  height: number;
}

/** A Tiled map or an LDtk level, in one form. */
export interface Level {
  orientation: Orientation;
  /** In cells, as the file states them. The tiles of an infinite map may lie elsewhere: see `bounds`. */
  width: number;
  height: number;
  tileWidth: number;
  tileHeight: number;
  /** For staggered and hexagonal levels. */
  staggerAxis: 'x' | 'y';
  staggerIndex: 'odd' | 'even';
  sideLength: number;
  /** The cells that a grid of this level covers. */
  bounds: CellRange;
  properties: Properties;
  /** From the bottom one up, with groups flattened and hidden layers included. */
  tileLayers: TileLayer[];
  objectLayers: ObjectLayer[];
  /** Tilesets that were not at hand, or had no `readFile`. Tiles can then be selected only by layer and number. */
  unreadFiles: string[];
}

/** What layers of tiles and of objects have in common. */
export interface Layer {
  name: string;
  /** The groups that it is in, the outermost first. */
  groups: string[];
  /** False if it or one of its groups is hidden. */
  visible: boolean;
  /** Its own, over those of its groups. */
  properties: Properties;
  /** Its own and its groups' together. The positions of its objects already include them. */
  offsetX: number;
  offsetY: number;
}

/** A layer of cells. */
export interface TileLayer extends Layer, CellRange {
  /** A tile number for each cell, row by row, with the flag bits cleared. 0 is empty. In LDtk, IntGrid values. */
  gids: Uint32Array;
  /** Each cell's four flag bits: 8 flips it horizontally, 4 vertically and 2 diagonally. Hexagons turn by 2 and 1. */
  flags: Uint8Array;
  tileWidth: number;
  tileHeight: number;
  /** The tiles that the file says anything about, by number. */
  tiles: Record<number, Tile | undefined>;
}

/** What a tileset says of one tile. */
export interface Tile {
  /** Tiled's class, or the name of an IntGrid value. */
  type: string;
  properties: Properties;
  /** Its collision shapes, in the pixels of its image. */
  shapes: Figure[];
  /** The size of its image. */
  width: number;
  height: number;
  /** How its tileset has it drawn. */
  offsetX: number;
  offsetY: number;
  fitsCell: boolean;
  keepsAspect: boolean;
}

/** A layer of objects or entities. */
export interface ObjectLayer extends Layer {
  objects: LevelObject[];
  /** Tilesets that were not at hand, if some of its objects are tiles of those. It cannot then be selected. */
  unreadFiles?: string[];
}

/** Something drawn in the editor, with every offset, flip, rotation and projection applied. */
export interface Figure {
  name: string;
  /** Tiled's class or type, or the name of an LDtk entity. */
  type: string;
  shape: 'point' | 'rectangle' | 'ellipse' | 'capsule' | 'polygon' | 'polyline' | 'tile' | 'text';
  /** Its corners. Curves are cut into short lines. */
  points: Point[];
  /** Only for an ellipse that comes out as a circle. */
  radius?: number;
}

/** A Tiled object or an LDtk entity. */
export interface LevelObject extends Figure {
  id: number | string;
  /** The middle of its bounding box. */
  x: number;
  y: number;
  /** The position that the editor stores: usually a top left corner, but the bottom of a tile, or an entity's pivot. */
  anchor: Point;
  visible: boolean;
  /** Its own, over those of its template and its tile. */
  properties: Properties;
  /** The number of its tile, or 0. */
  gid: number;
  /** The collision shapes of its tile, in place. */
  shapes: Figure[];
}

/** All the layers of a file together may have this many cells. */
export const MAX_CELLS = 1 << 25;
