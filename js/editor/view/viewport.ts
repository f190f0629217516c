// Pans and zooms a diagram, with d3-zoom.
import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import type { Diagram } from '../../inspector/boxes.js';
import { svg } from '../../inspector/dom.js';

const MARGIN = 28;
/** A diagram is fitted only between these scales. A larger one is shown from its first box. */
const [LEAST_FIT, MOST_FIT] = [0.55, 1.25];

export class Viewport {
  readonly layer = svg('g');
  readonly element = svg('svg', 'viewport', this.layer);
  /** Whether the user has moved it, after which it stays where it is until told to fit. */
  private isHeld = false;
  private diagram: Diagram | undefined;
  private readonly zoom = zoom<SVGElement, unknown>()
    .scaleExtent([0.05, 3])
    .filter(({ type, button, target }) => type === 'wheel' || (!button && !(target as Element).closest('[data-id]')))
    .on('zoom', ({ transform, sourceEvent }) => {
      this.layer.setAttribute('transform', String(transform));
      this.isHeld ||= Boolean(sourceEvent);
    });
  private readonly selection = select(this.element).call(this.zoom).on('dblclick.zoom', null);

  constructor() {
    new ResizeObserver(() => this.isHeld || this.fit()).observe(this.element);
  }

  show(content: SVGElement, diagram: Diagram, isAnother: boolean): void {
    this.diagram = diagram;
    this.layer.replaceChildren(content);
    if (isAnother || !this.isHeld) this.fit();
  }

  fit(): void {
    const { diagram } = this;
    const { clientWidth: width, clientHeight: height } = this.element;
    this.isHeld = false;
    if (diagram === undefined || width === 0) return;
    const whole = Math.min((width - 2 * MARGIN) / diagram.width, (height - 2 * MARGIN) / diagram.height);
    const scale = Math.min(Math.max(whole, LEAST_FIT), MOST_FIT);
    const offset = (room: number, length: number, first: number): number =>
      length * scale <= room
        ? (room - length * scale) / 2
        : Math.min(MARGIN, Math.max(room / 2 - first * scale, room - MARGIN - length * scale));
    const [{ x, y }] = diagram.boxes;
    const transform = zoomIdentity
      .translate(offset(width, diagram.width, x), offset(height, diagram.height, y))
      .scale(scale);
    this.zoom.transform(this.selection, transform);
  }

  scaleBy(factor: number): void {
    this.isHeld = true;
    this.zoom.scaleBy(this.selection, factor);
  }

  /** Pans as little as brings an element into view. */
  bringIntoView(element: Element): void {
    const [inner, outer] = [element, this.element].map((each) => each.getBoundingClientRect());
    const shift = (before: number, after: number): number =>
      before < 0 ? MARGIN - before : after < 0 ? after - MARGIN : 0;
    const [x, y] = [
      shift(inner.left - outer.left, outer.right - inner.right),
      shift(inner.top - outer.top, outer.bottom - inner.bottom),
    ];
    if (outer.width === 0 || (x === 0 && y === 0)) return;
    const { k } = zoomTransform(this.element);
    this.isHeld = true;
    this.zoom.translateBy(this.selection, x / k, y / k);
  }
}
