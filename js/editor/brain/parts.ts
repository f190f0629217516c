// Which values of a brain are drawn as boxes, and on which diagram.
import { lastOf, parentOf, type Path } from '../text/items.js';
import type { Brain } from './brain.js';
import type { Shape } from './shape.js';

/** An entry is a named or numbered member of a node, such as a utility option or a planner's goal. */
export type Role = 'node' | 'state' | 'transition' | 'entry';

/** The field of an entry that holds its node. */
export const bodyOf = (entry: Shape | undefined): string | undefined =>
  [...(entry?.fields ?? [])].find(([, { form }]) => form === 'node')?.[0];

function holdsEntries({ form, element }: Shape): boolean {
  if (element?.form !== 'record' || element.isState) return false;
  return form === 'map' || (form === 'list' && bodyOf(element) !== undefined);
}

/** The fields whose values are drawn as children. */
export function slotsOf(shape: Shape): [key: string, shape: Shape][] {
  return [...shape.fields].filter(
    ([, field]) =>
      field.form === 'node' || field.element?.form === 'node' || (shape.form === 'node' && holdsEntries(field)),
  );
}

export function roleAt(brain: Brain, path: Path): Role | undefined {
  const shape = brain.shapeAt(path);
  if (shape === undefined || path.length === 0) return undefined;
  if (shape.form === 'node') return 'node';
  if (shape.isState || shape.isTransition) return shape.isState ? 'state' : 'transition';
  const isOfNode = brain.shapeAt(path.slice(0, -2))?.form === 'node';
  return isOfNode && holdsEntries(brain.shapeAt(parentOf(path)) as Shape) ? 'entry' : undefined;
}

/** Whether the path is that of a field for children. */
export function isSlot(brain: Brain, path: Path): boolean {
  const holder = parentOf(path);
  return (
    roleAt(brain, holder) !== undefined && slotsOf(brain.shapeAt(holder) as Shape).some(([key]) => key === lastOf(path))
  );
}

/** The innermost part that holds a path, or else the brain's section that does, or else the brain. */
export function partAround(brain: Brain, path: Path): Path {
  for (let part = path; part.length > 0; part = parentOf(part)) if (brain.at(part) && roleAt(brain, part)) return part;
  return sectionsOf(brain).includes(path[0] as string) ? [path[0]] : [];
}

/** The brain's fields that have a form of their own. */
export const sectionsOf = ({ schema }: Brain): string[] =>
  [...schema.fields]
    .filter(([key, { form }]) => key !== 'root' && form !== 'scalar' && form !== 'choice')
    .map(([key]) => key);

/** The diagrams on the way to the one that shows a part: a tree's top node, machines, and the insides of states. */
export function scopesOf(brain: Brain, path: Path): Path[] {
  const scopes: Path[] = [];
  for (let depth = 1; depth <= path.length; depth++) {
    const outer = path.slice(0, depth);
    const shape = brain.shapeAt(outer);
    const isInside = depth < path.length;
    const isTop = shape?.form === 'node' && scopes.length === 0;
    if (isTop || (isInside && (shape?.isMachine || (shape?.isState && isSlot(brain, path.slice(0, depth + 1))))))
      scopes.push(outer);
  }
  return scopes;
}

/** The diagram that a part opens into, if it has one. */
export function insideOf(brain: Brain, path: Path): Path | undefined {
  const [item, shape] = [brain.at(path), brain.shapeAt(path)];
  if (item && (shape?.isMachine || shape?.isState)) return path;
  return item?.textOf('type') === 'Subtree' ? brain.at(['trees', item.textOf('name'), 'root'])?.path : undefined;
}
