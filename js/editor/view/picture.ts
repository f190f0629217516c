// Draws the workspace's diagram as the inspector would, and adds what only the editor has: ports, curves and faults.
import type { PartStatus } from '../../debug/index.js';
import type { Box, Diagram } from '../../inspector/boxes.js';
import { svg } from '../../inspector/dom.js';
import { Drawing } from '../../inspector/drawing.js';
import type { Edge } from '../../inspector/graph.js';
import { layOutStates, layOutTree } from '../../inspector/layout.js';
import { wasTaken } from '../../inspector/part-graph.js';
import type { Brain } from '../brain/brain.js';
import { curvePath } from '../brain/curves.js';
import { CURVE_INSET, machineAt, treeAt } from '../brain/graph.js';
import { insideOf } from '../brain/parts.js';
import { idOf, parentOf, pathOf, type Item, type Path } from '../text/items.js';
import { translate } from '../words/problems.js';
import type { Workspace } from '../workspace.js';
import { familyOf } from './families.js';

export class Picture {
  readonly isMachine: boolean;
  readonly diagram: Diagram;
  readonly drawing: Drawing;
  /** Its boxes and its transitions, by id. */
  readonly elements = new Map<string, SVGElement>();
  private readonly items = new Map<string, Item | undefined>();

  constructor(private readonly workspace: Workspace) {
    const { brain, scope, words } = workspace;
    this.isMachine = brain.shapeAt(scope)?.isMachine === true;
    this.diagram = this.isMachine
      ? layOutStates(machineAt(brain, scope, words), { direction: 'TB', innerDirection: 'TB', isDetailed: true })
      : layOutTree(treeAt(brain, scope, words));
    this.drawing = new Drawing(this.diagram);
    for (const [box, element] of this.drawing.boxes) this.decorate(brain, box, element);
    for (const [{ edges, isArrow }, element] of this.drawing.wires)
      if (isArrow) this.elements.set(edges[0].id, element);
  }

  private decorate(brain: Brain, { vertex, width, height, inner }: Box, element: SVGElement): void {
    const path = pathOf(vertex.id);
    const [item, shape] = [brain.at(path), brain.shapeAt(path)];
    // The `any` inside a state has the id of that state, which is drawn first.
    if (!this.elements.has(vertex.id)) this.elements.set(vertex.id, element);
    this.items.set(vertex.id, vertex.look === 'slot' ? undefined : item);
    if (vertex.look === 'node' && shape?.union) {
      element.dataset.family = familyOf(shape);
      element.append(svg('path', { class: 'stripe', d: `M3.5 7V${height - 7}` }));
      if (insideOf(brain, path))
        element.append(svg('path', { class: 'door', d: `M${width - 8} ${height / 2 - 4}l4 4-4 4` }));
    }
    if (this.isMachine) {
      const port = svg('circle', { class: 'port', cx: width, cy: inner ? 14 : height / 2, r: 5 });
      port.append(svg('title', '', this.workspace.words.port));
      element.append(port);
    }
    for (const consideration of vertex.inset ? (item as Item).childrenOf('considerations') : []) {
      const d = curvePath(consideration, CURVE_INSET - 10, height - 14);
      element.append(svg('path', { class: 'spark', d, transform: `translate(${width - CURVE_INSET + 2} 7)` }));
    }
  }

  /** The id of the box or the transition that stands for a path, which may be inside it. */
  idAround(path: Path): string | undefined {
    for (let outer = path; outer.length > 0; outer = parentOf(outer))
      if (this.elements.has(idOf(outer))) return idOf(outer);
    return undefined;
  }

  markFaults(): void {
    const { faults, language } = this.workspace;
    for (const badge of this.drawing.element.querySelectorAll('.badge')) badge.remove();
    for (const element of this.drawing.element.querySelectorAll('.faulty')) element.classList.remove('faulty');
    for (const { path = [], message } of faults) {
      const element = this.elements.get(this.idAround(path) ?? '');
      element?.classList.add('faulty');
      if (element?.matches('.box'))
        element.append(
          svg(
            'g',
            'badge',
            svg('title', '', translate(message, language)),
            svg('circle', { r: 7 }),
            svg('text', { y: 4 }, '!'),
          ),
        );
    }
  }

  /** Shows the selection, the breakpoints, and what the selected agent runs. */
  color(): void {
    const { runner, document, selection } = this.workspace;
    const { report, tree } = runner.monitor;
    const inspection = runner.ownerOf(report?.subject?.brain) === document ? report?.subject?.inspection : undefined;
    // A subtree has parts for each of its uses, of which the running one is shown.
    const parts = new Map<string, number>();
    for (const { id, source } of (inspection && tree?.parts) ?? [])
      if (!parts.has(source) || inspection?.statuses[id] === 'running') parts.set(source, id);
    const partOf = (id: string): number | undefined => {
      const item = this.items.get(id);
      const type = item?.textOf('type');
      const part = item && (parts.get(item.source) ?? parts.get(`${item.source}.do`));
      // The game may run a version from before the latest edits.
      return part !== undefined && (!type || tree?.parts[part].type === type) ? part : undefined;
    };
    const statusOf = (id: string): PartStatus => inspection?.statuses[partOf(id) ?? -1] ?? 'idle';
    const isTaken = ({ id, from, to }: Edge): boolean =>
      statusOf(to) === 'running' &&
      (id === '' ||
        (tree !== null &&
          inspection !== undefined &&
          wasTaken(tree, inspection, partOf(from) ?? -2, partOf(to) as number)));
    this.drawing.color({
      picked: this.idAround(selection),
      statusOf,
      wasTaken: isTaken,
      hasBreakpoint: (id) => document.breakpoints.has(id),
    });
  }
}
