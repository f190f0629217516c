// The mouse, touch and keys, as a scene wants them.
import type { Point } from 'miniwits';
import type { Camera } from '../draw/camera.js';
import { distance } from '../geometry.js';
import type { Scene } from '../scenes/scene.js';

/** In world units. */
export interface PointerAction extends Point {
  readonly type: 'down' | 'move' | 'up';
  /** Whether it is pressed, so that a move is a drag. */
  readonly isDown: boolean;
  /** Whether it has been let go where it went down, and so is neither a drag nor a swipe. */
  readonly isTap: boolean;
}

/** How long after the visitor's last press an autopilot takes over again. */
const HANDOVER_SECONDS = 10;
/** In CSS pixels a second. */
const CURSOR_SPEED = 260;
/** How far a tap may stray, in CSS pixels. */
const TAP_RANGE = 10;
const PRESS_KEYS = ['Space', 'Enter'];
const GAME_KEYS = /^(Arrow\w+|Space|Enter|Key\w|Digit\d)$/;

/** The elements that keep a key for themselves while they have the focus. */
function ownersOf(code: string): string {
  if (PRESS_KEYS.includes(code)) return '.own-keys, select, input[type=checkbox], a, button, summary';
  return code.startsWith('Arrow') ? '.own-keys, select, input[type=range]' : '.own-keys, select';
}

export class Input {
  scene?: Scene;
  isDown = false;
  /** Whether the keys, and not a mouse or finger, last moved the pointer. */
  showsCursor = false;

  /** In CSS pixels, since the camera may move under a still mouse. */
  private place?: Point;
  /** Where the present press went down, for as long as it may still be a tap. */
  private tapStart?: Point;
  private finger?: number;
  private readonly held = new Set<string>();
  private idleSeconds = Infinity;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly camera: Camera,
    /** Says whether the page has used a press, which the scene then never gets. */
    private readonly takesPress: (at: Point) => boolean,
  ) {
    const listen = (name: `pointer${'down' | 'move' | 'up' | 'cancel'}`, type: PointerAction['type']): void =>
      canvas.addEventListener(name, (event) => {
        // The first finger on the picture leads, whether or not another is on a button.
        if (event.button > 0 || (this.isDown && event.pointerId !== this.finger)) return;
        if (type === 'down') canvas.setPointerCapture((this.finger = event.pointerId));
        this.showsCursor = false;
        // The browser cancels a press that has become a scroll.
        if (name === 'pointercancel') this.tapStart = undefined;
        else this.place = { x: event.offsetX, y: event.offsetY };
        this.send(type);
      });
    listen('pointerdown', 'down');
    listen('pointermove', 'move');
    listen('pointerup', 'up');
    listen('pointercancel', 'up');
    canvas.addEventListener('pointerleave', () => this.isDown || (this.place = undefined));
    addEventListener('keydown', (event) => this.pressKey(event));
    addEventListener('keyup', ({ code }) => this.releaseKey(code));
    addEventListener('blur', () => this.held.forEach((code) => this.releaseKey(code)));
  }

  /** Where the mouse hovers or a finger rests, in world units. */
  get pointer(): Point | undefined {
    return this.place && this.camera.toWorld(this.place);
  }

  /** The way that the arrow keys or WASD point, as a unit vector. */
  get direction(): Point | undefined {
    const x = Number(this.isHeld('ArrowRight', 'KeyD')) - Number(this.isHeld('ArrowLeft', 'KeyA'));
    const y = Number(this.isHeld('ArrowDown', 'KeyS')) - Number(this.isHeld('ArrowUp', 'KeyW'));
    const length = Math.hypot(x, y);
    return length > 0 ? { x: x / length, y: y / length } : undefined;
  }

  /** Whether nobody is playing, so that an autopilot should. */
  get isIdle(): boolean {
    return this.idleSeconds > HANDOVER_SECONDS;
  }

  isHeld(...codes: string[]): boolean {
    return codes.some((code) => this.held.has(code));
  }

  /** Counts as play. Presses on the picture, its keys and the strip below it already do. */
  wake(): void {
    this.idleSeconds = 0;
  }

  attach(scene: Scene | undefined): void {
    Object.assign(this, { scene, isDown: false, showsCursor: false, idleSeconds: Infinity });
  }

  update(dt: number): void {
    const { direction, canvas } = this;
    this.idleSeconds = this.isDown || this.held.size > 0 ? 0 : this.idleSeconds + dt;
    if (!direction || !this.scene?.usesCursor) return;
    const { x, y } = this.takeCursor();
    this.place = {
      x: Math.min(Math.max(x + direction.x * CURSOR_SPEED * dt, 0), canvas.clientWidth),
      y: Math.min(Math.max(y + direction.y * CURSOR_SPEED * dt, 0), canvas.clientHeight),
    };
    this.send('move');
  }

  private takeCursor(): Point {
    this.showsCursor = true;
    return (this.place ??= { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 });
  }

  private send(type: PointerAction['type']): void {
    if (type === 'up' && !this.isDown) return;
    if (type === 'down' && this.pointer && this.takesPress(this.pointer)) return;
    if (type !== 'move') this.isDown = type === 'down';
    if (this.isDown) this.wake();
    const { pointer, place, isDown } = this;
    if (!pointer || !place) return;
    if (type === 'down') this.tapStart = place;
    else if (this.tapStart && distance(this.tapStart, place) > TAP_RANGE) this.tapStart = undefined;
    this.scene?.onPointer?.({ ...pointer, type, isDown, isTap: type === 'up' && this.tapStart !== undefined });
  }

  private pressKey(event: KeyboardEvent): void {
    const { code, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !GAME_KEYS.test(code)) return;
    if (target instanceof Element && target.closest(ownersOf(code))) return;
    event.preventDefault();
    if (event.repeat) return;
    this.held.add(code);
    this.wake();
    this.scene?.onKey?.(code);
    if (!this.scene?.usesCursor || !PRESS_KEYS.includes(code)) return;
    this.takeCursor();
    this.send('down');
  }

  private releaseKey(code: string): void {
    if (this.held.delete(code) && this.showsCursor && PRESS_KEYS.includes(code)) this.send('up');
  }
}
