// The classic Sequence and Priority begin again from their first child at every tick. They so repeat finished actions,
// and keep a later child running if the tick gets as far as it. A brain's own Sequence and Selector do neither.
import type { Conversion } from './conversion.js';
import { branch, inOrder, set, wait, when, type Part } from './parts.js';

/** A Selector otherwise holds back a child that has just failed. */
const AT_ONCE = { retryDelay: 0 };

const not = (part: Part): Part => branch('Inverter', [part]);

export function restartingSequence(children: Part[], conversion: Conversion): Part {
  if (children.length === 0) return when(true);
  if (conversion.options.plain || !repeatsActions(children)) return branch('Sequence', children);
  return named('Sequence', not(untilOneFails(children, conversion)));
}

export function restartingPriority(children: Part[], conversion: Conversion): Part {
  if (children.length === 0) return when(false);
  if (conversion.options.plain || !repeatsActions(children)) return branch('Selector', children, AT_ONCE);
  return named('Priority', untilOneFails(children.map(not), conversion));
}

/** Whether a tick can come back to anything but a test, on its way to a running child. */
function repeatsActions(children: Part[]): boolean {
  const first = children.findIndex((child) => !child.isTest);
  return first >= 0 && children.slice(first + 1).some((child) => child.mayRun);
}

/**
 * Goes through the steps from the first at every think. It succeeds when one fails, and fails when all have succeeded.
 * Each step has a lane of a Parallel, and `turn` says how far this think has got. A lane runs its step when the turn is
 * its own, and otherwise aborts it and waits.
 */
function untilOneFails(steps: Part[], conversion: Conversion): Part {
  const turn = conversion.variable('turn', 0);
  const orWait = (part: Part): Part => branch('Selector', [part, wait()], AT_ONCE);
  const lane = (test: string | boolean, work: Part): Part => orWait(branch('Sequence', [when(test), not(work)]));
  const lanes = steps.map((step, at) => lane(`${turn} == ${at}`, inOrder([step, set(turn, at + 1)])));
  const end = not(orWait(when(`${turn} == ${steps.length}`)));
  return branch('Parallel', [lane(true, set(turn, 0))].concat(lanes, end), { success: 'any' });
}

function named(name: string, part: Part): Part {
  return { ...part, node: Object.assign({ type: part.node.type, name }, part.node) };
}
