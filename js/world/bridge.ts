// What the topics of one world share: its place in the core, and the state that JavaScript keeps for it.
import type { Prices } from '../base/budget.js';
import { Caller } from '../base/caller.js';
import { MiniwitsError } from '../base/errors.js';
import * as calls from '../generated/calls.js';
import { STAGES } from '../generated/enums.js';
import type { Stopwatch } from '../hosts/stopwatch.js';
import type { PathDelegate } from './delegate.js';
import { Handlers } from './handlers.js';
import { PromisedPaths } from './promises.js';
import { Tally } from './stats.js';
import { Columns } from './view.js';

/** What the worlds of one instance share. */
export interface Services {
  /** @internal For the calls that belong to no world. */
  readonly runtime: Caller;
  /** @internal */
  readonly prices: Prices;
  /** @internal Those of `findPathAsync`, kept apart so that it never changes the agents' quota. */
  readonly requestPrices: Prices;
  /** @internal */
  readonly stopwatch: Stopwatch;
}

/** @internal How `miniwits/debug` follows a world. */
export interface Watcher {
  restored(hasSameBrains: boolean): void;
}

/** @internal */
export class Bridge extends Caller {
  readonly columns: Columns = new Columns(this);
  readonly handlers: Handlers = new Handlers(this, this.columns);
  readonly promises: PromisedPaths = new PromisedPaths(this);
  readonly tally = new Tally();
  readonly settings = {} as calls.Settings;
  /** NaN under `budgetWork`. In a typed array, because passing a fraction that a member holds would allocate. */
  readonly budgetMs = new Float64Array(1);
  /** The next step's milliseconds, and each stage's price. */
  readonly quota = new Float64Array(1 + STAGES.length);
  /** Its brains have come from a snapshot, and it has not stepped since. */
  mayLackHandlers = false;
  pathDelegate: PathDelegate | undefined = undefined;
  watcher: Watcher | undefined = undefined;

  constructor(
    readonly services: Services,
    handle: number,
  ) {
    super(services.runtime.core, handle);
    this.readSettings();
  }

  readSettings(): void {
    const { budgetMs, stepHz } = calls.settings(this, this.settings);
    this.budgetMs[0] = budgetMs ?? NaN;
    this.handlers.stepSeconds = 1 / stepHz;
  }

  /** Hands the game the aborts and events that the last call has left. */
  deliverMail(): void {
    if (this.hasMail) this.handlers.deliver();
  }

  /** Passes on the result of a call that has changed the maps, other than in one cell. */
  changeMaps(result: number): number {
    this.pathDelegate?.changed();
    return result;
  }

  cancelPromises(isDisposed: boolean): void {
    this.pathDelegate?.recall(isDisposed);
    this.promises.cancelAll();
  }

  requireIdle(): void {
    this.requireOpen();
    if (this.handlers.isDelivering)
      throw new MiniwitsError(
        'busy',
        'a handler or a listener cannot tick, step, hash, snapshot or dispose of its world',
      );
  }

  requireSteppable(): void {
    this.requireIdle();
    if (this.mayLackHandlers) this.handlers.requireAll();
    this.mayLackHandlers = false;
  }
}

/** A group of a world's methods. It has no state of its own, and knows no other topic. */
export abstract class Topic {
  /** @internal */
  declare readonly bridge: Bridge;
}
