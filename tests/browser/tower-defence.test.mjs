import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { closeBrowser, inScene, onPage, openScene, PHONE, play, playUntil } from './site.mjs';

after(closeBrowser);

const cellOnPage = (page, column, row) => onPage(page, { x: 32 * column + 16, y: 32 * row + 16 });
const kindAt = (page, column, row) => inScene(page, ({ game }, cell) => game.towerAt(cell)?.kind, { column, row });
const wayLeft = (page) => inScene(page, ({ world, game }) => world.sampleField(game.field, game.gate.x, game.gate.y));

test('the tower defence, on a phone', async (t) => {
  const page = await openScene(t, 'tower-defence', PHONE);
  const tap = async (column, row) => page.touchscreen.tap(...(await cellOnPage(page, column, row)));

  await t.test('opens with every kind of creep on its way', async () => {
    const kinds = await inScene(page, ({ game }) => [...game.creeps.values()].map(({ kind }) => kind));
    assert.deepEqual([...new Set(kinds)].sort(), ['boss', 'flyer', 'grunt', 'runner']);
  });

  await t.test('walls cost gold and lengthen the way, and the one that would seal it is refused', async () => {
    await page.tap('#tool-wall');
    const [gold, way] = [await inScene(page, ({ game }) => game.gold), await wayLeft(page)];
    for (const row of [4, 3, 2, 1, 0]) await tap(11, row);
    assert.deepEqual([await kindAt(page, 11, 1), await kindAt(page, 11, 0)], ['wall', undefined]);
    assert.equal(await inScene(page, ({ game }) => game.gold), gold - 4 * 2);
    await play(page, 0.5);
    assert.ok((await wayLeft(page)) > way + 4 * 32);
  });

  await t.test('nothing is built on the gate or the keep', async () => {
    for (const column of [0, 14]) {
      await tap(column, 6);
      assert.equal(await kindAt(page, column, 6), undefined);
    }
  });

  await t.test('a swipe scrolls the page, and neither it nor a drag builds', async () => {
    const towers = () => inScene(page, ({ game }) => game.towers.length);
    const [before, [x, y]] = [await towers(), await cellOnPage(page, 13, 11)];
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    for (const [across, down] of [
      [0, -10],
      [-5, 0],
    ]) {
      await touch('touchStart', { x, y });
      for (let move = 1; move <= 6; move++) await touch('touchMove', { x: x + move * across, y: y + move * down });
      await touch('touchEnd');
      if (down) await page.waitForFunction(() => scrollY > 0);
    }
    assert.equal(await towers(), before);
  });

  await t.test('a creep on the cell is not called a way that is cut off', async () => {
    const outcomes = await inScene(page, ({ world, game }) => {
      const [creep] = [...game.creeps].find(([, { kind }]) => kind === 'grunt');
      const { x, y } = world.cellToWorld(game.map, 13, 11);
      world.teleport(creep, x, y);
      return [game.build('wall', { column: 13, row: 11 }), game.build('wall', { column: 11, row: 0 })];
    });
    assert.deepEqual(outcomes, ['occupied', 'blocked']);
  });

  await t.test('a tap sells a tower', async () => {
    const gold = await inScene(page, ({ game }) => game.gold);
    await tap(11, 1);
    assert.equal(await kindAt(page, 11, 1), undefined);
    assert.equal(await inScene(page, ({ game }) => game.gold), gold + 2);
  });

  await t.test('frost slows and shock stuns, but never the boss; only flyers pass over towers', async () => {
    const seen = await inScene(page, (scene) => {
      const { world, game } = scene;
      const seen = new Set();
      for (let frame = 0; frame < 60 * 40; frame++) {
        scene.update(1 / 60);
        for (const [id, { kind }] of game.creeps) {
          const { x, y } = world.getPosition(id);
          if (game.towerAt(world.worldToCell(game.map, x, y))) seen.add(`${kind} over`);
          for (const effect of ['slow', 'stun']) if (world.getEffectTime(id, effect) > 0) seen.add(`${kind} ${effect}`);
        }
      }
      return [...seen];
    });
    for (const wanted of ['grunt slow', 'grunt stun', 'boss slow']) assert.ok(seen.includes(wanted), wanted);
    assert.ok(!seen.includes('boss stun'));
    assert.deepEqual(
      seen.filter((each) => each.endsWith('over')),
      ['flyer over'],
    );
  });

  await t.test('the keys pick a tower and build it', async () => {
    await page.keyboard.press('Digit3');
    await page.keyboard.down('ArrowLeft');
    await play(page, 0.1);
    await page.keyboard.up('ArrowLeft');
    const frosts = () => inScene(page, ({ game }) => game.towers.filter(({ kind }) => kind === 'frost').length);
    const before = await frosts();
    await page.keyboard.press('Space');
    assert.equal(await frosts(), before + 1);
  });

  await t.test('with no towers the keep falls, and a new game begins', async () => {
    await page.tap('#clear');
    await playUntil(page, 90, ({ game }) => game.lives === 0);
    assert.equal(await page.textContent('#lives'), '0');
    await playUntil(page, 5, ({ game }) => game.lives === 20 && game.towers.length > 20);
  });
});
