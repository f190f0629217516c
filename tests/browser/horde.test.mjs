// Plays the demo's survivor game.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { closeBrowser, dropFile, inScene, onPage, openScene, PHONE, play, playUntil, waitForText } from './site.mjs';
import { projectPath, YARD } from './support.mjs';

/** In the yard's two rooms, with the wall between them. */
const [WEST, EAST] = [
  { x: 80, y: 80 },
  { x: 432, y: 48 },
];

after(closeBrowser);

const heroOf = (page) => inScene(page, ({ world, game }) => world.getPosition(game.hero));

async function useYard(page) {
  await dropFile(page, 'yard.map', YARD);
  await waitForText(page, 'level-name', 'yard.map');
}

/** Fails if the hero is seen in a wall on the way. */
function heroReaches(page, place) {
  const isThere = (
    {
      world,
      game: {
        hero,
        land: { level },
      },
    },
    place,
  ) => {
    const { x, y } = world.getPosition(hero);
    if (level.walls[Math.floor(y / 32) * level.width + Math.floor(x / 32)]) throw new Error(`in a wall at ${x}, ${y}`);
    return Math.hypot(x - place.x, y - place.y) < 20;
  };
  return playUntil(page, 6, isThere, place);
}

test('the horde', async (t) => {
  const page = await openScene(t, 'horde');

  await t.test('closes in, while the autopilot slays it and spends its upgrades', async () => {
    await playUntil(page, 30, ({ game }) => game.rank === 2 && game.upgrades === 0);
    await play(page, 0.5);
    const { slain, enemies } = await inScene(page, ({ game }) => ({
      slain: game.slain,
      enemies: game.horde.enemies.size,
    }));
    assert.ok(slain > 100 && enemies > 1800, `${slain} slain, and ${enemies} left`);
    assert.equal(await page.textContent('#rank'), '2');
    assert.ok(Number(await page.textContent('#total-ms')) > 0);
    const hasMint = (id) => {
      const canvas = document.getElementById(id);
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).includes(0xffb2e34b);
    };
    assert.ok(await page.evaluate(hasMint, 'scene'), 'the chasers are drawn');
    assert.ok(await page.evaluate(hasMint, 'graph'), 'and so is the time that their avoidance takes');
  });

  await t.test('scrolls on with no jump in the picture', async () => {
    const jump = await page.evaluate(() => {
      const { scene, stage } = window.demo;
      const onScreen = () => stage.camera.toScreen(scene.world.getInterpolated(scene.game.hero));
      const { origin } = scene.game.land;
      for (let frame = 0; frame < 1200; frame++) {
        const before = onScreen();
        stage.update(1 / 60);
        stage.camera.follow(scene.view, stage.surface, 1 / 60);
        if (scene.game.land.origin !== origin) return Math.hypot(onScreen().x - before.x, onScreen().y - before.y);
      }
    });
    assert.ok(jump < 5, `the hero moved ${jump} pixels`);
  });

  await t.test('goes on from the same state in the other build, and back', async () => {
    for (const build of ['baseline', 'simd']) {
      const hash = await inScene(page, ({ world }) => world.hash());
      await page.click(`#build-${build}`);
      await page.waitForFunction((build) => window.demo.scene.ai.build === build, build);
      assert.equal(await inScene(page, ({ world }) => world.hash()), hash);
      await playUntil(page, 3, ({ game }, slain) => game.slain > slain, await inScene(page, ({ game }) => game.slain));
      assert.equal(await page.getAttribute(`#build-${build}`, 'aria-pressed'), 'true');
    }
  });

  await t.test('is as large as the slider says', async () => {
    for (const [count, shown] of [
      [10000, '10,000'],
      [300, '300'],
      [0, '0'],
    ]) {
      await page.locator('#count').fill(`${count}`);
      assert.equal(await page.textContent('#count-value'), shown);
      assert.equal(await inScene(page, ({ world, game }) => world.agentCount - game.gems.size - 1), count);
    }
  });

  await t.test('takes a dropped map, with as many as fit', async () => {
    await page.locator('#count').fill('3000');
    await useYard(page);
    assert.equal(await page.textContent('#count-value'), '132');
    assert.match(await page.textContent('#count-note'), /room for no more/);
    assert.ok(await page.isHidden('#drop-target'));
    await dropFile(page, 'one cell.map', 'type octile\nheight 1\nwidth 1\nmap\n.\n');
    await waitForText(page, 'count-value', '1');
    await play(page, 2);
  });

  await t.test('overruns a hero who stands in it, and the game starts again', async () => {
    await useYard(page);
    await page.keyboard.down('KeyX');
    await playUntil(page, 60, ({ game }) => game.health < 0.1);
    await playUntil(page, 10, ({ game }) => game.health === 1 && game.seconds < 1);
    await page.keyboard.up('KeyX');
  });

  await t.test('lets the mouse lead the hero round a wall, and the keys walk and upgrade it', async () => {
    await page.locator('#count').fill('0');
    await useYard(page);
    for (const place of [EAST, WEST]) {
      await page.mouse.click(...(await onPage(page, place)));
      await heroReaches(page, place);
    }
    await play(page, 0.5);
    const before = await heroOf(page);
    await page.keyboard.down('KeyS');
    await play(page, 0.4);
    await page.keyboard.up('KeyS');
    await play(page, 1);
    const { x, y } = await heroOf(page);
    assert.ok(Math.abs(x - before.x) < 2 && Math.abs(y - before.y - 0.4 * 150) < 20, `it stopped at ${x}, ${y}`);

    await inScene(page, ({ game }) => (game.upgrades = 1));
    for (const key of ['Digit1', 'Digit1']) await page.keyboard.press(key);
    assert.deepEqual(await inScene(page, ({ game }) => [game.power, game.upgrades]), [1.25, 0]);
  });

  await t.test('plays on past a bad file, and shows markup in a file or its name as text', async () => {
    const game = await page.evaluateHandle(() => window.demo.scene.game);
    await dropFile(page, 'ragged.map', YARD.replace('TT', 'T'));
    const message = 'Could not use “ragged.map”. Line 7: the row has 15 cells, but the width is 16.';
    await waitForText(page, 'notice-text', message);
    assert.ok(await page.isVisible('#notice'));
    await playUntil(page, 1, ({ game }, then) => game.seconds > then, await game.evaluate(({ seconds }) => seconds));
    assert.ok(await game.evaluate((game) => game === window.demo.scene.game));

    const name = '<i class="stray">{reason} $& 地图.map';
    await dropFile(page, name, YARD);
    await waitForText(page, 'level-name', name);
    assert.ok(await page.isHidden('#notice'));
    await dropFile(page, name, '<b class="stray">');
    await page.waitForSelector('#notice');
    const refusal = await page.textContent('#notice-text');
    assert.ok(refusal.includes(name) && refusal.includes('<b class="stray">'), refusal);
    assert.equal(await page.locator('.stray').count(), 0);
  });
});

test('on a phone a button picks the map, and a touch leads the hero through the horde', async (t) => {
  const page = await openScene(t, 'horde', PHONE);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.tap('#open')]);
  await chooser.setFiles(projectPath('tests/browser/yard.map'));
  await waitForText(page, 'level-name', 'yard.map');
  await page.touchscreen.tap(...(await onPage(page, EAST)));
  await heroReaches(page, EAST);
});
