// The shapes of maps. Reading one is slow, so they are kept until the map or the view changes.
import type { Bounds, MapId, Point, World } from '../api.js';
import type { GridReport } from '../generated/reports.js';
import type { Reader } from './reader.js';
import { KIND, ShapeWriter, type ShapeOptions } from './shapes.js';

/** The cells that are read round a view are a whole number of these, so that a moving camera seldom needs new ones. */
const BLOCK = 16;
/** The lines between more cells than this would only make a blur. */
const MAX_LINED_CELLS = 256 * 256;

/** @internal */
export class Grid {
  readonly columns: number;
  readonly rows: number;
  /** A cell's corners, as offsets from its centre. */
  readonly corners: Point[];
  /** The distance from a cell's centre to its nearest corner. */
  readonly reach: number;
  /** Cells are boxes, so those in a row can be joined. */
  readonly isBoxed: boolean;

  constructor(
    { columns, rows, corners }: GridReport,
    readonly map: MapId,
  ) {
    this.columns = columns;
    this.rows = rows;
    this.corners = corners;
    this.reach = this.corners.reduce((least, { x, y }) => Math.min(least, Math.hypot(x, y)), Infinity);
    this.isBoxed = this.corners.length === 4 && this.corners.every(({ x, y }) => x !== 0 && y !== 0);
  }

  /** The first and the last column and row that may be in view, as x and y. */
  range(world: World, bounds: Bounds | undefined): Bounds {
    const whole = { minX: 0, minY: 0, maxX: this.columns - 1, maxY: this.rows - 1 };
    if (bounds === undefined) return whole;
    const limit = (value: number): number => Math.max(-1e7, Math.min(value, 1e7));
    const cells = [0, 1, 2, 3].map((corner) =>
      world.worldToCell(
        this.map,
        limit(corner & 1 ? bounds.maxX : bounds.minX),
        limit(corner & 2 ? bounds.maxY : bounds.minY),
      ),
    );
    const columns = cells.map(({ column }) => column).sort((a, b) => a - b);
    const rows = cells.map(({ row }) => row).sort((a, b) => a - b);
    return {
      minX: Math.max(Math.floor((columns[0] - 1) / BLOCK) * BLOCK, 0),
      minY: Math.max(Math.floor((rows[0] - 1) / BLOCK) * BLOCK, 0),
      maxX: Math.min(Math.ceil((columns[3] + 2) / BLOCK) * BLOCK - 1, whole.maxX),
      maxY: Math.min(Math.ceil((rows[3] + 2) / BLOCK) * BLOCK - 1, whole.maxY),
    };
  }

  /** The cell at (x, y), and if it is a box, the `more` that follow it in its row. */
  addCell(shapes: ShapeWriter, kind: number, value: number, x: number, y: number, more = 0): void {
    for (const corner of this.corners)
      shapes.polygons.point(x + corner.x * (corner.x > 0 ? 1 + 2 * more : 1), y + corner.y);
    shapes.polygons.end(kind, value);
  }
}

/** @internal */
export interface Ground {
  readonly map: MapId;
  /** For a movement class, the map that it is a view of. Otherwise 0. */
  readonly base: MapId;
  readonly hash: number;
  readonly grid: Grid | undefined;
}

/** @internal */
export function readGround(reader: Reader, map: MapId): Ground {
  const { base, hash, grid } = reader.ask('map', map);
  return { map, base, hash, grid: grid === null ? undefined : new Grid(grid, map) };
}

function addTiles(shapes: ShapeWriter, world: World, grid: Grid, { minX, minY, maxX, maxY }: Bounds): void {
  const { map } = grid;
  const centre = { x: 0, y: 0 };
  const costAt = (column: number, row: number): number =>
    world.isWall(map, column, row) ? Infinity : world.getCost(map, column, row);
  for (let row = minY; row <= maxY; row++) {
    for (let column = minX; column <= maxX; column++) {
      const cost = costAt(column, row);
      if (cost === 1) continue;
      const first = column;
      while (grid.isBoxed && column < maxX && costAt(column + 1, row) === cost) column++;
      const { x, y } = world.cellToWorld(map, first, row, centre);
      grid.addCell(shapes, cost === Infinity ? KIND.wall : KIND.cost, cost, x, y, column - first);
    }
  }
}

function addCellLines(shapes: ShapeWriter, world: World, grid: Grid, { minX, minY, maxX, maxY }: Bounds): void {
  const { map, corners } = grid;
  if (minX > maxX || minY > maxY || (maxX - minX + 1) * (maxY - minY + 1) > MAX_LINED_CELLS) return;
  if (grid.isBoxed) {
    const first = world.cellToWorld(map, minX, minY);
    const width = 2 * Math.abs(corners[0].x);
    const height = 2 * Math.abs(corners[0].y);
    const x = (column: number): number => first.x + (column - minX - 0.5) * width;
    const y = (row: number): number => first.y + (row - minY - 0.5) * height;
    for (let at = minX; at <= maxX + 1; at++) shapes.line(KIND.cell, 0, x(at), y(minY), x(at), y(maxY + 1));
    for (let at = minY; at <= maxY + 1; at++) shapes.line(KIND.cell, 0, x(minX), y(at), x(maxX + 1), y(at));
    return;
  }
  for (let row = minY; row <= maxY; row++) {
    for (let column = minX; column <= maxX; column++) {
      const { x, y } = world.cellToWorld(map, column, row);
      // The other half of a cell's sides belong to its neighbours, where it has any.
      const isOnRim = column <= minX + 1 || column >= maxX - 1 || row <= minY + 1 || row >= maxY - 1;
      for (let side = 0; side < corners.length / (isOnRim ? 1 : 2); side++) {
        const next = corners[(side + 1) % corners.length];
        shapes.line(KIND.cell, 0, x + corners[side].x, y + corners[side].y, x + next.x, y + next.y);
      }
    }
  }
}

function addMesh(shapes: ShapeWriter, reader: Reader, map: MapId): void {
  for (const { cost, corners, walls } of reader.ask('polygons', map)) {
    corners.slice(1).forEach((next, side) => {
      const { x, y } = corners[side];
      shapes.polygons.point(x, y);
      shapes.line(walls[side] ? KIND.edge : KIND.cell, 0, x, y, next.x, next.y);
    });
    shapes.polygons.end(cost === 1 ? KIND.floor : KIND.cost, cost);
  }
}

/** @internal */
export class GroundShapes {
  private readonly kept = new Map<MapId, { key: string; shapes: ShapeWriter }>();

  constructor(private readonly reader: Reader) {}

  /** Drops the shapes of maps that are gone. */
  keepOnly(maps: readonly MapId[]): void {
    this.kept.forEach((_, map) => maps.includes(map) || this.kept.delete(map));
  }

  add(out: ShapeWriter, { map, hash, grid }: Ground, options: ShapeOptions): void {
    const { world } = this.reader;
    if (grid === undefined ? !options.navMesh : !options.grid && !options.cells) return;
    const range = grid?.range(world, options.bounds);
    const key = JSON.stringify([hash, grid, range, options.grid, options.cells]);
    const kept = this.kept.get(map) ?? { key: '', shapes: new ShapeWriter() };
    if (kept.key !== key) {
      kept.shapes.clear();
      if (grid === undefined || range === undefined) addMesh(kept.shapes, this.reader, map);
      else if (options.grid) addTiles(kept.shapes, world, grid, range);
      if (grid !== undefined && range !== undefined && options.cells) addCellLines(kept.shapes, world, grid, range);
      kept.key = key;
      this.kept.set(map, kept);
    }
    out.polygons.append(kept.shapes.polygons);
    out.lines.append(kept.shapes.lines);
  }
}
