// The files of the asset bundle, for one platform and one choice of settings.
const { createHash } = require('crypto');
const { readFileSync } = require('fs');
const { join } = require('path');
const { brotliDecompressSync } = require('zlib');

const read = (file) => readFileSync(join(__dirname, '../parts', file));
const digest = (content) => createHash('sha256').update(content).digest('hex').slice(0, 8);

/** The statement that library.ts waits for. `parts` gives each part's file, and `cc` must be in scope. */
function registration(parts, fields = {}) {
  const functions = Object.entries(parts).map(([name, file]) => `${name}:function(module,require){${read(file)}}`);
  return `cc.cclegacy.miniwits=Object.assign({cc:cc,parts:{${functions}}},${JSON.stringify(fields)});`;
}

/** The engine imports a module of this name once it has run a bundle's script. */
const asBundleScript = (statement) =>
  `System.register("virtual:///prerequisite-imports/miniwits",["cc"],function(){"use strict";var cc;` +
  `return{setters:[function(engine){cc=engine}],execute:function(){${statement}}}});\n`;

/** Returns the script, its version, and the wasm files by name. Without an `ending`, it is the fallback. */
function bundleContents({ preset, build }, ending, used) {
  if (used.includes('debug') && preset !== 'full')
    console.warn('miniwits: MiniwitsDebug and the example need the preset "full", and will not work in this build');
  const parts = { core: `${ending ? 'core' : 'fallback'}-${preset}.js`, scene: 'scene.js' };
  for (const name of used) parts[name] = `${name}.js`;

  const stem = preset === 'full' ? 'miniwits' : `miniwits-${preset}`;
  const builds = (build === 'both' ? ['simd', 'baseline'] : [build]).map((each) => `${stem}-${each}`);
  if (!ending && used.includes('bake'))
    throw new Error('miniwits: baking a map from meshes needs wasm, which this build lacks. Use a BakedFile');
  const names = ending ? builds.concat(used.includes('bake') ? 'miniwits-bake' : []) : [];
  const [files, wasm] = [{}, {}];
  for (const name of names) {
    const packed = read(`${name}.wasm.br`);
    // What is downloaded may be cached, so its name must change with it.
    files[name] = ending === '.bin' ? `${name}.${digest(packed)}.bin` : name + ending;
    wasm[files[name]] = ending === '.wasm.br' ? packed : brotliDecompressSync(packed);
  }
  const script = asBundleScript(registration(parts, { files, isByPath: ending !== '.bin' }));
  return { script, version: digest(script), wasm };
}

module.exports = { bundleContents, registration };
