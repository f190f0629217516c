import type { Point } from 'miniwits';
import type { Surface } from './surface.js';

/** What a scene shows: a board from the origin, in world units. It is seen whole unless it has a `focus`. */
export interface View {
  readonly width: number;
  readonly height: number;
  /** A point to follow. */
  readonly focus?: Point;
  /** With a focus: the least CSS pixels to a world unit. A phone gets three quarters of it. */
  readonly zoom?: number;
  /** With a focus: the most world units from it to a corner of the picture. */
  readonly sight?: number;
  /** For a world whose origin moves: where that is now. */
  readonly origin?: Point;
}

/** The share of the way to its goal that the camera has left after a second. */
const LAG = 0.02;
const PHONE_WIDTH = 600;
/** Round a board that is seen whole, in CSS pixels. */
const [MARGIN_ON_PHONE, MARGIN] = [4, 14];

/** Maps the world onto the screen. */
export class Camera {
  /** CSS pixels to a world unit. */
  scale = 1;
  /** Where the world's origin is on the screen. */
  left = 0;
  top = 0;

  private readonly centre = { x: 0, y: 0 };
  private origin: Point = { x: 0, y: 0 };
  private sizes = '';

  follow(view: View, { width, height }: Surface, dt: number): void {
    const {
      focus = { x: view.width / 2, y: view.height / 2 },
      zoom = 0,
      sight = Infinity,
      origin = this.origin,
    } = view;
    const isPhone = innerWidth < PHONE_WIDTH;
    const margins = 2 * (isPhone ? MARGIN_ON_PHONE : MARGIN);
    const whole = Math.min(Math.max(width - margins, 1) / view.width, Math.max(height - margins, 1) / view.height);
    const near = Math.max(isPhone ? 0.75 * zoom : zoom, Math.hypot(width, height) / 2 / sight);
    const wanted = view.focus ? Math.max(whole, near) : whole;
    // It cuts to a new board or window, and glides within one.
    const sizes = `${view.width} ${view.height} ${width} ${height}`;
    const share = sizes === this.sizes ? 1 - LAG ** dt : 1;
    this.sizes = sizes;
    this.scale += (wanted - this.scale) * share;
    const { centre, scale } = this;
    if (view.focus) {
      centre.x -= origin.x - this.origin.x;
      centre.y -= origin.y - this.origin.y;
    }
    this.origin = origin;
    centre.x += (focus.x - centre.x) * share;
    centre.y += (focus.y - centre.y) * share;
    this.left = offset(centre.x * scale, view.width * scale, width);
    this.top = offset(centre.y * scale, view.height * scale, height);
  }

  toScreen({ x, y }: Point): Point {
    return { x: this.left + x * this.scale, y: this.top + y * this.scale };
  }

  toWorld({ x, y }: Point): Point {
    return { x: (x - this.left) / this.scale, y: (y - this.top) / this.scale };
  }
}

/** Centres on `focus` along one axis, as far as that shows nothing beyond the board's edges. */
function offset(focus: number, board: number, screen: number): number {
  return board <= screen ? (screen - board) / 2 : Math.min(0, Math.max(screen - board, screen / 2 - focus));
}
