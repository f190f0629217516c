// The server of `miniwits edit`: the editor's page, the folder's brains, and the sockets of the live link.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { MAX_BYTES } from '../../editor/text/encoding.js';
import { Folder } from './folder.js';
import { Guard, ownAddresses } from './guard.js';
import { Refusal } from './refusal.js';
import { Relay } from './relay.js';

export interface ServerOptions {
  /** With no links in it. */
  folder: string;
  port: number;
  token: string | undefined;
  isOnNetwork: boolean;
  origins: string[];
  actions: string[];
  conditions: string[];
  log(text: string): void;
}

interface Answer {
  status?: number;
  headers: OutgoingHttpHeaders;
  body: string | Buffer;
}

const TYPES: Record<string, string> = {
  html: 'text/html; charset=utf-8',
  js: 'text/javascript',
  wasm: 'application/wasm',
};
const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy':
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'",
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

const json = (value: object, status = 200): Answer => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});

/** The page runs the package's own modules, which lie beside this one. */
function packageFile(path: string): Answer {
  const [, name, type] = /^\/([\w-]+\.(html|js|wasm))$/.exec(path === '/' ? '/editor.html' : path) ?? [];
  if (name === undefined || !existsSync(new URL(name, import.meta.url))) throw new Refusal('not-found');
  return { headers: { 'content-type': TYPES[type] }, body: readFileSync(new URL(name, import.meta.url)) };
}

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const length = Number(request.headers['content-length']);
  if (!(length <= MAX_BYTES)) throw new Refusal(length > MAX_BYTES ? 'too-large' : 'bad-request');
  return Buffer.concat(await request.toArray());
}

/** Resolves to the editor's address, and those for games: first on this computer, and then on each network. */
export async function startServer(options: ServerOptions): Promise<{ editor: string; games: string[] }> {
  const { isOnNetwork, actions, conditions, log } = options;
  const guard = new Guard(isOnNetwork, options.origins, options.token);
  const folder = new Folder(options.folder);
  const relay = new Relay(log);
  const sockets = new WebSocketServer({ noServer: true });

  async function answer(request: IncomingMessage): Promise<Answer> {
    const { role, path, query } = guard.admit(request);
    if (role !== 'editor') throw new Refusal('wrong-token');
    const name = query.get('name') ?? '';
    if (request.method === 'PUT' && path === '/file')
      return json({ version: folder.write(name, await bodyOf(request), request.headers['if-match']) });
    if (request.method !== 'GET') throw new Refusal('bad-request');
    if (path === '') return { status: 302, headers: { location: `/${guard.editorToken}/` }, body: '' };
    if (path === '/project') return json({ folder: folder.path, actions, conditions });
    if (path === '/files') return json(folder.list());
    if (path !== '/file') return packageFile(path);
    const file = folder.read(name);
    if (file === undefined) throw new Refusal('not-found');
    return { headers: { 'content-type': 'application/octet-stream', etag: file.version }, body: file.bytes };
  }

  const server = createServer(async (request, response) => {
    const {
      status = 200,
      headers,
      body,
    } = await answer(request).catch((error: NodeJS.ErrnoException) =>
      error instanceof Refusal ? json({ reason: error.reason }, error.status) : json({ reason: error.code }, 500),
    );
    response.writeHead(status, { ...HEADERS, ...headers }).end(body);
  });

  let lastComplaint = '';
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    try {
      const { role, query } = guard.admit(request);
      sockets.handleUpgrade(request, socket, head, (opened) =>
        role === 'editor' ? relay.addEditor(opened) : relay.addGame(opened, query.get('name') ?? ''),
      );
    } catch (error) {
      socket.end('HTTP/1.1 403 Forbidden\r\nconnection: close\r\ncontent-length: 0\r\n\r\n');
      // A game is not told why, and keeps trying.
      const complaint = complaintOf(error, request);
      if (complaint !== lastComplaint) log((lastComplaint = complaint));
    }
  });

  await once(server.listen(options.port, isOnNetwork ? '0.0.0.0' : '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    editor: `http://127.0.0.1:${port}/${guard.editorToken}/`,
    games: ['127.0.0.1', ...(isOnNetwork ? ownAddresses() : [])].map(
      (host) => `ws://${host}:${port}/${guard.gameToken}`,
    ),
  };
}

function complaintOf(error: unknown, { headers: { host, origin } }: IncomingMessage): string {
  const { reason } = error as Refusal;
  if (reason === 'wrong-origin')
    return `Refused a connection from ${origin}. If that is your game, name it in --origin.`;
  if (reason === 'wrong-host') return `Refused a connection to ${host}. Use an address that is printed above.`;
  return 'Refused a connection with a wrong token. The token changes at each start, unless --token is given.';
}
