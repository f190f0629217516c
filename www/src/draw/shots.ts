import type { Shots } from '../scenes/shots.js';
import type { Pen, Style } from './pen.js';

/** Each as a streak of `length` behind it. */
export function drawShots(pen: Pen, { count, segments, ways }: Shots, length: number, style: Style): void {
  const { context } = pen;
  context.beginPath();
  for (let shot = 0; shot < count; shot++) {
    const [x, y] = [segments[4 * shot + 2], segments[4 * shot + 3]];
    context.moveTo(x, y);
    context.lineTo(x - length * ways[2 * shot], y - length * ways[2 * shot + 1]);
  }
  pen.paint(style);
}
