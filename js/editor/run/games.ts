// The games at the other end of the live link.
import { decode, encode, type Calls, type Reply } from '../../link/protocol.js';

/** A running world, which is a linked game's or the test yard's. */
export type Caller = <Name extends keyof Calls>(
  name: Name,
  ...args: Parameters<Calls[Name]>
) => Promise<ReturnType<Calls[Name]>>;

export interface Game {
  readonly id: number;
  readonly name: string;
}

const RETRY_MS = 2000;
/** A game in a hidden tab, or stopped in a debugger, may not answer. Saving a replay on a phone takes seconds. */
const PATIENCE_MS = 30_000;

export class Games {
  list: readonly Game[] = [];
  private socket!: WebSocket;
  private lastId = 0;
  private readonly waiting = new Map<number, { game: number; settle(reply: Reply): void }>();

  constructor(private readonly onChange: () => void) {
    this.open();
  }

  private open(): void {
    this.socket = new WebSocket(new URL('link', location.href).href.replace(/^http/, 'ws'));
    this.socket.onmessage = ({ data }) => {
      const message = decode<Reply & { games?: Game[] }>(data);
      if (message.games) this.take(message.games);
      else this.waiting.get(message.id ?? 0)?.settle(message);
    };
    this.socket.onclose = () => {
      this.take([]);
      setTimeout(() => this.open(), RETRY_MS);
    };
  }

  private take(list: Game[]): void {
    this.list = list;
    for (const { game, settle } of this.waiting.values())
      if (!list.some(({ id }) => id === game)) settle({ error: 'the game has gone' });
    this.onChange();
  }

  callerOf(game: number): Caller {
    return (call, ...args) =>
      new Promise((resolve, reject) => {
        const id = ++this.lastId;
        const settle = ({ result, error }: Reply): void => {
          clearTimeout(timer);
          this.waiting.delete(id);
          if (error === undefined) resolve(result as never);
          else reject(new Error(error));
        };
        const timer = setTimeout(() => settle({ error: 'the game does not answer' }), PATIENCE_MS);
        this.waiting.set(id, { game, settle });
        this.socket.send(encode({ game, id, call, args }));
      });
  }
}
