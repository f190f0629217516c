import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { seeded } from '../support/random.mjs';
import { samplePath } from '../support/sample-world.mjs';
import { ai, assertAtMost, assertNear, assertRefused, createWorld, load } from '../support/world.mjs';
import { fileOf, identity, layerOf, randomNetwork, randomNumbers } from './networks.mjs';

const PYTORCH = JSON.parse(readFileSync(new URL('../fixtures/pytorch-networks.json', import.meta.url), 'utf8'));

function worldWith(file, runtime) {
  const world = createWorld({}, runtime);
  world.defineNetwork('net', file);
  return world;
}

test("outputs are PyTorch's", () => {
  assert.equal(PYTORCH.cases.length, 3);
  for (const { file, inputs, outputs } of PYTORCH.cases) {
    const world = worldWith(file);
    outputs.forEach((wanted, row) => {
      const actual = world.runNetwork('net', inputs[row]);
      assert.equal(actual.length, wanted.length);
      wanted.forEach((value, at) => assertNear(actual[at], value, 1e-5));
    });
  }
});

test("tanh and sigmoid are the engine's, to a float's precision, from 0 to saturation", () => {
  const exact = { tanh: Math.tanh, sigmoid: (x) => 1 / (1 + Math.exp(-x)) };
  const points = [0, 1e-30, 1e-6, 1e9, Infinity, ...Array.from({ length: 400 }, (_, at) => at / 10)].map(Math.fround);
  for (const activation in exact) {
    const world = worldWith(fileOf(layerOf([[1], [-1]], [0, 0], activation)));
    for (const x of points) {
      world.runNetwork('net', [x]).forEach((y, at) => assertNear(y, exact[activation](at ? -x : x), 1e-7, `at ${x}`));
    }
  }
});

test('both builds give the same bits, and finite ones, for any shape and any size of number', async () => {
  const builds = await Promise.all(['simd', 'baseline'].map((build) => load({ build })));
  for (let seed = 1; seed <= 150; seed++) {
    const random = seeded(seed);
    const widths = Array.from({ length: 2 + random.below(4) }, () => 1 + random.below(23));
    const file = randomNetwork(random, widths, { scale: random.pick([1, 1, 1, 1e-22, 1e9]) });
    const inputs = randomNumbers(random, widths[0], random.pick([1, 1, 0, 1e-22, 1e300, Infinity]));
    const [simd, baseline] = builds.map((runtime) => worldWith(file, runtime).runNetwork('net', inputs));
    assert.deepEqual(simd, baseline, `seed ${seed}`);
    assert.ok(simd.every(Number.isFinite), `seed ${seed}`);
  }
});

test('the sample of version 1 reads, however it was saved', () => {
  const text = readFileSync(samplePath('network-1.json'), 'utf8');
  const typed = JSON.parse(text, (key, value) => (/weights|biases/.test(key) ? Float32Array.from(value) : value));
  for (const file of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`, JSON.parse(text), typed]) {
    const world = worldWith(file);
    const xor = (a, b) => Math.round(world.runNetwork('net', [a, b])[0]);
    assert.deepEqual([xor(0, 0), xor(0, 1), xor(1, 0), xor(1, 1)], [0, 1, 1, 0]);
  }
});

test('runNetwork fills `out`, or gives an array of its own, and changes no hash', () => {
  const world = worldWith(identity(2));
  const [hash, out, first] = [world.hash(), new Float32Array(3), world.runNetwork('net', [1, 2])];
  assert.equal(world.runNetwork('net', Int8Array.of(3, 4), out), out);
  assert.deepEqual([...first, ...out], [1, 2, 3, 4, 0]);
  assert.equal(world.hash(), hash);
});

test('a bad file or bad inputs are refused by name, and change nothing', () => {
  const world = worldWith(identity(2));
  const [good] = identity(2).layers;
  const hash = world.hash();
  const refused = (file, message, code = 'invalid-argument', name = 'net') =>
    assertRefused(() => world.defineNetwork(name, file), code, message);
  const withLayer = (fields) => fileOf(good, { ...good, ...fields });
  refused('{ "format"', /not JSON/, 'invalid-file');
  refused('null', /file must be an object/);
  for (const bytes of [Buffer.from('{}'), new ArrayBuffer(2)]) refused(bytes, /is bytes/, 'invalid-file');
  refused({ ...identity(2), format: 'onnx' }, /format must be "miniwits-network"/, 'invalid-file');
  for (const version of [2, '1', undefined]) refused({ ...identity(2), version }, /version must be/, 'invalid-file');
  refused({ ...identity(2), layers: {} }, /layers must be an array/);
  refused(fileOf(), /from 1 to 16/);
  refused(fileOf(...Array(17).fill(good)), /from 1 to 16/);
  refused(fileOf(good, null), /layers\[1\] must be an object/);
  refused(withLayer({ activation: 'gelu' }), /layers\[1\].activation must be one of "linear", "relu"/);
  refused(withLayer({ inputs: 1.5 }), /layers\[1\].inputs must be a whole number/);
  refused(withLayer({ weights: [1, 2, 3] }), /length of layers\[1\].weights must be 4, not 3/);
  refused(withLayer({ biases: undefined }), /layers\[1\].biases must be a list/);
  refused(withLayer({ weights: { length: 4e9 } }), /layers\[1\].weights must be a list/);
  for (const bad of [NaN, null, '1']) refused(withLayer({ biases: [0, bad] }), /layers\[1\].biases\[1\] must be a num/);
  for (const bad of [Infinity, -2e9])
    refused(withLayer({ biases: [0, bad] }), /layers\[1\].biases\[1\] must be within 1e9/);
  refused(fileOf(good, layerOf([[1], [2]])), /layers\[1\].inputs must be 2, the outputs of the one before, not 1/);
  refused(fileOf(layerOf([[]])), /from 1 to 1024/);
  refused(randomNetwork(seeded(1), [2, 1025, 2]), /from 1 to 1024/);
  refused(randomNetwork(seeded(1), [2, 512, 512, 2]), /262144 weights/, 'limit');
  refused(identity(3), /inputs and outputs must be the same as before/);
  refused(identity(2), /name must be/, 'invalid-argument', '');

  assertRefused(() => world.runNetwork('nett', [1, 2]), 'unknown-name', /did you mean "net"/);
  assertRefused(() => world.runNetwork('net', [1]), 'invalid-argument', /inputs must be .* length is 2/);
  assertRefused(() => world.runNetwork('net', [1, NaN]), 'invalid-argument', /inputs\[1\] must be a number, not NaN/);
  for (const out of [new Float32Array(1), null, 'ab']) {
    assertRefused(() => world.runNetwork('net', [1, 2], out), 'invalid-argument', /out must be/);
  }
  assert.equal(world.hash(), hash);
});

test('a world holds 256 networks, and can still replace them', () => {
  const world = createWorld();
  for (let at = 0; at < 256; at++) world.defineNetwork(`网络${at}`, identity(1));
  assertRefused(() => world.defineNetwork('more', identity(1)), 'limit', /256/);
  world.defineNetwork('网络255', fileOf(layerOf([[3]])));
  assert.deepEqual([...world.runNetwork('网络255', [2])], [6]);
});

test('the hash and the snapshot hold the latest weights, and nothing of earlier ones', () => {
  const [first, second] = [1, 2].map((seed) => randomNetwork(seeded(seed), [16, 32, 8]));
  const world = worldWith(first);
  const [hash, snapshot] = [world.hash(), world.snapshot()];
  assertAtMost(snapshot.length - createWorld().snapshot().length, 4 * (17 * 32 + 33 * 8) + 40);
  world.defineNetwork('net', second);
  assert.notEqual(world.hash(), hash);
  assert.equal(ai.restoreWorld(world.snapshot()).hash(), world.hash());
  world.restore(snapshot);
  assert.equal(world.hash(), hash);
  for (const file of [second, first]) world.defineNetwork('net', file);
  assert.deepEqual([world.hash(), world.snapshot()], [hash, snapshot]);
});
