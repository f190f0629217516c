// The graph of one of a brain's diagrams, from its text. Each vertex and transition has the id of its path.
import type { Edge, Machine, Vertex } from '../../inspector/graph.js';
import { describe, idOf, type Item, type Path } from '../text/items.js';
import type { Brain } from './brain.js';
import { slotsOf } from './parts.js';
import type { Shape } from './shape.js';
import { resolverOf } from './states.js';

export interface GraphWords {
  readonly anyState: string;
  readonly always: string;
  /** What to call a kind of node, or a field. */
  nameOf(word: string): string;
}

/** The room at the right of a utility option, for its curves. */
export const CURVE_INSET = 40;
/** Keys whose values the title or the diagram shows. */
const SHOWN = ['type', 'name', 'comment', 'skill', 'states', 'transitions', 'considerations'];
const RULE_KEYS = ['on', 'when', 'for', 'after', 'chance'];

function settingsOf(item: Item, shape: Shape, shown = SHOWN): string {
  const slots = slotsOf(shape).map(([key]) => key);
  return describe(item.children.filter(({ key }) => !shown.includes(key as string) && !slots.includes(key as string)));
}

/** A node in a few words. */
export function titleOf(node: Item, { nameOf }: Pick<GraphWords, 'nameOf'>): string {
  const type = node.textOf('type');
  if (node.textOf('name') !== '') return node.textOf('name');
  if (type === 'Condition' && node.get('when')) return node.textOf('when');
  return `${nameOf(type) || '?'} ${node.textOf('skill')}`.trim();
}

export function treeAt(brain: Brain, path: Path, words: GraphWords): Vertex {
  function visit(item: Item, general: Shape, role: string): Vertex {
    const shape = general.of(item);
    const isNode = shape.form === 'node';
    const title = isNode ? titleOf(item, words) : typeof item.key === 'number' ? `${item.key + 1}` : item.key;
    const kind = isNode && item.get('name') ? words.nameOf(item.textOf('type')) : '';
    const settings = shape.isMachine
      ? (item.get('states')?.keys.join(', ') ?? '')
      : settingsOf(item, shape, title === item.textOf('when') ? [...SHOWN, 'when'] : SHOWN).replace(/^when: /, '');
    const slots = slotsOf(shape).filter(
      ([key]) => !(shape.isState && key === 'do' && item.get('states') && !item.get(key)),
    );
    return {
      id: idOf(item.path),
      look: isNode ? 'node' : shape.isState ? 'state' : 'entry',
      title,
      caption: [role, kind, settings].filter(Boolean).join(' · '),
      label: title,
      detail: [settings, item.textOf('comment')].filter(Boolean).join('\n'),
      inset: item.childrenOf('considerations').length > 0 ? CURVE_INSET : 0,
      children: slots.flatMap(([key, field]) => childrenIn(item, key, field, slots.length > 1 && key !== 'do')),
    };
  }

  function childrenIn(holder: Item, key: string, field: Shape, isNamed: boolean): Vertex[] {
    const members = field.form === 'node' ? [holder.get(key) ?? []].flat() : holder.childrenOf(key);
    const name = words.nameOf(key);
    if (members.length > 0)
      return members.map((member) =>
        visit(member, field.form === 'node' ? field : (field.element as Shape), isNamed ? name : ''),
      );
    const id = idOf([...holder.path, key]);
    return [{ id, look: 'slot', title: `+ ${name}`, caption: '', label: name, detail: '', children: [] }];
  }

  return visit(brain.at(path) as Item, brain.shapeAt(path) as Shape, '');
}

export function ruleOf(transition: Item, { always, nameOf }: Pick<GraphWords, 'always' | 'nameOf'>): string {
  const terms = RULE_KEYS.filter((key) => transition.get(key));
  return terms.map((key) => `${key === 'when' ? '' : `${nameOf(key)} `}${transition.textOf(key)}`).join(', ') || always;
}

export function machineAt(brain: Brain, path: Path, words: GraphWords): Machine {
  const machine = brain.at(path) as Item;
  const resolve = resolverOf(machine);
  const transitions: Edge[] = [];

  function visit(item: Item, isInitial: boolean): Vertex {
    const id = idOf(item.path);
    const name = item === machine ? words.anyState : String(item.key);
    for (const transition of item.childrenOf('transitions')) {
      const [to, label] = [resolve(item, transition.textOf('to')), ruleOf(transition, words)];
      if (to)
        transitions.push({
          id: idOf(transition.path),
          from: id,
          to: idOf(to.path),
          label,
          detail: `${name} → ${to.key}: ${label}`,
        });
    }
    const states = item.childrenOf('states');
    const initial = item.textOf('initial') || states[0]?.key;
    const body = item.get('do');
    return {
      id,
      look: item === machine ? 'any' : 'state',
      title: isInitial ? `▸ ${name}` : name,
      caption: body ? titleOf(body, words) : '',
      label: name,
      isInitial,
      detail: item.textOf('comment'),
      children: states.map((state) => visit(state, state.key === initial)),
    };
  }

  return { any: visit(machine, false), transitions };
}
