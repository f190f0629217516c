// Plays the demo's heist.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { closeBrowser, inScene, onPage, openScene, play, playUntil } from './site.mjs';

after(closeBrowser);

/** Leaves one sentry in a new dungeon, at the top left of its room and looking east, with the thief `ahead` of it. */
async function stage(page, ahead) {
  await page.click('#new-dungeon');
  const setUp = ({ world, game }, ahead) => {
    const [sentry] = game.sentries;
    for (const other of game.sentries.splice(1)) world.destroyAgent(other);
    const { x, y } = world.getPosition(sentry);
    world.setPatrol(sentry, [{ x, y }]);
    world.setFacing(sentry, 1, 0);
    world.teleport(game.hero, x + ahead.x, y + ahead.y);
    return { x, y };
  };
  return inScene(page, setUp, ahead);
}

const reaches = (page, seconds, state) =>
  playUntil(page, seconds, ({ world, star }, state) => world.isInState(star, state), state);
const stateOf = (page) => inScene(page, ({ world, star }) => world.getState(star).split('.').at(-1));

test('the heist', async (t) => {
  const page = await openScene(t, 'stealth');

  await t.test('gives up a dungeon in which its autopilot is always caught', async () => {
    await inScene(page, (scene) => (scene.first = scene.game));
    for (const [id, value] of Object.entries({ cone: '360', sight: '400' })) await page.locator(`#${id}`).fill(value);
    await playUntil(page, 120, ({ game, first }) => game !== first);
    assert.deepEqual(await inScene(page, ({ caught, escapes }) => [caught, escapes]), [4, 0]);
    for (const [id, value] of Object.entries({ cone: '70', sight: '170' })) await page.locator(`#${id}`).fill(value);
  });

  await t.test('plays itself, to the gems and out', async () => {
    await playUntil(page, 240, ({ escapes }) => escapes === 1);
    assert.equal(await page.textContent('#escapes'), '1');
  });

  await t.test('leaves a thief who is hiding alone', async () => {
    await page.click('#new-dungeon');
    await page.keyboard.press('KeyX');
    await play(page, 15);
    const [hero, start] = await inScene(page, ({ world, game }) => [world.getPosition(game.hero), game.start]);
    assert.deepEqual(hero, start);
  });

  await t.test('a thief in the cone is chased, caught and sent back', async () => {
    await stage(page, { x: 90, y: 0 });
    const caught = await inScene(page, ({ caught }) => caught);
    await reaches(page, 1, 'chase');
    await playUntil(page, 3, (scene, before) => scene.caught > before, caught);
    const [hero, start] = await inScene(page, ({ world, game }) => [world.getPosition(game.hero), game.start]);
    assert.deepEqual(hero, start);
  });

  await t.test('one beside the cone is not, until the slider widens it', async () => {
    await stage(page, { x: 0, y: 90 });
    await play(page, 3);
    assert.equal(await stateOf(page), 'patrol');
    await page.locator('#cone').fill('360');
    await reaches(page, 1, 'chase');
  });
  await page.locator('#cone').fill('20');
  await page.locator('#sight').fill('40');

  await t.test('a stone draws a sentry to where it fell, and then it gives up', async () => {
    const post = await stage(page, { x: -20, y: 110 });
    const aim = { x: post.x + 96, y: post.y + 32 };
    await page.mouse.move(...(await onPage(page, aim)));
    await page.keyboard.press('Space');
    await reaches(page, 2, 'search');
    await inScene(page, ({ world, game }) => world.teleport(game.hero, game.start.x, game.start.y));
    const isNear = ({ world, star }, { x, y }) =>
      Math.hypot(world.getPosition(star).x - x, world.getPosition(star).y - y) < 20;
    await playUntil(page, 4, isNear, aim);
    await reaches(page, 15, 'patrol');
  });

  await t.test('running is heard, and sneaking is not', async () => {
    for (const [gait, state] of [
      ['sneak', 'patrol'],
      ['run', 'search'],
    ]) {
      const post = await stage(page, { x: 0, y: 80 });
      await page.click(`#gait-${gait}`);
      await page.mouse.click(...(await onPage(page, { x: post.x + 110, y: post.y + 80 })));
      await play(page, 1.2);
      assert.equal(await stateOf(page), state);
    }
  });
});
