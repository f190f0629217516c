// Side-view levels drawn as text.

/** Hilly ground with pits, under floating blocks, one-way platforms, ladders and spikes. */
export function randomLevel(random, width = 36, height = 18) {
  const cells = Array.from({ length: height }, () => Array(width).fill(' '));
  for (let column = 0, depth = 2; column < width; column++) {
    if (random() < 0.3) depth = random.below(5);
    for (let row = height - depth; row < height; row++) cells[row][column] = '#';
    if (depth > 0 && random() < 0.06) cells[height - depth - 1][column] = '^';
  }
  for (let count = (width * height) / 40; count > 0; count--) {
    const [column, row, kind] = [random.below(width), 2 + random.below(height - 5), random.pick('##--H')];
    for (let along = random.below(6); along >= 0; along--) {
      if (kind !== 'H') cells[row][Math.min(column + along, width - 1)] = kind;
      else for (let down = row; cells[down]?.[column] === ' '; down++) cells[down][column] = kind;
    }
  }
  return cells.map((line) => line.join(''));
}
