// The main thread's side: sends requests and edits to the worker, and takes the requests back if it fails.
import * as check from '../check.js';
import type { PathClient, PathDelegate, PathRequest } from '../world/delegate.js';
import type { Path } from '../world/paths.js';
import type { World } from '../world/world.js';
import { packBytes, unpackPath, type Order, type Reply } from './messages.js';
import { listen, send, type WorkerPort } from './port.js';

export interface AttachOptions {
  /** A worker that owes an answer and says nothing for this many seconds of ticking is taken for dead. The default is 5. */
  timeout?: number;
}

export interface PathWorker {
  /** Requests go to the worker only while this is `'ready'`. Otherwise the world's budget serves them. */
  readonly state: 'starting' | 'ready' | 'stopped';
  /** How many requests the worker has answered. */
  readonly served: number;
  /** Takes back the requests under way. Ending the thread is up to the game. */
  detach(): void;
}

/** Beyond this many edits, sending the maps again is cheaper. */
const MAX_EDITS = 4096;
/** A longer gap between frames means that the game was hidden, and its worker with it. */
const LONGEST_FRAME_MS = 250;

let clients = 0;

/** Has a worker that runs `servePaths` serve the world's `findPathAsync`. With no worker, the world goes on serving it. */
export function attachWorker(world: World, worker: WorkerPort | null | undefined, options?: AttachOptions): PathWorker {
  const { timeout = 5 } = check.options('options', options, ['timeout']);
  if (!(check.number('timeout', timeout) > 0)) check.refuse('timeout', 'above 0', timeout);
  if (typeof world?.delegatePaths !== 'function') check.refuse('world', 'a world', world);
  return new Attachment(world, worker ?? undefined, 1000 * timeout);
}

class Attachment implements PathWorker, PathDelegate {
  state: PathWorker['state'] = 'starting';
  served = 0;

  private readonly number = ++clients;
  private readonly client: PathClient;
  /** Each with the count of changes when it was sent. */
  private readonly pending = new Map<number, { request: PathRequest; changes: number }>();
  private requests = 0;
  private changes = 0;
  /** Those not yet sent. Undefined if the whole maps must be. */
  private edits: number[] | undefined;
  private silenceMs = 0;
  private lastPoll = 0;

  constructor(
    private readonly world: World,
    private readonly worker: WorkerPort | undefined,
    private readonly timeoutMs: number,
  ) {
    if (worker !== undefined)
      listen<Reply>(
        worker,
        (reply) => this.hear(reply),
        () => this.detach(),
      );
    this.client = world.delegatePaths(this);
    if (worker === undefined) this.detach();
    else this.post({ greeting: 'hello' });
  }

  detach(): void {
    this.recall(true);
  }

  take(request: PathRequest): boolean {
    // The worker does not know who holds which cell.
    if (this.state !== 'ready' || request.options.avoidOccupied) return false;
    const { map, fromX, fromY, toX, toY, options } = request;
    const news = this.edits === undefined ? { maps: packBytes(this.client.snapshotMaps()) } : { edits: this.edits };
    const id = ++this.requests;
    this.edits = [];
    if (this.pending.size === 0) this.silenceMs = 0;
    this.pending.set(id, { request, changes: this.changes });
    this.post({ ...news, request: { id, map, ends: [fromX, fromY, toX, toY], options } });
    return true;
  }

  edited(map: number, column: number, row: number, part: number, value: number): void {
    this.changes++;
    if (this.edits !== undefined && this.edits.push(map, column, row, part, value) > 5 * MAX_EDITS)
      this.edits = undefined;
  }

  changed(): void {
    this.changes++;
    this.edits = undefined;
  }

  poll(): void {
    if (this.pending.size === 0) return;
    const now = Date.now();
    this.silenceMs += Math.max(Math.min(now - this.lastPoll, LONGEST_FRAME_MS), 0);
    this.lastPoll = now;
    if (this.silenceMs > this.timeoutMs) this.detach();
  }

  recall(isLast: boolean): void {
    this.changed();
    this.pending.forEach(({ request }) => this.client.giveBack(request));
    this.pending.clear();
    if (!isLast || this.state === 'stopped') return;
    this.state = 'stopped';
    this.post({ greeting: 'goodbye' });
  }

  private post(order: Omit<Order, 'client'>): void {
    try {
      if (this.worker !== undefined) send<Order>(this.worker, { client: this.number, ...order });
    } catch {
      this.detach();
    }
  }

  private hear({ client = this.number, state, id = 0, path }: Reply): void {
    if (client !== this.number || this.state === 'stopped') return;
    if (state === 'failed') return this.detach();
    if (state === 'ready') this.state = state;
    this.silenceMs = 0;
    const sent = this.pending.get(id);
    if (sent === undefined || path === undefined) return;
    this.pending.delete(id);
    this.served++;
    const found = unpackPath(path);
    if (sent.changes === this.changes || this.stillHolds(sent.request, found)) sent.request.resolve(found);
    else this.client.giveBack(sent.request);
  }

  /** Whether a path that was found before the latest edits can still be walked. */
  private stillHolds({ map, options }: PathRequest, { status, points, heights, links }: Path): boolean {
    if (status !== 'found' || links !== undefined) return false;
    const { radius = 0 } = options;
    try {
      for (let at = 2; at < points.length; at += 2) {
        const x = points[at] - points[at - 2];
        const y = points[at + 1] - points[at - 1];
        // The middle of the body and its two flanks, a little inside.
        const scale = (0.98 * radius) / (Math.hypot(x, y) || 1);
        for (const side of radius > 0 ? [0, scale, -scale] : [0]) {
          const fromX = points[at - 2] - y * side;
          const fromY = points[at - 1] + x * side;
          if (this.world.raycast(map, fromX, fromY, fromX + x, fromY + y, { fromHeight: heights?.[at / 2 - 1] }) < 1)
            return false;
        }
      }
      return true;
    } catch {
      // The map is gone, which the world will find too.
      return false;
    }
  }
}
