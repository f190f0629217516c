// The baker loads wherever the runtime does, and gives the same mesh there.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { brotliDecompressSync } from 'node:zlib';
import { loadBaker, writeNavMesh } from 'miniwits/bake';
import { build } from 'vite';
import { closeBrowser, openPage } from '../browser/support.mjs';
import { PKG, temporaryFolder } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';
import { createLevel } from './levels.mjs';

const SCENE = {
  outline: { x: 0, y: 0, radius: 9 },
  obstacles: [{ x: 1, y: 2, width: 3, height: 1, angle: 25 }],
  radius: 1,
};
const bytesFrom = (baker) => Array.from(writeNavMesh(baker.bakeOutline(SCENE)));
const EXPECTED = bytesFrom(await loadBaker());

after(closeBrowser);

test('Node loads it from wasmPath, or through instantiate', async () => {
  const instantiate = (file, imports) => WebAssembly.instantiate(readFileSync(join(PKG, file)), imports);
  for (const options of [{ wasmPath: PKG }, { instantiate }])
    assert.deepEqual(bytesFrom(await loadBaker(options)), EXPECTED);
  await assert.rejects(loadBaker({ wasmPath: 'nowhere' }), { code: 'load-failed', message: /nowhere\/miniwits-bake/ });
  await assert.rejects(loadBaker({ instantiate: async () => ({}) }), { code: 'load-failed' });
});

test('a mini-game bakes once it has copied the wasm in, which the ready-made folder leaves out', async () => {
  assert.ok(!readdirSync(join(PKG, 'minigame')).some((file) => file.startsWith('miniwits-bake')));
  const phone = createPhone();
  const module = phone.evaluate('({ exports: {} })');
  const source = readFileSync(join(PKG, 'minigame-extras/bake.js'), 'utf8');
  phone.evaluate(`(function (module, require) {${source}\n})`)(module, () => phone.miniwits);
  await assert.rejects(module.exports.loadBaker(), { code: 'load-failed', message: /copy it in/ });

  phone.evaluate('WXWebAssembly').instantiate = (path, imports) => {
    assert.equal(path, 'libs/miniwits/miniwits-bake.wasm.br');
    return WebAssembly.instantiate(
      brotliDecompressSync(readFileSync(join(PKG, 'minigame-extras/miniwits-bake.wasm.br'))),
      imports,
    );
  };
  const baker = await module.exports.loadBaker();
  // This one grows the memory, and has links.
  const level = createLevel();
  level.floor(0, 0, 80, 80, 0);
  level.box(4, 4, 9, 9, 0, 1);
  const options = { ...level, radius: 0.4, height: 1.8, jumpHeight: 1 };
  assert.equal(
    JSON.stringify(baker.bakeTriangles(options)),
    JSON.stringify((await loadBaker()).bakeTriangles(options)),
  );
  assert.throws(() => baker.bakeOutline({ ...SCENE, radius: 99 }), { code: 'invalid-argument', message: /no floor/ });
  assert.equal(phone.builtIns(), phone.builtInsAtFirst);
  const file = module.exports.writeNavMesh(baker.bakeOutline(SCENE));
  assert.deepEqual(Array.from(writeNavMesh(phone.miniwits.readNavMesh(file))), EXPECTED);
});

test('Chromium finds the wasm beside the module', async (t) => {
  const page = await openPage(t, { folder: '.', path: 'tests/browser/blank.html', within: '' });
  const bake = async (scene) => {
    const { loadBaker, writeNavMesh } = await import('/pkg/bake.js');
    return Array.from(writeNavMesh((await loadBaker()).bakeOutline(scene)));
  };
  assert.deepEqual(await page.evaluate(bake, SCENE), EXPECTED);
});

test('Vite copies the wasm for a game that bakes, and for no other', async (t) => {
  const root = temporaryFolder(t);
  async function shipsBaker(name, file) {
    writeFileSync(join(root, 'main.js'), `import { ${name} } from ${JSON.stringify(join(PKG, file))}; ${name}();`);
    const options = { write: false, rollupOptions: { input: join(root, 'main.js') } };
    const { output } = await build({ root, configFile: false, logLevel: 'error', build: options });
    return output.some(({ fileName }) => /miniwits-bake.*\.wasm$/.test(fileName));
  }
  assert.deepEqual([await shipsBaker('loadBaker', 'bake.js'), await shipsBaker('load', 'index.js')], [true, false]);
});
