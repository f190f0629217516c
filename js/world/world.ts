// Running a world: frames, steps, statistics and snapshots.
import { HEADROOM } from '../base/budget.js';
import * as check from '../base/check.js';
import { MiniwitsError } from '../base/errors.js';
import { STAGES } from '../generated/enums.js';
import { WorldAdapting } from './adapting.js';
import type { Services } from './base.js';
import { isA, restoreSnapshot } from './restore.js';
import { HANDLERS, Tally, type Stats } from './stats.js';

/** Positions of the settings in the registers. */
const enum Setting {
  StepHz,
  BudgetMs,
  StepCount,
  Paused,
  TimeScale,
  Interpolation,
  BudgetWork,
}

const PATHS = STAGES.indexOf('paths');

/** Maps, agents and brains, advanced together in fixed steps. */
export class World extends WorldAdapting {
  private readonly services: Services;
  private readonly tally = new Tally();
  /** NaN under `budgetWork`. In a typed array, because passing a fraction that a member holds would allocate. */
  private readonly budgetMs = new Float64Array(1);
  private mayLackHandlers = false;

  /** @internal */
  constructor(services: Services, handle: number, isRestored: boolean) {
    super(services.core, handle);
    this.services = services;
    this.readWorld(isRestored);
  }

  private readWorld(isRestored: boolean): void {
    this.budgetMs[0] = this.setting(Setting.BudgetMs);
    this.handlers.stepSeconds = 1 / this.setting(Setting.StepHz);
    this.handlers.readSites();
    this.mayLackHandlers = isRestored;
  }

  /** Runs as many steps as a frame of `dt` seconds calls for. A frame counts for a tenth of a second at most. */
  tick(dt: number): void {
    this.requireSteppable();
    this.core.registers[0] = check.number('dt', dt);
    this.run(this.core.call.begin_frame(this.id), true);
  }

  /** Runs exactly `count` steps, even while paused. Each has the whole budget. */
  step(count = 1): void {
    this.requireSteppable();
    this.run(check.count('count', count), false);
  }

  private run(steps: number, isFrame: boolean): void {
    const { core, tally, id } = this;
    const { prices, stopwatch } = this.services;
    core.trimStrings();
    tally.beginFrame();
    this.columns.needsInterpolation = true;
    for (let step = 0; step < steps; step++) {
      prices.quote(core.registers, this.budgetMs, isFrame ? steps : 1);
      this.handlers.witness?.beforeStep();
      core.call.begin_step(id, isFrame);
      stopwatch.start();
      for (let isLast = false; !isLast;) {
        const result = core.call.advance(id);
        stopwatch.lap(tally.times, result >> 1);
        isLast = result >> 1 === STAGES.length - 1;
        if (isLast) {
          prices.learn(core.registers, tally.times);
          tally.addReport(core.registers);
          this.columns.needsInterpolation = true;
        }
        if ((result & 1) !== 0) {
          this.handlers.deliver();
          stopwatch.lap(tally.times, HANDLERS);
        }
      }
      tally.endStep();
      this.handlers.witness?.afterStep();
      // A listener may have paused the world.
      if (isFrame && step + 1 < steps && this.paused) break;
    }
    this.pathDelegate?.poll();
    if (this.requests.length > 0) this.spendRest(Math.max(steps, 1), isFrame);
  }

  /** Serves promised paths with what the steps have left of the budget, and with a sliver of it in any case. */
  private spendRest(steps: number, isFrame: boolean): void {
    const { tally } = this;
    const { requestPrices, stopwatch } = this.services;
    const { ms, work } = tally.read();
    const budgetMs = this.budgetMs[0] * (isFrame ? 1 : steps);
    const isTimed = !Number.isNaN(budgetMs);
    const budget = isTimed ? requestPrices.buy(PATHS, budgetMs) : this.setting(Setting.BudgetWork) * steps;
    const spent = isTimed ? (ms / (budgetMs * HEADROOM)) * budget : work;
    stopwatch.start();
    const used = this.serveRequests(budget === Infinity ? budget : Math.max(budget - spent, budget / 16));
    stopwatch.lap(tally.times, PATHS);
    if (budget < Infinity) requestPrices.learnStage(PATHS, [used], 0, tally.times);
    tally.addRequests(PATHS, used, this.requests.length);
  }

  private requireIdle(): void {
    this.columns.requireOpen();
    if (this.handlers.isDelivering) {
      throw new MiniwitsError(
        'busy',
        'a handler or a listener cannot tick, step, hash, snapshot or dispose of its world',
      );
    }
  }

  private requireSteppable(): void {
    this.requireIdle();
    if (this.mayLackHandlers) this.handlers.requireAll();
    this.mayLackHandlers = false;
  }

  private setting(which: Setting): number {
    this.core.call.read_settings(this.id);
    return this.core.registers[which];
  }

  get stepCount(): number {
    return this.setting(Setting.StepCount);
  }

  /** Steps a second, as the world was made with. */
  get stepHz(): number {
    return this.setting(Setting.StepHz);
  }

  /** The seconds that its steps add up to, which brains read as `time`. */
  get time(): number {
    return this.stepCount / this.stepHz;
  }

  /** How far the last frame is between two steps, from 0 to 1. */
  get interpolation(): number {
    return this.setting(Setting.Interpolation);
  }

  /** While true, `tick` does nothing. */
  get paused(): boolean {
    return this.setting(Setting.Paused) !== 0;
  }

  set paused(paused: boolean) {
    this.core.call.set_pace(this.id, +check.flag('paused', paused), NaN);
  }

  /** What each frame's seconds are multiplied by, from 0 to 100. */
  get timeScale(): number {
    return this.setting(Setting.TimeScale);
  }

  set timeScale(scale: number) {
    this.core.call.set_pace(this.id, NaN, check.number('timeScale', scale));
  }

  /** What the last `tick` or `step` did. Each read fills in the same object. */
  get stats(): Stats {
    return this.tally.read();
  }

  /** A digest of the simulation. It is equal on two devices for as long as they are in step. */
  hash(): number {
    this.requireIdle();
    this.core.call.hash_world(this.id);
    return this.core.registers[0];
  }

  /**
   * The whole world as bytes, for `restore` and `restoreWorld`. If `out` is long enough, they go there, and the result is
   * that part of it.
   */
  snapshot(out?: Uint8Array): Uint8Array {
    this.requireIdle();
    if (out !== undefined && !isA('Uint8Array', out)) check.refuse('out', 'a Uint8Array', out);
    this.core.call.snapshot_world(this.id);
    return this.core.copyBytes(out);
  }

  /**
   * Replaces this world with a snapshot, and keeps its handlers and listeners. No action is aborted, and promised paths
   * end as cancelled. A snapshot that is refused changes nothing.
   */
  restore(snapshot: Uint8Array | ArrayBuffer): void {
    restoreSnapshot(this.core, snapshot, this.id);
    const hasSameBrains = this.core.registers[0] !== 0;
    this.columns.hasMoved = this.columns.needsInterpolation = true;
    this.handlers.forgetNumbers(hasSameBrains);
    this.readWorld(this.mayLackHandlers || !hasSameBrains);
    this.watcher?.restored(hasSameBrains);
    this.cancelRequests(false);
  }

  /** Aborts the running actions and frees the world's memory. A second call does nothing. It may follow a crash. */
  dispose(): void {
    if (this.columns.isDisposed) return;
    if (this.core.crash === undefined) {
      this.requireIdle();
      this.settle(this.core.call.stop_brains(this.id));
      this.core.call.dispose_world(this.id);
    }
    this.cancelRequests(true);
    this.columns.isDisposed = true;
  }
}
