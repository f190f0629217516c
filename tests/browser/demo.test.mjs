// Plays the built demo in Chromium.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { closeBrowser, dropFile, openDemo, projectPath, steps, waitForText, YARD } from './support.mjs';

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
/** In the yard's two rooms, with the wall between them. */
const [WEST, EAST] = [
  { x: 80, y: 80 },
  { x: 432, y: 48 },
];

after(closeBrowser);

async function openYard(t, options) {
  const page = await openDemo(t, options);
  await dropFile(page, 'yard.map', YARD);
  await waitForText(page, 'level-name', 'yard.map');
  return page;
}

function onPage(page, place) {
  return page.evaluate((place) => {
    const { x, y } = window.demo.camera.toScreen(place);
    const { left, top } = document.getElementById('scene').getBoundingClientRect();
    return [left + x, top + y];
  }, place);
}

/** Fails if the hero is seen in a wall on the way. */
function heroReaches(page, place) {
  return page.waitForFunction((place) => {
    const { hero, level } = window.demo.scene;
    const { x, y } = hero.position;
    if (level.walls[Math.floor(y / 32) * level.width + Math.floor(x / 32)]) throw new Error(`in a wall at ${x}, ${y}`);
    return Math.hypot(x - place.x, y - place.y) < 20;
  }, place);
}

test('it opens on the SIMD build, already moving, and shows what the AI costs', async (t) => {
  const page = await openDemo(t);
  assert.equal(await page.textContent('#build'), 'SIMD build');
  const start = await page.evaluate(() => window.demo.scene.hero.position);
  await page.waitForFunction(({ x, y }) => {
    const now = window.demo.scene.hero.position;
    return Math.hypot(now.x - x, now.y - y) > 64;
  }, start);
  await page.waitForFunction(() => Number(document.getElementById('total-ms').textContent) > 0);
  assert.ok((await page.locator('#stages tr').count()) >= 6);
  assert.equal(await page.locator('[data-text]:empty').count(), 0, 'every label has its words');
  // The horde's colour is on both canvases: as agents, and as the avoidance stage's bars.
  await page.waitForFunction(() =>
    ['scene', 'graph'].every((id) => {
      const canvas = document.getElementById(id);
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).includes(0xffb0e045);
    }),
  );
});

test('it works under a sub-path', async (t) => {
  await steps(await openDemo(t, { folder: 'dist', path: 'www/' }), 5);
});

test('the horde closes in on the hero, who fells those that arrive', async (t) => {
  const page = await openDemo(t);
  await page.locator('#count').fill('500');
  const closing = await page.evaluateHandle(() => {
    const { world, horde, hero } = window.demo.scene;
    world.timeScale = 4;
    world.setTraits(hero.id, { speed: 1 });
    const first = [...horde.agents];
    const distance = (agent) => {
      const { x, y } = world.isAlive(agent) ? world.getPosition(agent) : hero.position;
      return Math.hypot(x - hero.position.x, y - hero.position.y);
    };
    const total = () => first.reduce((sum, agent) => sum + distance(agent), 0);
    const before = total();
    return () => total() < 0.7 * before && first.some((agent) => !world.isAlive(agent));
  });
  await page.waitForFunction((hasClosed) => hasClosed(), closing);
  assert.equal(await page.evaluate(() => window.demo.scene.horde.agents.length), 500);
});

test('a guard patrols, chases, attacks, goes home and patrols again', async (t) => {
  const page = await openDemo(t);
  await page.locator('#count').fill('0');
  const scene = await page.evaluateHandle(() => window.demo.scene);
  const reaches = (state) => page.waitForFunction(([{ seen }, state]) => seen.at(-1) === state, [scene, state]);
  await scene.evaluate((scene) => {
    const { world, hero, guards } = scene;
    const { id } = guards.at(-1);
    world.timeScale = 4;
    world.setTraits(hero.id, { speed: 1 });
    scene.seen = [world.getState(id)];
    world.on('state', (agent, to) => agent === id && scene.seen.push(to));
    const { x, y } = world.getPosition(id);
    world.teleport(hero.id, x, y);
  });
  await reaches('attack');
  await page.waitForFunction(() =>
    ['hits', 'guards-attack'].every((id) => document.getElementById(id).textContent > 0),
  );
  await scene.evaluate(({ world, hero }) => world.teleport(hero.id, 48, 48));
  await reaches('patrol');
  assert.deepEqual(await scene.evaluate(({ seen }) => seen), ['patrol', 'chase', 'attack', 'chase', 'home', 'patrol']);
});

for (const [name, options, point] of [
  ['the mouse', {}, (page, [x, y]) => page.mouse.move(x, y)],
  ['a touch', PHONE, (page, [x, y]) => page.touchscreen.tap(x, y)],
]) {
  test(`${name} leads the hero round a wall and through the horde`, async (t) => {
    const page = await openYard(t, options);
    await page.evaluate(() => (window.demo.scene.world.timeScale = 3));
    for (const place of [WEST, EAST]) {
      await point(page, await onPage(page, place));
      await heroReaches(page, place);
    }
  });
}

test('the slider sets the size of the horde', async (t) => {
  const page = await openDemo(t);
  for (const [count, shown] of [
    [10000, '10,000'],
    [0, '0'],
    [300, '300'],
  ]) {
    await page.locator('#count').fill(`${count}`);
    await steps(page, 3);
    assert.equal(await page.textContent('#count-value'), shown);
    assert.equal(
      await page.evaluate(() => window.demo.scene.world.agentCount - window.demo.scene.guards.length - 1),
      count,
    );
  }
});

test('a dropped map becomes the level, with as many agents as fit', async (t) => {
  const page = await openYard(t);
  assert.equal(await page.textContent('#level-size'), '16 × 9');
  assert.equal(await page.textContent('#count-value'), '132');
  assert.match(await page.textContent('#count-note'), /room for no more/);
  assert.ok(await page.isHidden('#drop-target'));

  await dropFile(page, 'one cell.map', 'type octile\nheight 1\nwidth 1\nmap\n.\n');
  await waitForText(page, 'level-size', '1 × 1');
  await steps(page, 10);

  await page.click('#new-town');
  await waitForText(page, 'count-value', '3,000');
});

test('on a phone the page fits, and a button picks the map', async (t) => {
  const page = await openDemo(t, PHONE);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.tap('#open')]);
  await chooser.setFiles(projectPath('tests/browser/yard.map'));
  await waitForText(page, 'level-size', '16 × 9');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test('a bad file gives a message, and the scene goes on', async (t) => {
  const page = await openDemo(t);
  const scene = await page.evaluateHandle(() => window.demo.scene);
  await dropFile(page, 'ragged.map', YARD.replace('TT', 'T'));
  await waitForText(
    page,
    'notice-text',
    'Could not use “ragged.map”. Line 7: the row has 15 cells, but the width is 16.',
  );
  assert.ok(await page.isVisible('#notice'));
  await steps(page, 10);
  assert.ok(await scene.evaluate((scene) => scene === window.demo.scene));

  await dropFile(page, 'mended.map', YARD);
  await page.waitForSelector('#notice', { state: 'hidden' });
});

test('markup in a file or its name stays text', async (t) => {
  const page = await openDemo(t);
  const name = '<i class="stray">{reason} $& 地图.map';
  await dropFile(page, name, YARD);
  await waitForText(page, 'level-name', name);
  await dropFile(page, name, '<b class="stray">');
  await page.waitForSelector('#notice');
  const message = await page.textContent('#notice-text');
  assert.ok(message.includes(name) && message.includes('<b class="stray">'), message);
  assert.equal(await page.locator('.stray').count(), 0);
});

test("it speaks the browser's language until the button changes it", async (t) => {
  const page = await openDemo(t, { locale: 'zh-CN' });
  await dropFile(page, 'a.map', '');
  await waitForText(page, 'notice-text', '无法使用“a.map”。文件是空的。');
  assert.equal(await page.getAttribute('html', 'lang'), 'zh-Hans');
  await page.click('#language');
  await waitForText(page, 'notice-text', 'Could not use “a.map”. The file is empty.');
  await waitForText(page, 'level-name', 'Generated town');
  assert.equal(await page.textContent('#open'), 'Open a .map');
});
