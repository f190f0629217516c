// However a file is damaged, a reader gives a result or a MiniwitsError, and a result has no NaN in it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MiniwitsError } from 'miniwits';
import * as formats from 'miniwits/formats';
import { seeded } from '../support/random.mjs';
import { fixture, objectLayer, tiledJson, tileLayer } from './support.mjs';

const ROUNDS = Number(process.env.MINIWITS_ROUNDS ?? 300);
const WORDS = [
  '0',
  '-1',
  '0.5',
  '1e9',
  '1e999',
  'null',
  'true',
  '[]',
  '{}',
  '[null]',
  '""',
  '"x"',
  '"__proto__"',
  '"constructor"',
];

/** Replaces one string, number or word, or cuts a piece out. */
function damage(text, random) {
  const tokens = Array.from(text.matchAll(/"[^"]*"|-?[\w.]+|\[[^[\]]*\]|\{[^{}]*\}|(?<=[[{])/g));
  const { index, 0: token } = random.pick(tokens);
  if (random() < 0.1) return text.slice(0, index) + text.slice(index + random.below(40));
  const word = random() < 0.3 ? random.pick(tokens)[0] : random.pick(WORDS);
  const isAttribute = text[index - 1] === '=' && token[0] === '"';
  return (
    text.slice(0, index) + (isAttribute ? `"${word.replaceAll('"', '')}"` : word) + text.slice(index + token.length)
  );
}

function useLevel(level) {
  const rules = { walls: [{}, { shapes: true }], costs: { cost: 2 } };
  return [formats.toGrid(level, rules), formats.toOutline(level, rules), formats.findSpawns(level, {})];
}

const shape = {
  x: 1,
  y: 2,
  polygon: [
    { x: 0, y: 0 },
    { x: 9, y: 0 },
    { x: 0, y: 9 },
  ],
};
const tiles = [{ id: 0, properties: [{ name: 'a', type: 'int', value: 1 }], objectgroup: { objects: [shape] } }];
const HEX_MAP = tiledJson({
  ...{ orientation: 'hexagonal', hexsidelength: 16, staggeraxis: 'x', infinite: true },
  tilesets: [{ firstgid: 1, tilewidth: 32, tileheight: 32, tiles }],
  layers: [
    tileLayer('L', undefined, { chunks: [{ x: -1, y: 0, width: 2, height: 1, data: [1, 0] }] }),
    objectLayer('O', [{ id: 1, gid: 1, x: 3, y: 4, rotation: 10 }, shape]),
  ],
});

/** Each takes a function that gives a file's text, damaged or not. */
const READERS = {
  'Tiled XML': (readFile) => useLevel(formats.readTiled(readFile('keep.tmx'), { readFile })),
  'Tiled JSON': (readFile) => useLevel(formats.readTiled(readFile('', HEX_MAP))),
  LDtk: (readFile) => formats.readLdtk(readFile('keep.ldtk'), { readFile }).levels.map(useLevel),
  OBJ: (readFile) => formats.readObj(readFile('ledge.obj')),
  CSV: (readFile) => formats.readArray(readFile('cellar.csv'), { walls: 1 }),
  'a classic tree': (readFile) => formats.readBehavior3(readFile('trees/sentry.json')),
  'a nested tree': (readFile) => formats.readBehavior3(readFile('trees/wolf.json'), { readFile }),
};

for (const [name, read] of Object.entries(READERS)) {
  test(`damage to ${name}`, () => {
    let refused = 0;
    for (let seed = 0; seed < ROUNDS; seed++) {
      const random = seeded(seed);
      try {
        const result = read((path, text = fixture(path)) => (random() < 0.7 ? damage(text, random) : text));
        JSON.stringify(result, (key, value) => (assert.ok(!Number.isNaN(value), `${key} is NaN`), value));
      } catch (error) {
        assert.ok(error instanceof MiniwitsError, `seed ${seed}: ${error.stack}`);
        refused++;
      }
    }
    assert.ok(refused > 0 && refused < ROUNDS);
  });
}
