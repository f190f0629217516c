// Follows a press that may become a drag. The browser's own drag and drop does not work by touch, or from SVG.
import type { Point } from '../../api.js';

/** In pixels: how far a pointer may move and still be a click. */
const SLOP = 5;

export interface DragHandlers {
  /** Points are in the window's pixels. */
  move(at: Point): void;
  drop(at: Point): void;
  /** Called last, however it ends. */
  end?(): void;
  click?(): void;
}

export function drag(start: PointerEvent, { move, drop, end, click }: DragHandlers): void {
  const controller = new AbortController();
  let isDragging = false;
  const finish = (last?: () => void): void => {
    controller.abort();
    last?.();
    end?.();
  };
  const listen = (name: 'pointermove' | 'pointerup' | 'pointercancel', handle: (at: Point) => void): void =>
    addEventListener(
      name,
      (event) => event.pointerId === start.pointerId && handle({ x: event.clientX, y: event.clientY }),
      {
        signal: controller.signal,
      },
    );
  listen('pointermove', (at) => {
    isDragging ||= Math.hypot(at.x - start.clientX, at.y - start.clientY) > SLOP;
    if (isDragging) move(at);
  });
  listen('pointerup', (at) => finish(isDragging ? () => drop(at) : click));
  listen('pointercancel', () => finish());
  addEventListener('keydown', ({ key }) => key === 'Escape' && finish(), { signal: controller.signal, capture: true });
}
