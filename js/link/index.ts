// miniwits/link: connects a running game to `npx miniwits edit`.
import type { World } from '../api.js';
import * as check from '../base/check.js';
import type { Recorder } from '../replay/index.js';
import { Connection } from './connection.js';
import { Debuggee } from './debuggee.js';
import { findSockets, type WebSocketClass } from './socket.js';

export type { WebSocketClass } from './socket.js';

/** What `connectEditor` takes. */
export interface EditorLinkOptions {
  /** What the editor calls this game, where several are connected. */
  name?: string;
  /** The game's own recorder, or null for none. By default the link records the last 30 seconds itself. */
  recorder?: Recorder | null;
  /** For a host that has neither `WebSocket` nor `connectSocket`, such as Node 20. */
  WebSocket?: WebSocketClass;
}

/** A game's connection to the editor. */
export interface EditorLink {
  /** Whether the server is answering. While it is not, the link keeps trying. */
  readonly connected: boolean;
  /** Ends the link, and undoes the editor's pause. Disposing of the world does the same. */
  close(): void;
}

/**
 * Lets the editor watch a world and swap its brains. `address` is the one that `miniwits edit` prints. Call it before
 * defining the actions, conditions and brains that the editor should know of.
 */
export function connectEditor(world: World, address: string, options?: EditorLinkOptions): EditorLink {
  if (typeof world?.tick !== 'function') check.refuse('world', 'a world', world);
  if (!/^wss?:\/\/[^\s/]+\/[\w-]+$/.test(check.text('address', address)))
    check.refuse('address', 'the ws:// address that "miniwits edit" prints', address);
  const { name = '', recorder, WebSocket } = check.options('options', options, ['name', 'recorder', 'WebSocket']);
  if (recorder !== undefined && recorder !== null) check.callback('recorder.save', recorder.save);
  if (WebSocket !== undefined) check.callback('WebSocket', WebSocket);
  const whole = `${address}?name=${encodeURIComponent(check.text('name', name))}`;
  const openSocket = findSockets(WebSocket);
  return new Connection(new Debuggee(world, recorder), whole, openSocket);
}
