// The command line. Each file of js/cli/commands becomes a module that the main one finds by its name.
import { chmodSync, readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { COMMON } from '../bundling.mjs';

export default async function buildCommandLine() {
  const commands = readdirSync('js/cli/commands').map((file) => ({
    in: `js/cli/commands/${file}`,
    out: `command-${file.replace('.ts', '')}`,
  }));
  const shareErrors = (hooks) =>
    hooks.onResolve({ filter: /\/errors\.js$/ }, () => ({ path: 'miniwits', external: true }));
  rmSync('pkg/cli', { recursive: true, force: true });
  await build({
    ...COMMON,
    entryPoints: [...['main', 'ticker'].map((name) => ({ in: `js/cli/${name}.ts`, out: name })), ...commands],
    outdir: 'pkg/cli',
    platform: 'node',
    target: 'node20',
    format: 'esm',
    splitting: true,
    packages: 'external',
    plugins: [{ name: 'share-errors', setup: shareErrors }],
  });
  chmodSync('pkg/cli/main.js', 0o755);
}
