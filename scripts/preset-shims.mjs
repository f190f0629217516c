// Makes the shim of each preset from the one pair of entry points.
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { COMMON, KEEP_MODULE_SYNTAX } from './bundling.mjs';
import { PRESETS } from './presets.mjs';

async function methodsOf(preset) {
  const entryPoints = [`js/presets/${preset}.ts`];
  const { outputFiles } = await build({ ...COMMON, ...KEEP_MODULE_SYNTAX, entryPoints, format: 'esm', write: false });
  const { TOPICS } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  return TOPICS.flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype));
}

/** What esbuild needs to turn js/index.ts or js/minigame.ts into the shim of `preset`. */
export async function presetOptions(preset) {
  const methods = await Promise.all(PRESETS.map(methodsOf));
  const added = PRESETS.map((name, at) => [name, methods[at].filter((method) => !methods[at - 1]?.includes(method))]);
  const lacking = Object.fromEntries(added.slice(PRESETS.indexOf(preset) + 1));
  const path = resolve(`js/presets/${preset}.ts`);
  const setup = (hooks) => hooks.onResolve({ filter: /\/presets\/full\.js$/ }, () => ({ path }));
  return { define: { LACKING_METHODS: JSON.stringify(lacking) }, extraPlugins: [{ name: 'preset', setup }] };
}
