// Enters the core on behalf of one world, and turns what comes back into errors and flags.
import type { Core, Export } from './core.js';
import { MiniwitsError, needsPreset } from './errors.js';
import * as take from './take.js';
import { ERROR_CODES, Refusal, Status } from '../generated/enums.js';

export class Caller {
  /** How many slots the world has for agents, as of the last call. */
  slots = 0;
  /** Set when that changes, and so the columns may have moved. */
  haveColumnsMoved = true;
  isDisposed = false;
  /** What the last call returned, without the bits that have been seen to. */
  private status = 0;

  /** A `handle` of 0 is for the calls that belong to no world. */
  constructor(
    readonly core: Core,
    readonly handle: number,
  ) {}

  /** Whether the last call left aborts or events for the game. */
  get hasMail(): boolean {
    return (this.status & Status.HasMail) !== 0;
  }

  /** Runs an export on the arguments in the registers. A refusal or a trap throws a MiniwitsError. */
  run(exported: Export | undefined): void {
    if (this.core.crash !== undefined) throw this.core.crash;
    let status: number;
    try {
      status = (exported as Export)(this.handle);
    } catch (trap) {
      throw exported === undefined ? needsPreset('this call', 'full') : this.core.fail(trap);
    }
    if (status !== this.status) this.attend(status);
  }

  private attend(status: number): void {
    const { core } = this;
    if ((status & Status.MemoryGrew) !== 0) core.renewViews();
    this.status = status & ~(Status.MemoryGrew | Status.Refused);
    const slots = (status / Status.Slot) | 0;
    if (slots !== this.slots) this.haveColumnsMoved = true;
    this.slots = slots;
    if ((status & Status.Refused) === 0) return;
    this.requireOpen();
    const { results } = core;
    throw new MiniwitsError(ERROR_CODES[results[Refusal.Code]], take.text(core, results[Refusal.Message]));
  }

  requireOpen(): void {
    if (this.isDisposed) throw new MiniwitsError('disposed', 'this world has been disposed of');
    if (this.core.crash !== undefined) throw this.core.crash;
  }
}
