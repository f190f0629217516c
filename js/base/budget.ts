// Turns a budget in milliseconds into the core's quota, by learning what each stage's work costs on this device.
import { STAGES } from '../generated/enums.js';

/** A first guess at a work unit's milliseconds with a JIT, and how much slower an interpreter is. */
const FIRST_PRICE = 1.2e-4;
const INTERPRETER_FACTOR = 36;
/** A price follows about this many milliseconds of its stage's latest work: enough to average a 1 ms clock. */
const MEMORY_MS = 12;
/** The first guess counts for only this many, so that a slow device is known within a frame or two. */
const GUESS_MS = 2;
/** In a shorter run, reading the clock takes longer than the work. */
const SHORTEST_SAMPLE_MS = 0.01;
/** The share of the budget handed out. Work can turn half as dear again, and a frame still stays within 1.2 budgets. */
export const HEADROOM = 0.8;

/** What work costs. Worlds that share an instance share this. */
export class Prices {
  private readonly msPerUnit = new Float64Array(STAGES.length);
  private readonly memoryMs = new Float64Array(STAGES.length).fill(GUESS_MS);

  constructor(isInterpreted: boolean) {
    this.msPerUnit.fill(isInterpreted ? FIRST_PRICE * INTERPRETER_FACTOR : FIRST_PRICE);
  }

  /** Writes the quota for one of a frame's `steps`: its milliseconds, and then each stage's price. */
  quote(quota: Float64Array, budgetMs: Float64Array, steps: number): void {
    quota[0] = (budgetMs[0] * HEADROOM) / steps;
    quota.set(this.msPerUnit, 1);
  }

  /** Learns from one step: `work` holds each stage's work units, and `times` its milliseconds. */
  learn(work: Float64Array, times: Float64Array): void {
    for (let stage = 0; stage < STAGES.length; stage++) this.learnStage(stage, work, stage, times);
  }

  /** Numbers come in arrays, since an engine may allocate to pass a fraction. */
  learnStage(stage: number, work: ArrayLike<number>, at: number, times: Float64Array): void {
    const expected = work[at] * this.msPerUnit[stage];
    if (expected < SHORTEST_SAMPLE_MS) return;
    // A garbage collection or a switch to another app says nothing about the work. One tick of a coarse clock does.
    const taken = Math.min(times[stage], 3 * expected + 1.1);
    this.memoryMs[stage] = Math.min(this.memoryMs[stage] + expected, MEMORY_MS);
    const change = 1 + (taken - expected) / Math.max(this.memoryMs[stage], 2 * expected);
    // The floor keeps a clock that stands still from making work free.
    this.msPerUnit[stage] = Math.max(this.msPerUnit[stage] * change, FIRST_PRICE / 8);
  }

  /** The work units of a stage that a budget pays for. */
  buy(stage: number, budgetMs: number): number {
    return (budgetMs * HEADROOM) / this.msPerUnit[stage];
  }
}
