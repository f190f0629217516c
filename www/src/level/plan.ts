import type { Point } from 'miniwits';
import { centreOf, type Level } from './level.js';

/** A level that is typed out, a letter to a cell. Copies of it lie one below another, with a wall in between. */
export class Plan implements Level {
  readonly width: number;
  readonly height: number;
  readonly walls: Uint8Array;
  private readonly letters: string;
  private readonly cellsPerCopy: number;

  /** `solid` has the letters that are walls, beside '#'. */
  constructor(rows: readonly string[], solid: string, copies = 1) {
    this.width = rows[0].length;
    this.letters = Array(copies).fill(rows.join('')).join('#'.repeat(this.width));
    this.height = this.letters.length / this.width;
    this.cellsPerCopy = (rows.length + 1) * this.width;
    this.walls = this.mask(`#${solid}`);
  }

  /** 1 for each cell that has one of the letters. */
  mask(letters: string): Uint8Array {
    return Uint8Array.from(this.letters, (letter) => Number(letters.includes(letter)));
  }

  /** The centres of the cells that have a letter, row by row. */
  places(letter: string, copy = 0): Point[] {
    const first = copy * this.cellsPerCopy;
    const own = Array.from(this.letters.slice(first, first + this.cellsPerCopy));
    return own.flatMap((each, cell) => (each === letter ? [centreOf(this, first + cell)] : []));
  }
}
