import type { Point } from 'miniwits';

/** World units to a cell's side. */
export const CELL = 32;

export interface Level {
  readonly width: number;
  readonly height: number;
  /** Row by row. 1 is a wall. */
  readonly walls: Uint8Array;
}

export function cellAt(level: Level, { x, y }: Point): number {
  return Math.floor(y / CELL) * level.width + Math.floor(x / CELL);
}

export function centreOf(level: Level, cell: number): Point {
  return { x: ((cell % level.width) + 0.5) * CELL, y: (Math.floor(cell / level.width) + 0.5) * CELL };
}
