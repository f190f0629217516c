// The readers of maps, models and behaviour trees, and the notices of the libraries inside them.
import { writeFileSync } from 'node:fs';
import { EXTRAS, bundleEntry, bundleModule } from '../bundling.mjs';
import { noticesOf } from '../notices.mjs';

const LIBRARIES = ['@gltf-transform/core', 'property-graph', '@rgrove/parse-xml', 'earcut', 'fflate', 'fzstd'];
/** Their libraries run code as they load, so a bundler can drop these readers only if they are modules of their own. */
const APART = { './tiled/read.js': 'formats-tiled', './obj.js': 'formats-obj', './gltf/read.js': 'formats-gltf' };

export default async function buildFormats() {
  await bundleEntry('formats', 'js/formats/index.ts');
  for (const [path, name] of Object.entries(APART)) await bundleModule(name, `js/formats/${path.replace(/js$/, 'ts')}`);
  const redirect = ({ path }) => {
    const name = path.endsWith('/errors.js') ? 'errors' : APART[path];
    return name && { path: `./${name}.js`, external: true };
  };
  const plugins = [{ name: 'keep-apart', setup: (hooks) => hooks.onResolve({ filter: /^\./ }, redirect) }];
  await bundleModule('formats', 'js/formats/index.ts', { plugins });
  for (const folder of ['pkg', EXTRAS])
    writeFileSync(`${folder}/formats.LICENSE.txt`, noticesOf('miniwits/formats', LIBRARIES));
}
