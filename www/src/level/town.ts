// Generates the level that the page opens on.
import { between, type Random } from '../random.js';
import type { Level } from './level.js';

const BLOCK = 14;
const [COLUMNS, ROWS] = [10, 7];
const MARGIN = 2;

/** Blocks of houses, courtyards and pillared squares, with a street between every two so that all floor is joined. */
export function generateTown(random: Random): Level {
  const [width, height] = [COLUMNS * BLOCK + 2 * MARGIN, ROWS * BLOCK + 2 * MARGIN];
  const walls = new Uint8Array(width * height).fill(1);
  const fill = (wall: 0 | 1, x: number, y: number, across: number, down: number): void => {
    for (let row = y; row < y + down; row++) walls.fill(wall, row * width + x, row * width + x + across);
  };
  fill(0, 1, 1, width - 2, height - 2);

  for (let block = 0; block < COLUMNS * ROWS; block++) {
    const [across, down] = [between(random, 8, 12), between(random, 8, 12)];
    const x = MARGIN + (block % COLUMNS) * BLOCK + between(random, 1, BLOCK - across - 1);
    const y = MARGIN + Math.floor(block / COLUMNS) * BLOCK + between(random, 1, BLOCK - down - 1);
    const kind = random();
    if (kind < 0.2) {
      // A square with four pillars.
      for (const left of [x + 1, x + across - 3]) for (const top of [y + 1, y + down - 3]) fill(1, left, top, 2, 2);
      continue;
    }
    fill(1, x, y, across, down);
    if (kind < 0.5) {
      // A courtyard with two gates.
      fill(0, x + 1, y + 1, across - 2, down - 2);
      if (random() < 0.5) fill(0, x, y + between(random, 2, down - 5), across, 3);
      else fill(0, x + between(random, 2, across - 5), y, 3, down);
    } else if (kind < 0.85) {
      // A house with one corner cut away.
      fill(0, random() < 0.5 ? x : x + 4, random() < 0.5 ? y : y + 4, across - 4, down - 4);
    }
  }
  return { width, height, walls };
}
