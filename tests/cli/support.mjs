// Runs the package's `bin` in a scratch copy of the fixtures.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FILES } from '../formats/support.mjs';
import { ROOT, temporaryFolder } from '../hosts/package.mjs';

export const MANIFEST = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
export const BIN = join(ROOT, MANIFEST.bin.miniwits);

/** `files` are written beside the fixtures. */
export function project(t, files = {}) {
  const folder = join(temporaryFolder(t), '我的 game');
  cpSync(FILES, folder, { recursive: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const list = () => readdirSync(folder, { recursive: true }).sort();
  const run = (line, code = 0) => {
    const result = spawnSync(process.execPath, [BIN, ...line.split(' ').filter(Boolean)], {
      cwd: folder,
      encoding: 'utf8',
    });
    assert.equal(result.status, code, result.stderr);
    assert.doesNotMatch(result.stderr, /^\s+at /m);
    return result;
  };
  return {
    folder,
    list,
    run,
    bytes: (path) => readFileSync(join(folder, path)),
    /** The command must fail with this code and message, and leave no file behind. */
    fails(line, code, message) {
      const before = list();
      assert.match(run(line, code).stderr, message);
      assert.deepEqual(list(), before);
    },
  };
}
