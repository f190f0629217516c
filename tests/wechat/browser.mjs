// Opens dist/wechat in Chromium, whose canvas and touches stand in for a phone's.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPage } from '../browser/support.mjs';
import { GAME } from './device.mjs';

function startGame({ sources, language }) {
  const modules = {};
  const require = (path) => {
    if (!(path in modules)) {
      const module = (modules[path] = { exports: {} });
      const nearby = (name) => require(new URL(name, `file:///${path}`).pathname.slice(1));
      new Function('module', 'exports', 'require', sources[path])(module, module.exports, nearby);
    }
    return modules[path].exports;
  };
  const on = (type) => (listener) => addEventListener(type, listener);
  document.body.style.margin = '0';
  window.GameGlobal = window;
  window.WXWebAssembly = {
    instantiate: (path, imports) =>
      WebAssembly.instantiateStreaming(fetch(`/pkg/${path.match(/([^/]*)\.br$/)[1]}`), imports),
  };
  window.wx = {
    createCanvas: () =>
      document.body.appendChild(
        Object.assign(document.createElement('canvas'), { style: 'width: 100vw; display: block' }),
      ),
    createWorker: () => null,
    getAppBaseInfo: () => ({ language }),
    getDeviceInfo: () => ({ model: 'Chromium', system: 'Linux' }),
    getWindowInfo: () => ({ windowWidth: innerWidth, windowHeight: innerHeight, pixelRatio: devicePixelRatio }),
    onTouchStart: on('touchstart'),
    onTouchMove: on('touchmove'),
    onTouchEnd: on('touchend'),
    onTouchCancel: on('touchcancel'),
    onHide: on('pagehide'),
    onShow: on('pageshow'),
  };
  require('game.js');
}

export async function openGame(t, language) {
  const phone = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true };
  const page = await openPage(t, { folder: '.', path: 'tests/browser/blank.html', within: '', ...phone });
  const scripts = readdirSync(GAME, { recursive: true }).filter((file) => file.endsWith('.js'));
  const sources = Object.fromEntries(scripts.map((file) => [file, readFileSync(join(GAME, file), 'utf8')]));
  await page.evaluate(startGame, { sources, language });
  await page.waitForFunction(() => window.app);
  return page;
}
