// One function for each kind of node. Required fields are arguments, and the rest go in a last options object.
import type { BrainNode } from '../generated/brain.js';
import type { Field, NodeOf, Options } from './fields.js';

/** Runs its children in order until one fails. */
export function sequence(children: BrainNode[], options?: Options<'Sequence'>): NodeOf<'Sequence'> {
  return { type: 'Sequence', children, ...options };
}

/** Runs its children in order until one fails, and never looks back. */
export function memorySequence(children: BrainNode[], options?: Options<'MemorySequence'>): NodeOf<'MemorySequence'> {
  return { type: 'MemorySequence', children, ...options };
}

/** Tries its children in order until one does not fail. */
export function selector(children: BrainNode[], options?: Options<'Selector'>): NodeOf<'Selector'> {
  return { type: 'Selector', children, ...options };
}

/** Tries its children in order until one does not fail, and never looks back. */
export function memorySelector(children: BrainNode[], options?: Options<'MemorySelector'>): NodeOf<'MemorySelector'> {
  return { type: 'MemorySelector', children, ...options };
}

/** Runs a child picked at random. */
export function randomSelector(children: BrainNode[], options?: Options<'RandomSelector'>): NodeOf<'RandomSelector'> {
  return { type: 'RandomSelector', children, ...options };
}

/** Runs all its children at once. */
export function parallel(children: BrainNode[], options?: Options<'Parallel'>): NodeOf<'Parallel'> {
  return { type: 'Parallel', children, ...options };
}

/** Runs one node or the other, and switches when the answer changes. */
export function decision(
  when: Field<'Decision', 'when'>,
  then: Field<'Decision', 'then'>,
  options?: Options<'Decision', 'when' | 'then'>,
): NodeOf<'Decision'> {
  return { type: 'Decision', when, then, ...options };
}

/** Runs the option with the best score, among those whose leading conditions pass, and switches when another is better. */
export function utility(
  choices: Field<'Utility', 'options'>,
  options?: Options<'Utility', 'options'>,
): NodeOf<'Utility'> {
  return { type: 'Utility', options: choices, ...options };
}

/** Goal-oriented action planning. */
export function planner(
  actions: Field<'Planner', 'actions'>,
  goals: Field<'Planner', 'goals'>,
  options?: Options<'Planner', 'actions' | 'goals'>,
): NodeOf<'Planner'> {
  return { type: 'Planner', actions, goals, ...options };
}

/** Asks a network which of `children` to run, or without them, how to steer. */
export function policy(
  network: Field<'Policy', 'network'>,
  inputs: Field<'Policy', 'inputs'>,
  children?: BrainNode[],
  options?: Options<'Policy', 'network' | 'inputs'>,
): NodeOf<'Policy'> {
  return { type: 'Policy', network, inputs, ...(children && { children }), ...options };
}

/** Runs one of the brain's `trees`. */
export function subtree(name: Field<'Subtree', 'name'>, options?: Options<'Subtree', 'name'>): NodeOf<'Subtree'> {
  return { type: 'Subtree', name, ...options };
}

/** Turns its child's success into failure, and failure into success. */
export function inverter(child: BrainNode, options?: Options<'Inverter'>): NodeOf<'Inverter'> {
  return { type: 'Inverter', children: [child], ...options };
}

/** Succeeds when its child ends, however that ends. */
export function forceSuccess(child: BrainNode, options?: Options<'ForceSuccess'>): NodeOf<'ForceSuccess'> {
  return { type: 'ForceSuccess', children: [child], ...options };
}

/** Fails when its child ends, however that ends. */
export function forceFailure(child: BrainNode, options?: Options<'ForceFailure'>): NodeOf<'ForceFailure'> {
  return { type: 'ForceFailure', children: [child], ...options };
}

/** Runs its child again each time that it succeeds. */
export function repeat(child: BrainNode, options?: Options<'Repeat'>): NodeOf<'Repeat'> {
  return { type: 'Repeat', children: [child], ...options };
}

/** Runs its child again each time that it fails. */
export function retry(child: BrainNode, options?: Options<'Retry'>): NodeOf<'Retry'> {
  return { type: 'Retry', children: [child], ...options };
}

/** Runs its child for as long as a condition holds. */
export function guard(
  when: Field<'Guard', 'when'>,
  child: BrainNode,
  options?: Options<'Guard', 'when'>,
): NodeOf<'Guard'> {
  return { type: 'Guard', when, children: [child], ...options };
}

/** Fails for a while after its child has run, however that ended. */
export function cooldown(
  seconds: Field<'Cooldown', 'seconds'>,
  child: BrainNode,
  options?: Options<'Cooldown', 'seconds'>,
): NodeOf<'Cooldown'> {
  return { type: 'Cooldown', seconds, children: [child], ...options };
}

/** Lets its child run so many times in the brain's life, and fails after that. */
export function limit(
  times: Field<'Limit', 'times'>,
  child: BrainNode,
  options?: Options<'Limit', 'times'>,
): NodeOf<'Limit'> {
  return { type: 'Limit', times, children: [child], ...options };
}

/** Aborts its child and fails, if the child takes too long. */
export function timeout(
  seconds: Field<'Timeout', 'seconds'>,
  child: BrainNode,
  options?: Options<'Timeout', 'seconds'>,
): NodeOf<'Timeout'> {
  return { type: 'Timeout', seconds, children: [child], ...options };
}

/** Succeeds if a condition holds: an expression, or `{ name, params }` for one given to `defineCondition`. */
export function condition(test: Field<'Condition', 'when'> | Options<'Condition'>): NodeOf<'Condition'> {
  return typeof test === 'object' ? { type: 'Condition', ...test } : { type: 'Condition', when: test };
}

/** Runs one of the game's actions. */
export function action(name: Field<'Action', 'name'>, options?: Options<'Action', 'name'>): NodeOf<'Action'> {
  return { type: 'Action', name, ...options };
}

/** Sets a variable. */
export function set(
  variable: Field<'Set', 'var'>,
  value: Field<'Set', 'value'>,
  options?: Options<'Set', 'var' | 'value'>,
): NodeOf<'Set'> {
  return { type: 'Set', var: variable, value, ...options };
}

/** Sends an event, which a transition's `on` or the expression `event == 'name'` picks up. */
export function send(event: Field<'Send', 'event'>, options?: Options<'Send', 'event'>): NodeOf<'Send'> {
  return { type: 'Send', event, ...options };
}

/** Tells the game something, through the world's `signal` event. */
export function signal(signal: Field<'Signal', 'signal'>, options?: Options<'Signal', 'signal'>): NodeOf<'Signal'> {
  return { type: 'Signal', signal, ...options };
}

/** Tells the allies nearby about the agent's target, or else about its last known place. */
export function alert(range: Field<'Alert', 'range'>, options?: Options<'Alert', 'range'>): NodeOf<'Alert'> {
  return { type: 'Alert', range, ...options };
}

/** Waits, and then succeeds. Without `seconds`, it waits until something interrupts it. */
export function wait(seconds?: Field<'Wait', 'seconds'>, options?: Options<'Wait', 'seconds'>): NodeOf<'Wait'> {
  return seconds === undefined ? { type: 'Wait', ...options } : { type: 'Wait', seconds, ...options };
}

/** Walks from waypoint to waypoint, skipping any that it cannot reach. */
export function patrol(options?: Options<'Patrol'>): NodeOf<'Patrol'> {
  return { type: 'Patrol', ...options };
}

/** Runs after an agent, and succeeds within range. */
export function chase(options?: Options<'Chase'>): NodeOf<'Chase'> {
  return { type: 'Chase', ...options };
}

/** Keeps its place beside a leader and gets out of the leader's way, for ever. */
export function follow(leader: Field<'Follow', 'leader'>, options?: Options<'Follow', 'leader'>): NodeOf<'Follow'> {
  return { type: 'Follow', leader, ...options };
}

/** Goes to where a place is now. */
export function moveTo(to: Field<'MoveTo', 'to'>, options?: Options<'MoveTo', 'to'>): NodeOf<'MoveTo'> {
  return { type: 'MoveTo', to, ...options };
}

/** Goes back to where the agent was created, or to the home that the game has given it. */
export function goHome(options?: Options<'GoHome'>): NodeOf<'GoHome'> {
  return { type: 'GoHome', ...options };
}

/** Runs from someone or somewhere, along whichever clear line gains the most distance. */
export function flee(options?: Options<'Flee'>): NodeOf<'Flee'> {
  return { type: 'Flee', ...options };
}

/** Moves by steering behaviours, with no route. */
export function steer(steering: Field<'Steer', 'steering'>, options?: Options<'Steer', 'steering'>): NodeOf<'Steer'> {
  return { type: 'Steer', steering, ...options };
}

/** Strolls between random points, for ever. */
export function wander(radius: Field<'Wander', 'radius'>, options?: Options<'Wander', 'radius'>): NodeOf<'Wander'> {
  return { type: 'Wander', radius, ...options };
}

/** Goes to a place and then to random points round it, and succeeds. */
export function search(radius: Field<'Search', 'radius'>, options?: Options<'Search', 'radius'>): NodeOf<'Search'> {
  return { type: 'Search', radius, ...options };
}

/** Goes to the nearest place from which a target is within range and in sight, and succeeds. */
export function approach(
  range: Field<'Approach', 'range'>,
  options?: Options<'Approach', 'range'>,
): NodeOf<'Approach'> {
  return { type: 'Approach', range, ...options };
}

/** Circles a place for ever. */
export function strafe(radius: Field<'Strafe', 'radius'>, options?: Options<'Strafe', 'radius'>): NodeOf<'Strafe'> {
  return { type: 'Strafe', radius, ...options };
}

/** Goes to the nearest place that is outside every danger zone, stands firm until the danger has passed, and succeeds. */
export function dodge(radius: Field<'Dodge', 'radius'>, options?: Options<'Dodge', 'radius'>): NodeOf<'Dodge'> {
  return { type: 'Dodge', radius, ...options };
}

/** Stays between two distances from a target, facing it and with a clear line to it. */
export function keepDistance(
  min: Field<'KeepDistance', 'min'>,
  max: Field<'KeepDistance', 'max'>,
  options?: Options<'KeepDistance', 'min' | 'max'>,
): NodeOf<'KeepDistance'> {
  return { type: 'KeepDistance', min, max, ...options };
}

/** Goes to the nearest place that a threat cannot see, and succeeds. */
export function takeCover(
  radius: Field<'TakeCover', 'radius'>,
  options?: Options<'TakeCover', 'radius'>,
): NodeOf<'TakeCover'> {
  return { type: 'TakeCover', radius, ...options };
}

/** Turns to face a place, and succeeds. */
export function face(options?: Options<'Face'>): NodeOf<'Face'> {
  return { type: 'Face', ...options };
}

/** Turns a full circle in even stages, and succeeds. */
export function lookAround(
  seconds: Field<'LookAround', 'seconds'>,
  options?: Options<'LookAround', 'seconds'>,
): NodeOf<'LookAround'> {
  return { type: 'LookAround', seconds, ...options };
}

/** Uses a skill, and succeeds when it has recovered. */
export function attack(skill: Field<'Attack', 'skill'>, options?: Options<'Attack', 'skill'>): NodeOf<'Attack'> {
  return { type: 'Attack', skill, ...options };
}

/** Finds the best agent or place, keeps it, and succeeds. */
export function find(
  among: Field<'Find', 'among'>,
  range: Field<'Find', 'range'>,
  into: Field<'Find', 'into'>,
  options?: Options<'Find', 'among' | 'range' | 'into'>,
): NodeOf<'Find'> {
  return { type: 'Find', among, range, into, ...options };
}

/** Holds a claim while its child runs, and gives it up however that ends. */
export function claim(
  name: Field<'Claim', 'claim'>,
  child: BrainNode,
  options?: Options<'Claim', 'claim'>,
): NodeOf<'Claim'> {
  return { type: 'Claim', claim: name, children: [child], ...options };
}
