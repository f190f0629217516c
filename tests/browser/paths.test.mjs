import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import {
  closeBrowser,
  dropFile,
  dropFiles,
  goTo,
  inScene,
  onPage,
  openScene,
  play,
  playUntil,
  waitForText,
} from './site.mjs';
import { createLevel } from '../bake/levels.mjs';
import { gltfOf, toGlb } from '../formats/gltf.mjs';
import { projectPath, YARD } from './support.mjs';

after(closeBrowser);

const sample = (path) => readFileSync(projectPath(`tests/fixtures/files/${path}`), 'utf8');
const wallsOf = (page) => inScene(page, ({ board }) => board.grid.walls.join(''));
const findPath = (page) => playUntil(page, 20, ({ path }) => path && { status: path.status, cost: path.cost });

async function drag(page, from, to) {
  await page.mouse.move(...(await onPage(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onPage(page, to)), { steps: 2 });
  await page.mouse.up();
}

test('the paths scene', async (t) => {
  const page = await openScene(t, 'paths');
  async function open(files, name = Object.keys(files)[0]) {
    await dropFiles(page, files);
    await waitForText(page, 'level-name', name);
  }

  await t.test('each method searches in turn, and the better ones light up less for much the same path', async () => {
    const found = {};
    for (const method of ['astar', 'landmarks', 'hierarchical', 'jps']) {
      const { cost, frames } = await playUntil(
        page,
        15,
        ({ race, path }, method) => race.method === method && path && { cost: path.cost, frames: race.frames },
        method,
      );
      found[method] = { cost, frames, nodes: await inScene(page, ({ painter }) => painter.nodes) };
    }
    for (const { cost, nodes } of Object.values(found))
      assert.ok(nodes > 0 && Math.abs(cost / found.astar.cost - 1) < 0.1);
    for (const method of ['landmarks', 'jps'])
      assert.ok(found[method].nodes < found.astar.nodes && found[method].frames < found.astar.frames, method);
    assert.deepEqual(
      await page.locator('#results b').allTextContents(),
      Object.values(found).map(({ frames }) => `${frames}`),
    );
  });

  await t.test(
    'on a Moving AI map, the ends are dragged, a drawn wall shuts the door, and erasing opens another',
    async () => {
      await open({
        'yard.map': Buffer.from(`\ufeff${YARD.replaceAll('\n', '\r\n')}`, 'utf16le'),
        'yard.map.scen': 'version 1',
      });
      const ends = await inScene(page, ({ race }) => race.ends);
      ends.sort((a, b) => a.x - b.x);
      await drag(page, ends[0], { x: 5.5, y: 2.5 });
      await drag(page, ends[1], { x: 10.5, y: 2.5 });
      assert.ok((await findPath(page)).cost > 10);
      await drag(page, { x: 7.5, y: 7.5 }, { x: 9.5, y: 7.5 });
      assert.equal((await findPath(page)).status, 'unreachable');
      await page.mouse.move(...(await onPage(page, { x: 8.5, y: 2.5 })));
      await page.keyboard.press('Digit3');
      await page.keyboard.press('Space');
      assert.deepEqual(await findPath(page), { status: 'found', cost: 5 });
      assert.equal(await page.textContent('#method'), 'Landmarks');
    },
  );

  await t.test('arrays open, and their walls and floor can be swapped', async () => {
    await open({ 'cellar.csv': sample('cellar.csv') });
    assert.equal(await wallsOf(page), '11111101011010111111');
    await open({ 'drawn.txt': '# #\n  #\n' });
    assert.equal(await wallsOf(page), '101001');
    await open({ 'rows.json': '[[0, 1, 1], [0, 0, 0]]' });
    await page.click('#invert');
    assert.equal(await wallsOf(page), '100111');
  });

  await t.test('Tiled and LDtk open with the files that they need, in any order', async () => {
    await open(
      {
        'stone.tsx': sample('tiles/stone.tsx'),
        'guard.tx': sample('objects/guard.tx'),
        'keep.tmx': sample('keep.tmx'),
      },
      'keep.tmx',
    );
    assert.equal(await page.textContent('#layer :checked'), 'Walls');
    assert.equal((await findPath(page)).status, 'found');
    await open({ 'Hall.ldtkl': sample('keep/Hall.ldtkl'), 'keep.ldtk': sample('keep.ldtk') }, 'keep.ldtk');
    assert.equal(await page.textContent('#layer :checked'), 'Hall / Ground');
    assert.equal((await findPath(page)).status, 'found');
  });

  await t.test('names are shown as text, layers can be chosen, and hexagons have no jump points', async () => {
    const [name, layer] = ['<img src=x onerror=alert(1)>地图.tmj', '<b>墙</b> {name} &amp;'];
    const layers = [
      [layer, [0, 1, 0, 0, 0, 0]],
      ['ground', [7, 7, 7, 7, 7, 8]],
    ].map(([name, data]) => ({ type: 'tilelayer', name, width: 3, height: 2, data }));
    const shape = { orientation: 'hexagonal', staggeraxis: 'y', staggerindex: 'odd', hexsidelength: 16 };
    await open({ [name]: JSON.stringify({ ...shape, width: 3, height: 2, tilewidth: 28, tileheight: 32, layers }) });
    assert.deepEqual(await page.locator('#layer option').allTextContents(), [layer, 'ground']);
    assert.equal(await page.locator('#sections img, #layer b').count(), 0);
    assert.equal(await wallsOf(page), '010000');
    await page.selectOption('#layer', '1');
    assert.equal(await wallsOf(page), '000001');
    assert.equal((await findPath(page)).status, 'found');
    await page.click('#choice-jps');
    assert.equal(await page.textContent('#notice-text'), 'This method does not suit this map');
    await page.click('#choice-astar');
    assert.ok(await page.isHidden('#notice'));
  });

  await t.test('a dropped map outlasts new caves and a visit to another scene', async () => {
    const [name, walls] = [await page.textContent('#level-name'), await wallsOf(page)];
    await page.click('#new-caves');
    await page.click('#reopen');
    await waitForText(page, 'level-name', name);
    await goTo(page, 'habits');
    await goTo(page, 'paths');
    assert.deepEqual([await page.textContent('#level-name'), await wallsOf(page)], [name, walls]);
  });

  await t.test('a bad file gives a message that names the cause, and the scene goes on', async () => {
    const refusals = [
      ['empty.tmx', '', /empty/],
      ['cut.map', YARD.slice(0, -30), /Line 12: the file ends after 7 of its 9 rows/],
      ['<i>cut</i>.tmx', sample('keep.tmx').slice(0, 400), /“<i>cut<\/i>.tmx”.*XML/],
      ['keep.ldtk', sample('keep.ldtk'), /Hall.ldtkl.*drop it together with the map/],
      ['ragged.csv', '0,1,0\n0,1', /Line 2: it has 2 cells/],
      ['solid.json', '[[1, 1]]', /all wall/],
      ['photo.png', Buffer.from('89504e470d0a1a0a0000000d', 'hex'), /^Could not use “photo.png”. It is binary.*\.$/],
    ];
    for (const [name, data, cause] of refusals) {
      await dropFile(page, name, data);
      await page.waitForFunction((name) => document.getElementById('notice-text').textContent.includes(name), name);
      assert.match(await page.textContent('#notice-text'), cause);
    }
    assert.equal(await page.locator('#notice i').count(), 0);
    const before = await inScene(page, ({ world }) => world.stepCount);
    await play(page, 1);
    assert.ok((await inScene(page, ({ world }) => world.stepCount)) > before);
    assert.equal(await wallsOf(page), '000001');

    await dropFile(page, 'cut.map', YARD.slice(0, -30));
    await page.click('#language');
    assert.match(await page.textContent('#notice-text'), /第 12 行：文件提前结束/);
  });

  await t.test('a 3D level is baked, a jump links its island, and the caves come back', async () => {
    const level = createLevel();
    level.floor(0, 0, 20, 12, 0);
    level.box(12, 4, 18, 10, 0, 1);
    await open({ 'yard.glb': toGlb(gltfOf(level)) });
    const status = () => inScene(page, ({ levelView }) => levelView.level.path.status);
    const press = async (x, y) => page.mouse.click(...(await onPage(page, { x, y })));
    assert.equal(await status(), 'found');
    await press(15, 7);
    assert.equal(await status(), 'unreachable');
    await page.fill('#jumpHeight', '1');
    await page.waitForFunction(() => window.demo.scene.levelView.level.mesh.links);
    await press(15, 7);
    await playUntil(page, 20, ({ world, star }) => world.getMoveStatus(star) === 'arrived');
    assert.equal(await inScene(page, ({ world, star }) => Math.round(world.getHeight(star))), 1);

    await page.click('#new-caves');
    assert.equal((await findPath(page)).status, 'found');
    assert.ok(await page.isHidden('#jumpHeight'));
  });
});
