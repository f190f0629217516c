import type { Point } from 'miniwits';

/** Where the mouse or a finger is on an element, in CSS pixels. */
export class Pointer {
  private place?: Point;
  private hasLeft = false;

  constructor(target: HTMLElement) {
    const move = ({ isPrimary, offsetX, offsetY }: PointerEvent): void => {
      if (!isPrimary) return;
      this.place = { x: offsetX, y: offsetY };
      this.hasLeft = false;
    };
    target.addEventListener('pointerdown', move);
    target.addEventListener('pointermove', move);
    // A finger also leaves when it lifts.
    target.addEventListener('pointerleave', ({ isPrimary }) => (this.hasLeft ||= isPrimary));
  }

  /** Call it once a frame. The last place is still given once after leaving, or a quick tap would be missed. */
  read(): Point | undefined {
    const { place } = this;
    if (this.hasLeft) this.place = undefined;
    return place;
  }
}
