// The names that a field may hold: of skills, subtrees, states, variables, events and the game's own handlers.
import { SENSATIONS } from '../../generated/enums.js';
import { lastOf, parentOf, type Item, type Path } from '../text/items.js';
import type { Brain } from './brain.js';
import { machineAround, nameFor, resolverOf, statesWithin } from './states.js';

/** The sections that declare variables, and what comes before such a variable's name. */
export const VARIABLES = { vars: '', teamVars: 'team.', worldVars: 'world.' };
const OUTCOMES = ['done', 'success', 'failure'];
const FACT_MAPS = ['requires', 'set', 'add', 'wants'];

export const unique = (names: readonly string[]): string[] => [...new Set(names)].filter(Boolean);

/** The section whose keys a node's field names. By convention that is the field's plural: `skill` and `skills`. */
export function sectionFor(brain: Brain, type: string, key: string): string | undefined {
  const section = type === 'Subtree' && key === 'name' ? 'trees' : `${key.replace(/([^aeou])y$/, '$1ie')}s`;
  return !(section in VARIABLES) && brain.schema.fields.get(section)?.form === 'map' ? section : undefined;
}

export const variablesOf = (brain: Brain): string[] =>
  Object.entries(VARIABLES).flatMap(([section, prefix]) => brain.keysAt(section).map((name) => prefix + name));

/** Those that senses send, and those that the brain sends or waits for. */
export function eventsOf(brain: Brain): string[] {
  const named = brain.find(({ key, kind }) => kind === 'string' && (key === 'on' || key === 'event')).map(String);
  const tested = brain
    .find(({ kind }, shape) => kind === 'string' && shape.isExpression)
    .flatMap((item) => [...String(item).matchAll(/\bevent\s*[!=]==?\s*['"]([^'"]+)['"]/g)].map(([, name]) => name));
  return unique([...SENSATIONS, ...named, ...tested]).filter((name) => !OUTCOMES.includes(name));
}

/** The nodes' names by which the brain calls on the game. */
export function callsOf(brain: Brain, type: 'Action' | 'Condition'): Item[] {
  return brain
    .find((item, shape) => shape.form === 'node' && item.textOf('type') === type && !item.get('when'))
    .flatMap((node) => (node.textOf('name') === '' ? [] : (node.get('name') as Item)));
}

/** What a field of a node of some type may name, wherever the node is. */
export function namesForField(brain: Brain, type: string, key: string): string[] {
  const section = sectionFor(brain, type, key);
  if (section !== undefined) return brain.keysAt(section);
  if (key === 'name' && (type === 'Action' || type === 'Condition'))
    return unique([...brain.game[type === 'Action' ? 'actions' : 'conditions'], ...callsOf(brain, type).map(String)]);
  if (key === 'network') return [...brain.game.networks];
  if (key === 'var' || key === 'place') return variablesOf(brain);
  if (key === 'into') return ['target', ...variablesOf(brain)];
  return key === 'event' ? eventsOf(brain) : key === 'on' ? [...OUTCOMES, ...eventsOf(brain)] : [];
}

export function namesAt(brain: Brain, path: Path): string[] {
  const [holder, key] = [parentOf(path), String(lastOf(path))];
  if (key === 'initial') return brain.keysAt(...holder, 'states');
  if (key !== 'to' || !brain.shapeAt(holder)?.isTransition)
    return namesForField(brain, brain.at(holder)?.textOf('type') ?? '', key);
  const [machine, owner] = [machineAround(brain, holder), brain.at(holder.slice(0, -2))];
  if (machine === undefined || owner === undefined) return [];
  const resolve = resolverOf(machine);
  return statesWithin(machine).map((state) => nameFor(machine, owner, state, resolve));
}

/** Keys that suit the map at `path`, and that it lacks. */
export function keysForMap(brain: Brain, path: Path): string[] {
  const name = String(lastOf(path));
  const facts = FACT_MAPS.includes(name)
    ? [...brain.keysAt('vars'), ...brain.keysAt(...path.slice(0, -3), 'facts')]
    : [];
  const params =
    name === 'params' ? brain.keysAt('trees', brain.at(parentOf(path))?.textOf('name') ?? '', 'params') : [];
  const keys = name === 'vars' ? ['hp'] : name === 'tunable' ? brain.keysAt('vars') : [...facts, ...params];
  return keys.filter((key) => !brain.keysAt(...path).includes(key));
}
