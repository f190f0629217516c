// What the extension puts in a build for each platform, layout and setting, and that the game then starts.
import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { playHorde } from '../hosts/horde-scenario.mjs';
import { PKG, ROOT, playedInNode } from '../hosts/package.mjs';
import { LAYOUTS, build, filesIn, launch, readJson } from './creator.mjs';
import * as cc from './stand-in/cc.mjs';

const HORDE = playHorde(await (await import('miniwits/crowd')).load());
const ownFiles = (dir) =>
  filesIn(dir)
    .filter((file) => file.includes('miniwits'))
    .map((file) => file.replace(/\.\w{8}\./, '.'))
    .sort();
const scriptOf = (dir) =>
  readFileSync(
    join(
      dir,
      filesIn(dir).find((file) => /miniwits\/.*\.js$/.test(file)),
    ),
    'utf8',
  );
const partsOf = (dir) => Array.from(scriptOf(dir).matchAll(/(\w+):function\(module,require\)/g), ([, name]) => name);

for (const [where, folder, script, mostBytes] of [
  ['main', 'assets', 'index.js', 353_000],
  ['subpackage', 'subpackages', 'game.js', 100_000],
]) {
  const settings = { preset: 'standard', build: 'baseline', package: where };

  test(`"${where}" ships one wasm and starts, in every layout of the project's bundles`, async (t) => {
    for (const layout of Object.keys(LAYOUTS)) {
      const dir = await build(t, 'wechatgame', { layout, settings });
      const expected = ['config.json', script, 'miniwits-standard-baseline.wasm.br'];
      assert.deepEqual(
        ownFiles(dir),
        expected.map((file) => `${folder}/miniwits/${file}`),
      );
      const names = readJson(dir, 'game.json').subpackages.map(({ name }) => name);
      assert.deepEqual(names, where === 'main' ? ['art'] : ['art', 'miniwits']);
      assert.equal((await launch(dir, { wasm: 'path' }).miniwits.loadMiniwits()).build, 'baseline');
    }
  });

  test(`"${where}" adds at most ${mostBytes} bytes to the main package, in every layout`, async (t) => {
    for (const layout of Object.keys(LAYOUTS)) {
      const dir = await build(t, 'wechatgame', { layout, settings });
      const inMain = filesIn(dir).filter((file) => !file.startsWith('subpackages'));
      const bytes = inMain.reduce((sum, file) => sum + statSync(join(dir, file)).size, 0);
      t.diagnostic(`${layout}: ${bytes} bytes`);
      assert.ok(bytes <= mostBytes, `${layout}: ${bytes} bytes`);
    }
  });
}

const WAYS = {
  '.wasm.br': ['path', 'wechatgame', 'wechatprogram', 'bytedance-mini-game'],
  '.bin': [
    'bytes',
    'web-mobile',
    'web-desktop',
    'fb-instant-games',
    'android',
    'google-play',
    'huawei-agc',
    'windows',
    'mac',
    'linux',
    'android-hmi',
    'ar-android',
    'xr-pico',
  ],
  nothing: [
    'none',
    'ios',
    'ar-ios',
    'baidu-mini-game',
    'taobao-creative-app',
    'harmonyos-next',
    'ohos',
    'alipay-mini-game',
    'taobao-mini-game',
    'xiaomi-quick-game',
    'oppo-mini-game',
  ],
};
for (const [ending, [wasm, ...platforms]] of Object.entries(WAYS)) {
  test(`${platforms[0]} and its like get ${ending} as wasm, and play alike`, async (t) => {
    const wasmFiles = wasm === 'none' ? [] : ['baseline', 'simd'].map((name) => `miniwits-crowd-${name}${ending}`);
    let dir;
    for (const platform of platforms) {
      dir = await build(t, platform, { settings: { preset: 'crowd' } });
      assert.deepEqual(
        ownFiles(dir),
        ['config.json', 'index.js', ...wasmFiles].map((file) => `assets/miniwits/${file}`),
      );
      assert.equal(scriptOf(dir).includes('Math.clz32') && scriptOf(dir).length > 200_000, wasm === 'none', platform);
    }
    assert.equal(playHorde(await launch(dir, { wasm }).miniwits.loadMiniwits()), HORDE);
  });
}

test('a quick game gets wasm if its engine offers it, in the subpackage that the project chose', async (t) => {
  const more = { 'runtime-adapter/ral.js': 'window.CCWebAssembly = ral.WebAssembly;' };
  const dir = await build(t, 'vivo-mini-game', { more, layout: 'subpackage', settings: { build: 'baseline' } });
  assert.deepEqual(
    ownFiles(dir),
    ['config.json', 'game.js', 'miniwits-baseline.wasm'].map((file) => `subpackages/miniwits/${file}`),
  );
  const { miniwits, phone } = launch(dir, { wasm: 'path' });
  assert.equal(phone.play(await miniwits.loadMiniwits()), await playedInNode());

  await assert.rejects(launch(dir, { wasm: 'none' }).miniwits.loadMiniwits(), {
    code: 'no-wasm',
    message: /"fallback"/,
  });
  const forced = await build(t, 'vivo-mini-game', { more, settings: { build: 'fallback', preset: 'crowd' } });
  assert.equal(playHorde(await launch(forced, { wasm: 'none' }).miniwits.loadMiniwits()), HORDE);
});

test('the extension for npm builds the same bundle, and a bad setting is named', async (t) => {
  const fromNpm = await build(t, 'wechatgame', { extension: join(PKG, 'cocos-wasm') });
  assert.equal(scriptOf(fromNpm), scriptOf(await build(t, 'wechatgame')));
  await assert.rejects(
    build(t, 'wechatgame', { settings: { preset: 'tiny' } }),
    /preset must be one of crowd, standard, full, not "tiny"/,
  );
});

test('a host without SIMD downloads one build, and is told if that was left out', async (t) => {
  const { miniwits, network } = launch(await build(t, 'web-mobile'), { wasm: 'bytes', takesSimd: false });
  assert.equal((await miniwits.loadMiniwits()).build, 'baseline');
  assert.match(network.requests.filter((file) => file.endsWith('.bin')).join(), /^[^,]*baseline[^,]*$/);

  const dir = await build(t, 'wechatgame', { settings: { build: 'simd' } });
  const loading = launch(dir, { wasm: 'path', takesSimd: false }).miniwits.loadMiniwits();
  await assert.rejects(loading, { code: 'load-failed', message: /needs miniwits-baseline, which .* left out/ });
});

test('the crowd, the debugger and the example are in a build only if it uses them', async (t) => {
  const scene = (text, uuid = 'built') => ({ 'assets/a.scene': text, 'assets/a.scene.meta': JSON.stringify({ uuid }) });
  const sample = readFileSync(join(ROOT, 'tests/fixtures/cocos-0.1.0.scene'), 'utf8');
  const crowdUuid = readJson(ROOT, 'dist/cocos/assets/MiniwitsCrowd.ts.meta').uuid.replaceAll('-', '');
  const crowdId =
    crowdUuid.slice(0, 5) +
    Buffer.from(`${crowdUuid.slice(5)}0`, 'hex')
      .toString('base64')
      .slice(0, 18);
  const cases = [
    [{ 'assets/Enemy.ts': 'node.addComponent(MiniwitsAgent)' }, []],
    [scene(sample, 'left out'), []],
    [scene(sample), ['debug', 'example', 'maps']],
    [scene(`[{ "__type__": "${crowdId}" }]`), ['crowd']],
    [{ 'extensions/tools/assets/Cheats.ts': 'node.addComponent(MiniwitsDebug)' }, ['debug']],
  ];
  const versions = new Set();
  for (const [project, parts] of cases) {
    const dir = await build(t, 'web-mobile', { project });
    assert.deepEqual(partsOf(dir), ['core', 'scene', ...parts]);
    assert.doesNotMatch(
      readFileSync(join(dir, 'assets/main/index.js'), 'utf8'),
      /Miniwits overlay|stroll|Miniwits batch/,
    );
    versions.add(readJson(dir, 'src/settings.3c4d5.json').assets.bundleVers.miniwits);
  }
  assert.equal(versions.size, 4, 'a browser may have cached the script');
});

test('a build has the baker only if a map bakes itself, which needs wasm', async (t) => {
  const project = {
    'assets/a.prefab': '[{ "__type__": "MiniwitsMap", "source": 4, "maxSlope": 45 }]',
    'assets/a.prefab.meta': '{}',
  };
  const dir = await build(t, 'wechatgame', { project, layout: 'zip' });
  assert.deepEqual(partsOf(dir), ['core', 'scene', 'bake', 'maps']);
  assert.ok(ownFiles(dir).includes('assets/miniwits/miniwits-bake.wasm.br'));
  await assert.rejects(build(t, 'ios', { project }), /needs wasm.*BakedFile/);
});

test("a failed download is reported once and tried again, and then the scene's agents start", async (t) => {
  const logged = t.mock.method(console, 'error', () => {}).mock;
  const { miniwits, network } = launch(await build(t, 'web-mobile', { settings: { preset: 'crowd' } }), {
    wasm: 'bytes',
  });
  network.isDown = true;
  const [scene, level, node] = [new cc.Scene(), new cc.Node(), new cc.Node()];
  [level.parent, node.parent] = [scene, level];
  const host = level.addComponent(miniwits.MiniwitsWorld);
  node.addComponent(miniwits.MiniwitsAgent).moveTo(new cc.Vec3(60, 0, 0));
  cc.director.runSceneImmediate(scene);
  const playUntil = async (isOver) => {
    for (let frame = 0; !isOver(frame); frame++) await new Promise((next) => setImmediate(next, cc.director.tick(0.1)));
  };
  await playUntil((frame) => frame === 100);
  assert.equal(host.world, null);
  assert.equal(logged.callCount(), 1);
  assert.match(logged.calls[0].arguments[1].message, /^the download of .* failed.*offline/);

  network.isDown = false;
  const giveUp = Date.now() + 30_000;
  await playUntil(() => node.position.x > 50 || Date.now() > giveUp);
  assert.ok(node.position.x > 50);
});
