// How a mini-game finds its wasm, and what it is told when it cannot.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wasmBytes } from './package.mjs';
import { createPhone } from './phone.mjs';

for (const folder of ['libs/miniwits', 'miniprogram_npm/miniwits']) {
  for (const build of ['simd', 'baseline']) {
    test(`the ${build} build is found in ${folder} without being told`, async () => {
      const phone = createPhone({ folder, takesSimd: build === 'simd' });
      assert.equal((await phone.miniwits.load()).build, build);
      assert.equal(phone.requests.at(-1), `${folder}/miniwits-${build}.wasm.br`);
    });
  }
}

test('wasmPath names the only folder that is tried', async () => {
  const cases = { '分包/ai': '分包/ai/', '分包/ai/': '分包/ai/', '/ai': '/ai/', '': '' };
  for (const [wasmPath, prefix] of Object.entries(cases)) {
    const phone = createPhone({ folder: wasmPath });
    await phone.miniwits.load({ wasmPath });
    assert.deepEqual(phone.requests, [`${prefix}miniwits-simd.wasm.br`]);
  }
});

test('a game may ship the baseline build alone', async () => {
  const phone = createPhone({ files: ['miniwits-baseline.wasm.br'] });
  assert.equal((await phone.miniwits.load()).build, 'baseline');
});

test('WXWebAssembly is preferred to a WebAssembly global', async () => {
  const phone = createPhone({ globals: { WebAssembly: {} } });
  assert.equal((await phone.miniwits.load()).build, 'simd');
});

test('a host without wasm is told so, and can still bring its own', async () => {
  const { miniwits } = createPhone({ platform: null });
  await assert.rejects(miniwits.load(), { name: 'MiniwitsError', code: 'no-wasm', message: /WXWebAssembly.*fallback/ });
  const instantiate = (file, imports) => WebAssembly.instantiate(wasmBytes(file.replace('.br', '')), imports);
  assert.equal((await miniwits.load({ instantiate })).build, 'simd');
});

test('missing files give the folders that were tried, the words of the host, and the remedy', async () => {
  const { miniwits } = createPhone({ folder: 'elsewhere' });
  await assert.rejects(miniwits.load(), (error) => {
    assert.ok(error instanceof miniwits.MiniwitsError);
    assert.equal(error.code, 'load-failed');
    for (const part of ['libs/miniwits/', 'miniprogram_npm/miniwits/', 'baseline.wasm.br', 'no such file', 'wasmPath'])
      assert.ok(error.message.includes(part), `"${part}" is not in: ${error.message}`);
    return true;
  });
  await assert.rejects(miniwits.load({ wasmPath: 'wrong' }), { code: 'load-failed', message: /wrong\/miniwits-/ });
});

for (const folder of ['libs/miniwits', 'miniprogram_npm/miniwits']) {
  test(`a file in ${folder} that the host refuses is reported with the reason`, async () => {
    const { miniwits } = createPhone({ folder, takesSimd: false });
    await assert.rejects(miniwits.load({ build: 'simd' }), { code: 'load-failed', message: /invalid opcode/ });
  });
}
