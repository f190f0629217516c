// A brain's parts, which the core lists, as a tree.
import type { BrainId } from '../api.js';
import type { Reader } from './reader.js';
import type { BrainPart, BrainTree } from './types.js';

/** @internal */
export function readTree(reader: Reader, brain: BrainId): BrainTree {
  const parts: (BrainPart & { children: BrainPart[] })[] = [];
  reader.ask('parts', brain).forEach(({ kind, parent, ...written }, id) => {
    parts.push({ id, type: kind, ...written, parent: parent ?? -1, children: [] });
    if (parent !== null) parts[parent].children.push(parts[id]);
  });
  return { brain, root: parts[0], parts };
}
