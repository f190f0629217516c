// Paths as promises. They are served one at a time, from what the steps of a frame leave of its budget.
import type { Caller } from '../base/caller.js';
import * as calls from '../generated/calls.js';
import type { PathRequest } from './delegate.js';

/** Work units between looks at the allowance, which is also the least that a request is charged. */
const SLICE = 64;
/** @internal More nodes than any search has. */
export const ALL_NODES = 0x3fffffff;

/** @internal */
export class PromisedPaths {
  /** The oldest first. */
  readonly requests: PathRequest[] = [];
  private isSearching = false;

  constructor(private readonly world: Caller) {}

  /** Returns the work units used. */
  serve(allowance: number): number {
    let used = 0;
    let served = 0;
    while (used < allowance && served < this.requests.length) {
      const request = this.requests[served];
      const nodes = allowance === Infinity ? ALL_NODES : Math.ceil(Math.min(allowance - used, SLICE));
      used += Math.min(nodes, SLICE);
      try {
        const { map, fromX, fromY, toX, toY, options } = request;
        if (!this.isSearching) calls.startBackgroundTo(this.world, map, fromX, fromY, toX, toY, options);
        const path = calls.stepBackground(this.world, nodes);
        if ((this.isSearching = path === null)) continue;
        request.resolve(path);
      } catch (error) {
        // The map has been destroyed or changed since the request was checked.
        if ((error as { code?: string }).code === 'stale-handle') cancel(request);
        else request.reject(error);
        this.isSearching = false;
      }
      served++;
    }
    if (served > 0) this.requests.splice(0, served);
    return used;
  }

  cancelAll(): void {
    this.requests.splice(0).forEach(cancel);
    this.isSearching = false;
  }
}

function cancel(request: PathRequest): void {
  request.resolve({ status: 'cancelled', cost: Infinity, points: new Float32Array(0) });
}
