// load() on a host with the standard WebAssembly.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { MiniwitsError, load } from '../../pkg/index.js';
import { BUILDS, PKG, playedInNode, temporaryFolder, wasmBytes } from './package.mjs';
import { play } from './scenario.mjs';

function folderWith(t, builds, alter = (bytes) => bytes) {
  const folder = join(temporaryFolder(t), '游戏 #1');
  mkdirSync(folder);
  for (const build of builds)
    writeFileSync(join(folder, `miniwits-${build}.wasm`), alter(wasmBytes(`miniwits-${build}.wasm`)));
  return folder;
}

test('SIMD is the default, and the baseline build plays alike', async () => {
  assert.equal((await load()).build, 'simd');
  const ai = await load({ build: 'baseline' });
  assert.equal(ai.build, 'baseline');
  assert.equal(play(ai), await playedInNode());
});

test('a host that does not validate SIMD gets the baseline build', async (t) => {
  t.mock.method(WebAssembly, 'validate', () => false);
  const { mock } = t.mock.method(WebAssembly, 'instantiate');
  assert.equal((await load()).build, 'baseline');
  assert.equal(mock.callCount(), 1);
});

test('wasmPath takes a folder, absolute or relative, or its file URL', async (t) => {
  const folder = folderWith(t, ['baseline']);
  for (const wasmPath of [folder, `${folder}/`, relative('.', folder), pathToFileURL(folder).href])
    assert.equal((await load({ wasmPath })).build, 'baseline', wasmPath);
});

test('wasmPath takes an http URL, whatever type the server gives the files', async (t) => {
  const server = createServer(({ url }, response) => {
    response.writeHead(url.startsWith('/missing/') ? 404 : 200, { 'content-type': 'text/plain', connection: 'close' });
    response.end(url.startsWith('/ai/') ? wasmBytes(url) : '<!doctype html>');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const site = `http://127.0.0.1:${server.address().port}`;
  assert.equal((await load({ wasmPath: `${site}/ai` })).build, 'simd');
  await assert.rejects(load({ wasmPath: `${site}/missing` }), { code: 'load-failed', message: /404/ });
  await assert.rejects(load({ wasmPath: `${site}/page` }), { code: 'load-failed', message: /page\/miniwits-/ });
});

test('instantiate is given the path, and may resolve to either shape', async () => {
  for (const shape of [(result) => result, (result) => result.instance]) {
    const files = [];
    const instantiate = (file, imports) => (
      files.push(file),
      WebAssembly.instantiate(wasmBytes(file), imports).then(shape)
    );
    assert.equal((await load({ instantiate })).build, 'simd');
    assert.equal((await load({ instantiate, wasmPath: 'assets', build: 'baseline' })).build, 'baseline');
    assert.deepEqual(files, ['miniwits-simd.wasm', 'assets/miniwits-baseline.wasm']);
  }
});

test('when instantiate refuses SIMD the baseline build is tried, unless SIMD was asked for', async () => {
  const refusal = new Error('no SIMD here');
  function instantiate(file, imports) {
    if (file.includes('simd')) throw refusal;
    return WebAssembly.instantiate(wasmBytes(file), imports);
  }
  assert.equal((await load({ instantiate })).build, 'baseline');
  await assert.rejects(load({ instantiate, build: 'simd' }), { code: 'load-failed', cause: refusal });
});

test('an instantiate that gives no instance is an error that says so', async () => {
  for (const instantiate of [() => {}, async () => {}, async () => null, async () => ({ exports: {} })])
    await assert.rejects(load({ instantiate }), { code: 'load-failed', message: /not an instance/ });
});

test('an instance that is already in use is refused, since the two runtimes would corrupt each other', async () => {
  const cached = WebAssembly.instantiate(wasmBytes('miniwits-simd.wasm'), {});
  const ai = await load({ instantiate: () => cached });
  await assert.rejects(load({ instantiate: () => cached }), { code: 'load-failed', message: /new instance/ });
  assert.equal(play(ai), await playedInNode());
});

test('missing, empty and truncated files are errors that name the file', async (t) => {
  const cutTo = (length) => folderWith(t, BUILDS, (bytes) => bytes.subarray(0, length));
  // Eight bytes are a valid module, with nothing in it.
  for (const wasmPath of [folderWith(t, []), cutTo(0), cutTo(8), cutTo(100_000)]) {
    await assert.rejects(load({ wasmPath }), (error) => {
      assert.ok(error instanceof MiniwitsError && error.cause instanceof Error);
      assert.equal(error.code, 'load-failed');
      assert.ok(error.message.includes(join(wasmPath, 'miniwits-baseline.wasm')), error.message);
      return true;
    });
  }
});

test('bad options reject with their names', async () => {
  const cases = [
    [{ build: 'fast' }, /build/],
    [{ wasmPath: 3 }, /wasmPath/],
    [{ instantiate: 'yes' }, /instantiate/],
    [{ wasmpath: 'libs' }, /did you mean "wasmPath"/],
    ['libs', /options/],
  ];
  for (const [options, message] of cases) await assert.rejects(load(options), { code: 'invalid-argument', message });
});

test('a host without WebAssembly is told so', () => {
  const script = `delete globalThis.WebAssembly;
    const { load } = await import(${JSON.stringify(pathToFileURL(join(PKG, 'index.js')))});
    await load().catch((error) => console.log(error.code));`;
  assert.equal(execFileSync(process.execPath, ['--input-type=module', '-e', script]).toString(), 'no-wasm\n');
});

test('instances loaded together share nothing', async () => {
  const [first, second] = (await Promise.all([load(), load()])).map((ai) => ai.createWorld());
  const [one, other] = [
    first.createAgent({ x: 1, y: 2, vars: { a: 1 } }),
    second.createAgent({ x: 3, y: 4, vars: { b: 2 } }),
  ];
  const hash = second.hash();
  first.createGrid({ width: 512, height: 512, walls: new Uint8Array(512 * 512) });
  first.setVar(one, 'b', 9);
  first.step(3);
  first.dispose();
  assert.deepEqual([second.hash(), second.getVar(other, 'b'), second.getPosition(other)], [hash, 2, { x: 3, y: 4 }]);
});
