// Passes the editors' requests to the games, and their replies back.
import type { RawData, WebSocket } from 'ws';
import { HEARTBEAT_MS, type Reply, type Request } from '../../link/protocol.js';

const MAX_NAME = 60;

export class Relay {
  private readonly editors = new Map<number, WebSocket>();
  private readonly games = new Map<number, { socket: WebSocket; name: string; watchers: Set<number> }>();
  private lastId = 0;

  constructor(private readonly log: (text: string) => void) {}

  addEditor(socket: WebSocket): void {
    const editor = ++this.lastId;
    this.editors.set(editor, socket);
    listen<Request & { game: number }>(socket, ({ game: id, ...request }) => {
      const game = this.games.get(id);
      game?.watchers.add(editor);
      if (game) send(game.socket, { ...request, editor });
      else send(socket, { id: request.id, error: 'the game has gone' });
    });
    socket.on('close', () => {
      this.editors.delete(editor);
      for (const { socket, watchers } of this.games.values())
        if (watchers.delete(editor) && watchers.size === 0) send(socket, { call: 'release' });
    });
    this.announce();
  }

  addGame(socket: WebSocket, wholeName: string): void {
    const [id, name] = [++this.lastId, wholeName.slice(0, MAX_NAME)];
    this.games.set(id, { socket, name, watchers: new Set() });
    listen<Reply>(socket, ({ editor = 0, id, result, error }) => send(this.editors.get(editor), { id, result, error }));
    send(socket, {});
    const heartbeat = setInterval(() => send(socket, {}), HEARTBEAT_MS);
    socket.on('close', () => {
      clearInterval(heartbeat);
      this.games.delete(id);
      this.log(`${name || 'A game'} has gone.`);
      this.announce();
    });
    this.log(`${name || 'A game'} has connected.`);
    this.announce();
  }

  private announce(): void {
    const games = [...this.games].map(([id, { name }]) => ({ id, name }));
    for (const socket of this.editors.values()) send(socket, { games });
  }
}

const send = (socket: WebSocket | undefined, message: object): void => socket?.send(JSON.stringify(message));

/** Whoever sends what is not a message is cut off. */
function listen<Message>(socket: WebSocket, receive: (message: Message) => void): void {
  socket.on('error', () => socket.terminate());
  socket.on('message', (data: RawData) => {
    try {
      receive(JSON.parse(String(data)));
    } catch {
      socket.terminate();
    }
  });
}
