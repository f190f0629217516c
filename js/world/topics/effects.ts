// Effects on how agents move and act. Damage stays the game's.
import * as calls from '../../generated/calls.js';
import type { EffectKind, Stacking } from '../../generated/enums.js';
import { Topic } from '../bridge.js';
import type { AgentId } from '../types.js';

/** What `applyEffect` takes. */
export interface EffectOptions {
  /** What speed is multiplied by. The default is 0.5 for a slow and 1.5 for a haste. */
  factor?: number;
  /**
   * With `'strongest'`, the default, only the strongest of a kind counts and each lasts its own time. `'extend'` adds
   * its time to that of one with the same factor. `'stack'` multiplies with all the others.
   */
  stacking?: Stacking;
  /** Past this many, a stacking effect replaces the one that ends soonest. */
  maxStacks?: number;
}

/** Slows, hastes, stuns, roots and knock-backs. */
export class Effects extends Topic {
  /** Returns false if the agent is immune. A stun aborts its running actions and its skill, and holds back new ones. */
  applyEffect(
    agent: AgentId,
    kind: 'slow' | 'haste' | 'stun' | 'root',
    seconds: number,
    options?: EffectOptions,
  ): boolean {
    const took = calls.applyEffect(this.bridge, agent, kind, seconds, options);
    if (took) this.bridge.deliverMail();
    return took;
  }

  /** Pushes the agent by (x, y) over `seconds`, sliding along walls. Returns false if it is immune or external. */
  knockBack(agent: AgentId, x: number, y: number, seconds = 0.2): boolean {
    return calls.knockBack(this.bridge, agent, x, y, seconds);
  }

  /** Ends the agent's effects of one kind, or all of them. */
  clearEffects(agent: AgentId, kind?: EffectKind): void {
    calls.clearEffects(this.bridge, agent, kind);
  }

  /** The seconds for which the agent is still under an effect of this kind. */
  getEffectTime(agent: AgentId, kind: EffectKind): number {
    return calls.effectTime(this.bridge, agent, kind);
  }
}
