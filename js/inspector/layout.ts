// Places a tree's nodes with d3-hierarchy, and a machine's states with dagre.
import { Graph, layout } from '@dagrejs/dagre';
import { hierarchy, tree, type HierarchyNode } from 'd3-hierarchy';
import type { Point } from '../api.js';
import { boxOf, fit, type Box, type Diagram, type Wire } from './boxes.js';
import type { Edge, Machine, Vertex } from './graph.js';

type Direction = 'LR' | 'TB';

const DIRECTIONS: readonly Direction[] = ['LR', 'TB'];
const MARGIN = 2;
const LEVEL_GAP = 24;
const SIBLING_GAP = 7;
const LABEL_HEIGHT = 14;
/** With more boxes and wires than this, dagre cannot keep up with typing. The boxes then go in rows. */
const MAX_LAYERED = 120;
const ROW_GAP = 56;
const MAX_REMEMBERED = 64;

/** Moves everything to the origin. Dagre's own size leaves out the wires that go round the boxes. */
function frame(boxes: Box[], wires: Wire[]): Diagram {
  const labels = wires.flatMap(({ label }) => label ?? []);
  const points = [...boxes, ...wires.flatMap((wire) => wire.points)] as (Point & Partial<Box>)[];
  const extents = [...points, ...labels.map(({ x, y, width }) => ({ x: x - width / 2, y, width, height: 0 }))];
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width = 0, height = 0 } of extents)
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x + width),
      Math.max(bottom, y + height),
    ];
  for (const point of [...points, ...labels])
    Object.assign(point, { x: point.x - left + MARGIN, y: point.y - top + MARGIN });
  return { width: right - left + 2 * MARGIN, height: bottom - top + 2 * MARGIN, boxes, wires };
}

/** @internal From left to right. Children keep their order, which is their priority. */
export function layOutTree(root: Vertex): Diagram {
  const top = hierarchy(root, ({ children }) => children);
  const boxes = new Map<HierarchyNode<Vertex>, Box>();
  // With one width for each level, siblings line up.
  const widths: number[] = [];
  top.eachBefore((node) => {
    const box = boxOf(node.data);
    boxes.set(node, box);
    widths[node.depth] = Math.max(widths[node.depth] ?? 0, box.width);
  });
  const boxAt = (node: HierarchyNode<Vertex>): Box => boxes.get(node) as Box;
  const lefts = widths.map((_, depth) => widths.slice(0, depth).reduce((sum, width) => sum + width + LEVEL_GAP, 0));
  const wires: Wire[] = [];
  tree<Vertex>()
    .nodeSize([1, 1])
    .separation((a, b) => (boxAt(a).height + boxAt(b).height) / 2 + SIBLING_GAP * (a.parent === b.parent ? 1 : 2))(top)
    .eachBefore((node) => {
      const { depth, parent, data, x: y } = node;
      Object.assign(boxAt(node), { x: lefts[depth], y: y - boxAt(node).height / 2, width: widths[depth] });
      if (parent === null) return;
      const edge = { id: '', from: parent.data.id, to: data.id, label: '', detail: '' };
      const points = [
        { x: lefts[depth] - LEVEL_GAP, y: parent.x },
        { x: lefts[depth], y },
      ];
      wires.push({ isArrow: false, edges: [edge], points });
    });
  return frame([...boxes.values()], wires);
}

/** A wire, and the numbers of the boxes at its ends. */
type Join = [wire: Wire, from: number, to: number];

const layered = new Map<string, Graph>();

function arrangeInLayers(boxes: Box[], joins: Join[], rankdir: Direction): void {
  const sizes = boxes.map(({ width, height }) => ({ width, height }));
  const labels = joins.map(([{ label }]) =>
    label ? { width: label.width, height: LABEL_HEIGHT, labelpos: 'c' as const } : {},
  );
  const initial = boxes.findIndex(({ vertex }) => vertex.isInitial);
  const any = boxes.findIndex(({ vertex }) => vertex.look === 'any');
  const key = JSON.stringify([rankdir, initial, sizes, labels, joins.map(([, from, to]) => [from, to])]);
  let graph = layered.get(key);
  if (graph === undefined) {
    const made = (graph = new Graph({ multigraph: true }).setGraph({ rankdir, nodesep: 22, edgesep: 12, ranksep: 28 }));
    sizes.forEach((size, at) => made.setNode(`${at}`, size));
    // Dagre breaks cycles along the first way that it finds, and this unseen edge starts that at the initial state.
    if (initial >= 0 && any >= 0) made.setEdge(`${any}`, `${initial}`, {}, 'initial');
    joins.forEach(([, from, to], at) => made.setEdge(`${from}`, `${to}`, labels[at], `${at}`));
    layout(made);
    if (layered.size >= MAX_REMEMBERED) layered.clear();
    layered.set(key, made);
  }
  for (const [at, box] of boxes.entries()) {
    const { x, y } = graph.node(`${at}`);
    Object.assign(box, { x: x - box.width / 2, y: y - box.height / 2 });
  }
  for (const [at, [wire, from, to]] of joins.entries()) {
    const { points, x, y } = graph.edge(`${from}`, `${to}`, `${at}`);
    wire.points = (points as Point[]).map((point) => ({ ...point }));
    if (wire.label) Object.assign(wire.label, { x, y });
  }
}

/** Where the line from a box's middle to a point leaves the box. */
function borderOf({ x, y, width, height }: Box, toward: Point): Point {
  const [across, down] = [toward.x - x - width / 2, toward.y - y - height / 2];
  const share = 0.5 / Math.max(Math.abs(across) / width, Math.abs(down) / height);
  return { x: x + width / 2 + share * across, y: y + height / 2 + share * down };
}

function arrangeInRows(boxes: Box[], joins: Join[]): void {
  const columns = Math.ceil(Math.sqrt(boxes.length / 2));
  const [width, height] = (['width', 'height'] as const).map((side) => Math.max(...boxes.map((box) => box[side])));
  boxes.forEach((box, at) => {
    box.x = (at % columns) * (width + 2 * ROW_GAP);
    box.y = Math.floor(at / columns) * (height + ROW_GAP);
  });
  for (const [wire, from, to] of joins) {
    const [a, b] = [boxes[from], boxes[to]];
    // The bend parts a wire from the one that comes back.
    const bend = (from < to ? 1 : -1) * 0.6 * ROW_GAP;
    const middle = { x: (a.x + b.x + a.width) / 2 + bend / 2, y: (a.y + b.y + a.height) / 2 + bend };
    wire.points = [borderOf(a, middle), middle, borderOf(b, middle)];
    if (wire.label) Object.assign(wire.label, { x: middle.x, y: middle.y - bend / 4 });
  }
}

/** @internal */
export interface StateOptions {
  readonly direction: Direction;
  readonly innerDirection: Direction;
  /** Gives each transition a wire of its own, with its label, and shows `any` even if nothing leaves it. */
  readonly isDetailed: boolean;
}

/** @internal A transition is drawn between the boxes that hold its ends. */
export function layOutStates({ any, transitions }: Machine, options: StateOptions): Diagram {
  const { direction, innerDirection, isDetailed } = options;

  function layOutWithin(holder: Vertex, edges: readonly Edge[]): Diagram {
    const states = holder.children;
    const places = new Map<string, { at: number; vertex: Vertex }>([
      [holder.id, { at: states.length, vertex: holder }],
    ]);
    states.forEach((state, at) => hierarchy(state).each(({ data }) => places.set(data.id, { at, vertex: data })));
    const inner = states.map((): Edge[] => []);
    const joins = new Map<unknown, Join>();
    for (const edge of edges) {
      const [from, to] = [places.get(edge.from), places.get(edge.to)];
      if (from === undefined || to === undefined) continue;
      if (from.at === to.at && to.vertex !== states[to.at]) {
        inner[to.at]?.push(edge);
      } else if (isDetailed) {
        const start = from.vertex === (states[from.at] ?? holder) ? '' : `${from.vertex.title}: `;
        const end = to.vertex === states[to.at] ? '' : ` → ${to.vertex.title}`;
        const label = { ...fit(start + edge.label + end, 10), x: 0, y: 0 };
        joins.set(edge, [{ isArrow: true, edges: [edge], points: [], label }, from.at, to.at]);
      } else if (from.at !== to.at) {
        const key = `${from.at} ${to.at}`;
        if (!joins.has(key)) joins.set(key, [{ isArrow: true, edges: [], points: [] }, from.at, to.at]);
        joins.get(key)?.[0].edges.push(edge);
      }
    }
    const all = [...joins.values()];
    const boxes = states.map((state, at) =>
      boxOf(state, state.children.length > 0 ? layOutWithin(state, inner[at]) : undefined),
    );
    if ((isDetailed && holder === any) || states.length === 0 || all.some(([, from]) => from === states.length))
      boxes.push(boxOf({ ...any, id: holder.id }));
    if (boxes.length + all.length > MAX_LAYERED) arrangeInRows(boxes, all);
    else arrangeInLayers(boxes, all, holder === any ? direction : innerDirection);
    return frame(
      boxes,
      all.map(([wire]) => wire),
    );
  }

  return layOutWithin(any, transitions);
}

/** @internal The lowest of the ways to lay a machine out that is no wider than `room`, or else the narrowest. */
export function layOutMachine(machine: Machine, room: number): Diagram {
  const ways = DIRECTIONS.flatMap((direction) =>
    DIRECTIONS.map((innerDirection) => layOutStates(machine, { direction, innerDirection, isDetailed: false })),
  );
  return ways.sort((a, b) => Math.max(a.width, room) - Math.max(b.width, room) || a.height - b.height)[0];
}
