// Finds the state that a transition names, as the runtime does, and keeps transitions right when states change.
import type { Edit } from '../text/edit.js';
import { idOf, isWithin, lastOf, parentOf, type Item, type Path } from '../text/items.js';
import type { Brain } from './brain.js';

/** The machine that a state or a transition is in, or the machine itself. */
export function machineAround(brain: Brain, path: Path): Item | undefined {
  for (let outer = path; outer.length > 0; outer = parentOf(outer))
    if (brain.shapeAt(outer)?.isMachine) return brain.at(outer);
  return undefined;
}

export const statesWithin = (holder: Item): Item[] =>
  holder.childrenOf('states').flatMap((state) => [state, ...statesWithin(state)]);

/** Such as `attack.melee`. */
export const dottedName = (machine: Item, state: Item): string =>
  state.path
    .slice(machine.path.length)
    .filter((_, at) => at % 2 === 1)
    .join('.');

/** Returns a function that gives the state that a name means to `owner`, which is a state or the machine. */
export function resolverOf(machine: Item): (owner: Item, name: string) => Item | undefined {
  const states = statesWithin(machine);
  const byPath = new Map(states.map((state) => [dottedName(machine, state), state]));
  return (owner, name) => {
    for (let scope = owner; scope !== machine; scope = scope.parent?.parent as Item) {
      const sibling = scope.parent?.member(name);
      if (sibling) return sibling;
    }
    const named = byPath.has(name) ? [byPath.get(name)] : states.filter(({ key }) => key === name);
    return named.length === 1 ? named[0] : undefined;
  };
}

/** The shortest way for `owner` to name a state. */
export function nameFor(machine: Item, owner: Item, state: Item, resolve = resolverOf(machine)): string {
  return resolve(owner, String(state.key)) === state ? String(state.key) : dottedName(machine, state);
}

/** Adds a transition, and returns its path. `from` may be the machine, for any state. */
export function connect(brain: Brain<Edit>, from: Path, to: Path): Path {
  const owner = brain.at(from) as Item;
  const name = nameFor(machineAround(brain, to) as Item, owner, brain.at(to) as Item);
  const path = [...from, 'transitions', owner.childrenOf('transitions').length];
  brain.source.set(path, { to: name });
  return path;
}

/**
 * Runs a change that renames, moves or removes a state, and returns the state's new path or undefined as the change
 * does. Whatever named the state then names it again, or is removed with it.
 */
export function keepingTransitions(brain: Brain<Edit>, state: Path, change: () => Path | undefined): Path | undefined {
  const edit = brain.source;
  const before = machineAround(brain, state) as Item;
  const resolveBefore = resolverOf(before);
  const references = [before, ...statesWithin(before)].flatMap((owner) => [
    { owner, item: owner.get('initial'), target: owner.get('states')?.member(owner.textOf('initial')) },
    ...owner
      .childrenOf('transitions')
      .map((item) => ({ owner, item, target: resolveBefore(owner, item.textOf('to')) })),
  ]);
  const moved = change();
  const follow = (path: Path): Path | undefined =>
    isWithin(path, state) ? moved && [...moved, ...path.slice(state.length)] : path;

  let [machine, resolve]: [Item?, ReturnType<typeof resolverOf>?] = [];
  // From the last, so that a removal leaves the places of the rest.
  for (const reference of references.reverse()) {
    const path = reference.item && follow(reference.item.path);
    if (path === undefined || reference.target === undefined) continue;
    if (machine !== edit.at(before.path)) resolve = resolverOf((machine = edit.at(before.path) as Item));
    const owner = edit.at(follow(reference.owner.path) as Path) as Item;
    const targetPath = follow(reference.target.path);
    const target = targetPath && edit.at(targetPath);
    if (lastOf(path) === 'initial') {
      if (target && idOf(target.path.slice(0, -2)) === idOf(owner.path)) edit.set(path, target.key);
      else edit.remove(path, true);
    } else if (target === undefined) {
      edit.remove(path);
    } else if (resolve?.(owner, (edit.at(path) as Item).textOf('to')) !== target) {
      edit.set([...path, 'to'], nameFor(machine as Item, owner, target, resolve));
    }
  }
  return moved;
}
