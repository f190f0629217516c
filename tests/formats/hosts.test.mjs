// The readers as games ship them: on the strictest phone, after loose mode, and shaken out of a bundle.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { deflateSync, gzipSync } from 'node:zlib';
import { transformSync } from '@babel/core';
import { buildSync } from 'esbuild';
import * as formats from 'miniwits/formats';
import { PKG, ROOT } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';
import { gltfOf, toGlb } from './gltf.mjs';
import { fixture, tiledJson, tileLayer } from './support.mjs';

const SCRIPT = readFileSync(join(PKG, 'minigame-extras/formats.js'), 'utf8');
const GLB = toGlb(gltfOf(formats.readObj(fixture('ledge.obj')), { name: '地面', scale: [2, 1, -1] }));
const CELLS = Buffer.from(Uint32Array.from({ length: 512 * 512 }, (_, at) => at % 251).buffer);
const PACKED = {
  zlib: deflateSync(CELLS).toString('base64'),
  gzip: gzipSync(CELLS).toString('base64'),
  zstd: fixture('cells.zst.base64'),
};
const packedMaps = Object.entries(PACKED).map(([compression, data]) =>
  tiledJson({ width: 512, height: 512, layers: [tileLayer('L', data, { encoding: 'base64', compression })] }),
);

/** It uses nothing from outside itself, so that its text can run on a phone. */
async function useEverything(formats, readFile, maps, glb) {
  const keep = formats.readTiled(readFile('keep.tmx'), { readFile });
  const rules = { walls: ['Walls', 'Props'], costs: { property: 'cost' } };
  return JSON.stringify([
    formats.toGrid(keep, rules),
    formats.toOutline(keep, rules),
    formats.findSpawns(keep, { type: 'Guard' }),
    formats.findRoute(keep, 'beat'),
    maps.map((map) => formats.readTiled(map).tileLayers[0].gids.reduce((sum, gid) => sum + gid)),
    formats.readLdtk(readFile('keep.ldtk'), { readFile }),
    formats.readObj(readFile('ledge.obj')),
    await formats.readGltf(glb),
    formats.readArray(readFile('cellar.csv'), { walls: 1 }),
    formats.readMovingAi('height 1\nwidth 2\nmap\n.@'),
    formats.readBehavior3(readFile('trees/sentry.json')),
    formats.readBehavior3(readFile('trees/wolf.json'), { readFile, definitions: readFile('node-config.b3-setting') }),
  ]);
}

const presets = [['@babel/preset-env', { loose: true, modules: false, targets: { ie: '11' } }]];
const FORMS = {
  'as it ships': () => SCRIPT,
  'after loose mode': () => transformSync(SCRIPT, { presets, sourceType: 'script', cwd: ROOT, configFile: false }).code,
};

for (const [name, script] of Object.entries(FORMS)) {
  test(`on a phone, ${name}, every reader gives what it does in Node`, async () => {
    const phone = createPhone();
    const module = phone.evaluate('({ exports: {} })');
    phone.evaluate(`(function (module, require) {${script()}\n})`)(module, () => phone.miniwits);
    const onPhone = await phone.evaluate(`(${useEverything})`)(module.exports, fixture, packedMaps, GLB);
    assert.equal(onPhone, await useEverything(formats, fixture, packedMaps, GLB));
    assert.throws(() => module.exports.readTiled('<map>'), phone.miniwits.MiniwitsError);
    assert.throws(() => module.exports.readTiled('<map>'), /not valid XML/);
    assert.equal(phone.builtIns(), phone.builtInsAtFirst);
  });
}

test('a bundle holds only the reader that it imports', () => {
  const marks = {
    readTiled: 'zstd',
    readObj: 'curved surfaces',
    readGltf: 'it has two parents',
    readLdtk: 'intGridCsv',
    readBehavior3: 'MemPriority',
    readMovingAi: 'octile',
    readArray: 'neither wall nor floor',
  };
  for (const reader of Object.keys(marks)) {
    const stdin = { contents: `export { ${reader} } from 'miniwits/formats';`, resolveDir: ROOT };
    const [{ text }] = buildSync({ stdin, bundle: true, minify: true, format: 'esm', write: false }).outputFiles;
    assert.deepEqual(
      Object.keys(marks).filter((each) => text.includes(marks[each])),
      [reader],
    );
    assert.ok(
      text.length < ({ readTiled: 62e3, readGltf: 100e3, readBehavior3: 28e3 }[reader] ?? 20e3),
      `${reader} takes ${text.length} bytes`,
    );
  }
});

test('every bundled library has its notice in both folders', () => {
  const entryPoints = [join(ROOT, 'js/formats/index.ts')];
  const { inputs } = buildSync({
    entryPoints,
    bundle: true,
    external: ['node:*'],
    write: false,
    metafile: true,
  }).metafile;
  const libraries = new Set(
    Object.keys(inputs).flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []),
  );
  assert.ok(libraries.size > 0);
  for (const folder of [PKG, join(PKG, 'minigame-extras')]) {
    const notices = readFileSync(join(folder, 'formats.LICENSE.txt'), 'utf8');
    for (const library of libraries) assert.match(notices, new RegExp(`--- ${library} [^]*?Copyright`));
  }
});
