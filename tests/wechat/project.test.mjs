// dist/wechat as a project: its files, its types, and its picture.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { closeBrowser } from '../browser/support.mjs';
import { BUILDS, PKG, typeErrors } from '../hosts/package.mjs';
import { openGame } from './browser.mjs';
import { GAME } from './device.mjs';

after(closeBrowser);

test('it is a game project within the size limit, of files that WeChat uploads', () => {
  const files = readdirSync(GAME, { recursive: true }).filter((file) => statSync(join(GAME, file)).isFile());
  assert.deepEqual(
    files.filter((file) => !/\.(js|json|wasm\.br|d\.ts)$/.test(file)),
    [],
  );
  // project.config.json keeps the types from being uploaded.
  const uploaded = files.filter((file) => !file.endsWith('.d.ts'));
  assert.ok(uploaded.reduce((sum, file) => sum + statSync(join(GAME, file)).size, 0) < 1e6);
  assert.equal(JSON.parse(readFileSync(join(GAME, 'project.config.json'))).compileType, 'game');
});

test('every script is in strict mode, as the high-performance mode of iOS demands', () => {
  for (const file of readdirSync(GAME, { recursive: true }).filter((name) => name.endsWith('.js')))
    assert.match(readFileSync(join(GAME, file), 'utf8'), /^(\/\/.*\n)*\s*['"]use strict['"];/, file);
});

test('its wasm is the same that the strict phone runs', () => {
  for (const file of BUILDS.map((build) => `miniwits-${build}.wasm.br`))
    assert.ok(readFileSync(join(GAME, 'libs/miniwits', file)).equals(readFileSync(join(PKG, 'minigame', file))));
});

test("it type-checks against WeChat's typings and the library's", () => {
  assert.equal(typeErrors(join(GAME, 'jsconfig.json')), '');
});

test('on a real canvas, a touch moves the hero, who is drawn where the world has it', async (t) => {
  const page = await openGame(t, 'en');
  await page.waitForFunction(() => window.app.screen.camera.y > 0);
  await page.touchscreen.tap(195, 400);
  await page.waitForFunction(({ round } = window.app) => round.world.getPosition(round.hero).y < 800);
  const color = await page.evaluate(({ app } = window) => {
    app.round.last.hurt = app.round.last.pulse = -Infinity;
    app.draw();
    const { pen, camera, width } = app.screen;
    const { x, y } = app.round.world.getInterpolated(app.round.hero);
    const scale = pen.canvas.width / width;
    return Array.from(pen.getImageData((x - camera.x) * scale, (y - camera.y) * scale, 1, 1).data);
  });
  assert.deepEqual(color, [0x5c, 0xd6, 0xff, 255]);
});
