// Draws thousands of discs by writing pixels. A canvas call for each would take most of a frame.
import type { AgentId, AgentView } from 'miniwits';
import { pixel, type Tint } from './palette.js';
import type { Pen } from './pen.js';
import { contextOf } from './surface.js';

/** Positions within a pixel, along each axis, that have their own stamp. Without them slow agents would hop. */
const PHASES = 4;
/** A zoom passes through many radii. */
const MOST_RADII = 16;
const ALPHA_SHIFT = 24;
/** A radius in pixels. */
const LEAST_WITH_EYES = 4;

/** How much of a pixel lies within a circle, at that distance from its centre. */
const coverage = (radius: number, distance: number): number => Math.min(Math.max(radius + 0.5 - distance, 0), 1);

export interface Crowd {
  readonly agents: Iterable<AgentId>;
  readonly radius: number;
  readonly tint: Tint;
}

export class CrowdLayer {
  private readonly canvas = document.createElement('canvas');
  private readonly context = contextOf(this.canvas);
  private image = new ImageData(1, 1);
  /** By radius, in eighths of a pixel. */
  private readonly stamps = new Map<number, Uint8Array[]>();

  draw(pen: Pen, view: AgentView, crowds: readonly Crowd[]): void {
    const { surface, bounds, px } = pen;
    const { density } = surface;
    const { width, height } = surface.canvas;
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    const pixels = new Uint32Array(this.image.data.buffer).fill(0);
    for (const crowd of crowds) this.stamp(pen, view, crowd, pixels);
    this.context.putImageData(this.image, 0, 0);
    surface.context.drawImage(this.canvas, bounds.minX, bounds.minY, (px * width) / density, (px * height) / density);
  }

  private stamp({ surface, camera }: Pen, view: AgentView, { agents, radius, tint }: Crowd, pixels: Uint32Array): void {
    const { density } = surface;
    const { width, height } = this.image;
    const scale = camera.scale * density;
    const stamps = this.stampsOf(Math.round(8 * Math.max(radius * scale, 0.8)));
    const side = Math.sqrt(stamps[0].length);
    const [left, top] = [camera.left * density - side / 2 + 0.5, camera.top * density - side / 2 + 0.5];
    const { interpolated } = view;
    const rgb = pixel(tint, 0);

    for (const agent of agents) {
      const at = 2 * view.indexOf(agent);
      const x = left + interpolated[at] * scale;
      const y = top + interpolated[at + 1] * scale;
      if (x <= -side || y <= -side || x >= width || y >= height) continue;
      const column = Math.floor(x);
      const row = Math.floor(y);
      const stamp = stamps[Math.floor((y - row) * PHASES) * PHASES + Math.floor((x - column) * PHASES)];
      const right = Math.min(side, width - column);
      const bottom = Math.min(side, height - row);
      for (let down = Math.max(0, -row); down < bottom; down++) {
        const start = (row + down) * width + column;
        for (let across = Math.max(0, -column); across < right; across++) {
          const alpha = stamp[down * side + across];
          if (alpha > pixels[start + across] >>> ALPHA_SHIFT) pixels[start + across] = rgb | (alpha << ALPHA_SHIFT);
        }
      }
    }
  }

  /** A disc's coverage of each pixel of a square, at each phase. */
  private stampsOf(eighths: number): Uint8Array[] {
    const known = this.stamps.get(eighths);
    if (known) return known;
    const radius = eighths / 8;
    const side = Math.ceil(2 * radius) + 2;
    const stamps = Array.from({ length: PHASES * PHASES }, (_, phase) => {
      const x = side / 2 - 1 + (phase % PHASES) / PHASES;
      const y = side / 2 - 1 + Math.floor(phase / PHASES) / PHASES;
      return new Uint8Array(side * side).map((_, at) => {
        const [across, down] = [(at % side) - x, Math.floor(at / side) - y];
        const fromEye = Math.hypot(Math.abs(across) - 0.36 * radius, 0.6 * (down + 0.1 * radius));
        const eye = radius < LEAST_WITH_EYES ? 0 : coverage(0.17 * radius, fromEye);
        return 255 * coverage(radius, Math.hypot(across, down)) * (1 - eye);
      });
    });
    if (this.stamps.size >= MOST_RADII) this.stamps.clear();
    this.stamps.set(eighths, stamps);
    return stamps;
  }
}
