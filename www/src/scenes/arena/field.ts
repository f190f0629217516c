// The battlefield: two banks, a river, and two bridges. Water is a wall that does not block sight.
import type { MapId, Point, World } from 'miniwits';

export const CELL = 24;
const [COLUMNS, ROWS, RIVER_CELLS, BRIDGE_CELLS] = [45, 37, 5, 3];

/** In world units. */
export interface Bridge extends Point {
  readonly width: number;
}

export class Field {
  readonly width: number;
  readonly height: number;
  readonly map: MapId;
  readonly river: { readonly left: number; readonly right: number };
  /** The north one first. */
  readonly bridges: Bridge[];

  /** `size` multiplies the area. */
  constructor(world: World, size: number) {
    const odd = (cells: number): number => Math.round(cells * Math.sqrt(size)) | 1;
    const [columns, rows, planks] = [odd(COLUMNS), odd(ROWS), odd(BRIDGE_CELLS)];
    const bank = (columns - RIVER_CELLS) / 2;
    const north = Math.round(0.24 * rows);
    const bridgeRows = [north, rows - 1 - north];
    const walls = new Uint8Array(columns * rows);
    for (let row = 0; row < rows; row++)
      if (bridgeRows.every((middle) => Math.abs(row - middle) > planks / 2))
        walls.fill(1, row * columns + bank, row * columns + bank + RIVER_CELLS);
    const opaque = new Uint8Array(walls.length);
    this.map = world.createGrid({ width: columns, height: rows, cellSize: CELL, walls, opaque });
    [this.width, this.height] = [columns * CELL, rows * CELL];
    this.river = { left: bank * CELL, right: (bank + RIVER_CELLS) * CELL };
    this.bridges = bridgeRows.map((row) => ({ x: this.width / 2, y: (row + 0.5) * CELL, width: planks * CELL }));
  }

  /** A place by its shares of the field. `across` is from the side's own edge. */
  at(side: 'blue' | 'red', across: number, down: number): Point {
    return { x: this.width * (side === 'blue' ? across : 1 - across), y: this.height * down };
  }
}
