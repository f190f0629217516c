// How each of Creator's platforms loads wasm, if it does.
const { readFileSync } = require('fs');
const { filesUnder } = require('./files.js');

const COMPRESSED = ['wechatgame', 'wechatprogram', 'bytedance-mini-game'];
const QUICK_GAMES = ['oppo-mini-game', 'vivo-mini-game', 'huawei-quick-game', 'honor-mini-game', 'migu-mini-game'];
const BYTES = /^(web-.*|fb-instant-games|(ar-)?android.*|google-play|huawei-agc|windows|mac|linux|xr-.*)$/;

/** Only later engines give the quick games wasm, and then their adapter defines this. */
const offersWasm = (dest) =>
  filesUnder(dest).some((file) => file.endsWith('.js') && /CCWebAssembly\s*=[^=]/.test(readFileSync(file, 'utf8')));

/** The ending of the files that the platform loads, or undefined. A .bin is read as bytes, and the others by path. */
exports.wasmEnding = (platform, dest) => {
  if (COMPRESSED.includes(platform)) return '.wasm.br';
  if (QUICK_GAMES.includes(platform)) return offersWasm(dest) ? '.wasm' : undefined;
  return BYTES.test(platform) ? '.bin' : undefined;
};

/** The platforms that list their subpackages in game.json. */
exports.hasGameJson = (platform) => platform === 'wechatgame' || platform === 'bytedance-mini-game';
