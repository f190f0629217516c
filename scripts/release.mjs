// Packs what has been built, so that only one person in a studio needs Rust. The argument is the folder to fill.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { zipSync } from 'fflate';

const target = process.argv[2] ?? 'dist/release';
const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));

/** The files are at the top of the zip, where Creator's Extension Manager looks for package.json. */
function zip(folder, file) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  const entries = paths.sort().map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path))]);
  writeFileSync(join(target, file), zipSync(Object.fromEntries(entries)));
  return file;
}

mkdirSync(target, { recursive: true });
const files = [
  execFileSync('npm', ['pack', '--silent', '--pack-destination', target], { encoding: 'utf8' }).trim(),
  zip('dist/cocos', `${name}-cocos-${version}.zip`),
  zip('dist/wechat', `${name}-wechat-${version}.zip`),
];
for (const file of files) console.log(join(target, file));
