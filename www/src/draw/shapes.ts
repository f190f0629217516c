// The few shapes that scenes are drawn with, in screen coordinates.
import type { Point } from 'miniwits';
import { colour } from './palette.js';

type Context = CanvasRenderingContext2D;

export function disc(context: Context, { x, y }: Point, radius: number, fill: string, alpha = 1): void {
  context.globalAlpha = alpha;
  context.fillStyle = fill;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  context.globalAlpha = 1;
}

export function ring(context: Context, { x, y }: Point, radius: number, stroke: string, alpha = 1, width = 1.5): void {
  context.globalAlpha = alpha;
  context.strokeStyle = stroke;
  context.lineWidth = width;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.stroke();
  context.globalAlpha = 1;
}

/** An arrowhead with a dark edge, which stands out from a crowd of discs. */
export function arrow(context: Context, { x, y }: Point, facing: Point, size: number, fill: string): void {
  context.save();
  context.transform(facing.x * size, facing.y * size, -facing.y * size, facing.x * size, x, y);
  context.beginPath();
  context.moveTo(1.3, 0);
  context.lineTo(-0.9, 0.95);
  context.lineTo(-0.45, 0);
  context.lineTo(-0.9, -0.95);
  context.closePath();
  Object.assign(context, { fillStyle: fill, strokeStyle: colour('page'), lineWidth: 0.5, lineJoin: 'round' });
  context.stroke();
  context.fill();
  context.restore();
}

/** A word on a dark plate, centred on the point. */
export function label(context: Context, { x, y }: Point, text: string, fill: string): void {
  Object.assign(context, { font: '600 11px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' });
  const width = context.measureText(text).width + 8;
  context.globalAlpha = 0.85;
  context.fillStyle = colour('page');
  context.fillRect(x - width / 2, y - 8, width, 16);
  context.globalAlpha = 1;
  context.fillStyle = fill;
  context.fillText(text, x, y + 0.5);
}
