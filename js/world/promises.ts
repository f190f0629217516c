// Paths as promises. They are served one at a time, from what the steps of a frame leave of its budget.
import type { PathClient, PathDelegate, PathRequest } from './delegate.js';
import { How, WorldPaths, type Path, type PathOptions } from './paths.js';
import type { MapId } from './types.js';

/** Work units between looks at the allowance, which is also the least that a request is charged. */
const SLICE = 64;

export abstract class WorldPromises extends WorldPaths {
  /** @internal The oldest first. */
  protected readonly requests: PathRequest[] = [];
  private isSearching = false;

  /**
   * Finds a path over the next frames, within the budget, or on a worker if one is attached. It goes on while the world
   * is paused, so long as `tick` is called. Bad arguments reject it. `restore` and `dispose` end it as cancelled.
   */
  findPathAsync(
    map: MapId,
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    options?: PathOptions,
  ): Promise<Path> {
    return new Promise((resolve, reject) => {
      this.requestPath(How.Check, map, fromX, fromY, toX, toY, options);
      const request = { map, fromX, fromY, toX, toY, options: { ...options }, resolve, reject };
      if (!this.pathDelegate?.take(request)) this.requests.push(request);
    });
  }

  /** @internal Returns the work units used. */
  protected serveRequests(allowance: number): number {
    let used = 0;
    let served = 0;
    while (used < allowance && served < this.requests.length) {
      const request = this.requests[served];
      const nodes = allowance === Infinity ? 0x3fffffff : Math.ceil(Math.min(allowance - used, SLICE));
      used += Math.min(nodes, SLICE);
      try {
        if (!this.isSearching) {
          const { map, fromX, fromY, toX, toY, options } = request;
          this.requestPath(How.Background, map, fromX, fromY, toX, toY, options);
        }
        const path = this.readPath(this.core.call.step_background(this.id, nodes));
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

  /** @internal */
  protected cancelRequests(isDisposed: boolean): void {
    this.pathDelegate?.recall(isDisposed);
    this.requests.splice(0).forEach(cancel);
    this.isSearching = false;
  }

  /** @internal For `miniwits/worker`, which is bundled apart. It hands the delegate what that needs in return. */
  delegatePaths(delegate: PathDelegate | undefined): PathClient {
    this.columns.requireOpen();
    this.pathDelegate?.recall(true);
    this.pathDelegate = delegate;
    return {
      giveBack: (request) => this.requests.push(request),
      snapshotMaps: () => {
        this.core.call.snapshot_maps(this.id);
        return this.core.copyBytes();
      },
    };
  }
}

function cancel(request: PathRequest): void {
  request.resolve({ status: 'cancelled', cost: Infinity, points: new Float32Array(0) });
}
