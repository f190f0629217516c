// What Creator and users' scenes rely on: ids, names, types, and the wasm's way into each build.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { examplesIn } from '../docs/blocks.mjs';
import { PKG, ROOT, playedInNode, temporaryFolder, typeErrors } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';
import { play } from '../hosts/scenario.mjs';
import { write } from '../npm/project.mjs';
import { compile, EXTENSION, run } from './extension.mjs';
import * as cc from './stand-in/cc.mjs';

const CODE = compile();
const readJson = (...path) => JSON.parse(readFileSync(join(...path)));
const uuidOf = (asset) => readJson(EXTENSION, 'assets', `${asset}.meta`).uuid;

test('every asset has a .meta of its own, since Creator cannot write one in a read-only folder', () => {
  const files = readdirSync(join(EXTENSION, 'assets'), { recursive: true });
  const assets = files.filter((file) => !file.endsWith('.meta'));
  assert.deepEqual(files.sort(), assets.flatMap((file) => [file, `${file}.meta`]).sort());
  assert.equal(new Set(assets.map(uuidOf)).size, assets.length);
});

test('the ids, names and numbers that scenes store have not changed', () => {
  const miniwits = run(CODE, cc);
  const stored = readJson(ROOT, 'tests/fixtures/cocos-stored.json');
  for (const [asset, uuid] of Object.entries(stored.assets)) assert.equal(uuidOf(asset), uuid, asset);
  for (const [name, fields] of Object.entries(stored.classes)) {
    const instance = new miniwits[name]();
    assert.deepEqual(Object.keys(miniwits[name].inspected), Object.keys(fields));
    for (const [field, value] of Object.entries(fields)) {
      assert.deepEqual(instance[field], value);
      assert.match(miniwits[name].inspected[field].tooltip, /^[A-Z].*\. .*[\u4e00-\u9fff].*。$/, 'in both languages');
    }
  }
  for (const [name, choices] of Object.entries(stored.choices))
    for (const [number, choice] of choices.entries()) assert.equal(miniwits[name][choice], number);
});

test('miniwits/cocos exports the same as the extension', () => {
  const fromNpm = run(compile(`export * from ${JSON.stringify(join(PKG, 'cocos.js'))};`), cc);
  assert.deepEqual([...Object.keys(fromNpm), 'MiniwitsExample'].sort(), Object.keys(run(CODE, cc)).sort());
});

test("its scripts, and the guide's, type-check in a project set up as Creator does it", (t) => {
  const folder = temporaryFolder(t);
  const examples = examplesIn('getting-started-cocos.md', 'ts').map((code, at) => [`example${at}.ts`, code]);
  const compilerOptions = {
    ...{ target: 'es2015', module: 'es2015', lib: ['es2017', 'dom'], types: [], moduleResolution: 'node10' },
    ...{ strict: true, isolatedModules: true, experimentalDecorators: true, skipLibCheck: true, noEmit: true },
    ignoreDeprecations: '6.0',
    paths: { 'db://miniwits/*': [join(EXTENSION, 'assets/*')] },
  };
  const engine = ['node_modules/@cocos/creator-types/engine.d.ts', 'js/cocos/env.d.ts'].map((file) => join(ROOT, file));
  const include = ['.', join(EXTENSION, 'assets'), ...engine];
  write(folder, { ...Object.fromEntries(examples), 'tsconfig.json': JSON.stringify({ compilerOptions, include }) });
  assert.ok(examples.length > 0);
  assert.equal(typeErrors(folder), '');
});

test('in the editor, the wasm is loaded by the uuid in its .meta', async () => {
  const loadAny = (uuid, finish) => {
    const file = ['wasm/miniwits-simd.bin', 'wasm/miniwits-baseline.bin'].find((asset) => uuidOf(asset) === uuid);
    finish(null, { buffer: () => readFileSync(join(EXTENSION, 'assets', file)) });
  };
  for (const build of ['simd', 'baseline']) {
    const { loadMiniwits } = run(CODE, { ...cc, assetManager: { loadAny } }, { EDITOR: true });
    assert.equal(play(await loadMiniwits({ build })), await playedInNode());
  }
});

test('a missing bundle is explained, and a later call tries again', async (t) => {
  const { loadMiniwits } = run(CODE, cc);
  const { mock } = t.mock.method(cc.assetManager, 'loadBundle', (_, finish) => finish(new Error('status 404')));
  await assert.rejects(loadMiniwits(), { code: 'load-failed', message: /extension installed and enabled.*404/ });
  mock.restore();
  assert.equal(await loadMiniwits(), await loadMiniwits());
});

test('a native iOS build is told that it has no wasm', async () => {
  const { loadMiniwits } = run(CODE, cc, {}, createPhone({ platform: null }).evaluate);
  await assert.rejects(loadMiniwits(), { code: 'no-wasm' });
});

const PLATFORMS = [
  ['wechatgame', 'wx', { WECHAT: true }, EXTENSION],
  ['bytedance-mini-game', 'tt', { BYTEDANCE: true }, join(PKG, 'cocos-wasm')],
];
for (const [target, platform, env, extension] of PLATFORMS) {
  test(`the hook for ${target} swaps the bundle's wasm for the files that the phone then loads`, async (t) => {
    const dest = temporaryFolder(t);
    write(dest, { 'assets/miniwits/native/2f/wasm.bin': '', 'assets/miniwits/config.json': '{}' });
    const require = createRequire(`${extension}/`);
    const { configs } = require(readJson(extension, 'package.json').contributions.builder);
    await require(configs[target].hooks).onAfterBuild({}, { dest });
    assert.deepEqual(readdirSync(join(dest, 'assets/miniwits')), ['config.json']);

    const phone = createPhone({ platform, takesSimd: false });
    assert.equal(phone.play(await run(CODE, cc, env, phone.evaluate).loadMiniwits()), await playedInNode());
    assert.ok(existsSync(join(dest, phone.requests.at(-1))));
  });
}
