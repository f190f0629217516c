// Runs `miniwits edit` on a scratch folder, and talks to it on loopback as the editor's page does.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Brain, Edit, Shape } from 'miniwits/editor.js';
import { WebSocket } from 'ws';
import { BIN } from '../cli/support.mjs';
import { PKG, ROOT, temporaryFolder } from '../hosts/package.mjs';

export const SCHEMA = JSON.parse(readFileSync(join(PKG, 'brain.schema.json'), 'utf8'));
export const NO_NAMES = { actions: [], conditions: [], networks: [] };
export const SHAPE = new Shape(SCHEMA);

export const editing = (text) => new Brain(new Edit(text), SHAPE, NO_NAMES);

/** The texts of the ready-made brains, the demo's and the manual's, by where they are. */
export function everyBrain() {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  const filesIn = (folder, ending) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((name) => name.endsWith(ending))
      .map((name) => `${folder}/${name.replaceAll('\\', '/')}`);
  const files = ['pkg/brains', 'www/src/scenes']
    .flatMap((folder) => filesIn(folder, '.json'))
    .map((path) => [path, read(path)]);
  const documented = ['README.md', ...filesIn('docs', '.md')].flatMap((page) =>
    Array.from(read(page).matchAll(/^```json\n([^]*?)^```$/gm), ([, code], at) => [`${page} ${at + 1}`, code]),
  );
  return [...files, ...documented].filter(([, text]) => /"root": *\{\s*"type"/.test(text));
}

/** Resolves to what `read` gives, once that is truthy. */
export async function until(read) {
  for (const start = Date.now(); Date.now() - start < 20_000; await sleep(15)) {
    const value = await read();
    if (value) return value;
  }
  assert.fail(`it never came to pass: ${read}`);
}

/** `files` are written from the scratch folder, whose `brains` is the one that is served. */
export async function startEditing(t, files = {}, ...options) {
  const outside = temporaryFolder(t);
  const folder = join(outside, 'brains');
  mkdirSync(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return { outside, folder, ...(await serve(t, folder, '--port', '0', ...options)) };
}

export async function serve(t, folder, ...options) {
  const child = spawn(process.execPath, [BIN, 'edit', folder, ...options]);
  const exited = once(child, 'exit');
  const stop = () => (child.kill(), exited);
  t.after(stop);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  await until(() => output.includes('connectEditor') || (child.exitCode !== null && assert.fail(output)));
  return { url: /http:\S+/.exec(output)[0], address: /'(ws:\S+)'/.exec(output)[1], stop, output: () => output };
}

/** The editor's end of the live link, to the game that has connected last. */
export async function openLink(t, url) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}link`);
  const link = { games: [], close: () => socket.close() };
  const waiting = [];
  socket.on('error', () => {});
  socket.on('message', (data) => {
    const message = JSON.parse(data);
    if (message.games) link.games = message.games;
    else waiting[message.id](message);
  });
  t.after(() => socket.terminate());
  await until(() => link.games.length > 0);
  link.call = async (call, ...args) => {
    const { result, error } = await new Promise((resolve) =>
      socket.send(JSON.stringify({ game: link.games.at(-1).id, id: waiting.push(resolve) - 1, call, args })),
    );
    if (error !== undefined) throw new Error(error);
    return result;
  };
  link.poll = (breakpoints = []) =>
    link.call('poll', { language: 'en', breakpoints, breaksForAnyone: false, knownTree: 0 });
  return link;
}
