// What `./build.sh release` hands to those who have no Rust.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { ROOT, temporaryFolder } from '../hosts/package.mjs';
import { MANIFEST, run } from './project.mjs';

test('it makes the tarball, and zips that hold the extension and the mini-game whole', (t) => {
  const [folder, { version }] = [temporaryFolder(t), MANIFEST];
  run(ROOT, process.execPath, 'scripts/release.mjs', folder);
  assert.match(run(folder, 'tar', '-tzf', `miniwits-${version}.tgz`), /^package\/pkg\/miniwits-simd\.wasm$/m);
  for (const name of ['cocos', 'wechat']) {
    const built = join(ROOT, 'dist', name);
    const files = readdirSync(built, { recursive: true }).filter((file) => statSync(join(built, file)).isFile());
    const zipped = unzipSync(readFileSync(join(folder, `miniwits-${name}-${version}.zip`)));
    assert.deepEqual(Object.keys(zipped), files.sort());
    for (const file of files) assert.ok(readFileSync(join(built, file)).equals(zipped[file]), file);
  }
});
