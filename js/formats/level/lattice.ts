// Where cells lie on the screen in each orientation, to the pixel as Tiled draws them.
import type { Point } from '../../world/types.js';
import { boxAround, rectangle, rotation, type Box, type Transform } from './geometry.js';
import type { CellRange, Level, Tile, TileLayer } from './level.js';

type Spacing = Pick<TileLayer, 'tileWidth' | 'tileHeight' | 'offsetX' | 'offsetY'>;

export class Lattice {
  /** A cell's bounding box. */
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly isStaggered: boolean;
  /** How far a slanted edge reaches into that box. */
  private readonly slantX: number;
  private readonly slantY: number;

  constructor(
    readonly level: Level,
    readonly spacing: Spacing = { tileWidth: level.tileWidth, tileHeight: level.tileHeight, offsetX: 0, offsetY: 0 },
  ) {
    const { orientation, staggerAxis, sideLength } = level;
    this.isStaggered = orientation === 'staggered' || orientation === 'hexagonal';
    const sideX = staggerAxis === 'x' ? sideLength : 0;
    const sideY = sideLength - sideX;
    // Tiled lays staggered cells out in whole pixels, which shrinks those of an odd size.
    const half = (length: number): number => (this.isStaggered ? Math.floor(length / 2) : length / 2);
    this.slantX = half(spacing.tileWidth - sideX);
    this.slantY = half(spacing.tileHeight - sideY);
    this.cellWidth = 2 * this.slantX + sideX;
    this.cellHeight = 2 * this.slantY + sideY;
  }

  /** Whether a layer's cells are these very cells. */
  fits({ tileWidth, tileHeight, offsetX, offsetY }: Spacing): boolean {
    const own = this.spacing;
    return (
      tileWidth === own.tileWidth && tileHeight === own.tileHeight && offsetX === own.offsetX && offsetY === own.offsetY
    );
  }

  /** Whether a row, or on the x axis a column, is moved by half a cell. */
  isShifted(index: number): boolean {
    return this.isStaggered && (index & 1) === (this.level.staggerIndex === 'odd' ? 1 : 0);
  }

  /** The top left corner of a cell's bounding box. */
  corner(column: number, row: number): Point {
    const { cellWidth, cellHeight, slantX, slantY, level } = this;
    let x = column * cellWidth;
    let y = row * cellHeight;
    if (level.orientation === 'isometric') {
      x = (column - row - 1) * slantX + Math.floor(level.height * slantX);
      y = (column + row) * slantY;
    } else if (this.isStaggered && level.staggerAxis === 'x') {
      x -= column * slantX;
      y += this.isShifted(column) ? slantY : 0;
    } else if (this.isStaggered) {
      x += this.isShifted(row) ? slantX : 0;
      y -= row * slantY;
    }
    return { x: x + this.spacing.offsetX, y: y + this.spacing.offsetY };
  }

  /** Clockwise. */
  cell(column: number, row: number): Point[] {
    const { x, y } = this.corner(column, row);
    const { cellWidth: width, cellHeight: height, slantX, slantY } = this;
    if (this.level.orientation === 'orthogonal') return rectangle(x, y, width, height);
    const octagon = [
      { x: x + slantX, y },
      { x: x + width - slantX, y },
      { x: x + width, y: y + slantY },
      { x: x + width, y: y + height - slantY },
      { x: x + width - slantX, y: y + height },
      { x: x + slantX, y: y + height },
      { x, y: y + height - slantY },
      { x, y: y + slantY },
    ];
    return octagon.filter((point, at) => point.x !== octagon[(at + 1) % 8].x || point.y !== octagon[(at + 1) % 8].y);
  }

  /** The border of a range of cells. Where that is jagged, the box round it. */
  border({ column, row, width, height }: CellRange): Point[] {
    const cells = rectangle(column, row, width - 1, height - 1);
    if (!this.isStaggered) return cells.map(({ x, y }, corner) => this.cell(x, y)[corner]);
    const { x, y } = this.origin({ column, row, width, height });
    const last = this.corner(column + width - 1, row + height - 1);
    return this.level.staggerAxis === 'x'
      ? rectangle(x, y, last.x + this.cellWidth - x, height * this.cellHeight + this.slantY)
      : rectangle(x, y, width * this.cellWidth + this.slantX, last.y + this.cellHeight - y);
  }

  /** The top left corner of the box round a range of cells. */
  origin({ column, row, height }: CellRange): Point {
    const { x, y } = this.corner(column, row);
    if (this.level.orientation === 'isometric') return { x: this.corner(column, row + height - 1).x, y };
    if (this.level.staggerAxis === 'x') return { x, y: y - (this.isShifted(column) ? this.slantY : 0) };
    return { x: x - (this.isShifted(row) ? this.slantX : 0), y };
  }

  /** The columns and rows, ends included, of all the cells that a polygon may touch. */
  cellsNear(polygon: readonly Point[]): Box {
    const { cellWidth, cellHeight, slantX, slantY, isStaggered, level } = this;
    const first = this.corner(0, 0);
    const stepX = isStaggered && level.staggerAxis === 'x' ? cellWidth - slantX : cellWidth;
    const stepY = isStaggered && level.staggerAxis === 'y' ? cellHeight - slantY : cellHeight;
    const box = boxAround(
      polygon.map((point) => {
        const x = (point.x - first.x) / stepX;
        const y = (point.y - first.y) / stepY;
        return level.orientation === 'isometric' ? { x: y + x - 0.5, y: y - x + 0.5 } : { x, y };
      }),
    );
    const margin = isStaggered ? 1 : 0;
    return {
      left: Math.floor(box.left) - margin,
      top: Math.floor(box.top) - margin,
      right: Math.ceil(box.right) - 1 + margin,
      bottom: Math.ceil(box.bottom) - 1 + margin,
    };
  }

  /** From the pixels of a tile's image to the screen, for the tile in a cell. It stands on the cell's bottom left. */
  placeTile(tile: Tile, flags: number, column: number, row: number): Transform {
    const { x, y } = this.corner(column, row);
    const width = tile.fitsCell ? this.spacing.tileWidth : tile.width;
    const height = tile.fitsCell ? this.spacing.tileHeight : tile.height;
    return drawTile(tile, flags, { x, y: y + this.cellHeight - height }, width, height, this.level);
  }
}

/** From the pixels of a tile's image to the screen, for the tile drawn at a corner and a size. */
export function drawTile(
  tile: Tile,
  flags: number,
  corner: Point,
  width: number,
  height: number,
  { orientation }: Pick<Level, 'orientation'>,
): Transform {
  const fit = Math.min(width / tile.width, height / tile.height);
  const scaleX = tile.keepsAspect ? fit : width / tile.width;
  const scaleY = tile.keepsAspect ? fit : height / tile.height;
  const isHexagon = orientation === 'hexagonal';
  const isTransposed = !isHexagon && (flags & 2) !== 0;
  // A tile that swaps its width and height keeps its bottom left corner.
  const shift = isTransposed ? (height - width) / 2 : 0;
  const centre = {
    x: corner.x + width / 2 + tile.offsetX * scaleX + shift,
    y: corner.y + height / 2 + tile.offsetY * scaleY + shift,
  };
  const turn = rotation(centre, isHexagon ? (flags & 2 ? 60 : 0) + (flags & 1 ? 120 : 0) : 0);
  return (point) => {
    const x = (point.x - tile.width / 2) * scaleX;
    const y = (point.y - tile.height / 2) * scaleY;
    return turn({
      x: centre.x + (isTransposed ? y : x) * (flags & 8 ? -1 : 1),
      y: centre.y + (isTransposed ? x : y) * (flags & 4 ? -1 : 1),
    });
  };
}
