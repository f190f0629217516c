// The game's side of a world: its actions, conditions and listeners.
import type { MiniwitsError } from '../base/errors.js';
import type { LinkKind, MoveStatus, Sensation, SkillPhase } from '../generated/enums.js';
import type { AgentId, GroupId, LinkId, RunId } from './types.js';

/** A node's `params`, as written in the brain. Every agent shares the one frozen object. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- only the game knows what its own JSON holds
export type Params = Readonly<Record<string, any>>;

/** How an action stands: ended either way, or going on. */
export type ActionStatus = 'success' | 'failure' | 'running';

/** The game's test for a `Condition` node or an expression. */
export type Condition = (agent: AgentId, params: Params) => boolean;

/** The game's handlers for an `Action` node. They run inside the step, and cannot be `async`. */
export interface Action {
  /** Must change nothing. It counts as a leading condition. */
  canStart?(agent: AgentId, params: Params): boolean;
  /** After `'running'`, the run ends by `update`, by `finishAction`, or by being aborted. */
  start(agent: AgentId, params: Params, run: RunId): ActionStatus;
  /** Called at each later step while it runs. */
  update?(agent: AgentId, params: Params, run: RunId, dt: number): ActionStatus;
  /** Called once if the run is given up. The agent may have been destroyed. */
  abort?(agent: AgentId, params: Params, run: RunId): void;
}

/** The listeners that `world.on` takes. States are named by their paths, and a target of 0 is none. */
export interface WorldEvents {
  /** An agent has stopped, for this reason. */
  stop(agent: AgentId, status: MoveStatus): void;
  /** A machine has changed state. `from` is empty when it starts. */
  state(agent: AgentId, to: string, from: string): void;
  /** A state has been entered. Outer states count too. */
  enter(agent: AgentId, state: string): void;
  /** A state has been left. Outer states count too. */
  exit(agent: AgentId, state: string): void;
  /** An attack lands now. */
  attack(agent: AgentId, target: AgentId, skill: string): void;
  /** A skill has entered a phase. */
  skill(agent: AgentId, skill: string, phase: SkillPhase, target: AgentId): void;
  /** An agent has noticed something. `other` is whom, or 0. */
  sense(agent: AgentId, sensation: Sensation, other: AgentId): void;
  /** An agent's senses have given it a new target, or none. */
  target(agent: AgentId, target: AgentId): void;
  /** A brain's Signal node has run. */
  signal(agent: AgentId, signal: string): void;
  /** An agent has come to a link. Unless the world crosses that kind itself, it waits for `finishLink`. */
  link(agent: AgentId, link: LinkId, kind: LinkKind): void;
  /** A group has ended, for this reason. Its members send no `stop` of their own. */
  group(group: GroupId, status: MoveStatus): void;
  /** A handler or a listener has thrown. With no listener for this, the error goes to the console. */
  error(error: MiniwitsError, agent: AgentId): void;
}
