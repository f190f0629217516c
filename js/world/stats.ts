// Adds up what the steps of a frame did.
import type { StepFigures } from '../generated/calls.js';
import { STAGES, type Stage } from '../generated/enums.js';

/** What one stage of the step did. */
export interface StageStats {
  readonly ms: number;
  /** In the units of `budgetWork`. */
  readonly work: number;
  /** The agents or jobs that the frame's last step left waiting. */
  readonly deferred: number;
  /** It has put work off in every step of the last second. For one that cannot wait, this is `movementOverBudget`. */
  readonly overloaded: boolean;
}

/** What the last `tick` or `step` did. */
export interface Stats {
  readonly steps: number;
  /** The time inside the library, which is what the budget limits. */
  readonly ms: number;
  /** The time inside the game's handlers and listeners, which it does not. */
  readonly handlerMs: number;
  readonly work: number;
  readonly deferred: number;
  readonly thinks: number;
  /** Searches finished for agents. */
  readonly searches: number;
  /** Requests of `findPathAsync` that still wait for the budget. */
  readonly promisedPaths: number;
  /** Flow fields in use. */
  readonly fields: number;
  /** The stages that cannot wait took more than the whole budget: there are too many agents for this device. */
  readonly movementOverBudget: boolean;
  /** Some stage is `overloaded`: the world cannot keep up on this budget. */
  readonly overloaded: boolean;
  readonly stages: { readonly [stage in Stage]: StageStats };
}

type Writable<T> = { -readonly [key in keyof T]: T[key] };

/** @internal The position of the handlers' time, after the stages'. */
export const HANDLERS = STAGES.length;

const perStage = (): Float64Array => new Float64Array(STAGES.length);

/** @internal */
export class Tally {
  /** The milliseconds of the step that is running. */
  readonly times = new Float64Array(HANDLERS + 1);
  /** What the core says of the last step. */
  readonly figures: StepFigures = {
    work: perStage(),
    deferred: perStage(),
    thinks: 0,
    searches: 0,
    fields: 0,
    isOutrun: false,
    overloaded: 0,
  };
  private readonly frameTimes = new Float64Array(HANDLERS + 1);
  private readonly frameWork = perStage();
  private readonly stats = { stages: {} } as Writable<Stats>;

  constructor() {
    for (const stage of STAGES)
      (this.stats.stages as Writable<Stats['stages']>)[stage] = { ms: 0, work: 0, deferred: 0, overloaded: false };
    this.beginFrame();
  }

  beginFrame(): void {
    const { stats } = this;
    stats.steps = stats.thinks = stats.searches = stats.promisedPaths = 0;
    stats.movementOverBudget = false;
    this.frameTimes.fill(0);
    this.frameWork.fill(0);
  }

  /** Adds in `figures`. */
  addStep(): void {
    const { stats, figures, frameWork } = this;
    for (let stage = 0; stage < STAGES.length; stage++) frameWork[stage] += figures.work[stage];
    stats.steps++;
    stats.thinks += figures.thinks;
    stats.searches += figures.searches;
    stats.movementOverBudget ||= figures.isOutrun;
  }

  /** Counts the work on promised paths, which comes after the steps, as part of a stage. */
  addRequests(stage: number, work: number, waiting: number): void {
    this.frameWork[stage] += work;
    this.stats.promisedPaths = waiting;
    this.endStep();
  }

  endStep(): void {
    for (let at = 0; at <= HANDLERS; at++) this.frameTimes[at] += this.times[at];
    this.times.fill(0);
  }

  read(): Stats {
    const { stats, figures } = this;
    stats.ms = stats.work = stats.deferred = 0;
    for (let at = 0; at < STAGES.length; at++) {
      const stage: Writable<StageStats> = stats.stages[STAGES[at]];
      stats.ms += stage.ms = this.frameTimes[at];
      stats.work += stage.work = this.frameWork[at];
      stats.deferred += stage.deferred = figures.deferred[at];
      stage.overloaded = ((figures.overloaded >> at) & 1) === 1;
    }
    stats.overloaded = figures.overloaded !== 0;
    stats.handlerMs = this.frameTimes[HANDLERS];
    stats.fields = figures.fields;
    return stats;
  }
}
