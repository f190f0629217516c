// Replaces the asset bundle that Creator has made, which has everything for the preview, with one that has just what this
// build needs. So nothing unused is left, whether the project merges, zips or hosts its bundles.
const { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } = require('fs');
const { join } = require('path');
const { bundleContents } = require('./hook/contents.js');
const { namesIn } = require('./hook/files.js');
const { hasGameJson, wasmEnding } = require('./hook/platforms.js');
const { readSettings } = require('./hook/settings.js');
const { usedParts } = require('./hook/usage.js');

const BUNDLE = 'miniwits';
/** Where Creator may have put it. Taobao and some quick games keep subpackages at the top. */
const SUBPACKAGE_FOLDERS = [`subpackages/${BUNDLE}`, BUNDLE, `usr_${BUNDLE}`];
const OTHER_FOLDERS = [`assets/${BUNDLE}`, `remote/${BUNDLE}`, `src/bundle-scripts/${BUNDLE}`];
const CONFIG = JSON.stringify({ name: BUNDLE, deps: [], uuids: [], paths: {}, scenes: {}, packs: {}, debug: true });

function editJson(file, edit) {
  const json = JSON.parse(readFileSync(file, 'utf8'));
  edit(json);
  writeFileSync(file, JSON.stringify(json));
}

/** Returns the subpackage's folder and the name of its script, or undefined for the main package. */
function findSubpackage(platform, dest, settings) {
  if (hasGameJson(platform))
    return settings.package === 'subpackage' ? { folder: SUBPACKAGE_FOLDERS[0], script: 'game.js' } : undefined;
  // Other platforms list subpackages in ways of their own, so the project's bundle configuration decides.
  const folder = SUBPACKAGE_FOLDERS.find((each) => existsSync(join(dest, each)));
  return folder && { folder, script: namesIn(join(dest, folder)).find((name) => name.endsWith('.js')) };
}

function listBundle(platform, dest, version, subpackage) {
  const without = (names = []) => names.filter((name) => name !== BUNDLE);
  const file = namesIn(join(dest, 'src')).find((name) => /^settings(\.\w+)?\.json$/.test(name));
  if (file === undefined) throw new Error(`miniwits: there is no src/settings.json in ${dest}`);
  editJson(join(dest, 'src', file), ({ assets }) => {
    assets.bundleVers = { ...assets.bundleVers, [BUNDLE]: version };
    assets.remoteBundles = without(assets.remoteBundles);
    assets.subpackages = without(assets.subpackages).concat(subpackage ? BUNDLE : []);
  });
  if (!hasGameJson(platform)) return;
  editJson(join(dest, 'game.json'), (game) => {
    const key = 'subPackages' in game ? 'subPackages' : 'subpackages';
    const others = (game[key] ?? []).filter(({ name }) => name !== BUNDLE);
    const all = others.concat(subpackage ? { name: BUNDLE, root: `${subpackage.folder}/` } : []);
    game[key] = all.length > 0 ? all : undefined;
  });
}

exports.throwError = true;

/** With MD5 Cache, this makes the name of the settings file change when the choices do. */
exports.onBeforeCompressSettings = async (options, { settings }) => {
  settings.miniwits = readSettings(options);
};

exports.onAfterBuild = async (options, result) => {
  const [{ platform }, dest, settings] = [options, result.paths.dir, readSettings(options)];
  const ending = settings.build === 'fallback' ? undefined : wasmEnding(platform, dest);
  const used = usedParts(Editor.Project.path, (uuid) => result.containsAsset(uuid));
  const { script, version, wasm } = bundleContents(settings, ending, used);
  const subpackage = findSubpackage(platform, dest, settings);

  listBundle(platform, dest, version, subpackage);
  for (const old of [...SUBPACKAGE_FOLDERS, ...OTHER_FOLDERS])
    rmSync(join(dest, old), { recursive: true, force: true });
  const folder = join(dest, subpackage?.folder ?? OTHER_FOLDERS[0]);
  const files = { ...wasm, [`config.${version}.json`]: CONFIG, [subpackage?.script ?? `index.${version}.js`]: script };
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
};
