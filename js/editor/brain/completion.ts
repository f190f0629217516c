// What may be typed at a place in a brain's JSON: keys from the schema, and values as in the forms.
import { getLocation } from 'jsonc-parser';
import { lastOf, parentOf, type Path } from '../text/items.js';
import type { Brain } from './brain.js';
import type { Shape } from './shape.js';
import { suggest } from './suggestions.js';

export interface Completion {
  readonly label: string;
  /** What it puts in place of `from` to `to`. */
  readonly text: string;
  readonly from: number;
  readonly to: number;
  /** The record and the field that it is about, for their description. */
  readonly about?: [owner: Shape, key?: string];
  readonly isRequired?: boolean;
}

/** The string or the word that the cursor is in, where a string that is still open ends at the cursor. */
function tokenAt(text: string, cursor: number): { from: number; to: number; isQuoted: boolean } {
  const start = text.lastIndexOf('\n', cursor - 1) + 1;
  for (const { 0: token, 1: close, index } of text
    .slice(start)
    .split('\n', 1)[0]
    .matchAll(/"(?:\\.|[^"\\])*("?)|\w+/g)) {
    const [from, to, isQuoted] = [start + index, start + index + token.length, token[0] === '"'];
    if (from < cursor && cursor <= to - (close?.length ?? 0))
      return { from, to: isQuoted && !close ? cursor : to, isQuoted };
  }
  return { from: cursor, to: cursor, isQuoted: false };
}

/** `from` is where the word that is being typed starts. */
export function complete(brain: Brain, text: string, cursor: number): { from: number; options: Completion[] } {
  const { from, to, isQuoted } = tokenAt(text, cursor);
  const location = getLocation(text, isQuoted ? from + 1 : from);
  const path: Path = location.path;
  const holder = brain.shapeAt(parentOf(path));
  const start = from + Number(isQuoted);
  if (holder === undefined) return { from: start, options: [] };

  if (location.isAtPropertyKey) {
    const colon = /^\s*:/.test(text.slice(to)) ? '' : ': ';
    const taken = [...brain.keysAt(...parentOf(path)).filter((key) => key !== lastOf(path)), '$schema'];
    // Until a node has a type, that is the one thing to ask for.
    const keys = holder.tag === undefined ? [...holder.fields.keys()] : [holder.tag];
    const options = keys
      .filter((label) => !taken.includes(label))
      .map((label): Completion => ({
        label,
        text: `"${label}"${colon}`,
        from,
        to,
        about: [holder, label],
        isRequired: holder.required.includes(label),
      }));
    return { from: start, options };
  }

  const union = holder.union ?? holder;
  if (lastOf(path) === union.tag)
    return {
      from: start,
      options: [...union.variants].map(([label, kind]) => ({ label, text: `"${label}"`, from, to, about: [kind] })),
    };

  const shape = brain.shapeAt(path);
  if (isQuoted && shape?.isExpression) {
    // Numbers and operators are quicker to type than to pick.
    const found = suggest(brain, path, text.slice(start, cursor)).filter(({ label }) => /^[\p{L}_]/u.test(label));
    const options = found.map((each) => ({
      label: each.label,
      text: each.text.trimEnd(),
      from: start + each.from,
      to: cursor,
    }));
    const first = options[0]?.from ?? start;
    return { from: first + Number(text[first] === "'"), options };
  }
  const names = suggest(brain, path, '').filter(({ isWhole, label }) => isWhole && Number.isNaN(Number(label)));
  const literal = (label: string): string => (shape?.types.has('boolean') ? label : JSON.stringify(label));
  return { from: start, options: names.map(({ label }) => ({ label, text: literal(label), from, to })) };
}
