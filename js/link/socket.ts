// One face for the sockets of browsers, of Node and of mini-games.
import { MiniwitsError } from '../api.js';

/** The standard `WebSocket` class, or one like it, such as that of the package `ws`. */
export type WebSocketClass = new (address: string) => object;

interface StandardSocket {
  onmessage: (event: { data: unknown }) => void;
  onclose: () => void;
  onerror: () => void;
  send(text: string): void;
  close(): void;
}

interface MiniGameApi {
  connectSocket?(options: { url: string; fail(): void }): {
    onMessage(listener: (event: { data: unknown }) => void): void;
    onClose(listener: () => void): void;
    onError(listener: () => void): void;
    send(options: { data: string; fail(): void }): void;
    close(options: { fail(): void }): void;
  };
}

declare const wx: MiniGameApi | undefined;
declare const tt: MiniGameApi | undefined;
declare const WebSocket: WebSocketClass | undefined;

/** @internal */
export interface Socket {
  send(text: string): void;
  close(): void;
}

/** @internal `onEnd` may be called more than once. */
export type OpenSocket = (address: string, onText: (text: string) => void, onEnd: () => void) => Socket;

function standardSockets(Class: WebSocketClass): OpenSocket {
  return (address, onText, onEnd) => {
    const socket = new Class(address) as StandardSocket;
    socket.onmessage = ({ data }) => onText(String(data));
    socket.onclose = socket.onerror = onEnd;
    return socket;
  };
}

function miniGameSockets(api: Required<MiniGameApi>): OpenSocket {
  return (url, onText, fail) => {
    const task = api.connectSocket({ url, fail });
    task.onMessage(({ data }) => onText(String(data)));
    task.onClose(fail);
    task.onError(fail);
    return { send: (data) => task.send({ data, fail }), close: () => task.close({ fail }) };
  };
}

/** @internal */
export function findSockets(given: WebSocketClass | undefined): OpenSocket {
  if (given !== undefined) return standardSockets(given);
  const api = typeof wx !== 'undefined' ? wx : typeof tt !== 'undefined' ? tt : undefined;
  if (api?.connectSocket !== undefined) return miniGameSockets(api as Required<MiniGameApi>);
  if (typeof WebSocket !== 'undefined') return standardSockets(WebSocket);
  throw new MiniwitsError(
    'invalid-argument',
    'this host has no WebSocket; pass one, such as that of "ws", as an option',
  );
}
