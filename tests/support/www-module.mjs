import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/** Imports files of the demo that need no page. Their paths are from www/src. */
export function importFromDemo(...paths) {
  const contents = paths.map((path) => `export * from './${path}';`).join('');
  const [bundle] = buildSync({
    stdin: { contents, resolveDir: fileURLToPath(new URL('../../www/src', import.meta.url)) },
    bundle: true,
    format: 'esm',
    define: { 'navigator.language': '"en"' },
    write: false,
  }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);
}
