// What the panes have in common.
import type { BrainTree, Inspection, Language } from '../debug/index.js';
import type { LoggedSession } from './logged-session.js';
import type { Words } from './words.js';

/** @internal */
export interface Context {
  readonly session: LoggedSession;
  readonly language: Language;
  readonly words: Words;
  readonly isReplay: boolean;
  readonly yUp: boolean;
  /** Shows the result of something that the user has done, without waiting for the next update. */
  refresh(): void;
}

/** @internal The selected agent, as of this update. */
export interface Subject {
  readonly inspection: Inspection;
  readonly tree: BrainTree | null;
}

/** @internal */
export interface Pane {
  readonly element: HTMLElement;
  /** Called about ten times a second while it is in view. There is no subject if the agent does not exist. */
  update(subject: Subject | undefined): void;
  /** Called in every frame while it is in view. */
  draw?(): void;
}

/** @internal Sizes a canvas to its box, clears it, and returns its context in CSS pixels. */
export function beginCanvas(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}
