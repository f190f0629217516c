// The brain as live diagrams: the root, then each machine that runs in it, then the body of its state, and so on.
import type { BrainPart, BrainTree, PartStatus } from '../debug/index.js';
import { Drawing } from './drawing.js';
import { checkbox, html, svg } from './dom.js';
import { layOutMachine, layOutTree } from './layout.js';
import type { Context, Pane, Subject } from './pane.js';
import { colorsOf, machineOf, statesIn, treeOf } from './part-graph.js';

/** Laying out more than this would stall the page. */
const MAX_PARTS = 400;
const MAX_SIBLINGS = 24;
const TOLERABLE_SCALE = 0.9;
/** A diagram shrinks to fit its pane only this far, and then scrolls. */
const LEAST_SCALE = 0.78;
const LEGEND = ['running', 'success', 'failure', 'aborted'] as const;

/** The room to leave round the running part, in CSS pixels. */
const CLEARANCE = 10;

/** How far to scroll to a box that has this much room before and after it. If it cannot fit, its start shows. */
const overhang = (before: number, after: number): number =>
  Math.min(before - CLEARANCE, Math.max(CLEARANCE - after, 0));

/** @internal */
export class BrainPane implements Pane {
  private readonly diagrams = html('div', 'diagrams');
  private readonly card = html('div', 'card');
  readonly element = html('section', 'brain', this.diagrams, this.card);
  private tree: BrainTree | null = null;
  private picked: BrainPart | undefined;
  /** By the id of the part at the top of each. */
  private readonly figures = new Map<number, { drawing: Drawing; figure: HTMLElement }>();
  private laidOutFor = '';
  /** The agent whose diagrams the user has touched, and which therefore stay where they are. */
  private held = 0;

  constructor(private readonly context: Context) {
    this.describePicked();
    for (const event of ['wheel', 'pointerdown', 'keydown'])
      this.element.addEventListener(event, () => (this.held = context.session.selected), { passive: true });
  }

  update(subject: Subject | undefined): void {
    const { session, words } = this.context;
    const tree = subject?.tree ?? null;
    if (tree !== this.tree) {
      this.tree = tree;
      this.figures.clear();
      this.pick(undefined);
    }
    this.card.hidden = tree === null;
    if (subject === undefined || tree === null)
      return this.diagrams.replaceChildren(html('p', 'empty', subject && words.noBrain));

    const { statuses, active } = subject.inspection;
    const focus = tree.parts.length > MAX_PARTS ? `${active.map(({ part }) => part)} ${this.picked?.id}` : '';
    const conditions = `${Math.round(this.element.clientWidth / 100)} ${focus}`;
    if (conditions !== this.laidOutFor) this.figures.clear();
    this.laidOutFor = conditions;
    const figures = this.findTops(tree.root, statuses).map((top) => this.figureOf(tree, top, statuses));
    const elements = figures.map(({ figure }) => figure);
    const shown = Array.from(this.diagrams.children);
    // Moving a figure would lose its scrolling and its focus.
    for (const element of shown) if (!elements.includes(element as HTMLElement)) element.remove();
    elements.forEach(
      (element, at) =>
        this.diagrams.children[at] === element || this.diagrams.insertBefore(element, this.diagrams.children[at]),
    );
    const colors = colorsOf(tree, subject.inspection, this.picked, session.breakpoints);
    for (const { drawing } of figures) drawing.color(colors);
    if (this.held !== session.selected) this.followRunning();
  }

  /** Keeps the innermost running part in view. `scrollIntoView` would scroll the game's page too. */
  private followRunning(): void {
    const box = Array.from(this.diagrams.querySelectorAll('.box[data-status=running]')).pop();
    if (box === undefined) return;
    const scroller = box.closest('.scroller') as Element;
    const [inner, across, down] = [box, scroller, this.element].map((each) => each.getBoundingClientRect());
    scroller.scrollLeft += overhang(inner.left - across.left, across.right - inner.right);
    this.element.scrollTop += overhang(inner.top - down.top, down.bottom - inner.bottom);
  }

  private holdsPicked(part: BrainPart): boolean {
    let id = this.picked?.id ?? -1;
    while (id > part.id) id = this.tree?.parts[id].parent ?? -1;
    return id === part.id;
  }

  /** The parts that get a diagram each. What the user has picked goes before what runs. */
  private findTops(top: BrainPart, statuses: PartStatus[]): BrainPart[] {
    const tops = [top];
    const visit = (part: BrainPart): void => {
      if (part !== top && part.type === 'StateMachine') {
        if (statuses[part.id] === 'running' || this.holdsPicked(part)) tops.push(...this.findTops(part, statuses));
      } else if (part.type !== 'State' && part.type !== 'StateMachine') {
        part.children.forEach(visit);
      } else {
        const states = statesIn(part);
        const state =
          states.find((inner) => this.holdsPicked(inner)) ?? states.find(({ id }) => statuses[id] === 'running');
        const body = part.children.find(({ type, role }) => type !== 'State' && role === '');
        if (state !== undefined) visit(state);
        else if (body !== undefined) tops.push(...this.findTops(body, statuses));
      }
    };
    visit(top);
    return tops;
  }

  private figureOf(tree: BrainTree, top: BrainPart, statuses: PartStatus[]): { drawing: Drawing; figure: HTMLElement } {
    const known = this.figures.get(top.id);
    if (known !== undefined) return known;
    const { words } = this.context;
    const isLarge = tree.parts.length > MAX_PARTS;
    const isOpen = (part: BrainPart): boolean => statuses[part.id] === 'running' || this.holdsPicked(part);
    const isShown = (part: BrainPart): boolean => {
      const parent = tree.parts[part.parent];
      return (
        !isLarge || isOpen(part) || ((parent === top || isOpen(parent)) && parent.children.indexOf(part) < MAX_SIBLINGS)
      );
    };
    const diagram =
      top.type === 'StateMachine'
        ? layOutMachine(machineOf(tree, top, words.anyState, isShown), this.diagrams.clientWidth / TOLERABLE_SCALE)
        : layOutTree(treeOf(top, isShown));
    const drawing = new Drawing(diagram, (id) => {
      const part = tree.parts[Number(id)];
      this.pick(part === this.picked ? undefined : part);
      this.context.refresh();
    });
    const { width, height } = diagram;
    const picture = svg('svg', { class: 'diagram', viewBox: `0 0 ${width} ${height}` }, drawing.element);
    Object.assign(picture.style, { maxWidth: `${width}px`, minWidth: `${width * LEAST_SCALE}px` });
    const parent: BrainPart | undefined = tree.parts[top.parent];
    const caption =
      parent === undefined
        ? isLarge && words.tooLarge(tree.parts.length)
        : (parent.type === 'State' ? parent : top).label;
    const figure = html('figure', '', caption && html('figcaption', '', caption), html('div', 'scroller', picture));
    this.figures.set(top.id, { drawing, figure });
    return { drawing, figure };
  }

  private pick(part: BrainPart | undefined): void {
    this.picked = part;
    this.card.classList.toggle('pinned', part !== undefined);
    this.describePicked();
  }

  private describePicked(): void {
    const { session, words } = this.context;
    const { tree, picked } = this;
    if (tree === null || picked === undefined) {
      const legend = LEGEND.map((status) =>
        html('span', { class: 'key', 'data-status': status }, words.statuses[status]),
      );
      return this.card.replaceChildren(html('div', 'row', ...legend), html('p', 'muted', words.hint));
    }
    const hooks = picked.children.filter(({ role }) => picked.type === 'State' && role !== '');
    const lines = [
      picked.detail,
      ...hooks.map(({ role, label, detail }) => `${role}: ${label} ${detail}`),
      ...picked.exits.map(({ to, rule }) => `→ ${tree.parts[to].label} ${rule}`),
    ];
    const { breakpoints } = session;
    const breakpoint = checkbox(words.breakHere, breakpoints.has(tree, picked), (isSet) => {
      breakpoints.set(tree.brain, picked.source, isSet);
      this.context.refresh();
    });
    const scope = checkbox(words.anyAgent, breakpoints.forAnyone, (isSet) => (breakpoints.forAnyone = isSet));
    this.card.replaceChildren(
      html('div', 'row', html('b', '', picked.label), html('code', 'muted', picked.source)),
      ...(picked.type === 'State' ? [html('div', 'row', breakpoint, scope)] : []),
      ...lines.filter(Boolean).map((line) => html('code', 'line', line)),
    );
  }
}
