// What `miniwits/replay` takes and returns.
import type { AgentId, World } from '../api.js';

/** How much `record` keeps, and how closely it checks. */
export interface RecordOptions {
  /** Keeps at least this many of the latest seconds of game time, and forgets the rest. The default is all. */
  lastSeconds?: number;
  /** The game time between snapshots. The default is 10, or half of `lastSeconds` if that is less. */
  keyframeSeconds?: number;
  /**
   * The game time between hashes. With 0, every step is hashed. The default is 0.25, or a step for every 64 agents if
   * that is longer.
   */
  hashSeconds?: number;
  /** Past this much memory, the oldest part is forgotten. The default is 64 MB. */
  maxBytes?: number;
}

/** A recording of a world, from `record`. */
export interface Recorder {
  /** The memory that the recording holds. The file is much smaller. */
  readonly bytes: number;
  /** The file so far. It also works from a listener, after `stop` or `dispose`, and after a crash. */
  save(): Uint8Array;
  /** Ends the recording. A second call does nothing. */
  stop(): void;
}

/** The first thing that differs between two worlds. */
export interface Difference {
  /** Whose field it is, or 0 if it is no agent's. */
  readonly agent: AgentId;
  /** Such as `'position.x'` or `'vars.hp'`. It is for people to read, and may change between versions. */
  readonly field: string;
  /** The value in each world, as plain data. It is undefined in one that lacks it. */
  readonly a: unknown;
  readonly b: unknown;
  readonly message: string;
}

/** Where a replay stopped doing what was recorded. */
export interface Divergence {
  /** The step at which it showed. */
  readonly step: number;
  /** The last step before that at which the hashes agreed. */
  readonly agreedStep: number;
  readonly message: string;
  /** How the recorded world (`a`) and the replayed one (`b`) differ at the next keyframe, once that has been reached. */
  readonly difference: Difference | null;
}

/** A recording that is being played, from `loadReplay`. */
export interface Replay {
  /** The same object throughout. Read it and listen to it, but leave its stepping to the replay. */
  readonly world: World;
  /** Steps are numbered as `world.stepCount` is, but go on rising where the game loaded a saved world. */
  readonly firstStep: number;
  readonly lastStep: number;
  /** The step after which `world` now stands. */
  readonly step: number;
  /** The steps that have a snapshot, which `seek` reaches at once. */
  readonly keyframes: readonly number[];
  /** Whether this miniwits simulates as the one that recorded did. */
  readonly isSameVersion: boolean;
  /** The earliest found in the steps played so far. */
  readonly divergence: Divergence | null;
  /** Plays one step. Returns false, and does nothing, at the last. */
  advance(): boolean;
  /** Goes to any step from `firstStep` to `lastStep`, by playing on from the nearest keyframe. */
  seek(step: number): void;
  /** Frees `world`. */
  dispose(): void;
}
