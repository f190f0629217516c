// The ready-made mini-game, dist/wechat/, with just the parts of the library that it uses.
import { cpSync, rmSync } from 'node:fs';
import { BUILDS, copyTypes } from '../bundling.mjs';

const GAME = 'dist/wechat';
const ENTRIES = { index: 'minigame', brains: 'brains/index' };

export default function buildMiniGame() {
  const copy = (file, folder) => cpSync(`pkg/minigame/${file}`, `${GAME}/${folder}/${file}`);
  rmSync(GAME, { recursive: true, force: true });
  cpSync('pkg-template/wechat', GAME, { recursive: true });
  for (const [name, stem] of Object.entries(ENTRIES)) {
    for (const extension of ['js', 'd.ts']) copy(`${name}.${extension}`, 'libs/miniwits');
    copyTypes(stem, `${GAME}/libs/miniwits/types`);
  }
  for (const build of BUILDS) copy(`miniwits-${build}.wasm.br`, 'libs/miniwits');
}
