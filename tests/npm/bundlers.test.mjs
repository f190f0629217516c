// One game through each bundler, for the web and for a mini-game, and the examples of the guide for other engines.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { closeBrowser, openPage } from '../browser/support.mjs';
import { examplesIn } from '../docs/blocks.mjs';
import { ROOT, playedInNode } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';
import { BUNDLERS } from './bundlers.mjs';
import { createFolder, write } from './project.mjs';

after(closeBrowser);

const project = createFolder();
mkdirSync(join(project, 'node_modules'));
symlinkSync(ROOT, join(project, 'node_modules/miniwits'), 'dir');
for (const name of ['phaser', 'pixi.js'])
  symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name), 'dir');
write(project, {
  'favicon.ico': '',
  'main.mjs': `
    /* global report */
    import { load } from 'miniwits';
    import { guardBrain } from 'miniwits/brains';
    import { servePaths } from 'miniwits/worker';
    import { play } from ${JSON.stringify(join(ROOT, 'tests/hosts/scenario.mjs'))};
    report(load().then((ai) => ai.createWorld().defineBrain(guardBrain) && play(ai)), servePaths);`,
});

/** The page is not in the script's folder. */
function open(t, out, script = '') {
  write(project, {
    'index.html': `<meta charset="utf-8"><body style="margin: 0">${script}<script src="${out}/game.js"></script>`,
  });
  return openPage(t, { folder: project });
}

for (const [name, bundle] of Object.entries(BUNDLERS)) {
  test(`a script from ${name} finds its wasm in Chromium`, async (t) => {
    await bundle(project, 'main.mjs', `${name}/web`, false);
    const page = await open(t, `${name}/web`, '<script>report = (result) => (window.result = result)</script>');
    assert.equal(await page.evaluate(() => window.result), await playedInNode());
  });

  test(`a script from ${name} runs on the strictest phone, and brings no wasm of its own`, async () => {
    await bundle(project, 'main.mjs', `${name}/phone`, true);
    assert.deepEqual(readdirSync(join(project, name, 'phone')), ['game.js']);
    const shim = readFileSync(join(project, name, 'phone/game.js'), 'utf8');
    assert.doesNotMatch(shim, /\bimport\s*[.(]/);
    const result = await new Promise((report) => createPhone({ shim, globals: { report } }));
    assert.equal(result, await playedInNode());
  });
}

/** Where the pixels of a colour are, on average, in a picture of the page. */
async function findColor(page, color) {
  const picture = (await page.screenshot()).toString('base64');
  return page.evaluate(
    async ([picture, color]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0))]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, image.width, image.height);
      let [x, y, count] = [0, 0, 0];
      for (let at = 0; at < data.length / 4; at++) {
        if (color.every((value, channel) => data[4 * at + channel] === value))
          [x, y, count] = [x + (at % image.width), y + Math.floor(at / image.width), count + 1];
      }
      return { x: x / count, y: y / count, count };
    },
    [picture, color],
  );
}

const [horde] = examplesIn('start/other-engines.md', 'js');
const [phaser, pixi] = examplesIn('start/other-engines.md', 'mjs');
for (const [name, example] of Object.entries({ Phaser: phaser, PixiJS: pixi })) {
  test(
    `in the guide's example for ${name}, the horde is drawn and comes to the pointer`,
    { timeout: 90_000 },
    async (t) => {
      write(project, { 'horde.mjs': horde, 'example.mjs': example });
      await BUNDLERS.esbuild(project, 'example.mjs', name, false);
      const page = await open(t, name);
      for (let found = { count: 0 }; !(found.count > 2000 && Math.hypot(found.x - 420, found.y - 130) < 60);) {
        await page.mouse.move(420, 130 + Math.random());
        await page.waitForTimeout(300);
        found = await findColor(page, [0xff, 0x80, 0x40]);
      }
    },
  );
}
