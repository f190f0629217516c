// The graph: selecting, dragging parts about, and drawing transitions.
import type { Point } from '../../api.js';
import { html, iconButton, svg } from '../../inspector/dom.js';
import type { Brain } from '../brain/brain.js';
import { roleAt } from '../brain/parts.js';
import { move, place, type Clip, type Side } from '../brain/placing.js';
import { connect } from '../brain/states.js';
import type { Edit } from '../text/edit.js';
import { idOf, lastOf, pathOf, type Path } from '../text/items.js';
import type { Workspace } from '../workspace.js';
import { drag } from './drag.js';
import { Picture } from './picture.js';
import { Viewport } from './viewport.js';
import { Memo } from './widgets.js';

/** The share of a box's height, at its top and at its bottom, where a drop goes beside it. */
const EDGE_SHARE = 0.28;
/** In pixels: how far above or below a box a drop still counts as beside it. */
const GAP_REACH = 10;

interface Target {
  readonly path: Path;
  readonly side: Side;
  readonly element?: Element;
}

/** A drop, as an edit. */
type Drop = (brain: Brain<Edit>, target: Target) => Path | undefined;

export class Canvas {
  readonly element: HTMLElement;
  readonly viewport = new Viewport();
  private picture: Picture | undefined;
  private readonly veil = html('p', 'veil');
  private readonly hint = html('p', 'hint');
  private readonly memos = { picture: new Memo(), scope: new Memo(), faults: new Memo(), selection: new Memo() };

  constructor(private readonly workspace: Workspace) {
    const { words } = workspace;
    const { viewport } = this;
    const zoom = html(
      'div',
      'zoom',
      iconButton('plus', words.zoomIn, () => viewport.scaleBy(1.3)),
      iconButton('minus', words.zoomOut, () => viewport.scaleBy(1 / 1.3)),
      iconButton('fit', words.fit, () => viewport.fit()),
    );
    const attributes = { class: 'canvas', tabindex: 0, role: 'application', 'aria-label': words.graph };
    this.element = html('div', attributes, viewport.element, zoom, this.hint, this.veil);
    viewport.element.addEventListener('pointerdown', (event) => this.press(event));
    viewport.element.addEventListener('dblclick', ({ clientX: x, clientY: y }) => {
      const id = this.elementAt({ x, y })?.dataset.id;
      if (id !== undefined) workspace.enter(pathOf(id));
    });
  }

  update(): void {
    const { document, scope, selection, faults, brain, words } = this.workspace;
    const { memos } = this;
    const isDrawable = document.parsed.isWhole && brain.at(scope) !== undefined;
    this.veil.hidden = isDrawable;
    this.veil.textContent = words.mendText;
    if (!isDrawable) return;
    const isAnother = memos.scope.hasChanged(document, idOf(scope));
    const isRedrawn = memos.picture.hasChanged(document.text) || isAnother;
    if (isRedrawn) {
      this.picture = new Picture(this.workspace);
      this.viewport.show(this.picture.drawing.element, this.picture.diagram, isAnother);
      this.hint.textContent = this.picture.isMachine ? words.machineHint : words.treeHint;
    }
    const picture = this.picture as Picture;
    if (memos.faults.hasChanged(faults) || isRedrawn) picture.markFaults();
    picture.color();
    const selected = picture.elements.get(picture.idAround(selection) ?? '');
    const isTop = idOf(selection) === idOf(scope);
    if ((memos.selection.hasChanged(idOf(selection)) || isRedrawn) && selected && !isTop)
      this.viewport.bringIntoView(selected);
  }

  updateLive(): void {
    if (this.veil.hidden) this.picture?.color();
  }

  /** Selects the nearest box in a direction. */
  step(across: number, down: number): void {
    const { picture, workspace } = this;
    const middleOf = (element: Element): Point => {
      const { left, top, height } = element.getBoundingClientRect();
      return { x: left, y: top + height / 2 };
    };
    const present = picture?.elements.get(picture.idAround(workspace.selection) ?? '');
    if (picture === undefined || present === undefined) return workspace.select(workspace.scope);
    const from = middleOf(present);
    const ranked = [...picture.elements].flatMap(([id, element]) => {
      const { x, y } = middleOf(element);
      const [ahead, aside] = [
        (x - from.x) * across + (y - from.y) * down,
        Math.abs((x - from.x) * down + (y - from.y) * across),
      ];
      return ahead > 4 ? { id, cost: ahead + 2 * aside } : [];
    });
    const [nearest] = ranked.sort((a, b) => a.cost - b.cost);
    if (nearest) workspace.select(pathOf(nearest.id));
  }

  private elementAt({ x, y }: Point, selector = '[data-id]'): SVGElement | undefined {
    const hits = (this.element.getRootNode() as ShadowRoot).elementsFromPoint(x, y);
    return hits.map((hit) => hit.closest<SVGElement>(selector)).find(Boolean) ?? undefined;
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    // A field that loses the focus may change the brain, and so what is under the pointer.
    this.element.focus({ preventScroll: true });
    const at = { x: event.clientX, y: event.clientY };
    const port = this.elementAt(at, '.port');
    const element = port?.parentElement ?? this.elementAt(at);
    if (!element?.dataset.id) return;
    const path = pathOf(element.dataset.id);
    this.workspace.select(path);
    if (port) this.drawTransition(event, path);
    else if (element.matches('.box:not(.any, .slot)'))
      this.carry(event, element.ariaLabel ?? '', (brain, { path: target, side }) => move(brain, path, target, side));
  }

  /** Lets the user drag something new onto the graph. A click puts it at the selection. */
  offer(event: PointerEvent, label: string, clip: Clip, click: () => void): void {
    this.carry(event, label, (brain, { path, side }) => place(brain, clip, path, side), click);
  }

  private targetAt(at: Point): Target | undefined {
    const { picture, workspace } = this;
    if (!picture || !this.elementAt(at, '.viewport')) return undefined;
    const near = (shift: number): SVGElement | undefined => this.elementAt({ x: at.x, y: at.y + shift }, '.box');
    const element = near(0) ?? (picture.isMachine ? undefined : (near(-GAP_REACH) ?? near(GAP_REACH)));
    if (!element?.dataset.id)
      return { path: workspace.scope, side: 'into', element: picture.elements.get(idOf(workspace.scope)) };
    const path = pathOf(element.dataset.id);
    const { top, height } = element.getBoundingClientRect();
    const share = (at.y - top) / height;
    const hasOrder =
      !picture.isMachine && (typeof lastOf(path) === 'number' || roleAt(workspace.brain, path) === 'entry');
    return {
      path,
      element,
      side: hasOrder && share < EDGE_SHARE ? 'before' : hasOrder && share > 1 - EDGE_SHARE ? 'after' : 'into',
    };
  }

  private carry(
    event: PointerEvent,
    label: string,
    drop: Drop,
    click?: () => void,
    onMove?: (at: Point) => void,
  ): void {
    const { workspace } = this;
    const [ghost, mark] = [html('div', 'ghost', label), html('div', 'mark')];
    const memo = new Memo();
    drag(event, {
      click,
      move: (at) => {
        if (label !== '' && !ghost.isConnected) this.element.after(ghost);
        ghost.style.transform = `translate(${at.x + 12}px, ${at.y + 12}px)`;
        onMove?.(at);
        const target = this.targetAt(at);
        if (!memo.hasChanged(target?.element, target?.side)) return;
        const brain = workspace.scratch;
        if (!target?.element || !brain || !drop(brain, target)) return mark.remove();
        const { left, top, width, height } = target.element.getBoundingClientRect();
        Object.assign(mark.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
        mark.dataset.side = target.side;
        this.element.after(mark);
      },
      drop: (at) => {
        const target = this.targetAt(at);
        if (target) workspace.change((brain) => drop(brain, target));
        this.element.focus({ preventScroll: true });
      },
      end: () => {
        for (const element of [ghost, mark, ...this.element.querySelectorAll('.tether')]) element.remove();
      },
    });
  }

  private drawTransition(event: PointerEvent, from: Path): void {
    const { element } = this.viewport;
    const tether = svg('path', 'tether');
    element.append(tether);
    const { left, top } = element.getBoundingClientRect();
    this.carry(
      event,
      '',
      (brain, { path }) => (roleAt(brain, path) === 'state' ? connect(brain, from, path) : undefined),
      undefined,
      ({ x, y }) => tether.setAttribute('d', `M${event.clientX - left} ${event.clientY - top}L${x - left} ${y - top}`),
    );
  }
}
