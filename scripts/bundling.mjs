// What the parts of the package share.
import { build } from 'esbuild';

export const COMMON = { bundle: true, target: 'es2017', logLevel: 'warning' };
export const BUILDS = ['simd', 'baseline'];

// The error class comes from the main entry beside it, so that `instanceof MiniwitsError` holds.
const shareErrors = {
  name: 'share-errors',
  setup: (hooks) =>
    hooks.onResolve({ filter: /^\.+\/(.*\/)?errors\.js$/ }, () => ({ path: './index.js', external: true })),
};

/** Bundles `entry` as `miniwits/<name>`: an ES module in pkg/, and CommonJS in pkg/minigame/. */
export async function bundleEntry(name, entry) {
  const options = { ...COMMON, entryPoints: [entry], plugins: [shareErrors] };
  await build({ ...options, format: 'esm', outfile: `pkg/${name}.js` });
  await build({ ...options, format: 'cjs', minify: true, outfile: `pkg/minigame/${name}.js` });
}
