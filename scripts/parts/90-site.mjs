// The demo site: modules that load as they are needed, and the whole of it as one script for a page opened from a file.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { format } from 'prettier';

const shown = new Map();

/** A file's text, wrapped to fit the side panel. Both bundles ask for it. */
function shownText(filepath) {
  if (!shown.has(filepath))
    shown.set(filepath, format(readFileSync(filepath, 'utf8'), { filepath, printWidth: 78, singleQuote: true }));
  return shown.get(filepath);
}

/** `import text from './game.ts?raw'` gives a file's text, so that a scene shows the very code that it runs. */
const rawText = {
  name: 'raw-text',
  setup(hooks) {
    hooks.onResolve({ filter: /\?raw$/ }, ({ resolveDir, path }) => ({
      path: resolve(resolveDir, path.replace('?raw', '')),
      suffix: '?raw',
    }));
    hooks.onLoad({ filter: /./, namespace: 'file' }, async ({ path, suffix }) =>
      suffix === '?raw' ? { contents: await shownText(path), loader: 'text' } : undefined,
    );
  },
};

export default async function buildSite() {
  rmSync('dist/www', { recursive: true, force: true });
  cpSync('www/public', 'dist/www', { recursive: true });
  const common = { bundle: true, minify: true, target: 'es2020', outdir: 'dist/www', plugins: [rawText] };
  await Promise.all([
    build({
      ...common,
      entryPoints: { main: 'www/src/main.ts', style: 'www/src/style/index.css' },
      format: 'esm',
      splitting: true,
      loader: { '.wasm': 'file' },
    }),
    build({
      ...common,
      entryPoints: { whole: 'www/src/main.ts' },
      format: 'iife',
      inject: ['scripts/script-address.mjs'],
      loader: { '.wasm': 'dataurl' },
    }),
  ]);
  const notices = ['LICENSE', ...['formats', 'inspector', 'editor'].map((name) => `pkg/${name}.LICENSE.txt`)];
  writeFileSync('dist/www/LICENSE.txt', notices.map((file) => readFileSync(file, 'utf8')).join('\n'));
}
