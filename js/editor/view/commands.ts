// What the buttons and the keys do to the selected part.
import { roleAt, scopesOf } from '../brain/parts.js';
import { clipAt, move, place, remove, type Clip, type Side } from '../brain/placing.js';
import { idOf, parentOf, type Path } from '../text/items.js';
import type { Workspace } from '../workspace.js';

/** The selection, if it is on the graph, or else the top of the diagram. */
function targetOf({ brain, selection, scope }: Workspace): Path {
  return scopesOf(brain, selection).length > 0 && roleAt(brain, selection) !== 'transition' ? selection : scope;
}

/** Puts a clip at the selection, or else at the nearest part round it that takes it. */
export function add(workspace: Workspace, clip: Clip, side: Side = clip.role === 'state' ? 'after' : 'into'): void {
  const { brain, scope, words } = workspace;
  const targets = [targetOf(workspace)];
  for (let outer = parentOf(targets[0]); outer.length >= scope.length; outer = parentOf(outer))
    if (roleAt(brain, outer)) targets.push(outer);
  const sideAt = (path: Path): Side => (clip.role === 'state' && roleAt(brain, path) !== 'state' ? 'into' : side);
  if (!targets.some((path) => workspace.change((edited) => place(edited, clip, path, sideAt(path)))))
    workspace.notify(workspace.document.parsed.isWhole ? words.doesNotFit : words.mendText, true);
}

export function copy(workspace: Workspace): Clip | undefined {
  const { scratch, selection } = workspace;
  const clip = scratch && clipAt(scratch, selection);
  workspace.clip = clip ?? workspace.clip;
  workspace.redraw();
  return clip;
}

export function duplicate(workspace: Workspace): void {
  const { scratch, selection } = workspace;
  const clip = scratch && clipAt(scratch, selection);
  if (clip) add(workspace, clip, 'after');
}

export function removeSelected(workspace: Workspace): void {
  const { selection } = workspace;
  workspace.change((brain) => {
    if (!brain.at(selection) || !roleAt(brain, selection)) return undefined;
    remove(brain, selection);
    return roleAt(brain, selection) === 'transition' ? parentOf(selection) : selection;
  });
}

/** Swaps the selection with the sibling before it, or after it. */
export function shift(workspace: Workspace, by: 1 | -1): void {
  const { selection } = workspace;
  workspace.change((brain) => {
    const item = brain.at(selection);
    const siblings = item?.parent?.children ?? [];
    const at = item ? siblings.indexOf(item) + by : -1;
    const role = roleAt(brain, selection);
    if (!siblings[at] || !role || (role === 'node' && item?.parent?.kind !== 'array')) return undefined;
    return role === 'transition'
      ? brain.source.reorder(selection, at)
      : move(brain, selection, siblings[at].path, by < 0 ? 'before' : 'after');
  });
}

export function toggleBreakpoint(workspace: Workspace): void {
  const { document, selection, brain, runner } = workspace;
  const role = roleAt(brain, selection);
  if (role !== 'node' && role !== 'state') return;
  if (!document.breakpoints.delete(idOf(selection))) document.breakpoints.add(idOf(selection));
  runner.hurry();
  workspace.redraw();
}

export function goUp(workspace: Workspace): void {
  const { brain, scope } = workspace;
  const isTop = scopesOf(brain, scope)[0]?.length === scope.length;
  workspace.reveal(isTop ? ['root'] : scope);
}
