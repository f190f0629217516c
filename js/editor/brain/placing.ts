// Adds, moves and removes the parts of a brain.
import type { Edit, Fragment } from '../text/edit.js';
import { idOf, isWithin, lastOf, parentOf, type Item, type Path } from '../text/items.js';
import type { Brain } from './brain.js';
import { bodyOf, isSlot, roleAt, slotsOf, type Role } from './parts.js';
import type { Shape } from './shape.js';
import { addMember, declareNames, isPlaceholder, PLACEHOLDER } from './starters.js';
import { keepingTransitions } from './states.js';

export type Side = 'before' | 'after' | 'into';

/** A part on its way: from the palette, the clipboard or another place. */
export interface Clip extends Fragment {
  readonly role: Exclude<Role, 'transition'>;
  /** For an entry, the field that it belongs in, such as `options`. */
  readonly field?: string;
  /** Its weight, if it was the child of a node that has a list of them. */
  readonly weight?: string;
  /** Whether it is new. A new node that holds children wraps the leaf that it is dropped on. */
  readonly isNew?: boolean;
}

type Editing = Brain<Edit>;

/** A `RandomSelector` has a weight for each child, which must go where the child goes. */
const weightsFor = (brain: Brain, list: Path): Item | undefined =>
  lastOf(list) === 'children' ? brain.at(parentOf(list))?.get('weights') : undefined;

const indexOf = (item: Item): number => (item.parent as Item).children.indexOf(item);

export function clipAt(brain: Editing, path: Path): Clip | undefined {
  const role = roleAt(brain, path);
  if (role === undefined || role === 'transition' || !brain.at(path)) return undefined;
  const weight = weightsFor(brain, parentOf(path))?.member(lastOf(path));
  const fragment = brain.source.copy(path);
  return {
    ...fragment,
    role,
    key: role === 'node' ? undefined : fragment.key,
    field: role === 'entry' ? String(lastOf(parentOf(path))) : undefined,
    weight: weight && brain.source.copy(weight.path).text,
  };
}

/** Into a list or a map of the clip's own kind. */
function insert(brain: Editing, holder: Path, index: number, clip: Clip): Path | undefined {
  const edit = brain.source;
  const shape = brain.shapeAt(holder) as Shape;
  const count = brain.at(holder)?.children.length ?? 0;
  if (count >= shape.maxItems) return undefined;
  const at = Math.min(index, count);
  const key = shape.form === 'map' ? edit.freeKey(holder, clip.key ?? `${clip.role}1`) : undefined;
  edit.insert(holder, at, { ...clip, key });
  const weights = weightsFor(brain, holder);
  if (weights) edit.insert(weights.path, at, { text: clip.weight ?? '1' });
  return [...holder, key ?? at];
}

/** Puts a node in a field, if that has room. A field of entries or of states gets a new one to hold it. */
function fill(brain: Editing, slot: Path, clip: Clip, index = Infinity): Path | undefined {
  const edit = brain.source;
  const { form, element } = brain.shapeAt(slot) as Shape;
  if (form === 'node') {
    const item = brain.at(slot);
    if (item && item.kind !== 'null' && !isPlaceholder(item)) return undefined;
    if (item && !clip.above?.length && !clip.beside?.length) {
      edit.write(slot, clip.text);
    } else {
      edit.remove(slot, true);
      edit.insert(parentOf(slot), item ? indexOf(item) : Infinity, { ...clip, key: String(lastOf(slot)) });
    }
    return slot;
  }
  if (element?.form === 'node') return insert(brain, slot, index, clip);
  const body = bodyOf(element);
  if (body === undefined) return undefined;
  const isEmpty = (entry: Item): boolean =>
    entry.children.length === 0 || (entry.children.length === 1 && isPlaceholder(entry.get(body)));
  let entry = index === Infinity ? brain.at(slot)?.children.find(isEmpty)?.path : undefined;
  entry ??= index === Infinity ? addMember(brain, slot) : edit.reorder(addMember(brain, slot), index);
  return fill(brain, [...entry, body], clip);
}

/** Gives a node to a part as a child, if the part has room for one. */
function adopt(brain: Editing, path: Path, clip: Clip): Path | undefined {
  const shape = brain.shapeAt(path) as Shape;
  if (shape.isMachine || brain.at(path)?.get('states')) return fill(brain, [...path, 'states'], clip);
  if (shape.form !== 'node') {
    const body = bodyOf(shape);
    return body === undefined ? undefined : placeNode(brain, clip, [...path, body], 'into');
  }
  for (const [key] of slotsOf(shape)) {
    const placed = fill(brain, [...path, key], clip);
    if (placed) return placed;
  }
  return undefined;
}

/** Puts a new node in another's place, with that as its child. */
export function wrap(brain: Editing, path: Path, outer: string): Path | undefined {
  const { text } = brain.source.copy(path);
  brain.source.write(path, outer);
  return adopt(brain, path, { role: 'node', text }) && path;
}

function placeNode(brain: Editing, clip: Clip, target: Path, side: Side): Path | undefined {
  const edit = brain.source;
  const item = brain.at(target);
  const isInList = typeof lastOf(target) === 'number';
  const role = roleAt(brain, target);
  if (role === 'transition') return undefined;
  if (item && side !== 'into' && (isInList || role === 'entry'))
    return fill(brain, parentOf(target), clip, indexOf(item) + Number(side === 'after'));
  if (isSlot(brain, target) || (role === 'node' && !isInList)) {
    const filled = fill(brain, target, clip);
    if (filled) return filled;
  }
  if (item === undefined || role === undefined) return undefined;
  const adopted = adopt(brain, target, clip);
  if (adopted || role !== 'node') return adopted;

  if (clip.isNew) {
    const before = { text: edit.text, top: edit.top };
    if (wrap(brain, target, clip.text)) return target;
    Object.assign(edit, before);
  }
  const beside = isInList ? insert(brain, parentOf(target), indexOf(item) + 1, clip) : undefined;
  if (beside) return beside;
  wrap(brain, target, edit.print({ type: 'Sequence', children: [] }));
  return adopt(brain, target, clip);
}

/** A state or an entry goes beside one of its own kind, or into what holds that kind. */
function placeMember(brain: Editing, clip: Clip, target: Path, side: Side): Path | undefined {
  const field = clip.role === 'state' ? 'states' : (clip.field as string);
  const item = brain.at(target);
  const hasRoom = brain.shapeAt(target)?.fields.has(field) && !(clip.role === 'state' && item?.get('do'));
  if (hasRoom && side === 'into') return insert(brain, [...target, field], Infinity, clip);
  if (lastOf(target) === field && isSlot(brain, target)) return insert(brain, target, Infinity, clip);
  if (item === undefined || roleAt(brain, target) !== clip.role || lastOf(parentOf(target)) !== field) return undefined;
  return insert(brain, parentOf(target), indexOf(item) + Number(side !== 'before'), clip);
}

/** Returns where the clip went. If that is undefined it does not fit there, and the edit is to be dropped. */
export function place(brain: Editing, clip: Clip, target: Path, side: Side): Path | undefined {
  const path = (clip.role === 'node' ? placeNode : placeMember)(brain, clip, target, side);
  if (path && clip.isNew && clip.role === 'node') declareNames(brain, path);
  return path;
}

function detach(brain: Editing, path: Path): void {
  const edit = brain.source;
  const holder = parentOf(path);
  const weight = weightsFor(brain, holder)?.member(lastOf(path));
  if (weight) edit.remove(weight.path);
  const isRequired = roleAt(brain, path) === 'node' && brain.shapeAt(holder)?.required.includes(lastOf(path) as string);
  if (isRequired) edit.set(path, PLACEHOLDER);
  else edit.remove(path);
  // A state with an empty `states` would be a fault.
  const isLastInner =
    lastOf(holder) === 'states' && roleAt(brain, parentOf(holder)) === 'state' && brain.keysAt(...holder).length === 0;
  if (isLastInner) edit.remove(holder, true);
}

export function remove(brain: Editing, path: Path): void {
  if (roleAt(brain, path) !== 'state') return detach(brain, path);
  keepingTransitions(brain, path, () => void detach(brain, path));
}

/** As `place` does. */
export function move(brain: Editing, path: Path, target: Path, side: Side): Path | undefined {
  let clip = clipAt(brain, path);
  if (clip === undefined || isWithin(target, path)) return undefined;
  const [list, index] = [parentOf(path), lastOf(path)];
  // A placeholder takes over a required field, and the comments round that stay with it.
  if (clip.role === 'node' && brain.shapeAt(list)?.required.includes(index as string))
    clip = { ...clip, above: [], beside: [] };
  const isShifted = (key: unknown, depth: number): boolean =>
    typeof index === 'number' && depth === list.length && isWithin(target, list) && (key as number) > index;
  const shifted = target.map((key, depth) => (isShifted(key, depth) ? (key as number) - 1 : key));
  const carry = (): Path | undefined => {
    detach(brain, path);
    return place(brain, clip as Clip, shifted, side);
  };
  if (clip.role !== 'state') return carry();
  // The order of states shows nowhere but in which is first, so a drop among its siblings moves nothing.
  const moved = keepingTransitions(brain, path, carry);
  return moved && side === 'into' && idOf(parentOf(moved)) === idOf(list) ? undefined : moved;
}
