// Puts the compressed wasm where load() looks for it in a mini-game. The editor's Node is too old for cpSync.
const { copyFileSync, mkdirSync, readdirSync, rmSync } = require('fs');
const { join } = require('path');

exports.throwError = true;

exports.onAfterBuild = async (options, { dest }) => {
  const [from, to] = [join(__dirname, 'minigame'), join(dest, 'libs', 'miniwits')];
  mkdirSync(to, { recursive: true });
  for (const file of readdirSync(from)) copyFileSync(join(from, file), join(to, file));
  // The asset bundle's copies are never loaded here, and would take a fifth of the main package.
  rmSync(join(dest, 'assets', 'miniwits', 'native'), { recursive: true, force: true });
};
