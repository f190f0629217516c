// The graphs of a running brain's parts, and their colours.
import type { BrainPart, BrainTree, Inspection } from '../debug/index.js';
import type { Breakpoints } from '../session/breakpoints.js';
import type { Colors } from './drawing.js';
import type { Edge, Machine, Vertex } from './graph.js';

/** Leaves parts out, with all that they hold. */
type Filter = (part: BrainPart) => boolean;

/** @internal */
export const statesIn = (part: BrainPart): BrainPart[] => part.children.filter(({ type }) => type === 'State');

/** @internal A machine is a leaf here. */
export function treeOf(part: BrainPart, isShown: Filter): Vertex {
  const { id, type, name, label, role, detail, children } = part;
  const title = name || (children.length === 0 ? label : type);
  const kind = title.startsWith(type) || type === 'Condition' ? '' : type;
  const setting = type === 'Condition' && name === '' ? '' : detail.replace(/^when: /, '');
  return {
    id: String(id),
    look: 'node',
    title,
    caption: [role === name ? '' : role, kind || setting].filter(Boolean).join(' · '),
    label,
    detail,
    children: type === 'StateMachine' ? [] : children.filter(isShown).map((child) => treeOf(child, isShown)),
  };
}

/** @internal */
export function machineOf(tree: BrainTree, machine: BrainPart, anyState: string, isShown: Filter): Machine {
  const transitions: Edge[] = [];
  const visit = (part: BrainPart, title: string): Vertex => {
    const { id, label, detail } = part;
    for (const { to, rule } of part.exits) {
      const detail = `${label} → ${tree.parts[to].label} ${rule}`;
      transitions.push({ id: '', from: String(id), to: String(to), label: '', detail });
    }
    const prefix = part === machine ? 0 : part.name.length + 1;
    const children = statesIn(part)
      .filter(isShown)
      .map((state) => visit(state, state.name.slice(prefix)));
    return { id: String(id), look: part === machine ? 'any' : 'state', title, caption: '', label, detail, children };
  };
  return { any: visit(machine, anyState), transitions };
}

/** @internal Whether a transition from `from` to `to` is the last by which the agent came to where it is. */
export function wasTaken(tree: BrainTree, { statuses, transitions }: Inspection, from: number, to: number): boolean {
  if (statuses[to] !== 'running') return false;
  if (tree.parts[to].type !== 'State') return true;
  let left = transitions.filter((transition) => transition.to === to).pop()?.from ?? -1;
  while (left > from) left = tree.parts[left].parent;
  return left === from;
}

/** @internal */
export function colorsOf(
  tree: BrainTree,
  inspection: Inspection,
  picked: BrainPart | undefined,
  breakpoints: Breakpoints,
): Colors {
  return {
    picked: picked && String(picked.id),
    statusOf: (id) => inspection.statuses[Number(id)],
    hasBreakpoint: (id) => breakpoints.has(tree, tree.parts[Number(id)]),
    wasTaken: ({ from, to }) => wasTaken(tree, inspection, Number(from), Number(to)),
  };
}
