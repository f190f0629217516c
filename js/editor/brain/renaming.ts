// Renames a member of a map, and whatever refers to it.
import type { Edit } from '../text/edit.js';
import { lastOf, parentOf, type Item, type Path } from '../text/items.js';
import type { Brain } from './brain.js';
import { sectionFor, VARIABLES } from './names.js';
import { roleAt } from './parts.js';
import { keepingTransitions } from './states.js';

/** A symbol in quotes, or a name with its members. */
const TERM = /'[^']*'|"[^"]*"|[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*/gu;
const NAMED_BY_VARIABLE = ['tunable', 'requires', 'set', 'add', 'wants'];

function renameVariable(brain: Brain<Edit>, old: string, name: string): void {
  const edit = brain.source;
  const swap = (term: string): string =>
    term === old || term.startsWith(`${old}.`) ? name + term.slice(old.length) : term;
  // A subtree's parameter hides a variable of its name.
  const isHidden = ({ path }: Item): boolean =>
    path[0] === 'trees' && brain.keysAt('trees', path[1], 'params').includes(old);
  for (const item of brain.find(
    (item, shape) => item.kind === 'string' && (shape.isExpression || item.key === 'var'),
  )) {
    const changed = String(item).replace(TERM, swap);
    if (changed !== item.value && !isHidden(item)) edit.set(item.path, changed);
  }
  for (const map of brain.find(({ key }, { form }) => form === 'map' && NAMED_BY_VARIABLE.includes(key as string)))
    if (map.member(old) && !map.member(name)) edit.rename([...map.path, old], name);
}

function renameInSection(brain: Brain<Edit>, section: string, old: string, name: string): void {
  const edit = brain.source;
  const names = (item: Item): boolean =>
    sectionFor(brain, item.parent?.textOf('type') ?? '', String(item.key)) === section;
  for (const { path } of brain.find((item, shape) => item.value === old && !shape.isExpression && names(item)))
    edit.set(path, name);
  if (section !== 'skills') return;
  for (const item of brain.find(({ kind }, shape) => kind === 'string' && shape.isExpression)) {
    const changed = String(item).replace(/(cooldown\(\s*(['"]))(.*?)(?=\2)/g, (all, head, _, skill) =>
      skill === old ? head + name : all,
    );
    if (changed !== item.value) edit.set(item.path, changed);
  }
}

/** Returns the member's new path. */
export function rename(brain: Brain<Edit>, path: Path, name: string): Path {
  const change = (): Path => {
    brain.source.rename(path, name);
    return [...parentOf(path), name];
  };
  if (roleAt(brain, path) === 'state') return keepingTransitions(brain, path, change) as Path;
  const [renamed, section, old] = [change(), String(path[0]), String(lastOf(path))];
  const prefix: string | undefined = VARIABLES[section as keyof typeof VARIABLES];
  if (path.length === 2 && prefix !== undefined) renameVariable(brain, prefix + old, prefix + name);
  else if (path.length === 2) renameInSection(brain, section, old, name);
  return renamed;
}
