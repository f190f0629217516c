// The brain editor as `miniwits edit` serves it: on a folder's files, and live on a game.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { SCHEMA, everyBrain, startEditing, until } from '../editor/support.mjs';
import { DESKTOP, box, brainOf, create, dragTo, field, offer, pick, press, ready } from './editor.mjs';
import { closeBrowser, openAddress, openPage } from './support.mjs';

/* global editor, world, orc */

after(closeBrowser);

const ORC = `// An orc.
{
  "vars": { "hp": 100, "pace": 10 },
  "root": {
    "type": "StateMachine",
    "states": {
      "calm": { "transitions": [{ "to": "angry", "when": "hp < 50" }] }, // At first.
      "angry": {}
    }
  }
}
`.replaceAll('\n', '\r\n');

test("on a project's folder", async (t) => {
  const samples = everyBrain().map(([, text], at) => [`samples/${at}.json`, text]);
  const { url, address, folder } = await startEditing(t, { 'orc.json': ORC, ...Object.fromEntries(samples) });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const page = await openAddress(t, url, { ...DESKTOP, expected: /412/ });
  await ready(page);

  await t.test(
    'every ready-made and documented brain is drawn, has forms, and is saved as the same bytes',
    async () => {
      const problems = await page.evaluate(
        async (names) => {
          const { workspace } = editor;
          const problems = [];
          for (const name of names) {
            workspace.show(workspace.library.documents.get(name));
            const { shadowRoot } = document.querySelector('miniwits-editor');
            const ids = Array.from(shadowRoot.querySelectorAll('.viewport [data-id]'), ({ dataset }) => dataset.id);
            for (const id of [...ids.slice(0, 4), '["vars"]', '["skills"]']) workspace.select(JSON.parse(id));
            if (ids.length === 0 || workspace.document.isUnsaved || !(await workspace.files.save(workspace.document)))
              problems.push(name);
          }
          return problems;
        },
        samples.map(([name]) => name),
      );
      assert.deepEqual(problems, []);
      for (const [name, text] of samples) assert.equal(read(name), text);
    },
  );

  await t.test('a game in a browser is listed, lit, paused, changed and replayed', async (t) => {
    const game = await openPage(t, { folder: '.', path: 'tests/browser/blank.html', within: '' });
    await game.evaluate(
      async ([address, text]) => {
        const [{ load }, { connectEditor }] = await Promise.all(
          ['/pkg/index.js', '/pkg/link.js'].map((path) => import(path)),
        );
        window.world = (await load()).createWorld();
        connectEditor(world, address);
        world.defineAction('roar', { start: () => ((window.hasRoared = true), 'running') });
        world.defineCondition('isCornered', () => false);
        window.orc = world.createAgent({ x: 0, y: 0, brain: world.defineBrain(text) });
        setInterval(() => world.tick(1 / 20), 50);
      },
      [address, ORC],
    );

    await page.getByRole('option', { name: /orc.json calm/ }).click();
    await box(page, 'calm').and(page.locator('[data-status=running]')).waitFor();
    await box(page, 'angry').click();
    await page.getByLabel('Pause on entering').check();
    await page.getByRole('tab', { name: 'Variables' }).click();
    await page.locator('.dock').getByLabel('hp').fill('20');
    await page.keyboard.press('Enter');
    await page.getByText(/Paused: agent \d+ entered "angry"/).waitFor();
    await page.locator('.explanation').getByText('because hp < 50 (hp = 20)').waitFor();
    await page.getByLabel('Pause on entering').uncheck();
    await press(page, 'Play');

    await offer(page, 'isCornered').waitFor();
    await dragTo(page, offer(page, 'roar'), box(page, 'angry'));
    await page.getByRole('button', { name: 'Variables', exact: true }).click();
    await field(page, 'Value').last().fill('25');
    await page.keyboard.press('ControlOrMeta+s');
    await page.getByText('Saved orc.json. The game runs it now, on 1 agent.').waitFor();
    await game.waitForFunction(() => window.hasRoared);
    assert.deepEqual(await game.evaluate(() => ['hp', 'pace'].map((name) => world.getVar(orc, name))), [20, 25]);
    const angry = '"angry": {\r\n        "do": { "type": "Action", "name": "roar" }\r\n      }';
    assert.equal(read('orc.json'), ORC.replace('10 }', '25 }').replace('"angry": {}', angry));

    await page.locator('.dock').getByLabel('Replay').selectOption('watch');
    await page.getByLabel('Timeline').waitFor();
    await press(page, 'Close the replay');

    const built = { vars: { n: 1 }, root: { type: 'Wait', name: 'from code' } };
    await game.evaluate((built) => world.createAgent({ x: 9, y: 0, brain: world.defineBrain(built) }), built);
    await page.getByRole('option', { name: /from code/ }).click();
    await page.getByText('matches no file').waitFor();
    await press(page, 'Copy it from the game');
    await box(page, 'from code').and(page.locator('[data-status=running]')).waitFor();
    assert.deepEqual(await brainOf(page), built);
    await page.getByLabel('File').selectOption('orc.json');
  });

  await t.test('a file that someone else has changed is taken in, and never overwritten unasked', async () => {
    await page.getByText('Test yard').waitFor();
    writeFileSync(join(folder, 'orc.json'), ORC.replaceAll('angry', 'furious'));
    await box(page, 'furious').click();
    await field(page, 'speed').fill('7');
    const theirs = ORC.replaceAll('angry', 'theirs');
    writeFileSync(join(folder, 'orc.json'), theirs);
    await page.reload();
    await ready(page);
    await page.getByText('Someone else has changed this file.').waitFor();
    await press(page, 'Save');
    await press(page, 'Save mine as a copy');
    await page.getByText('Saved orc-2.json.').waitFor();
    assert.equal(read('orc.json'), theirs);
    assert.match(read('orc-2.json'), /"furious": { "speed": 7 }/);
  });

  await t.test('a new brain is saved under the name that is given', async () => {
    await create(page, 'Example: boss.json');
    await press(page, 'Save');
    await page.getByRole('dialog').getByRole('textbox').fill('首领');
    await page.keyboard.press('Enter');
    await page.getByText('Saved 首领.json.').waitFor();
    assert.deepEqual(JSON.parse(read('首领.json')), await brainOf(page));
  });
});

test('a new section and a new kind of node in the schema are editable with no code in the editor', async (t) => {
  const record = (properties, ...required) => ({ type: 'object', properties, required, additionalProperties: false });
  const [number, node] = ['NumberExpression', 'BrainNode'].map((name) => ({ $ref: `#/definitions/${name}` }));
  const schema = structuredClone(SCHEMA);
  const shape = (kind, size) => record({ kind: { const: kind, type: 'string' }, [size]: number }, 'kind', size);
  const tests = {
    type: 'array',
    items: record({ score: number, order: { type: 'string', enum: ['low', 'high'] } }, 'score'),
  };
  schema.definitions.Survey = record(
    { area: { oneOf: [shape('ring', 'radius'), shape('grid', 'spacing')] }, tests },
    'area',
  );
  schema.properties.surveys = { type: ['object', 'null'], additionalProperties: { $ref: '#/definitions/Survey' } };
  const scout = record(
    { type: { const: 'Scout', type: 'string' }, survey: { type: 'string' }, found: node },
    'type',
    'survey',
  );
  schema.definitions.BrainNode.oneOf.push({ ...scout, description: 'Looks for the best place.' });

  const page = await openPage(t, { folder: '.', path: 'tests/browser/blank.html', within: '', ...DESKTOP });
  await page.evaluate(async (schema) => {
    const [{ load }, { Editor }] = await Promise.all(['/pkg/index.js', '/pkg/editor.js'].map((path) => import(path)));
    document.body.style.height = '860px';
    window.editor = new Editor({ parent: document.body, runtime: await load(), schema, language: 'en' });
    editor.start();
  }, schema);
  await page.getByLabel('Search nodes').fill('best place');
  await offer(page, 'Scout').click();
  await dragTo(page, offer(page, 'Flee'), box(page, 'found'));
  await press(page, 'Surveys');
  await field(page, 'Kind').selectOption('grid');
  await field(page, 'Add tests').click();
  await field(page, 'score').fill('');
  await pick(page, 'score', 'target.distance');
  await field(page, 'order').selectOption({ label: 'low' });
  await field(page, 'Name').fill('cover');
  await page.keyboard.press('Enter');
  await until(async () => (await brainOf(page)).surveys.cover);
  assert.deepEqual(await brainOf(page), {
    surveys: { cover: { area: { kind: 'grid', spacing: 1 }, tests: [{ score: 'target.distance', order: 'low' }] } },
    root: { type: 'Scout', survey: 'cover', found: { type: 'Flee' } },
  });
});
