// The Cocos Creator components: as miniwits/cocos with pkg/cocos-wasm/ for npm, and as the extension dist/cocos/.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, sep } from 'node:path';
import { build } from 'esbuild';
import { COMMON, bundleModule, copyTypes } from '../bundling.mjs';
import { buildLibrary } from '../cocos-library.mjs';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => file.replaceAll(sep, '/'));

function writeManifest(folder, fields) {
  const manifest = { ...readJson(`${folder}/package.json`), version: readJson('package.json').version, ...fields };
  writeFileSync(`${folder}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Creator 3.8 has TypeScript 4.9, which lacks this form. The modules that it is used on hold only types. */
function lowerTypes(folder) {
  for (const file of filesIn(folder).filter((name) => name.endsWith('.d.ts'))) {
    const text = readFileSync(join(folder, file), 'utf8');
    if (text.includes('export type *')) writeFileSync(join(folder, file), text.replaceAll('export type *', 'export *'));
  }
}

/** Only the editor shows tooltips, and Creator drops a branch that a constant of cc/env rules out. */
function withoutReleaseTooltips(source) {
  if (!source.includes('tooltip:')) return source;
  return `import { EDITOR } from 'cc/env';\n${source.replaceAll('tooltip:', "tooltip: !EDITOR ? '' :")}`;
}

/** Where a file of js/ is in the extension. Only the scripts under assets/ are compiled, and so shipped, by Creator. */
function placeOf(file) {
  if (file === 'api') return 'assets/lib/miniwits.mjs';
  if (file === 'base/errors') return 'assets/lib/errors.mjs';
  if (file.startsWith('cocos/parts/')) return file.replace('cocos/parts', 'source');
  return file.startsWith('cocos/') ? file.replace('cocos', 'assets') : `types/${file}`;
}

/** Creator compiles the components itself, one to a file, and wants imports of TypeScript without an extension. */
function copySources(folder) {
  const isPart = (stem) => stem.startsWith('cocos/parts/') && stem !== 'cocos/parts/example';
  const sources = filesIn('js/cocos').filter((name) => /(?<!\.d)\.ts$/.test(name));
  const copied = new Set();
  function copy(stem) {
    if (copied.has(stem)) return;
    copied.add(stem);
    if (!stem.startsWith('cocos/')) return copyTypes(stem, `${folder}/types`);
    // The parts are built already, so the components need only their declarations.
    const [from, ending] = isPart(stem) ? ['pkg/types', '.d.ts'] : ['js', '.ts'];
    const text = readFileSync(`${from}/${stem}${ending}`, 'utf8').replace(/ from '(\..*)\.js'/g, (_, path) => {
      const imported = posix.join(posix.dirname(stem), path);
      copy(imported);
      return ` from '${posix.relative(posix.dirname(placeOf(stem)), placeOf(imported)).replace(/^(?!\.)/, './')}'`;
    });
    mkdirSync(dirname(`${folder}/${placeOf(stem)}`), { recursive: true });
    writeFileSync(`${folder}/${placeOf(stem)}${ending}`, withoutReleaseTooltips(text));
  }
  for (const stem of sources.map((name) => `cocos/${name.slice(0, -'.ts'.length)}`)) if (!isPart(stem)) copy(stem);
}

async function buildFullExtension(folder) {
  rmSync(folder, { recursive: true, force: true });
  cpSync('pkg/cocos-wasm', folder, { recursive: true });
  cpSync('pkg-template/cocos/components', folder, { recursive: true });
  writeManifest(folder, {
    name: 'miniwits',
    description: 'Game AI: brains, paths and crowds. 游戏 AI：决策、寻路和群体移动。',
  });
  copySources(folder);
  cpSync('pkg/brains', `${folder}/assets/brains`, { recursive: true });
  cpSync('pkg/errors.js', `${folder}/assets/lib/errors.mjs`);
  const options = { ...COMMON, entryPoints: ['js/api.ts'], format: 'esm', external: ['*/errors.js'], write: false };
  const [api] = (await build(options)).outputFiles;
  writeFileSync(`${folder}/assets/lib/miniwits.mjs`, api.text.replace(/"[./\w]*\/errors\.js"/g, '"./errors.mjs"'));
  cpSync('LICENSE', `${folder}/LICENSE`);
}

export default async function buildCocos() {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'js/cocos'], { stdio: 'inherit' });
  lowerTypes('pkg/types');
  await bundleModule('cocos', 'js/cocos/index.ts', { external: ['cc', 'cc/env'] });
  rmSync('pkg/cocos-wasm', { recursive: true, force: true });
  await buildLibrary('pkg/cocos-wasm');
  writeManifest('pkg/cocos-wasm');
  await buildFullExtension('dist/cocos');
}
