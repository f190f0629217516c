import type { Stage } from 'miniwits';
import { colour } from '../draw/palette.js';
import { label } from '../draw/shapes.js';
import type { Surface } from '../draw/surface.js';

/** A world's default budget. */
const BUDGET_MS = 2;
export const GRAPH_FRAMES = 100;

/** One frame's milliseconds in each stage. */
export type Bar = readonly number[];

/** Draws a stacked bar for each frame, the newest on the right, against the budget's line. */
export function drawGraph(surface: Surface, stages: readonly Stage[], bars: readonly Bar[]): void {
  surface.fit();
  const { context, width, height } = surface;
  // The scale follows all but the worst frames, so that one spike does not flatten the rest.
  const totals = bars.map((bar) => bar.reduce((sum, ms) => sum + ms)).sort((a, b) => a - b);
  const topMs = Math.max(1.5 * BUDGET_MS, Math.ceil(totals[Math.floor(0.9 * totals.length)] ?? 0));
  const perMs = height / topMs;
  const barWidth = width / GRAPH_FRAMES;

  context.clearRect(0, 0, width, height);
  const tops = bars.map(() => height);
  stages.forEach((stage, number) => {
    context.fillStyle = colour(stage);
    bars.forEach((bar, frame) => {
      const tall = bar[number] * perMs;
      tops[frame] -= tall;
      if (tall > 0) context.fillRect(width - (bars.length - frame) * barWidth, tops[frame], barWidth, tall);
    });
  });

  const line = Math.round(height - BUDGET_MS * perMs);
  context.fillStyle = colour('text');
  for (let x = 0; x < width; x += 8) context.fillRect(x, line, 5, 1);
  label(context, { x: 24, y: line }, `${BUDGET_MS} ms`, colour('text'));
}
