// The editor's Node is too old to list a folder recursively.
const { existsSync, readdirSync, statSync } = require('fs');
const { join } = require('path');

exports.namesIn = (folder) => (existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : []);

exports.filesUnder = (folder) =>
  exports.namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    // A link may lead nowhere.
    if (!existsSync(path)) return [];
    return statSync(path).isDirectory() ? exports.filesUnder(path) : [path];
  });
