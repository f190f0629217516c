// Brain nodes, each with what is known of how it behaves.
import type { BrainNode } from '../../generated/brain.js';
import type { Json } from '../json.js';

export interface Part {
  node: BrainNode;
  /** It only asks, so a brain may ask it again at any time. */
  isTest: boolean;
  /** It may still be running when a think ends. */
  mayRun: boolean;
  /** Its levels of nesting, and its nodes. */
  depth: number;
  size: number;
  /** The halves of a Case, which its Switch runs. */
  asCase?: { test: Part; action: Part };
}

/** A number, or an expression. */
type Seconds = number | string;

const KEEP_TESTS = [
  'Sequence',
  'MemorySequence',
  'Selector',
  'MemorySelector',
  'Inverter',
  'ForceSuccess',
  'ForceFailure',
];

export function leaf(node: BrainNode, mayRun = false): Part {
  return { node, isTest: node.type === 'Condition', mayRun, depth: 1, size: 1 };
}

export function branch(type: BrainNode['type'], children: Part[], fields: Json = {}): Part {
  const isEndless = (type === 'Repeat' || type === 'Retry') && fields.times === undefined;
  return {
    node: { type, ...fields, children: children.map((child) => child.node) } as BrainNode,
    isTest: KEEP_TESTS.includes(type) && children.every((child) => child.isTest),
    mayRun: isEndless || children.some((child) => child.mayRun),
    depth: 1 + children.reduce((deepest, child) => Math.max(deepest, child.depth), 0),
    size: children.reduce((sum, child) => sum + child.size, 1),
  };
}

export const when = (test: string | boolean): Part => leaf({ type: 'Condition', when: test });
export const set = (name: string, value: string | number | boolean): Part => leaf({ type: 'Set', var: name, value });
export const wait = (seconds?: Seconds | [Seconds, Seconds]): Part =>
  leaf(seconds === undefined ? { type: 'Wait' } : { type: 'Wait', seconds }, true);
export const inOrder = (steps: Part[]): Part => (steps.length === 0 ? when(true) : branch('MemorySequence', steps));
export const firstOf = (choices: Part[]): Part =>
  choices.length === 0 ? when(false) : branch('MemorySelector', choices);

export const succeeding = (part: Part): Part => branch('ForceSuccess', [part]);

/** Runs parts side by side, and ends as the first of them does. */
export const untilOneEnds = (parts: Part[]): Part => branch('Parallel', parts, { success: 'any' });

/** Runs a part, notes in a variable whether it succeeded, and succeeds. */
export function noting(variable: string, part: Part): Part {
  return firstOf([inOrder([part, set(variable, true)]), set(variable, false)]);
}

/** The same part, but never taken for a test: `Parallel` would ask one of those again at every think. */
export function askedOnce(part: Part): Part {
  return part.isTest ? branch('Repeat', [part], { times: 1 }) : part;
}

/** Starts a part, aborts it if it does not end at once, and succeeds. */
export function forOneThink(part: Part): Part {
  if (!part.mayRun) return succeeding(part);
  return { ...untilOneEnds([succeeding(part), when(true)]), mayRun: false };
}
