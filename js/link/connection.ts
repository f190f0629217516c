// Keeps a socket open to `miniwits edit`, and answers its requests. Nothing that happens to it reaches the game.
import type { Debuggee } from './debuggee.js';
import { decode, encode, HEARTBEAT_MS, type Calls, type Reply, type Request } from './protocol.js';
import type { OpenSocket, Socket } from './socket.js';

declare function setTimeout(run: () => void, milliseconds: number): { unref?(): void };
declare function clearTimeout(timer: unknown): void;

/** A phone that leaves the network closes no socket, so this much silence counts as the end. */
const SILENCE_MS = 5 * HEARTBEAT_MS;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;
const CALLS: readonly (keyof Calls)[] = [
  'describe',
  'poll',
  'listAgents',
  'select',
  'setPaused',
  'step',
  'setVar',
  'sendEvent',
  'swap',
  'saveReplay',
  'release',
];

/** @internal */
export class Connection {
  connected = false;
  private socket: Socket | undefined;
  /** Counts the sockets, so that an old one's late events are ignored. */
  private attempt = 0;
  private retryMs = FIRST_RETRY_MS;
  private timer: unknown;

  constructor(
    private readonly debuggee: Debuggee,
    private readonly address: string,
    private readonly openSocket: OpenSocket,
  ) {
    debuggee.onDispose = () => this.close();
    this.open();
  }

  close(): void {
    this.drop();
    this.debuggee.close();
  }

  private open(): void {
    const attempt = ++this.attempt;
    const onEnd = (): void => {
      if (attempt === this.attempt) this.retry();
    };
    const onText = (text: string): void => {
      try {
        if (attempt === this.attempt) this.receive(decode(text));
      } catch {
        onEnd();
      }
    };
    this.after(SILENCE_MS, onEnd);
    try {
      this.socket = this.openSocket(this.address, onText, onEnd);
    } catch {
      // As when a page from https may not open a plain socket.
      onEnd();
    }
  }

  private receive({ editor, id, call, args }: Request): void {
    this.connected = true;
    this.retryMs = FIRST_RETRY_MS;
    this.after(SILENCE_MS, () => this.retry());
    if (call === undefined) return;
    const reply: Reply = { editor, id };
    try {
      if (!CALLS.includes(call)) throw new Error(`this game's miniwits has no call "${call}"`);
      reply.result = Reflect.apply(this.debuggee[call], this.debuggee, args ?? []);
    } catch (error) {
      reply.error = String((error as Error).message);
    }
    this.socket?.send(encode(reply));
  }

  private retry(): void {
    this.drop();
    this.after(this.retryMs, () => this.open());
    this.retryMs = Math.min(2 * this.retryMs, LAST_RETRY_MS);
  }

  private drop(): void {
    const { socket } = this;
    this.attempt++;
    this.socket = undefined;
    this.connected = false;
    clearTimeout(this.timer);
    this.debuggee.release();
    try {
      socket?.close();
    } catch {
      // It is closed already.
    }
  }

  private after(milliseconds: number, run: () => void): void {
    clearTimeout(this.timer);
    const timer = (this.timer = setTimeout(run, milliseconds));
    // In Node, waiting for the editor must not keep the process alive.
    timer.unref?.();
  }
}
