// Steering behaviours, used directly.
import type { SteeringDefinition } from '../../generated/brain.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import { toJson } from '../json.js';
import type { AgentId, Point, Points, SteeringId } from '../types.js';

/** What an agent's steering behaviours are about. */
export interface SteerOptions {
  /** What to seek, arrive at, pursue or follow. If it is an agent, destroying that cancels the order. */
  target?: AgentId | Readonly<Point>;
  /** What to flee or evade. The default is the target. */
  threat?: AgentId | Readonly<Point>;
  /** The agent's place beside a leader who faces along the x axis. So a negative x is behind. */
  offset?: Readonly<Point>;
  /** The points to follow. */
  path?: Points;
  /** The order ends as arrived this near to the target, or to the end of the path. Without it, it never does. */
  range?: number;
}

/** Steering behaviours. */
export class Steering extends Topic {
  /** Reads steering behaviours from an object or from JSON text. Any number of agents can share them. */
  defineSteering(definition: SteeringDefinition | string): SteeringId {
    return calls.defineSteering(this.bridge, toJson(definition));
  }

  /** Changes a steering's weights and other settings, for all who use it. Its behaviours must stay, in their order. */
  setSteering(steering: SteeringId, definition: SteeringDefinition | string): void {
    calls.setSteering(this.bridge, steering, toJson(definition));
  }

  /** Moves the agent by steering behaviours, in place of any earlier order. Repeat it to move a target that is a point. */
  steer(agent: AgentId, steering: SteeringId, options?: SteerOptions): void {
    calls.steer(this.bridge, agent, steering, options);
  }
}
