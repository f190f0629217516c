// Generates the level that the page opens on.
import { between, type Random } from '../random.js';
import type { Level } from './level.js';

const BLOCK = 12;
const [COLUMNS, ROWS] = [11, 9];

/** Blocks of houses and squares. A street runs round each, so all floor is joined and copies fit edge to edge. */
export function generateTown(random: Random): Level {
  const [width, height] = [COLUMNS * BLOCK, ROWS * BLOCK];
  const walls = new Uint8Array(width * height);
  const fill = (wall: 0 | 1, x: number, y: number, across: number, down: number): void => {
    for (let row = y; row < y + down; row++) walls.fill(wall, row * width + x, row * width + x + across);
  };

  for (let block = 0; block < COLUMNS * ROWS; block++) {
    const [across, down] = [between(random, 6, 8), between(random, 6, 8)];
    const x = (block % COLUMNS) * BLOCK + between(random, 1, BLOCK - across - 1);
    const y = Math.floor(block / COLUMNS) * BLOCK + between(random, 1, BLOCK - down - 1);
    const kind = random();
    if (kind < 0.2) {
      // A square with four pillars.
      for (const left of [x, x + across - 2]) for (const top of [y, y + down - 2]) fill(1, left, top, 2, 2);
    } else if (kind < 0.45) {
      // Two houses, with a street of two cells between them.
      fill(1, x, y, across, down);
      if (random() < 0.5) fill(0, x, y + 2, across, 2);
      else fill(0, x + 2, y, 2, down);
    } else if (kind < 0.85) {
      // A house with one corner cut away.
      fill(1, x, y, across, down);
      fill(0, random() < 0.5 ? x : x + 2, random() < 0.5 ? y : y + 2, across - 2, down - 2);
    }
  }
  return { width, height, walls };
}
