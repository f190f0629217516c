import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { closeBrowser, inScene, onPage, openScene, PHONE, playUntil } from './site.mjs';

after(closeBrowser);

/** How nearly each fish swims the way of its nearest mate, on average over six seconds: 1 is exactly. */
const agreement = (page) =>
  inScene(page, (scene) => {
    const { world, game } = scene;
    const cosines = [];
    for (let frame = 1; frame <= 360; frame++) {
      scene.update(1 / 60);
      for (const one of frame % 60 === 0 ? game.fish : []) {
        const { x, y } = world.getPosition(one);
        const mate = world.findNearestAgent(x, y, Infinity, { team: 2, except: one });
        const [a, b] = [world.getFacing(one), world.getFacing(mate)];
        cosines.push(a.x * b.x + a.y * b.y);
      }
    }
    return cosines.reduce((sum, cosine) => sum + cosine) / cosines.length;
  });

/** The most that come near the shark at once, in the time that they take to pass it twice. */
const nearShark = (page) =>
  inScene(page, (scene) => {
    const { world, star } = scene;
    let most = 0;
    for (let frame = 0; frame < 60 * 9; frame++) {
      scene.update(1 / 60);
      const { x, y } = world.getPosition(star);
      most = Math.max(most, world.queryCircle(x, y, 40, new Int32Array(300), { team: 2 }));
    }
    return most;
  });

test('the flock, on a phone', async (t) => {
  const page = await openScene(t, 'flock', PHONE);

  await t.test('the fish swim together while the shark hunts, and stop when alignment is taken away', async () => {
    await playUntil(page, 20, ({ game }) => game.eaten > 0);
    const aligned = await agreement(page);
    await page.fill('#alignment', '0');
    await page.fill('#cohesion', '0');
    const loose = await agreement(page);
    assert.ok(aligned > 0.75 && loose < aligned - 0.3, `${aligned} and ${loose}`);
    await page.fill('#alignment', '2.4');
  });

  await t.test('the shark swims to a tap, and the way of the keys', async () => {
    await page.touchscreen.tap(...(await onPage(page, { x: 360, y: 310 })));
    await playUntil(page, 8, ({ world, star }) => {
      const { x, y } = world.getPosition(star);
      return Math.hypot(x - 360, y - 310) < 8;
    });
    await page.keyboard.down('KeyW');
    await playUntil(page, 3, ({ world, star }) => world.getPosition(star).y < 260);
    await page.keyboard.up('KeyW');
  });

  await t.test('they keep clear of the shark only while they evade it', async () => {
    await page.touchscreen.tap(...(await onPage(page, { x: 360, y: 310 })));
    await page.tap('#urge-followPath');
    const wary = await nearShark(page);
    await page.fill('#evade', '0');
    await page.touchscreen.tap(...(await onPage(page, { x: 360, y: 310 })));
    const careless = await nearShark(page);
    assert.ok(careless > 2 * wary + 5, `${wary} and ${careless}`);
  });

  await t.test('in formation they keep round and behind the leader', async () => {
    await page.fill('#count', '40');
    await page.tap('#urge-followLeader');
    await playUntil(page, 20, ({ world, game }) => {
      const [lead, way] = [world.getPosition(game.leader), world.getFacing(game.leader)];
      const behind = game.fish.filter((fish) => {
        const { x, y } = world.getPosition(fish);
        return (x - lead.x) * way.x + (y - lead.y) * way.y < 20 && Math.hypot(x - lead.x, y - lead.y) < 95;
      });
      return game.fish.length === 40 && behind.length >= 36;
    });
  });
});
