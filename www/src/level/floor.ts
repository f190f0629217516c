// Finds places to put things: the floor that can be walked to from a cell.
import type { Level } from './level.js';

export class Floor {
  /** The middle of the largest stretch of floor. A level's other stretches stay empty. */
  readonly start: number;
  /** How many cells that stretch has. */
  readonly area: number;

  private readonly queue: Int32Array;
  /** The number of the last flood that reached each cell, which saves clearing a large map for a small flood. */
  private readonly reachedBy: Uint32Array;
  private floods = 0;

  constructor(private readonly level: Level) {
    const { width, height, walls } = level;
    this.queue = new Int32Array(walls.length);
    this.reachedBy = new Uint32Array(walls.length);
    const offCentre = (cell: number): number => ((cell % width) - width / 2) ** 2 + (cell / width - height / 2) ** 2;
    this.start = this.area = 0;
    for (let cell = 0; cell < walls.length; cell++) {
      if (walls[cell] || this.reachedBy[cell]) continue;
      const area = this.flood(cell, Infinity);
      if (area <= this.area) continue;
      this.area = area;
      this.start = this.queue
        .subarray(0, area)
        .reduce((best, next) => (offCentre(next) < offCentre(best) ? next : best));
    }
  }

  /** Up to `limit` cells, the shortest walk from `cell` first. */
  around(cell: number, limit: number): Int32Array {
    return this.queue.slice(0, Math.min(this.flood(cell, limit), limit));
  }

  private flood(first: number, limit: number): number {
    const { queue, reachedBy } = this;
    const { width, walls } = this.level;
    const flood = ++this.floods;
    let length = 0;
    const reach = (cell: number): void => {
      if (reachedBy[cell] === flood || walls[cell]) return;
      reachedBy[cell] = flood;
      queue[length++] = cell;
    };
    reachedBy[first] = flood;
    queue[length++] = first;
    for (let next = 0; next < length && length < limit; next++) {
      const cell = queue[next];
      if (cell % width > 0) reach(cell - 1);
      if (cell % width < width - 1) reach(cell + 1);
      if (cell >= width) reach(cell - width);
      if (cell + width < walls.length) reach(cell + width);
    }
    return length;
  }
}
