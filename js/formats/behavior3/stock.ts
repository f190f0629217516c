// The nodes that come with the nested format. The meanings are those of behavior3lua and behavior3-ts, in which a
// composite always resumes its running child.
import { after, amountOf, filter, forEach } from './blackboard.js';
import { onlyChild, type BuiltIn, type Conversion, type SourceNode } from './conversion.js';
import { delay, listen, pause, timeout, waitForCount, waitForEvent } from './later.js';
import {
  askedOnce,
  branch,
  firstOf,
  forOneThink,
  inOrder,
  noting,
  set,
  succeeding,
  untilOneEnds,
  when,
  type Part,
} from './parts.js';

const INVERT: BuiltIn = { convert: (node) => branch('Inverter', [onlyChild(node)]) };
const FAIL: BuiltIn = { convert: (node) => branch('ForceFailure', [node.children()[0] ?? when(false)]) };

export const STOCK_NODES: Record<string, BuiltIn> = {
  Sequence: { convert: (node) => inOrder(node.children()) },
  Selector: { convert: (node) => firstOf(node.children()) },
  Parallel: { convert: parallel },
  Race: { convert: race },
  IfElse: { convert: ifElse },
  Switch: { convert: choose },
  Case: { convert: oneCase },
  Watchdog: { convert: watchdog },
  Assert: { params: ['message'], convert: assert },
  AlwaysRunning: { convert: (node) => branch('Repeat', [succeeding(onlyChild(node))]) },
  Not: INVERT,
  Invert: INVERT,
  Inverter: INVERT,
  AlwaysSuccess: { convert: (node) => branch('ForceSuccess', [node.children()[0] ?? when(true)]) },
  AlwaysFail: FAIL,
  AlwaysFailure: FAIL,
  JustSuccess: { convert: () => when(true) },
  JustFailure: { convert: () => when(false) },
  Once: { convert: once },
  Loop: { params: ['count', 'input'], convert: (node, to) => repeat(node, inOrder(node.children()), to) },
  Repeat: { params: ['count', 'input'], convert: (node, to) => repeat(node, onlyChild(node), to) },
  RepeatUntilSuccess: { params: ['maxLoop', 'input'], convert: (node, to) => retry(node, 'maxLoop', true, to) },
  RepeatUntilFailure: { params: ['maxLoop', 'input'], convert: (node, to) => retry(node, 'maxLoop', false, to) },
  RetryUntilSuccess: { params: ['count', 'input'], convert: (node, to) => retry(node, 'count', true, to) },
  RetryUntilFailure: { params: ['count', 'input'], convert: (node, to) => retry(node, 'count', false, to) },
  ForEach: { params: ['input', 'output'], convert: forEach },
  Filter: { params: ['input', 'output'], convert: filter },
  Timeout: { params: ['time', 'input'], convert: timeout },
  Wait: { params: ['time', 'random', 'input'], convert: pause },
  WaitForCount: { params: ['tick'], convert: waitForCount },
  WaitForEvent: { params: ['event'], convert: waitForEvent },
  Delay: { params: ['delay', 'cacheVars', 'input'], convert: delay },
  Listen: { params: ['event', 'builtin', 'input', 'output'], convert: listen },
};

/** Leaves that ship with the runtimes and only read the blackboard, which stays the game's. */
export const STOCK_CONDITIONS = ['Check', 'Cmp', 'Includes', 'IsNull', 'NotNull'];

/** It waits for all its children, and succeeds whatever they did. */
function parallel(node: SourceNode): Part {
  const lanes = node.children().map((child) => succeeding(askedOnce(child)));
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

/** The first case whose test succeeds is the only one to act, however that ends. */
function choose(node: SourceNode, conversion: Conversion): Part {
  const chosen = conversion.variable('chosen', false);
  const cases = node.children().map(({ asCase }) => {
    const { test, action } = asCase ?? node.place.refuse('its children must be Case nodes');
    return inOrder([when(`!${chosen}`), test, set(chosen, true), action]);
  });
  return inOrder([set(chosen, false), firstOf(cases)]);
}

function oneCase(node: SourceNode): Part {
  const parts = node.children();
  if (parts.length < 2) node.place.refuse('it needs two children');
  return { ...inOrder(parts.slice(0, 2)), asCase: { test: parts[0], action: parts[1] } };
}

/**
 * It runs its first child at every tick, and its second while that succeeds. When the first fails, the third gets one
 * tick. When the first keeps running, which is an error, nothing does.
 */
function watchdog(node: SourceNode, conversion: Conversion): Part {
  const parts = node.children();
  if (parts.length < 2) node.place.refuse('it needs at least two children');
  const verdict = conversion.variable('verdict', 0);
  const judge = firstOf([inOrder([parts[0], set(verdict, 1)]), set(verdict, -1)]);
  const watch = branch('Repeat', [inOrder([set(verdict, 0), forOneThink(judge), when(`${verdict} > 0`)])]);
  const watched = untilOneEnds([watch, askedOnce(parts[1])]);
  if (parts.length === 2) return watched;
  return firstOf([watched, inOrder([when(`${verdict} < 0`), forOneThink(parts[2]), when(false)])]);
}

/** A failure throws, which ends the whole tree. */
function assert(node: SourceNode, { background }: Conversion): Part {
  return firstOf([onlyChild(node), background.interrupt(`Assert: ${node.params.text('message', '')}`)]);
}

/** It succeeds when its child first ends, and fails ever after. */
function once(node: SourceNode, conversion: Conversion): Part {
  const done = conversion.variable('done', false);
  return inOrder([when(`!${done}`), branch('ForceSuccess', [node.children()[0] ?? when(true)]), set(done, true)]);
}

function repeat(node: SourceNode, child: Part, conversion: Conversion): Part {
  if (!node.params.has('count') && !node.params.has('input')) return branch('Repeat', [child]);
  const count = amountOf(node, conversion, () => node.params.integer('count', 0));
  return after(count, branch('Repeat', [child], { times: count.value }));
}

/** One try at each tick. So is an endless Retry, whereas one with `times` makes all its tries at once. */
function retry(node: SourceNode, key: string, wantsSuccess: boolean, conversion: Conversion): Part {
  const child = wantsSuccess ? onlyChild(node) : branch('Inverter', [onlyChild(node)]);
  if (!node.params.has(key) && !node.params.has('input')) return branch('Retry', [child]);
  const count = amountOf(node, conversion, () => node.params.integer(key, -Infinity));
  const limit = typeof count.value === 'number' ? Math.max(count.value, 1) : `max(${count.value}, 1)`;
  const tries = conversion.variable('tries', 0);
  const attempt = inOrder([set(tries, `${tries} + 1`), firstOf([when(`${tries} > ${limit}`), child])]);
  return after(count, inOrder([set(tries, 0), branch('Retry', [attempt]), when(`${tries} <= ${limit}`)]));
}
