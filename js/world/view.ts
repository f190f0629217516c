// Reads the agents' columns where they lie in wasm memory.
import type { Caller } from '../base/caller.js';
import { MiniwitsError, needsPreset } from '../base/errors.js';
import * as take from '../base/take.js';
import * as calls from '../generated/calls.js';
import { SLOT_MASK } from '../generated/enums.js';
import type { AgentId, Point } from './types.js';

/**
 * Every agent at once, without copying. The agent at index `i` has its x at `2 * i` and its y at `2 * i + 1`.
 *
 * Keep this object, but take the arrays from it afresh in each frame and after creating agents: they are windows on
 * wasm memory, which moves when it grows. Do not write to them.
 */
export interface AgentView {
  /** The number of indexes. Those whose id is 0 hold no agent. */
  readonly length: number;
  readonly ids: Int32Array;
  /** As of the last step. */
  readonly positions: Float32Array;
  /** Between the last two steps, for drawing at any frame rate. */
  readonly interpolated: Float32Array;
  /** In world units a second. */
  readonly velocities: Float32Array;
  /** Unit vectors. */
  readonly facings: Float32Array;
  /** One for each index: the height of the floor, on a navmesh that has heights. */
  readonly heights: Float32Array;
  /** One for each index: the number of the state that `getState` gives, or 0. See `getStateNumber`. */
  readonly states: Int32Array;
  /** One for each index: its move status, as `getStatusNumber` gives it. Each read of this property works them all out. */
  readonly statuses: Int32Array;
  /** An agent's index, which stays the same for as long as it lives. */
  indexOf(agent: AgentId): number;
}

/** @internal Positions in {@link Columns.starts}. */
export const enum Column {
  Ids,
  Positions,
  Velocities,
  Facings,
  Heights,
  States,
  Statuses,
  Interpolated,
}

const FRESH = -1;
/** After a change, this many agents are interpolated one by one, and then all at once. */
const SINGLE_READS = 4;

/** @internal */
export class Columns implements AgentView {
  /** Reads since positions or the frame's time changed, or `FRESH` once the interpolated column has caught up. */
  staleReads = 0;

  /** Where each column starts, in words. */
  private readonly starts = [0, 0, 0, 0, 0, 0, 0, 0];
  private readonly addresses = {} as calls.ColumnAddresses;
  private readonly arrays: (Int32Array | Float32Array | undefined)[] = [];

  constructor(private readonly world: Caller) {}

  private locate(): void {
    const { world, starts } = this;
    world.requireOpen();
    if (!world.haveColumnsMoved) return;
    const { ids, positions, velocities, facings, heights, states } = calls.locateColumns(world, this.addresses);
    starts[Column.Ids] = ids >>> 2;
    starts[Column.Positions] = positions >>> 2;
    starts[Column.Velocities] = velocities >>> 2;
    starts[Column.Facings] = facings >>> 2;
    starts[Column.Heights] = heights >>> 2;
    starts[Column.States] = states >>> 2;
    world.haveColumnsMoved = false;
  }

  has(agent: AgentId): boolean {
    const { world } = this;
    if (world.haveColumnsMoved || world.core.crash !== undefined) this.locate();
    if (typeof agent !== 'number') return false;
    const index = agent & SLOT_MASK;
    return index < world.slots && agent !== 0 && world.core.words[this.starts[Column.Ids] + index] === agent;
  }

  indexOf(agent: AgentId): number {
    if (this.has(agent)) return agent & SLOT_MASK;
    const problem =
      typeof agent === 'number' ? `agent ${agent} does not exist, or no longer does` : 'agent must be a handle';
    throw new MiniwitsError(typeof agent === 'number' ? 'stale-handle' : 'invalid-argument', problem);
  }

  /** Where a column starts among the core's words. */
  start(column: Column): number {
    this.locate();
    if (column === Column.Interpolated && this.staleReads !== FRESH) {
      this.starts[column] = calls.locateInterpolated(this.world) >>> 2;
      this.staleReads = FRESH;
    }
    return this.starts[column];
  }

  /** One agent's entry in a column of points. */
  read(column: Column, agent: AgentId, out: Point | undefined): Point {
    const at = 2 * this.indexOf(agent) + this.start(column);
    const point = take.objectFor<Point>(out);
    const { floats } = this.world.core;
    point.x = floats[at];
    point.y = floats[at + 1];
    return point;
  }

  /** A game that moves one agent and then draws it must not pay for the whole column each time. */
  readInterpolated(agent: AgentId, out: Point | undefined): Point {
    if (this.staleReads !== FRESH && this.staleReads++ < SINGLE_READS)
      return calls.interpolatedPosition(this.world, agent, out);
    return this.read(Column.Interpolated, agent, out);
  }

  private array(column: Column): Int32Array | Float32Array {
    const address = 4 * this.start(column);
    const {
      slots,
      core: { buffer },
    } = this.world;
    const isWhole = column === Column.Ids || column === Column.States || column === Column.Statuses;
    const length = isWhole || column === Column.Heights ? slots : 2 * slots;
    const old = this.arrays[column];
    if (old !== undefined && old.buffer === buffer && old.byteOffset === address && old.length === length) return old;
    return (this.arrays[column] = new (isWhole ? Int32Array : Float32Array)(buffer, address, length));
  }

  get length(): number {
    this.locate();
    return this.world.slots;
  }

  get ids(): Int32Array {
    return this.array(Column.Ids) as Int32Array;
  }

  get positions(): Float32Array {
    return this.array(Column.Positions) as Float32Array;
  }

  get interpolated(): Float32Array {
    return this.array(Column.Interpolated) as Float32Array;
  }

  get velocities(): Float32Array {
    return this.array(Column.Velocities) as Float32Array;
  }

  get heights(): Float32Array {
    return this.array(Column.Heights) as Float32Array;
  }

  get states(): Int32Array {
    if (this.world.core.exports.define_brain === undefined) throw needsPreset('view.states', 'standard');
    return this.array(Column.States) as Int32Array;
  }

  get statuses(): Int32Array {
    this.locate();
    this.starts[Column.Statuses] = calls.locateStatuses(this.world) >>> 2;
    return this.array(Column.Statuses) as Int32Array;
  }

  get facings(): Float32Array {
    return this.array(Column.Facings) as Float32Array;
  }
}
