// Finds the parts of the library that a project uses, by reading its scenes, prefabs and scripts.
const { existsSync, readFileSync } = require('fs');
const { join } = require('path');
const { filesUnder, namesIn } = require('./files.js');

/** A scene names a component by the uuid of its script in a short form, or if it came from npm, by its name. */
const SIGNS = {
  maps: /MiniwitsMap|cc9afxbG4BJy/,
  crowd: /MiniwitsCrowd|39549dAPt9Ll7/,
  debug: /MiniwitsDebug|b021fj3HdJF|MiniwitsExample|7970dqloJhJk/,
  example: /MiniwitsExample|7970dqloJhJk/,
  bake: /MiniwitsSource\.Meshes|"source":\s*4\b/,
};

/** `isBuilt` says whether the asset with a uuid is in the build. Every script is. */
exports.usedParts = (project, isBuilt) => {
  const others = namesIn(join(project, 'extensions')).map((name) => join(project, 'extensions', name));
  const roots = [project, ...others.filter((folder) => !existsSync(join(folder, 'assets/wasm/library.mjs')))];
  const used = new Set();
  for (const file of roots.flatMap((root) => filesUnder(join(root, 'assets')))) {
    if (!/\.(scene|prefab|ts|m?js)$/.test(file)) continue;
    const text = readFileSync(file, 'utf8');
    const parts = Object.keys(SIGNS).filter((part) => SIGNS[part].test(text));
    if (parts.length === 0) continue;
    if (/s$/.test(file) || isBuilt(JSON.parse(readFileSync(`${file}.meta`, 'utf8')).uuid))
      for (const part of parts) used.add(part);
  }
  return [...used].sort();
};
