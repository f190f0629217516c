// Runs a mini-game's folder on the strict phone, with a canvas that notes its texts, and a clock that tests wind on.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ROOT } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';

export const GAME = join(ROOT, 'dist/wechat');
export const WINDOW = { windowWidth: 375, windowHeight: 812, pixelRatio: 3, safeArea: { top: 44, bottom: 778 } };

const PEN_METHODS = 'arc arcTo beginPath fill fillText lineTo moveTo rect restore save scale translate'.split(' ');
const EVENTS = ['TouchStart', 'TouchMove', 'TouchEnd', 'TouchCancel', 'Hide', 'Show'];

function resolve(name, from) {
  if (name.startsWith('.')) return posix.join(posix.dirname(from), name);
  return `miniprogram_npm/${name}${name.includes('/') ? '' : '/index'}.js`;
}

/** A `require` that reaches only the .js files under `root`, a folder of the game. */
export function createRequire(phone, game, root = '') {
  const modules = new Map();
  return function require(path) {
    assert.ok(path.startsWith(root) && path.endsWith('.js') && existsSync(join(game, path)), `cannot require ${path}`);
    if (!modules.has(path)) {
      const module = phone.evaluate('({ exports: {} })');
      modules.set(path, module);
      const run = phone.evaluate(`(function (module, exports, require) {${readFileSync(join(game, path))}\n})`);
      run(module, module.exports, (name) => require(resolve(name, path)));
    }
    return modules.get(path).exports;
  };
}

function createPen(texts) {
  const draw = (name, values) => {
    // A real canvas skips such a call without a word.
    assert.ok(!values.some(Number.isNaN) && !values.includes(undefined), `${name}(${values})`);
    if (name === 'fillText') texts.push(values[0]);
  };
  return Object.fromEntries(PEN_METHODS.map((name) => [name, (...values) => draw(name, values)]));
}

/** A second realm, with no `wx`, to and from which messages are copied. */
function startWorker(path, options) {
  const { workers } = JSON.parse(readFileSync(join(GAME, 'game.json')));
  const listeners = { game: [], worker: [], killed: [] };
  const endAt = (here, there) => ({
    onMessage: (listener) => listeners[here].push(listener),
    postMessage(message) {
      const text = JSON.stringify(message);
      setImmediate(() => listeners[there].forEach((listener) => listener(JSON.parse(text))));
    },
  });
  const thread = createPhone({ ...options, globals: { worker: endAt('worker', 'game') } });
  thread.evaluate('delete GameGlobal.wx');
  createRequire(thread, GAME, `${workers}/`)(path);
  return {
    ...endAt('game', 'worker'),
    onProcessKilled: (listener) => listeners.killed.push(listener),
    kill() {
      listeners.worker.length = 0;
      for (const listener of listeners.killed) listener();
    },
  };
}

/** Starts game.js. Each call into the wasm takes `callMs`. Other options go to createPhone. */
export async function launch({ language = 'en', callMs = 0, hasWorkers = true, ...options } = {}) {
  const device = { now: 1e12, texts: [], dialogs: [], errors: [], requests: new Map() };
  const listeners = {};
  let requested = 0;
  const phone = createPhone({
    date: () => Math.floor(device.now),
    clock: { now: () => (device.now - 1e12) * 1000 },
    afterCall: () => (device.now += callMs),
    globals: {
      requestAnimationFrame: (frame) => (device.requests.set(++requested, frame), requested),
      cancelAnimationFrame: (request) => device.requests.delete(request),
    },
    ...options,
  });
  phone.evaluate('this').console = { error: (problem) => device.errors.push(problem) };
  Object.assign(phone.evaluate('wx'), {
    ...Object.fromEntries(EVENTS.map((name) => [`on${name}`, (listener) => (listeners[name] = listener)])),
    createCanvas: () => ({ getContext: () => createPen(device.texts) }),
    createWorker: (path) => (hasWorkers ? startWorker(path, options) : assert.fail('no workers')),
    getAppBaseInfo: () => ({ language }),
    getDeviceInfo: () => ({ model: 'Test phone', system: 'iOS 15.0' }),
    getWindowInfo: () => WINDOW,
    showModal: (dialog) => device.dialogs.push(dialog),
  });
  createRequire(phone, GAME)('game.js');
  await new Promise(setImmediate);

  return Object.assign(device, {
    app: phone.evaluate('GameGlobal.app'),
    emit: (name, event) => listeners[name](event),
    /** `name` is Start, Move, End or Cancel. */
    touch(name, clientX, clientY) {
      const changedTouches = [{ clientX, clientY }];
      device.emit(`Touch${name}`, { changedTouches, touches: ['Start', 'Move'].includes(name) ? changedTouches : [] });
    },
    tap(x, y) {
      for (const name of ['Start', 'End']) device.touch(name, x, y);
    },
    /** `texts` then holds those of the last frame. */
    async play(frames = 1, frameMs = 1000 / 30) {
      for (let frame = 0; frame < frames; frame++) {
        device.now += frameMs;
        device.texts.length = 0;
        for (const [request, run] of [...device.requests]) if (device.requests.delete(request)) run();
        await new Promise(setImmediate);
      }
    },
  });
}
