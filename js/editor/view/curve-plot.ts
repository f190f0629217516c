// A consideration's curve, which can be bent by dragging.
import type { Point } from '../../api.js';
import { svg } from '../../inspector/dom.js';
import { clamp, curvePath, pointsOf, round } from '../brain/curves.js';
import type { Edit } from '../text/edit.js';
import type { Item, Path } from '../text/items.js';
import { drag } from './drag.js';

const [WIDTH, HEIGHT, MARGIN] = [240, 84, 8];

/** Makes the curve follow a point, each of whose coordinates is from 0 to 1. */
function bend(edit: Edit, path: Path, { x, y: shown }: Point): void {
  const item = edit.at(path) as Item;
  const y = item.get('invert')?.value === true ? 1 - shown : shown;
  const points = pointsOf(item);
  if (points.length > 0) {
    // The nearest cannot pass another, so they stay in order.
    const gaps = points.map((point) => Math.abs(point.x - x));
    return edit.set([...path, 'points', gaps.indexOf(Math.min(...gaps))], [round(x), round(y)]);
  }
  if (['logistic', 'step'].includes(item.textOf('curve'))) return edit.set([...path, 'midpoint'], round(x));
  const inside = (value: number): number => Math.min(Math.max(value, 0.02), 0.98);
  edit.set([...path, 'curve'], 'power');
  edit.set([...path, 'exponent'], round(Math.log(inside(y)) / Math.log(inside(x))));
}

export class CurvePlot {
  readonly element: SVGElement;
  private readonly curve = svg('g');

  /** `onDone` follows the last `onBend` of a drag. */
  constructor(label: string, onBend: (bend: (edit: Edit, path: Path) => void) => void, onDone: () => void) {
    const frame = svg('rect', { width: WIDTH, height: HEIGHT });
    const viewBox = `${-MARGIN} ${-MARGIN} ${WIDTH + 2 * MARGIN} ${HEIGHT + 2 * MARGIN}`;
    const grid = svg('path', { class: 'grid', d: `M${WIDTH / 2} 0V${HEIGHT}M0 ${HEIGHT / 2}H${WIDTH}` });
    this.element = svg('svg', { class: 'plot', viewBox }, svg('title', '', label), frame, grid, this.curve);
    const move = ({ x, y }: Point): void => {
      const { left, bottom, width, height } = frame.getBoundingClientRect();
      onBend((edit, path) => bend(edit, path, { x: clamp((x - left) / width), y: clamp((bottom - y) / height) }));
    };
    this.element.addEventListener('pointerdown', (event) => drag(event, { move, drop: move, end: onDone }));
  }

  show(consideration: Item): void {
    const isInverted = consideration.get('invert')?.value === true;
    const dots = pointsOf(consideration).map(({ x, y }) =>
      svg('circle', { cx: clamp(x) * WIDTH, cy: clamp(isInverted ? y : 1 - y) * HEIGHT, r: 4 }),
    );
    this.curve.replaceChildren(svg('path', { class: 'spark', d: curvePath(consideration, WIDTH, HEIGHT) }), ...dots);
  }
}
