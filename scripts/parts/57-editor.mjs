// The brain editor: its module, which the demo uses too, and the page and the server of `miniwits edit`.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { COMMON, bundleModule } from '../bundling.mjs';
import { librariesIn, noticesOf } from '../notices.mjs';

/** The editor imports these entries, from any depth, as the modules beside it. */
const shareEntries = {
  name: 'share-entries',
  setup: (hooks) =>
    hooks.onResolve({ filter: /\.\.\/(brains|debug|formats|replay)\/index\.js$/ }, ({ path }) => ({
      path: `./${path.split('/').at(-2)}.js`,
      external: true,
    })),
};

function buildServer() {
  return build({
    ...COMMON,
    entryPoints: ['js/cli/edit/server.ts'],
    outfile: 'pkg/editor-server.js',
    platform: 'node',
    target: 'node20',
    format: 'esm',
    metafile: true,
    // The main file of jsonc-parser hides its imports from bundlers, and ws is CommonJS.
    mainFields: ['module', 'main'],
    banner: { js: "import { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);" },
    external: ['bufferutil', 'utf-8-validate'],
  });
}

export default async function buildEditor() {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'js/editor'], { stdio: 'inherit' });
  const options = { extraPlugins: [shareEntries], target: 'es2021', minify: true, metafile: true };
  const bundles = await Promise.all([bundleModule('editor', 'js/editor/index.ts', options), buildServer()]);
  const schema = JSON.stringify(JSON.parse(readFileSync('js/generated/brain.schema.json', 'utf8')));
  writeFileSync(
    'pkg/editor-page.js',
    `import { openPage } from './editor.js';\n\nwindow.editor = await openPage(${schema});\n`,
  );
  cpSync('pkg-template/editor.html', 'pkg/editor.html');
  writeFileSync('pkg/editor.LICENSE.txt', noticesOf('The brain editor', librariesIn(...bundles)));
}
