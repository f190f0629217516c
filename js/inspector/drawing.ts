// Draws a diagram as SVG, and colours it.
import type { Point } from '../api.js';
import type { PartStatus } from '../debug/index.js';
import { HEADING, type Box, type Diagram, type Wire } from './boxes.js';
import { svg } from './dom.js';
import type { Edge } from './graph.js';

/** @internal Vertices and transitions are given by their ids. */
export interface Colors {
  readonly picked: string | undefined;
  statusOf(id: string): PartStatus;
  hasBreakpoint(id: string): boolean;
  wasTaken(edge: Edge): boolean;
}

const place = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
const middle = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

function curveThrough(points: Point[]): string {
  const bends = points.slice(1, -1).map((point, at) => `Q${place(point)} ${place(middle(point, points[at + 2]))}`);
  return `M${place(points[0])}L${place(middle(points[0], points[1]))}${bends.join('')}L${place(points[points.length - 1])}`;
}

function arrowAt(points: Point[]): SVGElement {
  const [before, tip] = points.slice(-2);
  const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  return svg('path', {
    class: 'head',
    d: 'M0 0L-7 3.5V-3.5z',
    transform: `translate(${place(tip)}) rotate(${degrees})`,
  });
}

function branch([from, to]: Point[]): string {
  const { x } = middle(from, to);
  return `M${place(from)}C${place({ x, y: from.y })} ${place({ x, y: to.y })} ${place(to)}`;
}

/** @internal Each box, and each wire of one transition, has its id in `data-id`. */
export class Drawing {
  readonly element: SVGElement;
  readonly boxes: [Box, SVGElement][] = [];
  readonly wires: [Wire, SVGElement][] = [];

  /** With `onPick`, each box is a button. */
  constructor(
    diagram: Diagram,
    private readonly onPick?: (id: string) => void,
  ) {
    this.element = this.drawAll(diagram);
  }

  private drawAll({ boxes, wires }: Diagram): SVGElement {
    const group = svg('g');
    for (const wire of wires) group.append(this.drawWire(wire));
    for (const box of boxes) group.append(this.drawBox(box));
    return group;
  }

  private drawWire(wire: Wire): SVGElement {
    const { isArrow, edges, points, label } = wire;
    const element = isArrow
      ? svg(
          'g',
          { class: 'wire', 'data-id': edges[0].id || undefined },
          svg('title', '', edges.map(({ detail }) => detail).join('\n')),
          svg('path', { class: 'reach', d: curveThrough(points) }),
          svg('path', { d: curveThrough(points) }),
          arrowAt(points),
          label && svg('text', { x: label.x, y: label.y + 3, 'text-anchor': 'middle' }, label.text),
        )
      : svg('g', 'wire', svg('path', { d: branch(points) }));
    this.wires.push([wire, element]);
    return element;
  }

  private drawBox(box: Box): SVGElement {
    const { vertex, title, caption, width, height, inner } = box;
    const { id, look, label, detail } = vertex;
    const isRound = inner === undefined && (look === 'any' || look === 'state');
    const text = { x: isRound ? width / 2 : 10, 'text-anchor': isRound ? 'middle' : undefined };
    const element = svg(
      'g',
      { class: `box ${look}${inner ? ' holder' : ''}`, 'data-id': id, 'aria-label': look === 'any' ? title : label },
      look !== 'any' && svg('title', '', [label, detail].filter(Boolean).join('\n')),
      svg('rect', { width, height, rx: isRound ? height / 2 : 7 }),
      svg('text', { ...text, y: caption === '' ? 18 : 16 }, title),
      caption !== '' && svg('text', { ...text, class: 'caption', y: 30 }, caption),
      svg('circle', { class: 'stop', cx: width - 5, cy: 4, r: 5 }),
    );
    this.boxes.push([box, element]);
    if (look !== 'any') this.makeButton(element, id);
    const held = inner && this.drawAll(inner);
    held?.setAttribute('transform', `translate(${(width - (inner as Diagram).width) / 2} ${HEADING})`);
    return svg('g', { transform: `translate(${place(box)})` }, element, held);
  }

  private makeButton(element: SVGElement, id: string): void {
    const { onPick } = this;
    if (onPick === undefined) return;
    element.role = 'button';
    element.tabIndex = 0;
    element.addEventListener('click', () => onPick(id));
    element.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      onPick(id);
    });
  }

  color({ picked, statusOf, hasBreakpoint, wasTaken }: Colors): void {
    for (const [{ vertex }, box] of this.boxes) {
      const status = vertex.look === 'any' ? 'idle' : statusOf(vertex.id);
      if (box.dataset.status !== status) box.dataset.status = status;
      box.classList.toggle('picked', vertex.id === picked);
      box.classList.toggle('breaks', vertex.look !== 'any' && hasBreakpoint(vertex.id));
    }
    for (const [{ isArrow, edges }, wire] of this.wires) {
      wire.classList.toggle('picked', edges[0].id === picked);
      wire.classList.toggle('taken', edges.some(wasTaken));
      wire.classList.toggle('open', isArrow && edges.some(({ from }) => statusOf(from) === 'running'));
    }
  }
}
