// The nested format's nodes that work on its blackboard. That holds lists and objects, and so stays the game's: the
// brain keeps the order of things, and asks the game for each step that touches a value.
import { quote } from '../source.js';
import { onlyChild, refuseUnknown, type Conversion, type SourceNode } from './conversion.js';
import { branch, inOrder, leaf, set, succeeding, when, type Part } from './parts.js';
import type { Json } from '../json.js';

/** A Repeat with `times` goes round within one think. */
export const UNTIL_FAILURE = { times: 1e9 };

/** One of the game's actions that ends at once. */
export const ask = (name: string, params: Json): Part => leaf({ type: 'Action', name, params });

/** A number that is written in the node, or an expression for one that `prepare` has fetched from the blackboard. */
export interface Amount {
  value: number | string;
  prepare: Part[];
}

/** The node's first input variable takes the place of its argument. */
export function amountOf(node: SourceNode, conversion: Conversion, written: () => number): Amount {
  const name = node.params.list('input')[0];
  if (!name) return { value: written(), prepare: [] };
  const variable = conversion.variable('input', 0);
  return { value: variable, prepare: [ask('ReadNumber', { input: [name], variable })] };
}

/** `amount.prepare`, and then the part. */
export const after = ({ prepare }: Amount, part: Part): Part =>
  prepare.length === 0 ? part : inOrder(prepare.concat(part));

export function secondsOf(node: SourceNode, key: string, conversion: Conversion, fallback?: number): Amount {
  const { secondsPerUnit = 1 } = conversion.options;
  const { value, prepare } = amountOf(node, conversion, () => unitsOf(node, key, fallback));
  return { value: typeof value === 'number' ? value * secondsPerUnit : `${value} * ${secondsPerUnit}`, prepare };
}

export function unitsOf(node: SourceNode, key: string, fallback?: number): number {
  const written = node.params.get(key);
  if (typeof written === 'string' && isNaN(Number(written)))
    refuseUnknown(node, `${quote(key)} is code, ${quote(written)}`);
  const time = node.params.number(key, fallback);
  return time >= 0 ? time : node.params.refuse(key, '0 or more');
}

/** Runs `body` for each item, until it fails. The game's action `ReadItem` fails past the end of the list. */
function eachItem({ params }: SourceNode, conversion: Conversion, body: Part, outputs = 2): Part {
  const index = conversion.variable('index', 0);
  const next = ask('ReadItem', {
    input: params.list('input'),
    output: params.list('output').slice(0, outputs),
    variable: index,
  });
  const round = inOrder([next, body, set(index, `${index} + 1`)]);
  return inOrder([set(index, 0), succeeding(branch('Repeat', [round], UNTIL_FAILURE))]);
}

export function forEach(node: SourceNode, conversion: Conversion): Part {
  // The early editor lists it as a composite, which runs all its children and always succeeds.
  if (node.category === 'composite') return eachItem(node, conversion, inOrder(node.children().map(succeeding)));
  const failed = conversion.variable('failed', false);
  const body = inOrder([set(failed, true), onlyChild(node), set(failed, false)]);
  return inOrder([set(failed, false), eachItem(node, conversion, body), when(`!${failed}`)]);
}

export function filter(node: SourceNode, conversion: Conversion): Part {
  const isAnyKept = conversion.variable('kept', false);
  const { 0: item, 1: list } = node.params.list('output');
  const keep = inOrder([ask('FilterKeep', { input: [item], output: [list] }), set(isAnyKept, true)]);
  const loop = eachItem(node, conversion, succeeding(inOrder([onlyChild(node), keep])), 1);
  return inOrder([set(isAnyKept, false), loop, ask('FilterEnd', { output: [list] }), when(isAnyKept)]);
}
