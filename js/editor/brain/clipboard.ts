// Clips as text, so that a part can be pasted into another window, or out of the manual.
import { Edit } from '../text/edit.js';
import { parse } from '../text/items.js';
import type { Clip } from './placing.js';

/** A node is its JSON. A state or an entry is its field with only itself in it, such as `"states": { "idle": {} }`. */
export function textOfClip({ role, field = 'states', key, text, above = [], beside = [] }: Clip): string {
  const body = [...above, [key === undefined ? text : `${JSON.stringify(key)}: ${text}`, ...beside].join(' ')].join(
    '\n',
  );
  const [open, close] = key === undefined ? '[]' : '{}';
  return role === 'node' ? body : `${JSON.stringify(field)}: ${open}\n${body}\n${close}`;
}

export function clipOfText(text: string): Clip | undefined {
  const [asNode, asField] = [`{"list": [\n${text}\n]}`, `{\n${text}\n}`];
  const whole = [asNode, asField].find((each) => parse(each).isWhole);
  const edit = whole === undefined ? undefined : new Edit(whole);
  const holder = edit?.top.children[0];
  const item = holder?.children[0];
  if (!edit || !holder || item?.kind !== 'object') return undefined;
  const fragment = edit.copy(item.path);
  if (whole === asNode) return item.get('type') && { ...fragment, role: 'node' };
  return { ...fragment, role: holder.key === 'states' ? 'state' : 'entry', field: String(holder.key) };
}
