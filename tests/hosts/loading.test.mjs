// load() on hosts that cannot be trusted: those that get SIMD wrong, and networks that fail.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { load } from '../../pkg/index.js';
import { wasmBytes } from './package.mjs';
import { createPhone } from './phone.mjs';

/** The opcodes of f32x4's instructions, after the prefix 0xfd and before a 1. */
const [ADD, SUB, MUL, DIV, MIN, MAX] = [0xe4, 0xe5, 0xe6, 0xe7, 0xea, 0xeb];

/** Loads as a host would that does one SIMD instruction in the place of another. */
const miscomputing = (right, wrong) => (file, imports) => {
  const [bytes, instruction] = [wasmBytes(file), Buffer.of(0xfd, right, 1)];
  if (file.includes('simd')) for (let at = 0; (at = bytes.indexOf(instruction, at + 1)) !== -1;) bytes[at + 1] = wrong;
  assert.ok(WebAssembly.validate(bytes));
  return WebAssembly.instantiate(bytes, imports);
};

test('a host that computes SIMD wrongly gets the baseline build, or an error if it asked for SIMD', async () => {
  for (const [right, wrong] of [
    [SUB, ADD],
    [DIV, MUL],
    [MIN, MAX],
  ]) {
    const instantiate = miscomputing(right, wrong);
    assert.equal((await load({ instantiate })).build, 'baseline');
    await assert.rejects(load({ instantiate, build: 'simd' }), { code: 'load-failed', message: /gets SIMD wrong/ });
  }
  assert.equal((await load({ instantiate: miscomputing(ADD, ADD) })).build, 'simd');
});

test('the versions of iOS that are reported to miscompute SIMD are not given it', async () => {
  const systems = {
    'iOS 16.3.1': 'simd',
    'iOS 16.4': 'baseline',
    'iOS 16.7.2': 'baseline',
    'iOS 17.0': 'simd',
    'Android 16.4': 'simd',
  };
  for (const [system, build] of Object.entries(systems)) {
    const phone = createPhone({ system });
    assert.equal((await phone.miniwits.load()).build, build, system);
    assert.deepEqual(phone.requests, [`libs/miniwits/miniwits-${build}.wasm.br`]);
  }
  const browsers = {
    'Mozilla/5.0 (iPhone; CPU iPhone OS 16_5 like Mac OS X) AppleWebKit/605.1.15 MicroMessenger/8.0.38': 'baseline',
    'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/16.4 Safari/605.1.15': 'baseline',
    'Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 Version/17.4': 'simd',
  };
  for (const [userAgent, build] of Object.entries(browsers))
    assert.equal((await createPhone({ globals: { navigator: { userAgent } } }).miniwits.load()).build, build);
});

test("a game's own loader is asked for one build on a host without SIMD", async (t) => {
  t.mock.method(WebAssembly, 'validate', () => false);
  const files = [];
  await load({ instantiate: (file) => (files.push(file), WebAssembly.instantiate(wasmBytes(file), {})) });
  assert.deepEqual(files, ['miniwits-baseline.wasm']);
});

/** Serves the wasm after each of `faults` in turn: a status, or 'cut' for a connection that breaks half-way. */
async function serveAfter(t, faults) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    const [fault, bytes] = [faults[requests.push(url) - 1], wasmBytes(url)];
    response.writeHead(typeof fault === 'number' ? fault : 200, {
      connection: 'close',
      'content-length': bytes.length,
    });
    if (fault === 'cut') response.write(bytes.subarray(0, 1000), () => response.destroy());
    else response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  return { wasmPath: `http://127.0.0.1:${server.address().port}`, requests };
}

test('downloads', { concurrency: true }, async (t) => {
  await Promise.all([
    t.test('one that fails is tried again', async (t) => {
      const { wasmPath, requests } = await serveAfter(t, [503, 'cut']);
      assert.equal((await load({ wasmPath })).build, 'simd');
      assert.deepEqual(requests, Array(3).fill('/miniwits-simd.wasm'));
    }),
    t.test('after three failures, the error says that it was a download', async (t) => {
      const { wasmPath } = await serveAfter(t, [500, 500, 502]);
      const message = /^the download of http.*miniwits-baseline\.wasm failed: status 502$/;
      await assert.rejects(load({ wasmPath, build: 'baseline' }), { code: 'load-failed', message });
    }),
    t.test('a file that is not there is asked for once', async (t) => {
      const { wasmPath, requests } = await serveAfter(t, [404]);
      await assert.rejects(load({ wasmPath, build: 'simd' }), { message: /download.*set wasmPath.*404/ });
      assert.equal(requests.length, 1);
    }),
  ]);
});
