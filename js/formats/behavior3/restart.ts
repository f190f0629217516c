// The classic Sequence and Priority begin again from their first child at every tick. They so repeat finished actions,
// and keep a later child running if the tick gets as far as it. A brain's own Sequence and Selector do neither.
import type { Conversion } from './conversion.js';
import { branch, firstOf, inOrder, set, when, type Part } from './parts.js';

/** A Selector otherwise holds back a child that has just failed. */
const AT_ONCE = { retryDelay: 0 };

export function restartingSequence(children: Part[], conversion: Conversion): Part {
  if (children.length === 0) return when(true);
  if (conversion.options.plain || !repeatsActions(children)) return branch('Sequence', children);
  const turn = conversion.variable('turn', 0);
  const lanes = children.map((child, at) =>
    branch('Repeat', [branch('Selector', [when(`${turn} != ${at}`), inOrder([child, set(turn, at + 1)])])]),
  );
  return inLanes('Sequence', turn, lanes, branch('Retry', [when(`${turn} == ${children.length}`)]));
}

export function restartingPriority(children: Part[], conversion: Conversion): Part {
  if (children.length === 0) return when(false);
  if (conversion.options.plain || !repeatsActions(children)) return branch('Selector', children, AT_ONCE);
  const turn = conversion.variable('turn', 0);
  const lanes = children.map((child, at) => {
    const giveWay = branch('ForceFailure', [set(turn, at + 1)]);
    return branch('Retry', [branch('Sequence', [when(`${turn} == ${at}`), firstOf([child, giveWay])])]);
  });
  return inLanes('Priority', turn, lanes, branch('Repeat', [when(`${turn} != ${children.length}`)]));
}

/** Whether a tick can come back to anything but a test, on its way to a running child. */
function repeatsActions(children: Part[]): boolean {
  const first = children.findIndex((child) => !child.isTest);
  return first >= 0 && children.slice(first + 1).some((child) => child.mayRun);
}

/**
 * Each child has a lane, and a think goes through the lanes in order. `turn` says how far the tick has got. A lane
 * runs its child when the turn is its own, and otherwise aborts it. The last ends the whole once all have had a turn.
 */
function inLanes(name: string, turn: string, lanes: Part[], last: Part): Part {
  const all = branch('Parallel', [branch('Repeat', [set(turn, 0)])].concat(lanes, last), { success: 'any' });
  // The Set in front keeps a parent from taking the tests of `turn` for leading conditions.
  return branch('MemorySequence', [set(turn, 0), all], { name });
}
