// Where `miniwits/replay` watches a world, or takes the place of its game.
import type { AgentId } from './types.js';

/** @internal */
export interface Witness {
  /** It answers for the game, whose handlers are neither needed nor called. */
  readonly standsIn: boolean;
  /** It may change the step's quota. */
  beforeStep(quota: Float64Array): void;
  afterStep(): void;
  /** The game has been given a message. Returns the answer for the core. */
  afterMessage(topic: number, agent: AgentId, answer: number): number;
}
