// Gem Thief: take the gems, keep out of the guards' sight, and hold off the horde. js/round.js has all of the AI.
'use strict';

const { load } = require('./libs/miniwits/index.js');
const { App } = require('./js/app.js');
const { words } = require('./js/words.js');

load()
  .then((ai) => {
    // For DevTools' console: try GameGlobal.app.round.world.stats.
    GameGlobal.app = new App(ai);
  })
  .catch((error) => {
    console.error(error);
    wx.showModal({ title: words.cannotStart, content: String(error.message), showCancel: false });
  });
