// A scene that was saved with the components of version 0.1.0 opens whole, and plays.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../hosts/package.mjs';
import { EXTENSION } from './extension.mjs';
import { asset, cc, loaded, miniwits, play } from './rig.mjs';

const readJson = (...path) => JSON.parse(readFileSync(join(...path)));
const uuidOf = (file) => readJson(EXTENSION, 'assets', `${file}.meta`).uuid;

/** A scene names a component by the uuid of its script: five digits, and the rest in base 64. */
function idOf(name) {
  const digits = uuidOf(name === 'MiniwitsExample' ? `example/${name}.ts` : `${name}.ts`).replaceAll('-', '');
  return (
    digits.slice(0, 5) +
    Buffer.from(`${digits.slice(5)}0`, 'hex')
      .toString('base64')
      .slice(0, 18)
  );
}

function openStored(records) {
  const components = Object.keys(miniwits).filter((name) => miniwits[name].prototype instanceof cc.Component);
  const types = new Map(components.map((name) => [idOf(name), miniwits[name]]));
  types.set('MiniwitsVar', miniwits.MiniwitsVar).set('cc.UITransform', 'cc.UITransform');
  const brains = { [uuidOf('brains/guard.json')]: asset(readJson(EXTENSION, 'assets/brains/guard.json')) };

  const objects = [];
  const linked = (value) =>
    Array.isArray(value) ? value.map(linked) : (objects[value?.__id__] ?? brains[value?.__uuid__] ?? value);
  records.forEach(({ __type__: type, _name: name, _parent: parent, _lpos: position, _active: active, node }, at) => {
    if (position !== undefined) {
      objects[at] = Object.assign(new cc[type.slice(3)](name), { active, parent: linked(parent) });
      objects[at].setPosition(position);
    } else if (type !== 'cc.SceneAsset') {
      assert.ok(types.has(type), `there is no class ${type}`);
      objects[at] = node ? linked(node).addComponent(types.get(type)) : new (types.get(type))();
    }
  });
  records.forEach((record, at) => {
    if (record._contentSize) Object.assign(objects[at], record._contentSize);
    if (record.__type__.startsWith('cc.')) return;
    for (const field of Object.keys(record).filter((key) => !/^(_|node$)/.test(key))) {
      assert.ok(field in objects[at].constructor.inspected, `${field} would be lost`);
      objects[at][field] = linked(record[field]);
    }
  });
  return objects;
}

test('every component and field is still there, and means the same', async (t) => {
  const logged = t.mock.method(console, 'error').mock;
  const objects = openStored(readJson(ROOT, 'tests/fixtures/cocos-0.1.0.scene'));
  const find = (name, type) => objects.findLast((each) => each?.name === name).getComponent(miniwits[type]);
  cc.director.runSceneImmediate(objects[1]);
  await loaded();
  play(200);

  const { world } = find('Level', 'MiniwitsWorld');
  const [hero, chaser, guard] = ['Hero', 'Chaser', 'Guard'].map((name) => find(name, 'MiniwitsAgent'));
  assert.deepEqual([world.stepHz, world.agentCount, world.getTraits(hero.id).motion], [30, 3, 'external']);
  const { mass, map } = world.getTraits(chaser.id);
  assert.deepEqual([mass, map], [3, find('Walls', 'MiniwitsMap').id]);
  assert.ok(map !== 0 && Math.abs(chaser.node.position.x - 300) < 40);
  assert.deepEqual([guard.state, world.getVar(guard.id, 'sightRange')], ['calm.patrol', 90]);
  assert.ok(guard.node.position.x > -320);
  assert.equal(logged.callCount(), 0);
});
