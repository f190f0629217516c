// Compiles the built extension's scripts, and runs them against an engine.
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from '../hosts/package.mjs';

export const EXTENSION = join(ROOT, 'dist/cocos');

/** As in a preview, which has run the script of the library's bundle. */
export function compile(exports = `export * from './index'; export * from './example/MiniwitsExample';`) {
  const contents = `import './wasm/library.mjs'; ${exports}`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: join(EXTENSION, 'assets') },
    bundle: true,
    format: 'cjs',
    target: 'es2017',
    external: ['cc', 'cc/env'],
    tsconfigRaw: { compilerOptions: { experimentalDecorators: true } },
    logLevel: 'error',
    write: false,
  });
  return outputFiles[0].text;
}

/** `env` holds the constants of 'cc/env', and `evaluate` picks the realm. */
export function run(code, cc, env = {}, evaluate = eval) {
  const module = { exports: {} };
  evaluate(`(function (module, require) {${code}\n})`)(module, (name) => ({ cc, 'cc/env': env })[name]);
  return module.exports;
}
