// Telling a file's format.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { detectFormat } from 'miniwits/formats';
import { assertRefused } from '../support/world.mjs';

test('content tells the format, whatever the name and however the file was saved', () => {
  const samples = [
    ['tiled', '<?xml version="1.0"?>\n<map/>'],
    ['tiled', '{ "tilewidth": 16, "layers": [] }'],
    ['ldtk', '{ "jsonVersion": "1.5.3", "levels": [] }'],
    ['ldtk', '{ "layerInstances": [] }'],
    ['movingai', 'type octile\nheight 1\nwidth 1\nmap\n.'],
    ['array', '[[0, 1], [1, 0]]'],
    ['array', '[[0，1]，[1，0]]'],
    ['gltf', '{ "asset": { "version": "2.0" }, "nodes": [] }'],
    [null, '<?xml version="1.0"?>\n<root><BehaviorTree/></root>'],
    ['outline', '// the yard\n{ "outline": [], }'],
    ['behavior3', '{ "root": "a", "nodes": {} }'],
  ];
  for (const [format, text] of samples)
    for (const saved of [text, `\ufeff\r\n${text.replaceAll('\n', '\r\n')}`])
      for (const options of [undefined, { fileName: '第一关.txt' }]) assert.equal(detectFormat(saved, options), format);
});

test('the extension decides where content cannot, and otherwise the answer is null', () => {
  const named = (fileName, text = '0 1') => detectFormat(text, { fileName });
  assert.deepEqual(
    ['a.OBJ', 'a.csv', 'a.txt', 'a.map', 'a.tmx', 'a.png', 'obj'].map((name) => named(name)),
    ['obj', 'array', 'array', 'movingai', 'tiled', null, null],
  );
  assert.equal(named('a.csv', 'type,wall'), 'array');
  assert.deepEqual([named('a.ldtk', '{}'), named('a.json', '{}'), detectFormat('')], ['ldtk', null, null]);
});

test('broken JSON, bytes and bad options are refused', () => {
  assertRefused(() => detectFormat('{ "a": 1，}', { fileName: 'a.json' }), 'invalid-file', /a\.json, line 1/);
  assertRefused(() => detectFormat(new Uint8Array(4)), 'invalid-argument', /text/);
  assertRefused(() => detectFormat('', { filename: 'a' }), 'invalid-argument', /fileName/);
  assertRefused(() => detectFormat('', { fileName: 1 }), 'invalid-argument', /fileName/);
});
