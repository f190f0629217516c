// A model of Creator's builder, and of how a built game loads a bundle. It follows the sources of cocos-cli and the engine.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, posix } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import babel from '@babel/core';
import { transformSync } from 'esbuild';
import { zipSync } from 'fflate';
import { ROOT, temporaryFolder } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';
import { write } from '../npm/project.mjs';
import { EXTENSION } from './extension.mjs';
import * as standIn from './stand-in/cc.mjs';

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file)).isFile());
export const readJson = (...path) => JSON.parse(readFileSync(join(...path)));
const asset = (file) => readFileSync(join(EXTENSION, 'assets', file));

/** Every script outside a bundle, as a release build has it: by Creator's own preset, in loose ES5, as SystemJS. */
function compileScripts() {
  const helpers = new Set();
  const helper = (name) => (helpers.add(name), babel.types.identifier(`helper_${name}`));
  const shareHelpers = { pre: (file) => file.set('helperGenerator', helper), visitor: {} };
  const transform = (code, filename, presets, plugins = []) =>
    babel.transformSync(code, {
      filename,
      presets,
      plugins: [shareHelpers, ...plugins],
      cwd: ROOT,
      moduleId: `chunks:///_virtual/${filename}`,
    }).code;
  const scripts = filesIn(join(EXTENSION, 'assets')).filter((file) => /^(?!wasm).*\.(ts|mjs)$/.test(file));
  const modules = scripts.map((file) => {
    // Creator's bundler folds the constants of cc/env.
    const source = asset(file)
      .toString()
      .replace(/^import \{ EDITOR.*$/m, '')
      .replaceAll('EDITOR', 'false');
    const plain = transform(source, file, ['module:@cocos/creator-programming-babel-preset-cc']);
    const presets = [['@babel/preset-env', { loose: true, modules: 'systemjs', targets: { ie: '11' } }]];
    // The stand-in's classes are real ones, which a loose subclass cannot call.
    const code = transform(plain, file, presets, ['@babel/plugin-transform-classes']);
    return code;
  });
  for (const name of helpers)
    for (const [, needed] of babel.buildExternalHelpers([name], 'var').matchAll(/babelHelpers\.(\w+)/g))
      helpers.add(needed);
  const helping = babel.buildExternalHelpers([...helpers], 'var').replaceAll(/babelHelpers\.(?=\w)/g, 'helper_');
  const code = `(function () { var ${[...helpers].map((name) => `helper_${name}`)}; ${helping} ${modules.join('\n')} })()`;
  return transformSync(code, { minify: true, charset: 'utf8' }).code;
}
const SCRIPTS = compileScripts();

/** Where a bundle's data and its script go, in each of the ways in which a project can configure it. */
export const LAYOUTS = {
  merged: ['assets/miniwits', 'assets/miniwits/index.0a1b2.js'],
  zip: ['assets/miniwits', 'assets/miniwits/index.0a1b2.js'],
  subpackage: ['subpackages/miniwits', 'subpackages/miniwits/game.js'],
  remote: ['remote/miniwits', 'src/bundle-scripts/miniwits/index.0a1b2.js'],
};

function builtByCreator(layout) {
  const [folder, script] = LAYOUTS[layout];
  const wasm = filesIn(join(EXTENSION, 'assets/wasm')).filter((file) => file.endsWith('.bin'));
  const natives = Object.fromEntries(wasm.map((file, at) => [`native/${at}/${at}.bin`, asset(`wasm/${file}`)]));
  const data = {
    ...(layout === 'zip' ? { 'res.zip': zipSync(natives, { level: 0 }) } : natives),
    'config.0a1b2.json': '{}',
  };
  const listed = (name) => (layout === name ? ['miniwits', 'art'] : ['art']);
  const assets = {
    bundleVers: { miniwits: '0a1b2' },
    remoteBundles: listed('remote'),
    subpackages: listed('subpackage'),
  };
  return {
    ...Object.fromEntries(Object.entries(data).map(([file, content]) => [`${folder}/${file}`, content])),
    [script]: asset('wasm/library.mjs'),
    'assets/main/index.js': SCRIPTS,
    'src/settings.3c4d5.json': JSON.stringify({ assets }),
    'game.json': JSON.stringify({
      subpackages: assets.subpackages.map((name) => ({ name, root: `subpackages/${name}/` })),
    }),
  };
}

/** Returns the build's folder. `project` holds the game's own files, and `more` other files of the build. */
export async function build(
  t,
  platform,
  { settings, layout = 'merged', project = {}, more, extension = EXTENSION } = {},
) {
  const [path, dir] = [temporaryFolder(t), temporaryFolder(t)];
  write(path, project);
  write(dir, { ...builtByCreator(layout), ...more });
  globalThis.Editor = { Project: { path } };
  const require = createRequire(`${extension}/`);
  const { name, contributions } = readJson(extension, 'package.json');
  const { hooks, options } = require(contributions.builder).configs['*'];
  const defaults = Object.fromEntries(Object.entries(options).map(([key, option]) => [key, option.default]));
  const task = { platform, packages: { [name]: { ...defaults, ...settings } } };
  const result = { paths: { dir }, settings: {}, containsAsset: (uuid) => uuid !== 'left out' };
  for (const hook of ['onBeforeCompressSettings', 'onAfterBuild']) await require(hooks)[hook](task, result);
  return dir;
}

/** Just enough of SystemJS. */
function createSystem(cc) {
  const registered = new Map();
  const modules = new Map([['cc', cc]]);
  function load(name) {
    if (modules.has(name)) return modules.get(name);
    const [imports, declare] = registered.get(name) ?? registered.get(`${name}.ts`);
    const exports = {};
    modules.set(name, exports);
    const { setters, execute } = declare(
      (key, value) => (Object.assign(exports, key.at ? { [key]: value } : key), value),
    );
    const find = (path) =>
      path.startsWith('.') ? name.replace(/(?<=_virtual\/).*/, (own) => posix.join(own, '..', path)) : path;
    imports.forEach((path, at) => {
      const imported = load(find(path));
      setters[at]?.(imported);
    });
    execute();
    return exports;
  }
  return { register: (name, ...module) => registered.set(name, module), load };
}

/**
 * Starts a build on the strictest phone. `wasm` is how that loads wasm: 'path', 'bytes' or 'none'. Downloads fail while
 * the returned `network.isDown`, and `network.requests` lists them.
 */
export function launch(dir, { wasm, takesSimd = true }) {
  const network = { isDown: false, requests: [] };
  const { assets } = readJson(dir, 'src/settings.3c4d5.json');
  const read = (file) => (network.requests.push(file), readFileSync(join(dir, file)));
  const answer = (finish, work) =>
    setImmediate(() => (network.isDown ? finish(new Error('offline')) : finish(null, work())));

  const assetManager = {
    loadBundle: (name, finish) =>
      answer(finish, () => {
        const isSubpackage = assets.subpackages.includes(name);
        const root = () => readJson(dir, 'game.json').subpackages.find((each) => each.name === name).root;
        const base = isSubpackage ? root() : `${assets.remoteBundles.includes(name) ? 'remote' : 'assets'}/${name}/`;
        phone.evaluate(read(base + (isSubpackage ? 'game.js' : `index.${assets.bundleVers[name]}.js`)).toString());
        System.load(
          `virtual:///prerequisite-imports/${JSON.parse(read(`${base}config.${assets.bundleVers[name]}.json`)).name}`,
        );
        return { base };
      }),
    loadRemote: (file, _, finish) => answer(finish, () => ({ buffer: () => read(file) })),
  };
  async function instantiate(path, imports) {
    if (path.includes('simd') && !takesSimd) throw new Error('CompileError: invalid opcode 0xfd');
    return WebAssembly.instantiate(path.endsWith('.br') ? brotliDecompressSync(read(path)) : read(path), imports);
  }
  const System = createSystem({ ...standIn, assetManager, cclegacy: {} });
  const phone = createPhone({
    platform: null,
    globals: { System, ...(wasm === 'path' && { CCWebAssembly: { instantiate } }) },
  });
  if (wasm === 'bytes')
    phone.evaluate('GameGlobal').WebAssembly = { validate: () => takesSimd, instantiate: WebAssembly.instantiate };
  phone.evaluate(SCRIPTS);
  return { miniwits: System.load('chunks:///_virtual/index'), phone, network };
}
