// The classic format: a flat table of nodes for each tree. The meanings are those of behavior3js.
import type { BrainDefinition } from '../../generated/brain.js';
import { Fields, has, isObject } from '../json.js';
import { refuseName } from '../level/select.js';
import { plainText, quote, quoteAll } from '../source.js';
import { onlyChild, type BuiltIn, type Conversion, type SourceNode } from './conversion.js';
import { branch, firstOf, inOrder, noting, set, wait, when, type Part } from './parts.js';
import { restartingPriority, restartingSequence } from './restart.js';

const BUILT_INS: Record<string, BuiltIn> = {
  Sequence: { convert: (node, conversion) => restartingSequence(node.children(), conversion) },
  Priority: { convert: (node, conversion) => restartingPriority(node.children(), conversion) },
  MemSequence: { convert: (node) => inOrder(node.children()) },
  MemPriority: { convert: (node) => firstOf(node.children()) },
  Inverter: { convert: (node) => branch('Inverter', [onlyChild(node)]) },
  Limiter: { params: ['maxLoop'], convert: limiter },
  MaxTime: { params: ['maxTime'], convert: maxTime },
  Repeater: { params: ['maxLoop'], convert: repeater },
  RepeatUntilFailure: { params: ['maxLoop'], convert: (node) => branch('Repeat', [onlyChild(node)], loopsOf(node)) },
  RepeatUntilSuccess: { params: ['maxLoop'], convert: (node) => branch('Retry', [onlyChild(node)], loopsOf(node)) },
  Succeeder: { convert: () => when(true) },
  Failer: { convert: () => when(false) },
  Runner: { convert: () => wait() },
  Wait: { params: ['milliseconds'], convert: (node) => wait(secondsOf(node, 'milliseconds', 0)) },
  // Every standard node passes an error straight up.
  Error: { convert: (_, { background }) => background.interrupt('Error') },
};

function secondsOf({ params }: SourceNode, key: string, fallback?: number): number {
  const milliseconds = params.number(key, fallback);
  return milliseconds >= 0 ? milliseconds / 1000 : params.refuse(key, '0 or more');
}

/** Releases of behavior3js disagree on 0: to some it is for ever, and to others never. */
function loopsOf({ params }: SourceNode): { times?: number } {
  const times = params.integer('maxLoop', -Infinity, -1);
  return times > 0 ? { times } : times < 0 ? {} : params.refuse('maxLoop', 'above 0, or -1 for no end');
}

function maxTime(node: SourceNode): Part {
  const seconds = secondsOf(node, 'maxTime') || node.params.refuse('maxTime', 'above 0');
  return branch('Timeout', [onlyChild(node)], { seconds });
}

/** Unlike a brain's Limit, it counts a child whose conditions fail, and does not count one that is aborted. */
function limiter(node: SourceNode, conversion: Conversion): Part {
  const limit = node.params.integer('maxLoop', 1);
  const runs = conversion.variable('runs', 0);
  const count = set(runs, `${runs} + 1`);
  const counted = firstOf([inOrder([onlyChild(node), count]), branch('ForceFailure', [count])]);
  return inOrder([when(`${runs} < ${limit}`), counted]);
}

/** It repeats whatever the child's result, and ends with the last one. */
function repeater(node: SourceNode, conversion: Conversion): Part {
  const loops = loopsOf(node);
  if (loops.times === undefined) return branch('Repeat', [branch('ForceSuccess', [onlyChild(node)])]);
  const succeeded = conversion.variable('succeeded', false);
  return inOrder([branch('Repeat', [noting(succeeded, onlyChild(node))], loops), when(succeeded)]);
}

/** `file` is a tree, or a project of them. */
export function convertClassic(file: Fields, conversion: Conversion): BrainDefinition {
  const trees = file.has('trees') ? file.objects('trees', 'tree', ['title', 'id']) : [file];
  const treesById = new Map(trees.map((tree) => [tree.get('id'), tree]));
  const categories = new Map<string, string>();
  for (const owner of [file].concat(trees)) {
    for (const custom of owner.objects('custom_nodes', 'custom node', ['name']))
      categories.set(custom.text('name'), custom.text('category', '').toLowerCase());
  }
  const openNodes = new Set<unknown>();

  function convertTree(tree: Fields): Part {
    return tree.get('root')
      ? convertNode(tree, tree.text('root'), tree)
      : tree.place.refuse('nothing is joined to its root');
  }

  function builtInFor({ name, category, place }: SourceNode): BuiltIn | undefined {
    const subtree = treesById.get(name);
    if (subtree) return { convert: () => convertTree(subtree) };
    if (category === 'tree') place.refuse('it runs a tree that is not in this file; export the whole project');
    // The game's own class takes the place of a standard one with the same name.
    return has(BUILT_INS, name) && !categories.has(name) ? BUILT_INS[name] : undefined;
  }

  function convertNode(tree: Fields, id: string, parent: Fields): Part {
    const json = tree.object('nodes').get(id) ?? parent.place.refuse(`there is no node with the id ${quote(id)}`);
    const name = new Fields(json, tree.place.within(`node ${quote(id)}`)).text('name');
    const written = new Fields(json, tree.place.within(`node ${quote(name)} (id ${quote(id)})`));
    const { place } = written;
    if (openNodes.has(json)) place.refuse('it contains itself');
    const children = written.get('child') ? [written.text('child')] : written.list('children').map(plainText);
    const title = written.text('title', '');
    const node: SourceNode = {
      name,
      comment: written.text('description', '') || (title === name || has(BUILT_INS, name) ? '' : title),
      params: new Fields({ ...written.object('parameters').json, ...written.object('properties').json }, place),
      place,
      category: categories.get(name) ?? written.text('category', '').toLowerCase(),
      childCount: children.length,
      children: () => children.map((child) => convertNode(tree, child, written)),
    };
    openNodes.add(json);
    const part = conversion.descend(place, () => conversion.convert(node, builtInFor(node)));
    openNodes.delete(json);
    return part;
  }

  const chosen = chooseTree(file, trees, conversion.options.tree);
  return conversion.finish(convertTree(chosen), chosen.text('title', ''));
}

/** The selected tree is only the one that was open last, so a tree that runs all the others comes before it. */
function chooseTree(file: Fields, trees: Fields[], wanted: string | undefined): Fields {
  const tops = wanted === undefined ? uncalled(trees) : [];
  if (tops.length === 1) return tops[0];
  const key = wanted ?? file.get('selectedTree');
  const matches = trees.filter((tree) => key !== undefined && (tree.get('id') === key || tree.get('title') === key));
  if (matches.length === 1) return matches[0];
  const names =
    matches.length > 1 ? matches.map((tree) => tree.text('id')) : trees.map((tree) => tree.text('title', ''));
  const problem = wanted === undefined ? 'no tree is selected' : `${matches.length} trees are called ${quote(wanted)}`;
  return refuseName(`${file.place.label}: ${problem}; set the option "tree" to one of ${quoteAll(names)}`);
}

function uncalled(trees: Fields[]): Fields[] {
  const names = new Set<unknown>();
  for (const tree of trees)
    for (const node of Object.values(tree.object('nodes').json)) if (isObject(node)) names.add(node.name);
  return trees.filter((tree) => trees.length === 1 || !names.has(tree.get('id')));
}
