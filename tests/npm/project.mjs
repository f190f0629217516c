// A game's project outside the checkout, into which npm has installed the package.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from '../hosts/package.mjs';

export const MANIFEST = JSON.parse(readFileSync(join(ROOT, 'package.json')));

/** The entry points that add to the main one, and run without an engine. */
export const ENTRIES = Object.keys(MANIFEST.exports)
  .flatMap((path) => path.match(/^\.\/([a-z]+)$/)?.[1] ?? [])
  .filter((name) => !['cocos', 'global', 'crowd', 'standard', 'fallback'].includes(name));

/** A script that defines `Job.run(main, entries)`, which resolves to the same text on every host. */
export const JOB = buildSync({
  entryPoints: [join(ROOT, 'tests/npm/job.mjs')],
  bundle: true,
  globalName: 'Job',
  write: false,
}).outputFiles[0].text;

/** The start of a module that imports everything, and defines `runJob()`. */
export const IMPORTS = [
  `import * as main from 'miniwits';`,
  ...ENTRIES.map((name) => `import * as ${name} from 'miniwits/${name}';`),
  JOB,
  `const runJob = () => Job.run(main, { ${ENTRIES} });`,
].join('\n');

/** It is removed when the process ends. */
export function createFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'miniwits-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

export const run = (folder, command, ...words) =>
  execFileSync(command, words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });

/** Installs from `source`, which is by default what `npm pack` makes. */
export function createProject(source) {
  const folder = createFolder();
  const npm = (...words) =>
    run(folder, 'npm', ...words, '--offline', '--no-audit', '--no-fund', `--cache=${folder}/.npm`);
  write(folder, { 'package.json': '{ "private": true }' });
  npm('install', source ?? `./${npm('pack', ROOT, '--silent').trim()}`);
  return folder;
}
