// A worker can require only the files of its own folder, so it has a copy of the library's scripts. The wasm must be
// outside that folder, and is the same as the game's.
'use strict';

const { servePaths } = require('./miniwits/worker.js');

servePaths(worker).catch((error) => console.error(error));
