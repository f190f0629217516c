// The package as a game's project meets it: installed by npm, with only the files that are published.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { buildSync } from 'esbuild';
import { build, createServer } from 'vite';
import { launchChromium } from '../../scripts/chromium.mjs';
import { serve } from '../../scripts/serve.mjs';
import { PKG, ROOT, playedInNode, typeErrors } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';
import * as job from './job.mjs';
import { createFolder, createProject, ENTRIES, IMPORTS, JOB, MANIFEST, run, write } from './project.mjs';
import { typedProjects } from './types.mjs';

const project = createProject();
const installed = join(project, 'node_modules/miniwits/pkg');
const entries = await Promise.all(ENTRIES.map(async (name) => [name, await import(`miniwits/${name}`)]));
const EXPECTED = await job.run(await import('miniwits'), Object.fromEntries(entries));
const PRINTING = `${IMPORTS}\nrunJob().then((text) => process.stdout.write(text));`;

const browser = await launchChromium();
after(() => browser.close());

/** Opens a page that sets `window.result` to the job's promise. */
async function resultOf(url) {
  const page = await browser.newPage();
  const failed = new Promise((_, reject) => page.on('pageerror', reject));
  await page.goto(url);
  return Promise.race([failed, page.waitForFunction(() => window.result).then((result) => result.jsonValue())]);
}

async function servedResult(t, folder, path) {
  const server = await serve(folder);
  t.after(server.close);
  return resultOf(server.url + path);
}

test('every entry throws the one MiniwitsError', () => {
  assert.deepEqual(JSON.parse(EXPECTED).errors, [true, true, true, true]);
});

test('Node imports it', () => {
  write(project, { 'game.mjs': PRINTING });
  assert.equal(run(project, process.execPath, 'game.mjs'), EXPECTED);
});

test('Node requires it, and gets the same module as by import', () => {
  const required = ENTRIES.map((name) => `${name}: require('miniwits/${name}')`);
  write(project, {
    'game.cjs': `${JOB}
      import('miniwits').then(async ({ load }) => {
        require('node:assert').equal(load, require('miniwits').load);
        process.stdout.write(await Job.run(require('miniwits'), { ${required} }));
      });`,
  });
  assert.equal(run(project, process.execPath, 'game.cjs'), EXPECTED);
});

test('script tags load it, from a folder other than that of the page', async (t) => {
  const tags = ['index', ...ENTRIES].map(
    (name) => `<script src="../node_modules/miniwits/pkg/${name}.global.js"></script>`,
  );
  const members = ENTRIES.map((name) => `${name}: miniwits.${name}`);
  const script = `<script>${JOB}; window.result = Job.run(miniwits, { ${members} });</script>`;
  write(project, { 'pages/index.html': `<meta charset="utf-8">${tags.join('')}${script}` });
  assert.equal(await servedResult(t, project, 'pages/'), EXPECTED);
});

const VITE = { root: project, configFile: false, logLevel: 'warn' };
write(project, {
  'index.html': '<script type="module" src="/main.js"></script>',
  'main.js': `${IMPORTS}\nwindow.result = runJob();`,
});

test('Vite serves it with no configuration', async (t) => {
  const server = await createServer({ ...VITE, server: { host: '127.0.0.1', port: 0, watch: null } });
  t.after(() => server.close());
  await server.listen();
  assert.equal(await resultOf(server.resolvedUrls.local[0]), EXPECTED);
});

test('Vite builds it without a warning, for any folder of a site', async (t) => {
  const warned = t.mock.method(console, 'warn').mock;
  // This page imports every entry, the tools too, which no game does.
  await build({ ...VITE, base: './', build: { chunkSizeWarningLimit: 1000 } });
  assert.equal(warned.callCount(), 0);
  assert.equal(await servedResult(t, project, 'dist/'), EXPECTED);
});

function bundle(game, options) {
  const outfile = join(createFolder(), options.format === 'esm' ? 'game.mjs' : 'game.cjs');
  const stdin = { contents: game, resolveDir: project };
  const { warnings } = buildSync({ stdin, outfile, bundle: true, minify: true, logLevel: 'silent', ...options });
  return { outfile, warnings };
}

for (const platform of ['browser', 'node']) {
  test(`an esbuild bundle for ${platform} finds the wasm beside itself`, () => {
    const { outfile, warnings } = bundle(PRINTING, { platform, format: 'esm' });
    assert.deepEqual(warnings, []);
    cpSync(installed, join(outfile, '..'), { recursive: true, filter: (path) => /(pkg|\.wasm)$/.test(path) });
    assert.equal(run(project, process.execPath, outfile), EXPECTED);
  });
}

test('in Node, a bundle that is not a module has no address of its own, and runs with wasmPath', async () => {
  const game = `
    import { load } from 'miniwits';
    import { play } from ${JSON.stringify(join(ROOT, 'tests/hosts/scenario.mjs'))};
    load({ wasmPath: ${JSON.stringify(installed)} }).then((ai) => process.stdout.write(play(ai)));`;
  assert.equal(run(project, process.execPath, bundle(game, { format: 'iife' }).outfile), await playedInNode());
});

test('the main entry runs on a phone when a bundler has carried it there', async () => {
  const { outfile } = bundle(`export * from 'miniwits';`, { format: 'cjs', target: 'es2017' });
  const phone = createPhone({ shim: readFileSync(outfile, 'utf8') });
  assert.equal(phone.play(await phone.miniwits.load()), await playedInNode());
});

run(project, 'node_modules/.bin/miniwits', 'copy', '--to', 'lean');
run(
  project,
  'node_modules/.bin/miniwits',
  'copy',
  '--to',
  'whole',
  '--with',
  'formats,bake,platformer,debug,replay,link',
);
const miniGameEntries = ENTRIES.filter((name) => existsSync(join(installed, `minigame-extras/${name}.d.ts`)));
for (const [kind, [options, files]] of Object.entries(typedProjects(miniGameEntries))) {
  test(`the types of every entry check in a strict project for ${kind}`, () => {
    const strict = { strict: true, exactOptionalPropertyTypes: true, noImplicitOverride: true };
    const compilerOptions = { ...strict, target: 'es2017', lib: ['es2017'], types: [], noEmit: true, ...options };
    write(project, { ...files, 'tsconfig.json': JSON.stringify({ compilerOptions, files: Object.keys(files) }) });
    assert.equal(typeErrors(project), '');
  });
}

test('its command gives a Cocos Creator project the wasm, and keeps its settings', () => {
  write(project, { 'cocos/package.json': '{ "creator": { "version": "3.8.8" } }' });
  run(project, 'node_modules/.bin/miniwits', 'copy', 'cocos', '--preset', 'standard', '--package', 'subpackage');
  run(project, 'node_modules/.bin/miniwits', 'copy', 'cocos', '--build', 'baseline');
  const settings = JSON.parse(readFileSync(join(project, 'cocos/extensions/miniwits-wasm/settings.json')));
  assert.deepEqual(settings, { preset: 'standard', build: 'baseline', package: 'subpackage' });
  const copied = readFileSync(join(project, 'cocos/extensions/miniwits-wasm/assets/wasm/miniwits-simd.bin'));
  assert.ok(copied.equals(readFileSync(join(PKG, 'miniwits-simd.wasm'))));
});

test('an install from a git URL builds the package', () => {
  // The build here only copies, so as not to compile the Rust a second time.
  const repository = createFolder();
  for (const file of ['.gitignore', 'scripts/prepare.mjs']) cpSync(join(ROOT, file), join(repository, file));
  write(repository, {
    'package.json': JSON.stringify({ ...MANIFEST, devDependencies: {} }),
    'build.sh': `cp -R '${PKG}' pkg`,
  });
  const git = (...words) => run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', ...words);
  git('init');
  git('add', '.');
  git('commit', '--no-gpg-sign', '--no-verify', '--message=Start');

  const game = createProject(`git+file://${repository}`);
  write(game, { 'game.mjs': PRINTING });
  assert.equal(run(game, process.execPath, 'game.mjs'), EXPECTED);
});
