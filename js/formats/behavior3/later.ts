// The nested format's nodes that wait for a time or an event.
import { has } from '../json.js';
import type { Moment } from './background.js';
import { UNTIL_FAILURE, after, ask, secondsOf, unitsOf } from './blackboard.js';
import { onlyChild, type Conversion, type SourceNode } from './conversion.js';
import { branch, forOneThink, inOrder, set, wait, when, type Part } from './parts.js';

/** The runs of one Delay whose times are kept exactly. Any more are spread evenly up to the last one's time. */
const EXACT_DELAYS = 8;
const NEVER = 1e30;
/** Sums of a step's length are not exact. */
const EARLY = 1e-4;

/** The events of the tree itself, by their names in the releases of both runtimes. */
const MOMENTS: Record<string, Moment> = {
  treeBeforeTicked: 'start',
  beforeRunTree: 'start',
  beforeRun: 'start',
  treeAfterTicked: 'end',
  afterRunTree: 'end',
  afterRun: 'end',
  treeTickedSuccess: 'success',
  afterRunTreeSuccess: 'success',
  afterRunSuccess: 'success',
  treeTickedFailure: 'failure',
  afterRunTreeFailure: 'failure',
  afterRunFailure: 'failure',
  treeInterrupted: 'interrupt',
  interrupted: 'interrupt',
};

export function timeout(node: SourceNode, conversion: Conversion): Part {
  const time = secondsOf(node, 'time', conversion);
  return after(time, branch('Timeout', [onlyChild(node)], { seconds: time.value }));
}

/** `random` is the whole width of the spread. */
export function pause(node: SourceNode, conversion: Conversion): Part {
  const time = secondsOf(node, 'time', conversion);
  const { value } = time;
  const spread = (unitsOf(node, 'random', 0) * (conversion.options.secondsPerUnit ?? 1)) / 2;
  if (spread === 0) return after(time, wait(value));
  if (typeof value === 'string') return after(time, wait([`${value} - ${spread}`, `${value} + ${spread}`]));
  if (spread > value) node.params.refuse('random', 'at most twice the time');
  return wait([value - spread, value + spread]);
}

/** Runs until `test` holds, counting the thinks since it started in the variable that `test` is given. */
function waitUntil(conversion: Conversion, test: (thinks: string) => string): Part {
  const thinks = conversion.variable('thinks', 0);
  return inOrder([set(thinks, -1), branch('Retry', [inOrder([set(thinks, `${thinks} + 1`), when(test(thinks))])])]);
}

export function waitForCount({ params }: SourceNode, conversion: Conversion): Part {
  return waitUntil(conversion, (thinks) => `${thinks} >= ${Math.max(params.integer('tick', -Infinity), 1)}`);
}

/** The event that has led here is over. */
export function waitForEvent(node: SourceNode, conversion: Conversion): Part {
  return waitUntil(conversion, (thinks) => `${thinks} > 0 && ${isEvent(node, node.params.text('event'))}`);
}

function isEvent({ params }: SourceNode, name: string): string {
  const mark = ["'", '"'].find((each) => !name.includes(each) && name !== '');
  return `event == ${mark ?? params.refuse('event', 'a name, without both kinds of quote')}${name}${mark}`;
}

/** It succeeds at once. From then on its child gets one think at each event, wherever the tree then is. */
export function listen(node: SourceNode, conversion: Conversion): Part {
  const { params } = node;
  const name = params.text('event', '') || params.text('builtin');
  const isListening = conversion.variable('listening', false);
  const reaction = inOrder([when(isListening), forOneThink(onlyChild(node))]);
  const moment = has(MOMENTS, name) ? MOMENTS[name] : undefined;
  if (moment !== undefined) conversion.background.at(moment, reaction);
  if (moment !== undefined && moment !== 'interrupt') return set(isListening, true);

  // Whose events count, and what they carry, is on the blackboard. The game then sends this node an event of its own.
  const needsGame = moment === undefined && (params.has('input') || params.has('output'));
  const send = needsGame ? `${name}${isListening}` : name;
  conversion.background.atEveryThink(inOrder([when(isEvent(node, send)), reaction]));
  const start = set(isListening, true);
  return needsGame ? inOrder([ask('Listen', { ...params.json, send }), start]) : start;
}

/** It succeeds at once. Each time that it does, its child gets one think after the delay. */
export function delay(node: SourceNode, conversion: Conversion): Part {
  const time = secondsOf(node, 'delay', conversion, 0);
  const count = conversion.variable('delayed', 0);
  const last = conversion.variable('lastDue', 0);
  const due = conversion.variable('due', 0);
  // The times in order, the soonest first.
  const queue = Array.from({ length: EXACT_DELAYS }, () => conversion.variable('due', NEVER));
  const final = queue[EXACT_DELAYS - 1];
  const insert = queue.map((slot, at) => set(slot, `max(${queue[at - 1] ?? 0}, min(${slot}, ${due}))`)).reverse();
  const refill = `${count} >= ${EXACT_DELAYS} ? ${final} + (${last} - ${final}) / (${count} - ${EXACT_DELAYS - 1}) : ${NEVER}`;
  const shift = queue.map((slot, at) => set(slot, queue[at + 1] ?? refill));

  const cacheVars = node.params.list('cacheVars');
  const cache = (step: string): Part[] =>
    cacheVars.length === 0 ? [] : [ask('CacheVars', { cacheVars, step, key: count })];
  const fire = [when(`time >= ${queue[0]} - ${EARLY}`), set(count, `${count} - 1`)].concat(shift);
  const round = inOrder(fire.concat(cache('enter'), forOneThink(onlyChild(node)), cache('leave')));
  conversion.background.atEveryThink(branch('Repeat', [round], UNTIL_FAILURE));

  const note = [set(due, `time + ${time.value}`), set(last, `max(${last}, ${due})`), set(count, `${count} + 1`)];
  return inOrder(time.prepare.concat(cache('save'), note, insert));
}
