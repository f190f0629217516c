// Starting and ending skills from outside a brain.
import * as calls from '../../generated/calls.js';
import type { SkillPhase } from '../../generated/enums.js';
import { Topic } from '../bridge.js';
import type { AgentId } from '../types.js';

/** The skills of agents' brains. */
export class Skills extends Topic {
  /** Starts one of its brain's skills on its target. Returns false if it is busy, stunned, out of range or cooling down. */
  useSkill(agent: AgentId, skill: string): boolean {
    const hasBegun = calls.useSkill(this.bridge, agent, skill);
    if (hasBegun) this.bridge.deliverMail();
    return hasBegun;
  }

  /** Ends the skill in use as done, as an animation's last frame would. Its Attack node succeeds. */
  finishSkill(agent: AgentId): void {
    calls.endSkill(this.bridge, agent, true);
    this.bridge.deliverMail();
  }

  /** Cuts the skill in use short, as a hit would. Its Attack node fails, and its cooldown starts. */
  interruptSkill(agent: AgentId): void {
    calls.endSkill(this.bridge, agent, false);
    this.bridge.deliverMail();
  }

  /** The phase of the skill in use, or how the last one ended. */
  getSkillPhase(agent: AgentId): SkillPhase {
    return calls.skillPhase(this.bridge, agent);
  }

  /** The seconds until the skill may be used again. */
  getCooldown(agent: AgentId, skill: string): number {
    return calls.cooldown(this.bridge, agent, skill);
  }
}
