// What Creator and users' scenes rely on: ids, names, types, and the wasm's way into the editor.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript-4.9';
import { examplesIn } from '../docs/blocks.mjs';
import { PKG, ROOT, playedInNode, temporaryFolder } from '../hosts/package.mjs';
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
  const miniwits = run(CODE, cc, { EDITOR: true });
  const stored = readJson(ROOT, 'tests/fixtures/cocos-stored.json');
  for (const [asset, uuid] of Object.entries(stored.assets)) assert.equal(uuidOf(asset), uuid, asset);
  for (const [name, fields] of Object.entries(stored.classes)) {
    const instance = new miniwits[name]();
    // A field may be added: an older scene then gets its default.
    for (const [field, value] of Object.entries(fields)) {
      assert.ok(field in miniwits[name].inspected, field);
      assert.deepEqual(instance[field], value);
    }
    for (const { tooltip } of Object.values(miniwits[name].inspected))
      assert.match(tooltip, /^[A-Z].*\. .*[\u4e00-\u9fff].*。$/, 'in both languages');
  }
  for (const [name, choices] of Object.entries(stored.choices))
    for (const [number, choice] of choices.entries()) assert.equal(miniwits[name][choice], number);
});

test('miniwits/cocos exports the same as the extension', () => {
  const fromNpm = run(compile(`export * from ${JSON.stringify(join(PKG, 'cocos.js'))};`), cc);
  assert.deepEqual([...Object.keys(fromNpm), 'MiniwitsExample'].sort(), Object.keys(run(CODE, cc)).sort());
});

/** temp/tsconfig.cocos.json, as Creator 3.8 writes it. A new project's own tsconfig.json extends it. */
const CREATOR_OPTIONS = {
  target: 'ES2015',
  module: 'ES2015',
  strict: true,
  types: ['./temp/declarations/cc', './temp/declarations/cc.env'],
  paths: { 'db://miniwits/*': ['../extensions/miniwits/assets/*'] },
  experimentalDecorators: true,
  isolatedModules: true,
  moduleResolution: 'node',
  noEmit: true,
  forceConsistentCasingInFileNames: true,
};

test("it type-checks under Creator's own tsconfig and TypeScript, with the guide's scripts and the benchmark", (t) => {
  const folder = temporaryFolder(t);
  const examples = examplesIn('start/cocos.md', 'ts').map((code, at) => [`assets/example${at}.ts`, code]);
  cpSync(EXTENSION, join(folder, 'extensions/miniwits'), { recursive: true });
  for (const part of ['package.json', 'pkg/cocos.d.ts', 'pkg/types'])
    cpSync(join(ROOT, part), join(folder, 'node_modules/miniwits', part), { recursive: true });
  write(folder, {
    ...Object.fromEntries(examples),
    'assets/CrowdBenchmark.ts': readFileSync(join(ROOT, 'bench/cocos/CrowdBenchmark.ts')),
    'assets/from-npm.ts': `export { MiniwitsCrowd } from 'miniwits/cocos';`,
    'temp/declarations/cc.d.ts': `/// <reference path="${join(ROOT, 'node_modules/@cocos/creator-types/engine.d.ts')}"/>`,
    'temp/declarations/cc.env.d.ts': readFileSync(join(ROOT, 'js/cocos/env.d.ts')),
    'temp/tsconfig.cocos.json': JSON.stringify({ compilerOptions: CREATOR_OPTIONS }),
    'tsconfig.json': JSON.stringify({ extends: './temp/tsconfig.cocos.json' }),
  });
  assert.ok(examples.length > 0);

  // The engine's typings have errors of their own, which Creator ignores too.
  const { options, fileNames } = ts.parseJsonConfigFileContent(
    readJson(folder, 'tsconfig.json'),
    ts.sys,
    folder,
    {},
    join(folder, 'tsconfig.json'),
  );
  const program = ts.createProgram(fileNames, options);
  const files = program.getSourceFiles().filter(({ fileName }) => fileName.startsWith(folder));
  const errors = files.flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  assert.equal(ts.version, '4.9.5');
  assert.ok(files.some(({ fileName }) => fileName.endsWith('extensions/miniwits/assets/MiniwitsCrowd.ts')));
  assert.equal(ts.formatDiagnostics(errors, ts.createCompilerHost(options)), '');
});

test('in the editor, the wasm is loaded by the uuid in its .meta', async () => {
  const loadAny = (uuid, finish) => {
    const file = ['wasm/miniwits-simd.bin', 'wasm/miniwits-baseline.bin'].find((asset) => uuidOf(asset) === uuid);
    finish(null, { buffer: () => readFileSync(join(EXTENSION, 'assets', file)) });
  };
  for (const build of ['simd', 'baseline']) {
    const { loadMiniwits } = run(CODE, { ...cc, assetManager: { loadAny }, cclegacy: {} }, { EDITOR: true });
    assert.equal(play(await loadMiniwits({ build })), await playedInNode());
  }
});

test('a missing bundle is explained, and a later call tries again', async (t) => {
  const { loadMiniwits } = run(CODE, cc);
  const { mock } = t.mock.method(cc.assetManager, 'loadBundle', (_, finish) => finish(new Error('status 404')));
  await assert.rejects(loadMiniwits(), {
    code: 'load-failed',
    message: /download.*extension installed and enabled.*404/,
  });
  mock.restore();
  assert.equal(await loadMiniwits(), await loadMiniwits());
});

test('a project without the 2D modules can still load the components', async () => {
  const { loadMiniwits } = run(CODE, { ...cc, SpriteFrame: undefined, UIRenderer: undefined, cclegacy: {} });
  assert.equal((await loadMiniwits()).createWorld().agentCount, 0);
});
