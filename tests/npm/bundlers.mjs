// Each bundler, set up as the guide for other engines says. They turn `entry` into one script, `out`/game.js.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';

export const BUNDLERS = {
  async webpack(project, entry, out, isMiniGame) {
    const stats = await promisify(webpack)({
      context: project,
      entry: `./${entry}`,
      mode: 'production',
      optimization: { minimize: false },
      performance: false,
      output: { path: join(project, out), filename: 'game.js' },
      resolve: isMiniGame ? { conditionNames: ['minigame', '...'] } : {},
    });
    if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString());
  },

  Vite(project, entry, out, isMiniGame) {
    return vite.build({
      root: project,
      configFile: false,
      logLevel: 'error',
      base: './',
      resolve: isMiniGame ? { conditions: ['minigame', ...vite.defaultClientConditions] } : {},
      build: {
        outDir: out,
        target: 'es2017',
        rollupOptions: { input: join(project, entry), output: { format: 'iife', entryFileNames: 'game.js' } },
      },
    });
  },

  async esbuild(project, entry, out, isMiniGame) {
    await esbuild.build({
      entryPoints: [join(project, entry)],
      outfile: join(project, out, 'game.js'),
      bundle: true,
      format: 'iife',
      target: 'es2017',
      logLevel: 'error',
      conditions: isMiniGame ? ['minigame'] : undefined,
    });
    const wasm = isMiniGame ? [] : ['miniwits-simd.wasm', 'miniwits-baseline.wasm'];
    for (const file of wasm) cpSync(join(project, 'node_modules/miniwits/pkg', file), join(project, out, file));
  },
};
