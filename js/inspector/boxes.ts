// Sizes a vertex's box to its words.
import type { Point } from '../api.js';
import type { Edge, Vertex } from './graph.js';
import { FONTS } from './shared-style.js';

/** @internal Placed by its top left corner. One with an `inner` diagram is a state that holds states. */
export interface Box extends Point {
  readonly vertex: Vertex;
  readonly title: string;
  readonly caption: string;
  width: number;
  readonly height: number;
  readonly inner?: Diagram;
}

/** @internal A line from a parent to a child, or an arrow for one or more transitions between two boxes. */
export interface Wire {
  readonly isArrow: boolean;
  readonly edges: Edge[];
  points: Point[];
  /** Placed by its middle. */
  readonly label?: Point & { readonly text: string; readonly width: number };
}

/** @internal */
export interface Diagram {
  readonly width: number;
  readonly height: number;
  readonly boxes: Box[];
  readonly wires: Wire[];
}

/** @internal The room for a state's name above the states inside it. */
export const HEADING = 26;
const PADDING = 10;
const MAX_TEXT_WIDTH = 150;
/** Widths are multiples of this, so that most keystrokes in the editor move nothing. */
const GRAIN = 8;
const MAX_REMEMBERED = 10_000;

let ruler: CanvasRenderingContext2D | undefined;
const fitted = new Map<string, { text: string; width: number }>();

/** @internal The text, cut short if it is long, and its width. The fonts are the system's, so none is waited for. */
export function fit(whole: string, size: number): { text: string; width: number } {
  const key = `${size} ${whole.slice(0, 80)}`;
  const known = fitted.get(key);
  if (known !== undefined) return known;
  const context = (ruler ??= document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D);
  context.font = `${size}px ${FONTS}`;
  const letters = Array.from(whole.slice(0, 80));
  let text = letters.join('');
  for (; context.measureText(text).width > MAX_TEXT_WIDTH; letters.pop()) text = `${letters.join('')}…`;
  const result = { text, width: GRAIN * Math.ceil(context.measureText(text).width / GRAIN) };
  if (fitted.size >= MAX_REMEMBERED) fitted.clear();
  fitted.set(key, result);
  return result;
}

/** @internal */
export function boxOf(vertex: Vertex, inner?: Diagram): Box {
  const [title, caption] = [fit(vertex.title, 12), fit(inner ? '' : vertex.caption, 10)];
  const width = Math.max(title.width, caption.width, inner?.width ?? 0) + 2 * PADDING + (vertex.inset ?? 0);
  const height = inner ? inner.height + HEADING + PADDING : caption.text === '' ? 28 : 38;
  return { vertex, title: title.text, caption: caption.text, width: Math.ceil(width), height, inner, x: 0, y: 0 };
}
