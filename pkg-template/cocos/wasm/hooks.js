// Puts the compressed wasm where load() looks for it in a mini-game. The editor's Node is too old for cpSync.
const { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } = require('fs');
const { join } = require('path');

/** As in its .meta. */
const BAKER_UUID = '7c2cd347-52cf-489f-ae5a-c7daaceb3b4b';
const BAKER_FILE = 'miniwits-bake.wasm.br';

/** The files under a folder that an asset has been built to. */
function filesOf(uuid, folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return filesOf(uuid, join(folder, entry.name));
    return entry.name.startsWith(uuid) && entry.name.endsWith('.bin') ? [join(folder, entry.name)] : [];
  });
}

exports.throwError = true;

exports.onAfterBuild = async (options, { dest }) => {
  const [from, to] = [join(__dirname, 'minigame'), join(dest, 'libs', 'miniwits')];
  mkdirSync(to, { recursive: true });
  // The build has the baker only if a map refers to it.
  const bakers = filesOf(BAKER_UUID, dest);
  for (const file of readdirSync(from).filter((name) => name !== BAKER_FILE || bakers.length > 0))
    copyFileSync(join(from, file), join(to, file));
  // The asset must still load with its scene, though its bytes are not used.
  for (const file of bakers) writeFileSync(file, new Uint8Array(1));
  // The asset bundle's copies are never loaded here, and would take a fifth of the main package.
  rmSync(join(dest, 'assets', 'miniwits', 'native'), { recursive: true, force: true });
};
