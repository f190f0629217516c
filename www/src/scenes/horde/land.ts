// The map. An endless one is a small grid that follows the hero over a town that repeats.
import type { MapId, Point, World } from 'miniwits';
import { largestFloor } from '../../level/floor.js';
import { CELL, type Level } from '../../level/level.js';

/** In cells: the side of the grid, and how far it scrolls at a time. */
const [SIDE, STRIDE] = [80, 8];

const wrap = (value: number, period: number): number => ((value % period) + period) % period;

export class Land {
  readonly map: MapId;
  /** The cells that the grid has now. It always begins at (0, 0). */
  level: Level;
  /** Where that point is in the endless town. */
  origin: Point = { x: 0, y: 0 };
  readonly floor: ReturnType<typeof largestFloor>;

  constructor(
    world: World,
    readonly town: Level,
    readonly isEndless: boolean,
  ) {
    this.level = isEndless ? this.cut() : town;
    this.floor = largestFloor(this.level);
    this.map = world.createGrid({ ...this.level, cellSize: CELL });
  }

  /** Keeps the hero near the middle. Returns what has been taken from every position, if anything. */
  follow(world: World, hero: Point): Point | undefined {
    if (!this.isEndless) return;
    const columns = STRIDE * Math.trunc((hero.x / CELL - SIDE / 2) / STRIDE);
    const rows = STRIDE * Math.trunc((hero.y / CELL - SIDE / 2) / STRIDE);
    if (columns === 0 && rows === 0) return;
    const shift = { x: columns * CELL, y: rows * CELL };
    this.origin = { x: this.origin.x + shift.x, y: this.origin.y + shift.y };
    this.level = this.cut();
    world.scrollGrid(this.map, columns, rows, { walls: this.level.walls });
    world.shiftOrigin(shift.x, shift.y);
    return shift;
  }

  /** The town is wider than the grid, so a row of the grid wraps once at most. */
  private cut(): Level {
    const { town, origin } = this;
    const walls = new Uint8Array(SIDE * SIDE);
    const left = wrap(origin.x / CELL, town.width);
    const unwrapped = Math.min(SIDE, town.width - left);
    for (let row = 0; row < SIDE; row++) {
      const start = wrap(origin.y / CELL + row, town.height) * town.width;
      walls.set(town.walls.subarray(start + left, start + left + unwrapped), row * SIDE);
      walls.set(town.walls.subarray(start, start + SIDE - unwrapped), row * SIDE + unwrapped);
    }
    return { width: SIDE, height: SIDE, walls };
  }
}
