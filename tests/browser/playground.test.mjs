// The brain editor in the demo.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import {
  box,
  brainOf,
  checked,
  create,
  dragTo,
  drop,
  field,
  offer,
  openPlayground,
  pick,
  press,
  ready,
  retype,
  textOf,
} from './editor.mjs';
import { PHONE, closeBrowser, play, playUntil } from './site.mjs';
import { projectPath } from './support.mjs';

/* global editor */

after(closeBrowser);

const machine = (state, node) => JSON.stringify({ root: { type: 'StateMachine', states: { [state]: { do: node } } } });
const typesOf = async (page) => (await brainOf(page)).root.children.map(({ type }) => type);
const firstState = () => editor.world.getState(editor.workspace.runner.yard.creatures[0]);

async function waitToLight(page, label) {
  await page.evaluate(() => (editor.workspace.runner.hurry(), editor.draw()));
  await box(page, label).and(page.locator('[data-status=running]')).waitFor();
}

test('on a desktop', async (t) => {
  const page = await openPlayground(t, { permissions: ['clipboard-read', 'clipboard-write'] });
  const graph = page.locator('.canvas');

  await t.test('a two-phase boss is built by mouse alone, and fights', async () => {
    await page.evaluate(() => addEventListener('keydown', () => (window.hasTyped = true), true));
    await create(page, 'Blank brain');
    await press(page, 'Variables');
    await field(page, 'Add Variables').click();
    await dragTo(page, offer(page, 'StateMachine'), box(page, 'Wait'));
    await dragTo(page, offer(page, 'State'), graph, 0.1);
    await dragTo(page, box(page, 'state1').locator('.port'), box(page, 'state2'));
    await pick(page, 'when', 'hp', '<', '50');

    await dragTo(page, offer(page, 'Selector'), box(page, 'state1'));
    await box(page, 'state1').dblclick();
    await dragTo(page, offer(page, 'Chase'), box(page, 'children'));
    await field(page, 'follow').selectOption('true');
    await dragTo(page, offer(page, 'Attack'), box(page, 'Chase'), 0.1);
    await box(page, 'Selector').click();
    await press(page, 'Copy');
    await press(page, 'root');
    await box(page, 'state2').dblclick();
    await press(page, 'Paste');
    await press(page, 'Skills');
    await field(page, 'Add Skills').click();
    await page.locator('.card').last().getByLabel('range').click();
    await page.getByRole('option', { name: '200', exact: true }).click();
    await box(page, 'Attack skill1').click();
    await pick(page, 'skill', 'skill2');
    await press(page, 'root');

    const phase = (skill) => ({
      type: 'Selector',
      children: [
        { type: 'Attack', skill },
        { type: 'Chase', follow: true },
      ],
    });
    assert.deepEqual((await brainOf(page)).root.states, {
      state1: { transitions: [{ to: 'state2', when: 'hp < 50' }], do: phase('skill1') },
      state2: { do: phase('skill2') },
    });
    await checked(page);
    await page.evaluate(() => {
      const { world, hero, creatures } = editor.workspace.runner.yard;
      window.blows = [];
      world.on('attack', (boss, target, skill) => boss === creatures[0] && target === hero && window.blows.push(skill));
    });
    await playUntil(page, 30, () => window.blows.includes('skill1'));
    await waitToLight(page, 'state1');
    for (let blow = 0; blow < 3; blow++) await press(page, 'Hurt');
    await playUntil(page, 30, () => window.blows.includes('skill2'));
    await waitToLight(page, 'state2');
    assert.equal(await page.evaluate(() => window.hasTyped), undefined);
  });

  await t.test('the yard heals, spawns, makes noise, and pauses on a breakpoint', async () => {
    await press(page, 'Heal');
    await press(page, 'Spawn');
    const healths = await page.evaluate(() =>
      editor.workspace.runner.yard.creatures.map((one) => editor.world.getVar(one, 'hp')),
    );
    assert.deepEqual(healths, [60, 100, 100]);
    await page.getByLabel('File').selectOption('machine.json');
    await box(page, 'look').click();
    await page.getByLabel('Pause on entering').check();
    await page.getByLabel('for any agent').check();
    await playUntil(page, 1, () => editor.world.stepCount > 6);
    await waitToLight(page, 'roam');
    await press(page, 'Noise');
    await playUntil(page, 1, () => editor.world.paused);
    await waitToLight(page, 'look');
    await page.getByText(/^Paused: agent \d+ entered "look"/).waitFor();
  });

  await t.test('WASD walks the hero, but not while a field is being typed in', async () => {
    const walked = async () => {
      await page.evaluate(() => {
        const { yard } = editor.workspace.runner;
        yard.world.paused = false;
        yard.creatures.forEach((each) => yard.world.setBrainEnabled(each, false));
        yard.world.teleport(yard.hero, 200, 208);
        yard.sendHero({ x: 200, y: 208 });
      });
      await page.keyboard.down('KeyD');
      await play(page, 0.5);
      await page.keyboard.up('KeyD');
      await play(page, 0.5);
      return page.evaluate(() => editor.world.getPosition(editor.workspace.runner.yard.hero).x - 200);
    };
    assert.ok(Math.abs((await walked()) - 40) < 10);
    await page.locator('.palette input').focus();
    assert.ok(Math.abs(await walked()) < 1);
    await page.keyboard.press('Backspace');
  });

  await t.test('the keyboard adds, moves, copies and undoes, and a drag reorders', async () => {
    await retype(page, '{ "root": { "type": "Selector", "children": [\n  { "type": "Flee" } // Kept.\n] } }');
    await press(page, 'Graph');
    await box(page, 'Flee').click();
    await page.keyboard.type('/goh\n');
    await page.keyboard.press('Alt+ArrowUp');
    assert.match(await textOf(page), /"GoHome" },\n {2}{ "type": "Flee" } \/\/ Kept.\n/);
    for (const key of ['ArrowDown', 'ControlOrMeta+x', 'ArrowRight', 'ControlOrMeta+v', 'ControlOrMeta+v'])
      await page.keyboard.press(key);
    assert.equal((await textOf(page)).match(/"Flee" },? \/\/ Kept./g).length, 2);
    await page.keyboard.press('ControlOrMeta+z');
    await dragTo(page, box(page, 'Flee'), box(page, 'GoHome'), 0.1);
    assert.match(await textOf(page), /"Flee" }, \/\/ Kept.\n {2}{ "type": "GoHome" }\n/);
    await page.keyboard.press('Delete');
    assert.deepEqual(await typesOf(page), ['GoHome']);
    await page.keyboard.press('ControlOrMeta+z');
    await page.keyboard.press('ControlOrMeta+Shift+z');
    assert.deepEqual(await typesOf(page), ['GoHome']);
  });

  await t.test('a utility option gets a curve that bends, and a planner its facts', async () => {
    await create(page, 'Example: utility.json');
    await box(page, 'hide').click();
    await field(page, 'Add considerations').click();
    await dragTo(page, page.locator('.plot'), page.locator('.plot'), 0.75);
    const [{ curve, exponent }] = (await brainOf(page)).root.options.hide.considerations;
    assert.ok(curve === 'power' && exponent > 1.5 && exponent < 3, `${curve} ${exponent}`);

    await dragTo(page, offer(page, 'Planner'), box(page, 'TakeCover'));
    await box(page, 'goal1').click();
    await field(page, 'Add wants').click();
    await field(page, 'Value').fill('>= 2');
    await box(page, 'action1').click();
    await field(page, 'Add add').click();
    const { actions, goals } = (await brainOf(page)).root.options.hide.do;
    assert.deepEqual(
      [actions.action1.do.type, actions.action1.add, goals.goal1.wants],
      ['TakeCover', { energy: 1 }, { energy: '>= 2' }],
    );
    await checked(page);
    assert.equal(await page.locator('.faults button').count(), 0);
  });

  await t.test(
    'a fault is marked on its node, in its form and in the text, while the last sound brain runs',
    async () => {
      await retype(page, machine('睡觉', { type: 'Wait' }));
      await checked(page);
      await retype(page, machine('hunt', { type: 'Chsae' }));
      await page.getByText('Line 1: unknown node type "Chsae"; did you mean "Chase"?').waitFor();
      assert.equal(await page.textContent('.cm-lintRange-error'), 'Chsae');
      assert.equal(await playUntil(page, 1, firstState), '睡觉');
      await page.keyboard.press('ControlOrMeta+Shift+M');
      await page.click('.cm-diagnosticAction');
      await checked(page);
      assert.equal(await playUntil(page, 1, firstState), 'hunt');

      await press(page, 'Graph');
      await box(page, 'hunt').dblclick();
      await box(page, 'Chase').click();
      await field(page, 'speed').pressSequentially('pace');
      await box(page, 'Chase').locator('.badge').waitFor();
      await page.locator('.form').getByText('unknown name "pace"').waitFor();
      await press(page, 'root');
      await box(page, 'hunt').locator('.badge').waitFor();
    },
  );

  await t.test('the text completes from the schema, with its descriptions', async () => {
    await retype(page, '{ "root": { "type":  } }');
    for (let step = 0; step < 4; step++) await page.keyboard.press('ArrowLeft');
    await page.keyboard.type('"GoH');
    await page.waitForSelector('.cm-completionInfo:has-text("Goes back to where")');
    await page.click('.cm-completionLabel:has-text("GoHome")');
    assert.equal(await textOf(page), '{ "root": { "type": "GoHome" } }');
    await press(page, 'Graph');
  });

  await t.test('a dropped file shows its markup as text, and is saved as the same bytes', async () => {
    const name = '<img class=stray src=x>';
    const bytes = Buffer.from(`\ufeff// 注释\r\n${machine(name, { type: name })}\r\n`, 'utf16le');
    await drop(page, { 'a.json': bytes });
    await box(page, name).click();
    await page.getByText(`Line 2: unknown node type "${name}"`).waitFor();
    assert.equal(await page.locator('.stray').count(), 0);
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save')]);
    assert.deepEqual(readFileSync(await download.path()), bytes);
  });

  await t.test('a behavior3 tree is converted, and a foreign file refused', async () => {
    await drop(page, { 'sentry.json': readFileSync(projectPath('tests/fixtures/files/trees/sentry.json')) });
    await page.waitForFunction(() => editor.workspace.document.name === 'sentry.brain.json');
    assert.deepEqual(await page.evaluate(() => editor.workspace.faults), []);
    assert.ok((await page.locator('.viewport .box').count()) > 3);
    await drop(page, { 'a.png': Buffer.from('\x89PNG\r\n\x1a\n\0\0', 'latin1') });
    await page.getByText('Could not use “a.png”. It is not UTF-8 text.').waitFor();
  });

  await t.test('drafts outlast a reload, and neither an example nor a dropped file replaces one unasked', async () => {
    await page.getByLabel('File').selectOption('utility.json');
    const draft = await textOf(page);
    await page.reload();
    await ready(page);
    assert.equal(await textOf(page), draft);
    await create(page, 'Example: utility.json');
    await press(page, 'Cancel');
    await drop(page, { 'utility.json': machine('other', { type: 'Wait' }) });
    await press(page, 'Keep both');
    await box(page, 'other').waitFor();
    await page.getByLabel('File').selectOption('utility.json');
    assert.equal(await textOf(page), draft);
  });

  await t.test('brains of 500 nodes stay responsive', async () => {
    const branch = (at) => ({
      type: 'Sequence',
      children: [{ type: 'Condition', when: `time > ${at}` }, ...['Face', 'Flee', 'GoHome'].map((type) => ({ type }))],
    });
    const state = (at) => [
      `s${at}`,
      { do: { type: 'Flee' }, transitions: [1, 7].map((by) => ({ to: `s${(at + by) % 250}`, after: by })) },
    ];
    const roots = {
      'tree.json': [
        { type: 'Selector', children: Array.from({ length: 100 }, (_, at) => branch(at)) },
        501,
        'time > 50',
      ],
      'states.json': [
        { type: 'StateMachine', states: Object.fromEntries(Array.from({ length: 250 }, (_, at) => state(at))) },
        251,
        's0',
      ],
    };
    // The page's own time on the processor, which other tests do not add to.
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = async () =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
    for (const [name, [root, boxes, label]] of Object.entries(roots)) {
      const start = await busy();
      await drop(page, { [name]: JSON.stringify({ root }, null, 2) });
      await page.waitForFunction((name) => editor.workspace.document.name === name, name);
      const opening = (await busy()) - start;
      assert.equal(await page.locator('.viewport .box').count(), boxes);
      await box(page, label).click();
      await field(page, 'comment').focus();
      const before = await busy();
      await page.keyboard.type('abcde');
      const keystroke = ((await busy()) - before) / 5;
      assert.match(await textOf(page), /"comment": "abcde"/);
      t.diagnostic(`${name}: ${Math.round(1000 * opening)} ms to open, ${Math.round(1000 * keystroke)} ms a keystroke`);
      assert.ok(opening < 2 && keystroke < 0.25, `${name}: ${opening} s and ${keystroke} s`);
    }
  });
});

test('on a phone, in Chinese, it fits either way up, adds by a tap, and words its faults', async (t) => {
  const page = await openPlayground(t, { ...PHONE, locale: 'zh-CN' });
  const tab = (name) => page.locator('.panels').getByRole('tab', { name }).tap();
  await create(page, '示例：tree.json');
  await tab('添加');
  await offer(page, '等待').tap();
  await tab('编辑');
  await field(page, '秒数').fill('-1');
  await page.locator('.form').getByText('不能为负数').waitFor();
  assert.deepEqual((await brainOf(page)).root.children.at(-1), { type: 'Wait', seconds: -1 });
  await tab('运行');
  for (const viewport of [{ width: 780, height: 360 }, PHONE.viewport]) {
    await page.setViewportSize(viewport);
    for (const { x, y, width, height } of await Promise.all(
      ['.toolbar', '.canvas', '.dock'].map((part) => page.locator(part).boundingBox()),
    ))
      assert.ok(height > 30 && x + width <= viewport.width && y + height <= viewport.height + 1);
  }
  await page.tap('#language');
  await page.locator('.faults').getByText('must not be negative').waitFor();
});
