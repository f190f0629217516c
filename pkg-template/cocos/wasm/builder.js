// The platforms that load wasm only by its path in the code package.
exports.configs = {
  wechatgame: { hooks: './hooks.js' },
  'bytedance-mini-game': { hooks: './hooks.js' },
};
