// What the demo's page does round every scene: the menu, the languages, the source and the inspector.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { load } from 'miniwits';
import { loadReplay, record } from 'miniwits/replay';
import {
  closeBrowser,
  dropFile,
  goTo,
  inScene,
  onPage,
  openScene,
  PHONE,
  play,
  playUntil,
  waitForText,
} from './site.mjs';
import { openPage, projectPath } from './support.mjs';

const SCENES =
  'horde arena raid restaurant bots stealth tower-defence fighter habits planner paths crowd flock platform'.split(' ');

after(closeBrowser);

/** Wrapping changes only spaces, and the commas, brackets and bars that go with a line's end. */
const unwrapped = (source) => source.replace(/[\s,;()|]/g, '');
const pictureOf = (page) => page.evaluate(() => document.getElementById('scene').toDataURL('image/jpeg', 0.3));
const waitForSteps = (page, id) =>
  page.waitForFunction((id) => window.demo?.playing === id && window.demo.scene.world.stepCount > 3, id);

test('on a phone, in Chinese, every scene', async (t) => {
  const page = await openScene(t, 'habits', { ...PHONE, locale: 'zh-CN' });
  const links = await page.locator('#menu a').evaluateAll((links) => links.map(({ hash }) => hash.slice(1)));
  assert.deepEqual(links, [...SCENES, 'playground']);
  assert.equal(await page.getAttribute('html', 'lang'), 'zh-Hans');

  for (const id of SCENES) {
    await t.test(`#${id} moves by itself, fits, is translated, and shows its own source`, async () => {
      await goTo(page, id);
      const opening = await pictureOf(page);
      await play(page, 0.3);
      assert.ok((await pictureOf(page)) !== opening);

      const { width, words, sources } = await page.evaluate(() => ({
        width: document.documentElement.scrollWidth,
        words: [...document.querySelectorAll('#about, #hint, #play h3')].map(({ textContent }) => textContent),
        sources: [...document.querySelectorAll('#source-file button')].map((button) => {
          button.click();
          return [button.textContent, document.getElementById('code').textContent];
        }),
      }));
      assert.equal(width, 390);
      for (const text of words) assert.match(text, /\p{Script=Han}/u);
      assert.ok(sources.length > 0);
      for (const [name, text] of sources) {
        assert.equal(unwrapped(text), unwrapped(readFileSync(projectPath(`www/src/scenes/${id}/${name}`), 'utf8')));
        assert.doesNotMatch(text, /\b(document|window)\b\./, `${name} needs no page`);
      }
    });
  }

  await t.test('changes language at the button, with a notice that is showing', async () => {
    await goTo(page, 'habits');
    await dropFile(page, 'a.txt', 'text');
    await waitForText(page, 'notice-text', '无法使用“a.txt”。它不是回放文件。地图请在“怪潮”或“寻路”场景中打开。');
    await page.tap('#language');
    assert.match(await page.textContent('#notice-text'), /^Could not use “a.txt”. It is not a replay./);
    assert.equal(await page.textContent('#forget'), 'Make it forget');
    assert.equal(await page.locator('[data-text]:empty').count(), 0);
  });

  await t.test('remembers that language after a reload', async () => {
    await page.reload();
    await page.waitForFunction(() => window.demo?.playing);
    assert.equal(await page.getAttribute('#manual', 'href'), 'manual/index.html');
    assert.equal(await page.textContent('#forget'), 'Make it forget');
  });

  await t.test("keeps the scene's link in view when the names grow longer", async () => {
    await page.tap('#language');
    await goTo(page, 'platform');
    await page.tap('#language');
    await page.waitForFunction(
      () => document.querySelector('[aria-current=page]').getBoundingClientRect().right <= 390,
    );
  });
});

test('on a phone on its side, the picture and the controls of every scene are on the screen together', async (t) => {
  const page = await openScene(t, 'habits', { ...PHONE, viewport: { width: 780, height: 360 } });
  for (const id of SCENES) {
    await goTo(page, id);
    const outside = await page
      .locator('#scene, #score > *, #actions button, #hint')
      .evaluateAll((parts) =>
        parts.map((part) => part.getBoundingClientRect()).filter(({ right, bottom }) => right > 780 || bottom > 360),
      );
    assert.deepEqual(outside, [], id);
    assert.ok((await page.locator('#scene').boundingBox()).height >= 300, id);
  }
});

test('the side panel', async (t) => {
  const page = await openScene(t, 'fighter', { permissions: ['clipboard-read', 'clipboard-write'] });
  const inspector = page.locator('miniwits-inspector');
  const isOnStar = () =>
    page.waitForFunction(() => window.demo.inspection.inspector?.selected === window.demo.scene.star);

  await t.test('copies a highlighted source, which is a working brain', async () => {
    await page.click('#tab-source');
    assert.equal(await page.locator('#code .key').first().textContent(), '"vars"');
    await page.click('#copy');
    await waitForText(page, 'copy', 'Copied');
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, await page.textContent('#code'));
    assert.ok((await load()).createWorld().defineBrain(copied) > 0);
  });

  await t.test('inspects the boss, and pausing there stops the game until the tab is left', async () => {
    await page.click('#tab-inspect');
    await isOnStar();
    await play(page, 2);
    await inspector.getByText('frenzied').filter({ visible: true }).first().waitFor();
    await inspector.getByRole('button', { name: 'Pause' }).click();
    const clocks = () => inScene(page, ({ world, game }) => [world.stepCount, game.sinceDash]);
    await inScene(page, ({ game }) => (game.sinceDash = 0));
    const before = await clocks();
    await play(page, 1);
    assert.deepEqual(await clocks(), before);
    await page.click('#tab-play');
    assert.ok(await inspector.isHidden());
    await playUntil(page, 1, ({ world }, step) => world.stepCount > step, before[0]);
  });

  await t.test('picks whoever is tapped in the picture, which is not a move in the game', async () => {
    await page.click('#tab-inspect');
    await isOnStar();
    await page.mouse.click(
      ...(await onPage(page, await inScene(page, ({ world, game }) => world.getPosition(game.hero)))),
    );
    assert.ok(await inScene(page, ({ game }) => window.demo.inspection.inspector.selected === game.hero));
    await play(page, 0.1);
    assert.ok(await page.isVisible('#autopilot'));
  });

  await t.test(
    'keeps its agent, its breakpoint and its recording through a new round, a tab and a playback',
    async () => {
      const inInspector = (read) => page.evaluate(`(${read})(demo.inspection.inspector)`);
      const hero = await inScene(page, ({ game }) => game.hero);
      await inScene(page, ({ star }) => window.demo.inspection.inspector.select(star));
      await inspector
        .locator('.box.state[data-status=running]')
        .first()
        .click({ position: { x: 14, y: 10 } });
      await inspector.getByLabel('Pause on entering').check();
      await inspector.getByLabel('for any agent').check();
      await inScene(page, ({ game }) => window.demo.inspection.inspector.select(game.hero));
      const ending = await inScene(page, ({ world }) => world.hash());

      await page.click('#tab-play');
      await page.click('#again');
      assert.equal(await inInspector(({ selected }) => selected), hero);
      await page.evaluate(() => window.demo.advance(30));
      await inspector.getByText(/^Paused: agent/).waitFor();
      await isOnStar();

      const live = await pictureOf(page);
      await page.click('#last-round');
      await waitForText(page, 'replay-name', 'The end of the last round');
      await isOnStar();
      const pictures = [live];
      for (const end of ['firstStep', 'lastStep']) {
        await inInspector(`({ replay }) => (replay.seek(replay.${end}), demo.advance(0))`);
        pictures.push(await pictureOf(page));
      }
      assert.equal(new Set(pictures).size, 3, 'the main picture shows the replay');
      const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save-replay')]);
      const saved = loadReplay(await load(), readFileSync(await download.path()));
      while (saved.advance());
      assert.equal(saved.world.hash(), ending);

      await page.click('#play-back');
      await inspector.locator('.box.breaks').waitFor();
    },
  );

  await t.test('follows the menu to another scene, whose saved replay plays as it was', async () => {
    await goTo(page, 'stealth');
    await isOnStar();
    await play(page, 12);
    const hash = await inScene(page, ({ world }) => world.hash());
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save-replay')]);
    await dropFile(page, 'saved', readFileSync(await download.path()));
    await waitForText(page, 'replay-name', 'saved');
    const ending = await page.evaluate(() => {
      const { replay } = window.demo.inspection.inspector;
      while (replay.advance());
      return [replay.world.hash(), replay.divergence];
    });
    assert.deepEqual(ending, [hash, null]);
    await page.click('#play-back');
    await isOnStar();
  });

  await t.test("opens a game's replay with its names as text, and refuses a damaged one", async () => {
    const name = '<img class=stray src=x>';
    const world = (await load()).createWorld();
    const recorder = record(world);
    const brain = world.defineBrain({ root: { type: 'StateMachine', states: { [name]: {} } } });
    world.createAgent({ x: 0, y: 0, brain });
    world.step(30);
    const bytes = recorder.save();

    await page.click('#tab-play');
    await dropFile(page, 'cut.replay', bytes.subarray(0, 40));
    await page.waitForSelector('#notice-text:has-text("Could not use “cut.replay”")');
    assert.ok(await page.isVisible('#about'));
    await playUntil(
      page,
      1,
      ({ world }, step) => world.stepCount > step,
      await inScene(page, ({ world }) => world.stepCount),
    );

    await dropFile(page, name, bytes);
    await waitForText(page, 'replay-name', name);
    await page.evaluate(() => window.demo.inspection.inspector.replay.seek(20));
    await inspector.getByText(name).first().waitFor({ state: 'attached' });
    assert.equal(await page.locator('.stray').count(), 0);
  });
});

test('it runs by its own clock under a sub-path, and fetches the editor only for the playground', async (t) => {
  const page = await openPage(t, { folder: 'dist', path: 'www/#habits', within: 'www/', ...PHONE });
  const hasEditor = async () => {
    const addresses = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const files = addresses.map((address) => projectPath(`dist${new URL(address).pathname}`));
    return files.some((file) => file.endsWith('.js') && readFileSync(file, 'utf8').includes('cm-scroller'));
  };
  await waitForSteps(page, 'habits');
  assert.equal(await hasEditor(), false);
  await goTo(page, 'playground');
  assert.equal(await hasEditor(), true);
  await page.goBack();
  await waitForSteps(page, 'habits');
});

test('it opens from a file, baker and all', async (t) => {
  const page = await openPage(t, {
    folder: 'dist/www',
    isServed: false,
    path: 'index.html#crowd',
    within: '',
    ...PHONE,
  });
  await waitForSteps(page, 'crowd');
});
