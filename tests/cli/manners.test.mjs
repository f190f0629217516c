// What all commands share: help, exit codes, encodings, progress, and output that is whole or absent.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fixture } from '../formats/support.mjs';
import { ROOT } from '../hosts/package.mjs';
import { BIN, MANIFEST, project } from './support.mjs';

test('every command file has its help, and the manual has every option', (t) => {
  const cli = project(t);
  const manual = readFileSync(join(ROOT, 'docs/reference/command-line.md'), 'utf8');
  const overview = cli.run('--help').stdout;
  for (const name of readdirSync(join(ROOT, 'js/cli/commands')).map((file) => file.replace('.ts', ''))) {
    assert.match(overview, new RegExp(`^  ${name} +\\w`, 'm'));
    const help = cli.run(`${name} -h`).stdout;
    assert.match(help, new RegExp(`^usage: miniwits ${name} `));
    for (const [option] of help.matchAll(/--[\w-]+/g)) assert.ok(manual.includes(option), `${name} ${option}`);
  }
  assert.equal(cli.run('--version').stdout, `${MANIFEST.version}\n`);
  assert.match(readFileSync(BIN, 'utf8'), /^#!\/usr\/bin\/env node\n/);
});

test('a wrong command line gives 2', (t) => {
  const cli = project(t);
  cli.fails('', 2, /^usage/);
  cli.fails('bkae', 2, /no command "bkae"; the commands are bake, check/);
  cli.fails('convert keep.tmx --wall Walls', 2, /no option "--wall"\nSee "miniwits convert --help"/);
  cli.fails('convert keep.tmx', 2, /--walls or --floor; the layers are "Ground", "Walls"/);
  cli.fails('convert keep.tmx --walls Walls --plain -o out.json', 2, /--plain does not apply to a Tiled map/);
  cli.fails('bake ledge.obj --radius --height 2', 2, /--radius needs a value/);
  cli.fails('bake ledge.obj --radius 0,5', 2, /--radius must be a number, not "0,5"/);
});

test('a file that is refused gives 1, and an earlier output stays as it was', (t) => {
  const cli = project(t, {
    'old.bin': 'old',
    'lost/keep.tmx': fixture('keep.tmx'),
    'a.png': Buffer.from('\x89PNG\r\n', 'latin1'),
  });
  cli.fails('convert gone.tmx', 1, /gone.tmx: there is no such file/);
  cli.fails('convert a.png', 1, /it is a picture/);
  cli.fails('bake trees/wolf.json', 1, /it is a behavior3 tree, and this command reads gltf/);
  cli.fails(
    'convert lost/keep.tmx --walls Walls -o old.bin',
    1,
    /needs the file "objects\/guard.tx", which is missing/,
  );
  cli.fails('convert keep.tmx --walls Walls -o tiles/stone.tsx', 1, /it is an input/);
  cli.fails('bake yard.outline.json --radius 999 -o old.bin', 1, /yard.outline.json: no floor is left/);
  cli.fails('bake yard.outline.json -o old.bin --svg keep.tmx/a.svg', 1, /not a folder/);
  cli.fails('bake yard.outline.json -o old.bin --svg trees', 1, /not a plain file/);
  assert.equal(cli.bytes('old.bin').toString(), 'old');
});

test('the encoding is that of the byte-order mark, else the one that the user names, else UTF-8', (t) => {
  const map = '\n<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="墙壁"/></map>';
  const cli = project(t, {
    'gbk.tmx': Buffer.from(map.replace('墙壁', '\xc7\xbd\xb1\xda'), 'latin1'),
    'marked.tmx': Buffer.from(`\ufeff${map}`, 'utf16le').swap16(),
  });
  cli.fails('convert gbk.tmx --walls 墙壁', 1, /gbk.tmx: it is not UTF-8 text.*--encoding gbk/);
  cli.run('convert gbk.tmx --walls 墙壁 --encoding gbk');
  cli.run('convert marked.tmx --walls 墙壁 --encoding gbk');
});

test('names in a file cannot command the terminal', (t) => {
  const cli = project(t, { 'a.json': JSON.stringify({ root: { type: 'Action', name: '\x1b[2J' } }) });
  assert.match(cli.run('check a.json').stdout, /define: \ufffd\[2J/);
});

/** A disk that never delivers a tileset. */
const STALL = `import fs from 'node:fs';
  const read = fs.readFileSync;
  fs.readFileSync = (path, ...rest) =>
    String(path).endsWith('.tsx') ? Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0) : read(path, ...rest);
  (await import('node:module')).syncBuiltinESMExports();`;

test('long work shows progress, and leaves nothing if it is interrupted', async (t) => {
  const cli = project(t, { 'stall.mjs': STALL });
  const before = cli.list();
  const words = ['--import', './stall.mjs', BIN, 'bake', 'keep.tmx', '--radius', '8', '--walls', 'Walls'];
  const child = spawn(process.execPath, words, { cwd: cli.folder });
  const [progress] = await once(child.stderr, 'data');
  child.kill('SIGINT');
  await once(child, 'close');
  assert.match(progress.toString(), /^Reading keep.tmx… \d+ s\n/);
  assert.deepEqual(cli.list(), before);
});
