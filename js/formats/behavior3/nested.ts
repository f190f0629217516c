// The nested format of zhandouxiaojiji's editor. The meanings are those of behavior3lua and behavior3-ts, in which a
// composite always resumes its running child.
import type { BrainDefinition } from '../../generated/brain.js';
import { Fields, has, parseJson } from '../json.js';
import { Place, excerpt, quote, readLinked, resolvePath } from '../source.js';
import { onlyChild, refuseUnknown, type BuiltIn, type Conversion, type SourceNode } from './conversion.js';
import { askedOnce, branch, firstOf, inOrder, noting, set, wait, when, type Part } from './parts.js';

const INVERT: BuiltIn = { convert: (node) => branch('Inverter', [onlyChild(node)]) };
const FAIL: BuiltIn = { convert: (node) => branch('ForceFailure', [node.children()[0] ?? when(false)]) };

const BUILT_INS: Record<string, BuiltIn> = {
  Sequence: { convert: (node) => inOrder(node.children()) },
  Selector: { convert: (node) => firstOf(node.children()) },
  Parallel: { convert: parallel },
  Race: { convert: race },
  IfElse: { convert: ifElse },
  Not: INVERT,
  Invert: INVERT,
  Inverter: INVERT,
  AlwaysSuccess: { convert: (node) => branch('ForceSuccess', [node.children()[0] ?? when(true)]) },
  AlwaysFail: FAIL,
  AlwaysFailure: FAIL,
  JustSuccess: { convert: () => when(true) },
  JustFailure: { convert: () => when(false) },
  Once: { convert: once },
  Loop: { params: ['count'], convert: (node) => repeat(node, inOrder(node.children())) },
  Repeat: { params: ['count'], convert: (node) => repeat(node, onlyChild(node)) },
  RepeatUntilSuccess: { params: ['maxLoop'], convert: (node, to) => retry(node, 'maxLoop', true, to) },
  RepeatUntilFailure: { params: ['maxLoop'], convert: (node, to) => retry(node, 'maxLoop', false, to) },
  RetryUntilSuccess: { params: ['count'], convert: (node, to) => retry(node, 'count', true, to) },
  RetryUntilFailure: { params: ['count'], convert: (node, to) => retry(node, 'count', false, to) },
  Timeout: { params: ['time'], convert: timeout },
  Wait: { params: ['time', 'random'], convert: pause },
};

/** Leaves that ship with the runtimes and only read the blackboard, which stays the game's. */
const CONDITIONS = ['Check', 'Cmp', 'Includes', 'IsNull', 'NotNull'];

/** It waits for all its children, and succeeds whatever they did. */
function parallel(node: SourceNode): Part {
  const lanes = node.children().map((child) => branch('ForceSuccess', [askedOnce(child)]));
  return lanes.length === 0 ? when(true) : branch('Parallel', lanes);
}

function race(node: SourceNode): Part {
  const lanes = node.children().map(askedOnce);
  return lanes.length === 0 ? when(false) : branch('Parallel', lanes, { success: 'any', failure: 'all' });
}

function ifElse(node: SourceNode, conversion: Conversion): Part {
  const parts = node.children();
  if (parts.length < 2) node.place.refuse('it needs at least two children');
  if (parts.length === 2) return inOrder(parts);
  const passed = conversion.variable('passed', false);
  const choice = firstOf([inOrder([when(passed), parts[1]]), inOrder([when(`!${passed}`), parts[2]])]);
  return inOrder([noting(passed, parts[0]), choice]);
}

/** It succeeds when its child first ends, and fails ever after. */
function once(node: SourceNode, conversion: Conversion): Part {
  const done = conversion.variable('done', false);
  return inOrder([when(`!${done}`), branch('ForceSuccess', [node.children()[0] ?? when(true)]), set(done, true)]);
}

function repeat({ params }: SourceNode, child: Part): Part {
  return branch('Repeat', [child], params.has('count') ? { times: params.integer('count', 0) } : {});
}

/** One try at each tick. So is an endless Retry, whereas one with `times` makes all its tries at once. */
function retry(node: SourceNode, key: string, wantsSuccess: boolean, conversion: Conversion): Part {
  const child = wantsSuccess ? onlyChild(node) : branch('Inverter', [onlyChild(node)]);
  if (!node.params.has(key)) return branch('Retry', [child]);
  const limit = Math.max(node.params.integer(key, -Infinity), 1);
  const tries = conversion.variable('tries', 0);
  const attempt = inOrder([set(tries, `${tries} + 1`), firstOf([when(`${tries} > ${limit}`), child])]);
  return inOrder([set(tries, 0), branch('Retry', [attempt]), when(`${tries} <= ${limit}`)]);
}

function secondsOf(node: SourceNode, key: string, { options }: Conversion, fallback?: number): number {
  const written = node.params.get(key);
  if (typeof written === 'string' && isNaN(Number(written)))
    refuseUnknown(node, `${quote(key)} is code, ${quote(written)}`);
  const time = node.params.number(key, fallback);
  return time >= 0 ? time * (options.secondsPerUnit ?? 1) : node.params.refuse(key, '0 or more');
}

function timeout(node: SourceNode, conversion: Conversion): Part {
  return branch('Timeout', [onlyChild(node)], { seconds: secondsOf(node, 'time', conversion) });
}

/** `random` is the whole width of the spread. */
function pause(node: SourceNode, conversion: Conversion): Part {
  const seconds = secondsOf(node, 'time', conversion);
  const spread = secondsOf(node, 'random', conversion, 0) / 2;
  if (spread > seconds) node.params.refuse('random', 'at most twice the time');
  return wait(spread === 0 ? seconds : [seconds - spread, seconds + spread]);
}

export function convertNested(file: Fields, conversion: Conversion): BrainDefinition {
  const categories = readDefinitions(conversion);
  const subtrees = new Map<string, Fields>();
  const openTrees = new Set<Fields>();

  function convertTree(tree: Fields): Part {
    if (openTrees.has(tree)) tree.place.refuse('it contains itself');
    for (const key of ['$override', 'overrides'].filter((each) => Object.keys(tree.object(each).json).length > 0))
      tree.place.refuse(`its ${quote(key)} changes a subtree; convert the file that the editor builds from it`);
    const root = tree.has('root') ? tree.object('root') : tree.refuse('root', 'an object');
    if (root.flag('disabled')) tree.place.refuse('its root is disabled');
    openTrees.add(tree);
    const part = convertNode(root, tree.place);
    openTrees.delete(tree);
    return part;
  }

  function openSubtree(written: string, user: Place): Fields {
    const path = resolvePath('', written);
    const place = file.place.within(excerpt(path, 200));
    const tree = subtrees.get(path) ?? new Fields(parseJson(readLinked(path, conversion.options, user), place), place);
    subtrees.set(path, tree);
    return tree;
  }

  function convertNode(unplaced: Fields, tree: Place): Part {
    const label = `node ${quote(unplaced.text('name', ''))}${unplaced.has('id') ? ` (id ${quote(unplaced.get('id'))})` : ''}`;
    const written = new Fields(unplaced.json, tree.within(label));
    const { place } = written;
    return conversion.descend(place, () => {
      // The editor's build copies a subtree in, and leaves its path there.
      if (written.get('path') && written.list('children').length === 0)
        return convertTree(openSubtree(written.text('path'), place));
      const name = written.text('name');
      const children = written.objects('children', 'child').filter((child) => !child.flag('disabled'));
      const params = paramsOf(written);
      const category = categories.get(name) ?? (CONDITIONS.includes(name) ? 'condition' : '');
      const node: SourceNode = {
        name,
        comment: written.text('desc', ''),
        params,
        place,
        // A brain's conditions must change nothing.
        category: category === 'condition' && params.has('output') ? 'action' : category,
        childCount: children.length,
        children: () => children.map((child) => convertNode(child, tree)),
      };
      return conversion.convert(node, has(BUILT_INS, name) ? BUILT_INS[name] : undefined);
    });
  }

  return conversion.finish(convertTree(file), file.text('desc', '') || file.text('name', ''));
}

/** A node's `args`, and beside them the names of its `input` and `output` variables. */
function paramsOf(node: Fields): Fields {
  const params = { ...node.object('args').json };
  for (const key of ['input', 'output'].filter((each) => node.list(each).some(Boolean))) {
    if (has(params, key)) node.place.refuse(`it has both ${key} variables and an argument called ${quote(key)}`);
    params[key] = node.list(key);
  }
  return new Fields(params, node.place);
}

function readDefinitions({ options }: Conversion): Map<string, string> {
  const place = new Place('the node definitions');
  const list = new Fields({ definitions: parseJson(options.definitions ?? [], place) }, place);
  const nodes = list.objects('definitions', 'node', ['name']);
  return new Map(nodes.map((node) => [node.text('name'), node.text('type', '').toLowerCase()]));
}
