import type { Point } from 'miniwits';
import { CELL, type Level } from '../level/level.js';
import type { Surface } from './surface.js';

/** A cell's side on the screen, in CSS pixels: the least that is legible, and the most that a tiny level gets. */
const [LEGIBLE_ON_PHONE, LEGIBLE, LARGEST] = [10, 13, 40];
/** The share of the way to its goal that the camera has left after a second. */
const LAG = 0.02;

/** Maps the world onto the screen. It shows a small level whole, and follows a point round a large one. */
export class Camera {
  showsWholeLevel = false;
  /** CSS pixels to a world unit. */
  scale = 1;
  /** Where the world's origin is on the screen. */
  left = 0;
  top = 0;

  private readonly centre = { x: 0, y: 0 };
  private level?: Level;

  follow(focus: Point, level: Level, { width, height }: Surface, dt: number): void {
    const whole = Math.min(width / level.width, height / level.height, LARGEST);
    const cell = this.showsWholeLevel ? whole : Math.max(whole, width < 600 ? LEGIBLE_ON_PHONE : LEGIBLE);
    // It cuts to a new level, and glides within one.
    const share = level === this.level ? 1 - LAG ** dt : 1;
    this.level = level;
    this.scale += (cell / CELL - this.scale) * share;
    const { centre, scale } = this;
    centre.x += (focus.x - centre.x) * share;
    centre.y += (focus.y - centre.y) * share;
    this.left = offset(centre.x * scale, level.width * CELL * scale, width);
    this.top = offset(centre.y * scale, level.height * CELL * scale, height);
  }

  toScreen({ x, y }: Point): Point {
    return { x: this.left + x * this.scale, y: this.top + y * this.scale };
  }

  toWorld({ x, y }: Point): Point {
    return { x: (x - this.left) / this.scale, y: (y - this.top) / this.scale };
  }
}

/** Centres on `focus` along one axis, as far as that shows nothing beyond the level's edges. */
function offset(focus: number, level: number, screen: number): number {
  return level <= screen ? (screen - level) / 2 : Math.min(0, Math.max(screen - level, screen / 2 - focus));
}
