// Where `miniwits/replay` follows the delivery of a world's mail, or takes the place of its game.

/** @internal A message goes by its position in its batch. */
export interface Observer {
  /** It answers for the game, whose handlers are neither needed nor called. */
  readonly standsIn: boolean;
  beforeMessage(position: number): void;
  /** Returns the answer for the core. */
  afterMessage(position: number, answer: number): number;
  beforeDispose(): void;
}
