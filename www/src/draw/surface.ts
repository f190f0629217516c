/** Filling more pixels than this in each frame costs more than the sharpness is worth. */
const MAX_PIXELS = 1_600_000;

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('Canvas 2D is not available');
  return context;
}

/** A canvas whose pixels follow its size on the page, and which is drawn on in CSS pixels. */
export class Surface {
  readonly context: CanvasRenderingContext2D;
  width = 1;
  height = 1;
  /** Canvas pixels to a CSS pixel. */
  density = 1;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.context = contextOf(canvas);
  }

  /** Call it before drawing each frame. */
  fit(): void {
    const { canvas } = this;
    this.width = Math.max(canvas.clientWidth, 1);
    this.height = Math.max(canvas.clientHeight, 1);
    this.density = Math.min(devicePixelRatio, 2, Math.sqrt(MAX_PIXELS / (this.width * this.height)));
    const [width, height] = [Math.ceil(this.width * this.density), Math.ceil(this.height * this.density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.context.setTransform(this.density, 0, 0, this.density, 0, 0);
  }
}
