import { realpathSync, statSync } from 'node:fs';
import { FileError, UsageError, type Command } from '../command.js';
import type { startServer } from '../edit/server.js';
import { attempt } from '../files.js';
import { printable, say } from '../terminal.js';

const USUAL_PORT = 7341;

export default {
  summary: "Edit a folder's brains in the browser, live on a running game.",
  usage: 'FOLDER [OPTIONS]',
  options: {
    port: { value: 'NUMBER', help: `The default is ${USUAL_PORT}. With 0, any free one.` },
    network: { help: 'Also listen on the local network, for a game on a phone.' },
    token: { value: 'TEXT', help: 'A secret of 16 or more letters and digits, to keep the addresses between runs.' },
    origin: { value: 'ORIGINS', help: 'Sites beyond this computer whose games may connect, joined by commas.' },
    actions: { value: 'NAMES', help: "The game's actions, joined by commas, for the palette while no game is linked." },
    conditions: { value: 'NAMES', help: "The game's conditions, in the same way." },
  },
  notes: `
It prints the editor's address, and the line that links a game to it. Both hold a secret. Ctrl+C stops it.

  miniwits edit assets/brains
  miniwits edit assets/brains --network`,

  async run(args) {
    const path = args.oneFile();
    const [port, token] = [args.number('port') ?? USUAL_PORT, args.text('token')];
    if (!Number.isInteger(port) || port < 0 || port > 65535) throw new UsageError('--port must be from 0 to 65535');
    if (token !== undefined && !/^[\w-]{16,200}$/.test(token))
      throw new UsageError('--token must be from 16 to 200 letters, digits, "-" and "_"');
    if (!attempt(path, () => statSync(path)).isDirectory()) throw new FileError(`${path}: it is not a folder`);
    const names = (option: string): string[] =>
      args
        .list(option)
        .map((name) => name.trim())
        .filter(Boolean);

    // The server is bundled apart, with its libraries.
    const server: { startServer: typeof startServer } = await import(
      new URL('../editor-server.js', import.meta.url).href
    );
    const { editor, games } = await server
      .startServer({
        folder: realpathSync(path),
        port,
        token,
        isOnNetwork: args.flag('network'),
        origins: names('origin'),
        actions: names('actions'),
        conditions: names('conditions'),
        log: say,
      })
      .catch(({ code, message }: NodeJS.ErrnoException) => {
        throw new FileError(code === 'EADDRINUSE' ? `port ${port} is in use; choose another with --port` : message);
      });
    const links = games.map(
      (address, at) => `${at === 0 ? 'In a game: ' : 'On a phone:'} connectEditor(world, '${address}');`,
    );
    console.log(printable([`Editing ${path}`, `The editor: ${editor}`, ...links].join('\n')));
    return true;
  },
} satisfies Command;
