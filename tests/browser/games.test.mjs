// Plays the demo's arena, raid, restaurant and bots, by mouse and by touch. tests/games has their AI.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { closeBrowser, goTo, inScene, onPage, openScene, PHONE, play, playUntil } from './site.mjs';

after(closeBrowser);

for (const [device, options] of Object.entries({ 'a desktop': {}, 'a phone': { ...PHONE, locale: 'zh-CN' } }))
  test(`on ${device}`, async (t) => {
    const page = await openScene(t, 'arena', options);
    const press = async (place) => {
      const [x, y] = await onPage(page, place);
      await (options.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    };
    const isHeroNear = ({ world, game }, { x, y }) => {
      const hero = world.getPosition(game.hero);
      return Math.hypot(hero.x - x, hero.y - y) < 25;
    };

    await t.test(
      '#arena: a squad is picked and marches as a wedge, and a tower goes up on the near bank only',
      async () => {
        await press(await inScene(page, ({ game }) => game.world.getPosition([...game.squads[5].members][0])));
        assert.equal(await inScene(page, ({ selected }) => selected.kind), 'archer');
        await page.click('#tool-wedge');
        await press({ x: 110, y: 110 });
        await playUntil(page, 10, ({ world, star }) => world.getGroup(star) === 0);
        const { x, y } = await inScene(page, ({ world, star }) => world.getPosition(star));
        assert.ok(Math.hypot(x - 110, y - 110) < 90, `it is at ${x}, ${y}`);

        await page.click('#tool-tower');
        for (const x of [300, 780]) await press({ x, y: 70 });
        const towers = await inScene(page, ({ game }) =>
          [...game.units.values()].filter(({ kind }) => kind === 'tower'),
        );
        assert.deepEqual(towers, [{ side: 'blue', kind: 'tower', wounds: 0 }]);
      },
    );

    await t.test('#raid: the party follows a press, and the slider lets more minions attack', async () => {
      await goTo(page, 'raid');
      await press({ x: 112, y: 432 });
      await playUntil(page, 3, isHeroNear, { x: 112, y: 432 });
      await page.locator('#attackers').fill('4');
      await playUntil(page, 40, ({ world, game }) => world.getClaimHolders('attack', game.hero).length === 4);
      assert.deepEqual(await page.locator('#minions b').allTextContents(), ['4', '4']);
    });

    await t.test('#restaurant: a guest who is sent home frees a table, and others go on paying', async () => {
      await goTo(page, 'restaurant');
      const { guest, table, place } = await playUntil(page, 20, ({ world, game }) => {
        const guest = [...game.guests].find((each) => world.isInState(each, 'eat'));
        return guest && { guest, table: world.getAgentVar(guest, 'table'), place: world.getPosition(guest) };
      });
      await press(place);
      assert.ok(
        !(await inScene(page, ({ world }, table) => world.getClaimHolders('table', table), table)).includes(guest),
      );
      await page.click('#collisions-off');
      const paid = Number(await page.textContent('#paid'));
      await play(page, 20);
      assert.ok(Number(await page.textContent('#paid')) > paid + 4);
    });

    await t.test("#bots: a press takes the visitor's bot from its brain, and with no fear nobody flees", async () => {
      await goTo(page, 'bots');
      const { x, y } = await inScene(page, ({ world, game }) => world.getPosition(game.hero));
      await press({ x: x + 60, y });
      await playUntil(page, 2, isHeroNear, { x: x + 60, y });
      assert.ok(await page.isHidden('#autopilot'));
      await page.locator('#fear').fill('0');
      await play(page, 1);
      assert.equal(await page.locator('#moods b').last().textContent(), '0');
    });
  });
