// What the server of `miniwits edit` serves, and what it refuses. Every request goes to its port on loopback.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { project } from '../cli/support.mjs';
import { serve, startEditing, until } from './support.mjs';

const BRAIN = '// 守卫\r\n{ "root": { "type": "Wait" } }';
const OTHER = '{ "root": { "type": "Flee" } }';

/** `path` goes as it is written, which `fetch` would not allow. */
async function send(url, path, { body, ...options } = {}) {
  const { port, pathname } = new URL(url);
  const method = body === undefined ? 'GET' : 'PUT';
  const sent = request({
    host: '127.0.0.1',
    port,
    path: path.startsWith('/') ? path : pathname + path,
    method,
    ...options,
  });
  const [response] = await once(sent.on('error', () => {}).end(body), 'response');
  const text = Buffer.concat(await response.toArray()).toString();
  return { status: response.statusCode, headers: response.headers, text };
}

const fileAt = (name) => `file?name=${encodeURIComponent(name)}`;
const reasonOf = async (response) => JSON.parse((await response).text).reason;

function opens(address, options) {
  const socket = new WebSocket(address, options);
  return once(socket, 'open').then(
    () => (socket.terminate(), true),
    () => false,
  );
}

test('the server', async (t) => {
  const files = {
    'guard.json': BRAIN,
    '怪物/boss.jsonc': OTHER,
    'package.json': '{ "name": "secret" }',
    'project.json': '{ "root": "apps/secret" }',
    'notes.txt': OTHER,
    '.git/hidden.json': OTHER,
    'node_modules/a/brain.json': OTHER,
    '../outside.json': OTHER,
  };
  const { url, address, folder, outside, output } = await startEditing(t, files, '--origin', 'https://game.example');
  symlinkSync(join(outside, 'outside.json'), join(folder, 'linked.json'));
  symlinkSync(join(outside, 'nothing.json'), join(folder, 'dangling.json'));
  symlinkSync(outside, join(folder, 'door'), 'dir');
  const { port, origin } = new URL(url);
  const editorSocket = `${url.replace('http', 'ws')}link`;

  await t.test('prints addresses on loopback, serves the page, and lists only brains', async () => {
    assert.deepEqual(output().match(/\/\/[\d.]+/g), ['//127.0.0.1', '//127.0.0.1']);
    const page = await send(url, '');
    assert.match(page.text, /editor-page.js/);
    assert.match(page.headers['content-security-policy'], /default-src 'self'/);
    const names = JSON.parse((await send(url, 'files')).text).map(({ name }) => name);
    assert.deepEqual(names.sort(), ['guard.json', '怪物/boss.jsonc']);
    assert.equal((await send(url, fileAt('guard.json'))).text, BRAIN);
  });

  await t.test("wants the editor's token, and the game's opens no file", async () => {
    const gameToken = new URL(address).pathname;
    for (const path of [
      '/',
      '/files',
      `/${'0'.repeat(32)}/files`,
      `${gameToken}/files`,
      `${gameToken}/${fileAt('guard.json')}`,
    ])
      assert.equal(await reasonOf(send(url, path)), 'wrong-token', path);
    assert.equal(await opens(`ws://127.0.0.1:${port}/${'0'.repeat(32)}`), false);
  });

  await t.test('checks the host and the origin, of requests and of sockets', async () => {
    const [host, foreign] = [{ host: `rebound.example:${port}` }, { origin: 'https://other.example' }];
    assert.equal(await reasonOf(send(url, 'files', { headers: host })), 'wrong-host');
    for (const headers of [foreign, { origin: 'null' }, { origin: 'http://127.0.0.1:1' }]) {
      assert.equal(await reasonOf(send(url, fileAt('new.json'), { headers, body: OTHER })), 'wrong-origin');
      assert.equal(await opens(editorSocket, { headers }), false);
    }
    assert.equal(existsSync(join(folder, 'new.json')), false);
    assert.equal(await opens(editorSocket, { origin }), true);
    assert.equal(await opens(address, { headers: host }), false);
    assert.equal(await opens(address, foreign), false);
    await until(() => output().includes('from https://other.example. If that is your game, name it in --origin.'));
    for (const each of [undefined, 'http://localhost:7456', 'https://game.example'])
      assert.equal(await opens(address, { origin: each }), true);
  });

  await t.test('reads and writes nothing but brains in its folder, whatever the path or link', async () => {
    const state = () =>
      [outside, folder]
        .flatMap((each) => readdirSync(each))
        .concat(Object.keys(files).map((name) => readFileSync(join(folder, name), 'utf8')));
    const before = state();
    const names = [
      '../outside.json',
      '怪物/../../outside.json',
      '..\\outside.json',
      join(outside, 'outside.json'),
      'linked.json',
      'dangling.json',
    ];
    names.push(
      'door/outside.json',
      'door/new.json',
      'package.json',
      'project.json',
      'notes.txt',
      'guard.json\0.txt',
      '.git/hidden.json',
      'node_modules/a/brain.json',
      '',
    );
    for (const name of names) {
      for (const body of [undefined, BRAIN]) assert.equal((await send(url, fileAt(name), { body })).status, 403, name);
    }
    for (const path of ['../package.json', '..%2fpackage.json', 'cli/main.js', '../../pkg/index.js'])
      assert.equal((await send(url, path)).status, 404, path);
    assert.equal(await reasonOf(send(url, fileAt('tsconfig.json'), { body: '{}' })), 'not-a-brain');
    assert.equal(
      await reasonOf(
        send(url, fileAt('big.json'), { body: '', headers: { 'content-length': 5e6, connection: 'close' } }),
      ),
      'too-large',
    );
    assert.deepEqual(state(), before);
  });

  await t.test('replaces a file in one step, and only the version that was read', async () => {
    const path = join(folder, 'guard.json');
    chmodSync(path, 0o640);
    const { ino } = statSync(path);
    const write = (body, version) =>
      send(url, fileAt('guard.json'), { body, headers: version && { 'if-match': version } });
    const first = (await send(url, fileAt('guard.json'))).headers.etag;
    assert.equal(await reasonOf(write(OTHER)), 'changed', 'a new file takes the place of none');
    const { version } = JSON.parse((await write(OTHER, first)).text);
    assert.deepEqual(
      [readFileSync(path, 'utf8'), statSync(path).mode & 0o777, statSync(path).ino === ino],
      [OTHER, 0o640, false],
    );

    writeFileSync(path, `${OTHER} // theirs`);
    assert.equal(await reasonOf(write(BRAIN, version)), 'changed');
    assert.equal(readFileSync(path, 'utf8'), `${OTHER} // theirs`);
    assert.deepEqual(
      readdirSync(folder).filter((name) => name.endsWith('.tmp')),
      [],
    );
  });

  await t.test('cuts off a socket that sends no message, and serves on', async () => {
    for (const text of ['not JSON', 'null']) {
      const socket = new WebSocket(address);
      await once(socket, 'open');
      socket.send(text);
      await once(socket, 'close');
    }
    assert.equal((await send(url, 'files')).status, 200);
  });

  await t.test('says what is wrong with a command line', (t) => {
    const { fails } = project(t);
    fails(`edit . --port ${port}`, 1, /is in use; choose another with --port/);
    fails('edit cellar.csv', 1, /it is not a folder/);
    fails('edit . --token short', 2, /--token must be/);
  });

  await t.test('keeps its addresses with --token, and with --network still wants its own host', async (t) => {
    const open = await serve(t, folder, '--port', '0', '--network', '--token', 'sixteen-letters-long');
    assert.equal(new URL(open.url).pathname, '/sixteen-letters-long/');
    assert.equal((await send(open.url, 'files')).status, 200);
    assert.equal(await reasonOf(send(open.url, 'files', { headers: { host: 'rebound.example' } })), 'wrong-host');
  });
});
