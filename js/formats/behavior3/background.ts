// What a tree does beside its running branch: timers and listeners that outlive it, and errors that end it. A brain
// runs only what is under its root, so these become lanes of a Parallel round the whole tree.
import type { Conversion } from './conversion.js';
import {
  askedOnce,
  branch,
  firstOf,
  inOrder,
  leaf,
  set,
  succeeding,
  untilOneEnds,
  wait,
  when,
  type Part,
} from './parts.js';

/** Points in a run of the whole tree. */
export type Moment = 'start' | 'end' | 'success' | 'failure' | 'interrupt';

export class Background {
  private readonly everyThink: Part[] = [];
  private readonly hooks: Record<Moment, Part[]> = { start: [], end: [], success: [], failure: [], interrupt: [] };
  private isInterrupted: string | undefined;

  constructor(private readonly conversion: Conversion) {}

  /** `part` must end at once. It runs at each think, before the tree does. */
  atEveryThink(part: Part): void {
    this.everyThink.push(part);
  }

  /** `part` must end at once. */
  at(moment: Moment, part: Part): void {
    this.hooks[moment].push(succeeding(part));
  }

  /** Tells the game through a signal, and makes the whole tree fail in this think. */
  interrupt(signal: string): Part {
    this.isInterrupted ??= this.conversion.variable('interrupted', false);
    return inOrder([leaf({ type: 'Signal', signal }), set(this.isInterrupted, true), wait()]);
  }

  around(tree: Part): Part {
    const { start, end, success, failure, interrupt } = this.hooks;
    const { isInterrupted } = this;
    let main = tree;
    let afterFailure = end.concat(failure);
    if (isInterrupted !== undefined) {
      // The tree may also end in that very think, by another branch.
      const isWell = when(`!${isInterrupted}`);
      main = inOrder([untilOneEnds([askedOnce(tree), branch('Repeat', [isWell])]), isWell]);
      const recover = inOrder([when(isInterrupted), set(isInterrupted, false)].concat(interrupt));
      afterFailure = [firstOf([recover, inOrder(afterFailure)])];
    }
    if (afterFailure.length + success.length > 0)
      main = firstOf([inOrder([main].concat(end, success)), inOrder(afterFailure.concat(when(false)))]);
    if (start.length > 0) main = inOrder(start.concat(main));
    const lanes = this.everyThink.map((part) => branch('Repeat', [succeeding(part)]));
    return lanes.length === 0 ? main : untilOneEnds(lanes.concat(askedOnce(main)));
  }
}
