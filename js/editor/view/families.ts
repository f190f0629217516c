// The groups of the palette, which also colour the nodes.
import { slotsOf } from '../brain/parts.js';
import type { Shape } from '../brain/shape.js';

export const FAMILIES = ['game', 'models', 'composites', 'decorators', 'movement', 'leaves'] as const;
export type Family = (typeof FAMILIES)[number];

/** It follows from a kind's fields, so that a new kind finds its place by itself. */
export function familyOf(kind: Shape): Family {
  const [slot] = slotsOf(kind).map(([, field]) => field);
  if (kind.isMachine || (slot && (slot.form !== 'list' || kind.fields.has('network')))) return 'models';
  if (slot) return slot.maxItems === 1 ? 'decorators' : 'composites';
  return kind.fields.has('speed') ? 'movement' : 'leaves';
}
