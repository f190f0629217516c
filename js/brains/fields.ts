// The types that the builders take from the generated brain format.
import type { BrainNode } from '../generated/brain.js';

type Kind = BrainNode['type'];

/** The node of one kind, such as `NodeOf<'Chase'>`. */
export type NodeOf<K extends Kind> = Extract<BrainNode, { type: K }>;

export type Field<K extends Kind, Name extends keyof NodeOf<K>> = Exclude<NodeOf<K>[Name], undefined>;

interface Labels {
  name?: string;
  comment?: string;
}

/** A node's fields, apart from those that its builder takes as arguments. */
export type Options<K extends Kind, Given extends string = never> = Omit<NodeOf<K>, 'type' | 'children' | Given> &
  Omit<Labels, Given>;
