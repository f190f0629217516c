// Decides who may talk to the server. Any page in the user's browser can send it requests, so each is checked.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { networkInterfaces } from 'node:os';
import { Refusal } from './refusal.js';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const parse = (address: string): URL | undefined => (URL.canParse(address) ? new URL(address) : undefined);

/** This computer's addresses on its networks. */
export const ownAddresses = (): string[] =>
  Object.values(networkInterfaces()).flatMap((all = []) =>
    all.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address),
  );

export interface Admission {
  readonly role: 'editor' | 'game';
  /** What follows the token. */
  readonly path: string;
  readonly query: URLSearchParams;
}

export class Guard {
  /** A game's token is in its source, where others may read it. So it opens no file, and does not give the editor's. */
  readonly gameToken: string;

  constructor(
    private readonly isOnNetwork: boolean,
    private readonly gameOrigins: readonly string[],
    readonly editorToken = randomBytes(16).toString('hex'),
  ) {
    this.gameToken = digest(`game ${editorToken}`).toString('hex', 0, 16);
  }

  admit({ headers: { host = '', origin }, url = '' }: IncomingMessage): Admission {
    // A site can point its own name at this computer, and its requests then carry that name.
    const hostname = host.replace(/:\d+$/, '');
    if (!LOOPBACK.includes(hostname) && !(this.isOnNetwork && ownAddresses().includes(hostname)))
      throw new Refusal('wrong-host');

    const [, token = '', path = '', query = ''] = /^\/([^/?]*)([^?]*)\??(.*)$/.exec(url) ?? [];
    const holds = (secret: string): boolean => timingSafeEqual(digest(token), digest(secret));
    const role = holds(this.editorToken) ? 'editor' : holds(this.gameToken) ? 'game' : undefined;
    if (role === undefined) throw new Refusal('wrong-token');

    if (origin !== undefined && !(role === 'editor' ? origin === `http://${host}` : this.mayHoldGame(origin)))
      throw new Refusal('wrong-origin');
    return { role, path, query: new URLSearchParams(query) };
  }

  /** A preview is served by this computer, on a port of its own. */
  private mayHoldGame(origin: string): boolean {
    const hostname = parse(origin)?.hostname ?? '';
    return this.gameOrigins.includes(origin) || LOOPBACK.includes(hostname) || ownAddresses().includes(hostname);
  }
}
