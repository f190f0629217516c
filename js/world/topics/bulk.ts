// What a game does to many agents in a frame, as one call each.
import * as check from '../../base/check.js';
import * as take from '../../base/take.js';
import * as calls from '../../generated/calls.js';
import { SLOT_MASK } from '../../generated/enums.js';
import { Topic } from '../bridge.js';
import type { AgentId, Points } from '../types.js';
import type { AgentOptions } from './agents.js';
import type { EffectOptions } from './effects.js';

/** What `createAgents` takes: all that `createAgent` does, but for a position. */
export type AgentTemplate = Omit<AgentOptions, 'x' | 'y'>;

/** Calls on many agents at once. */
export class Bulk extends Topic {
  /** Adds an agent at each position, and returns their handles in that order. If one is refused, all are. */
  createAgents(template: AgentTemplate, positions: Points): AgentId[] {
    const { bridge } = this;
    check.object('template', template);
    bridge.columns.staleReads = 0;
    return take.words(bridge.core, calls.createAgents(bridge, { ...template, x: 0, y: 0 }, positions));
  }

  /**
   * `setPosition` for every external agent. `positions` is laid out as `view.positions` is, and may be longer. The
   * entries of buildings and of other agents are ignored.
   */
  setPositions(positions: Float32Array): void {
    this.bridge.columns.staleReads = 0;
    calls.setPositions(this.bridge, positions);
  }

  /**
   * `applyEffect` for the first `count` agents of a buffer, such as a query has filled. It passes over those that no
   * longer exist, and returns how many it took effect on.
   */
  applyEffectToAll(
    agents: ArrayLike<AgentId>,
    count: number,
    kind: 'slow' | 'haste' | 'stun' | 'root',
    seconds: number,
    options?: EffectOptions,
  ): number {
    const affected = calls.applyEffectToFirst(this.bridge, handles(agents), count, kind, seconds, options);
    if (affected > 0) this.bridge.deliverMail();
    return affected;
  }

  /** The same for a blast at (x, y): each is pushed `distance` away from it. A negative distance pulls. */
  knockBackAll(
    agents: ArrayLike<AgentId>,
    count: number,
    x: number,
    y: number,
    distance: number,
    seconds = 0.2,
  ): number {
    return calls.knockBackFirst(this.bridge, handles(agents), count, x, y, distance, seconds);
  }
}

function handles(agents: ArrayLike<AgentId>): ArrayLike<AgentId> {
  if (!check.isList(agents) || agents.length > SLOT_MASK + 1)
    check.refuse('agents', `a list of up to ${SLOT_MASK + 1} handles`, agents);
  if (!(agents instanceof Int32Array)) for (let at = 0; at < agents.length; at++) check.handle('an agent', agents[at]);
  return agents;
}
