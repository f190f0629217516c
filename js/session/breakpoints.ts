import type { BrainId } from '../api.js';
import type { BrainPart, BrainTree } from '../debug/index.js';

/** @internal Where to pause. A part is known by its place in its brain's JSON, so these outlast a world. */
export class Breakpoints {
  /** Whether a state's breakpoint is hit by any agent, and not just by the selected one. */
  forAnyone = false;
  private readonly places = new Set<string>();

  get isEmpty(): boolean {
    return this.places.size === 0;
  }

  has({ brain }: BrainTree, { source }: BrainPart): boolean {
    return this.places.has(`${brain} ${source}`);
  }

  set(brain: BrainId, source: string, isSet: boolean): void {
    if (isSet) this.places.add(`${brain} ${source}`);
    else this.places.delete(`${brain} ${source}`);
  }

  clear(): void {
    this.places.clear();
  }
}
