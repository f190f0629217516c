// An edit changes what it is asked to, and leaves the rest of a file as it was written.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'miniwits';
import { Edit, decodeFile, encodeFile, fileOf, jsonOf, parse, textOf, typedOf } from 'miniwits/editor.js';
import ts from 'typescript';
import { SHAPE, everyBrain } from './support.mjs';

/** TypeScript reads JSON with comments too, and shares no code with the editor. */
function read(text) {
  const { config, error } = ts.parseConfigFileTextToJson('brain.json', text);
  assert.equal(error, undefined, text);
  return config;
}

const SAVED_AS = {
  'as it is': (text) => Buffer.from(text),
  'with a mark and CRLF': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'with mixed line ends': (text) => Buffer.from(text.replace('\n', '\r\n')),
  'as UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'as big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

test('every brain comes back as the same bytes, however it was saved, and an edit keeps that manner', () => {
  assert.ok(everyBrain().length > 20);
  for (const [name, text] of everyBrain()) {
    for (const [manner, save] of Object.entries(SAVED_AS)) {
      const file = decodeFile(save(text));
      assert.ok(parse(textOf(file)).isWhole, name);
      assert.deepEqual(Buffer.from(encodeFile(fileOf(textOf(file), file))), save(text), `${name} ${manner}`);
      if (manner.includes('mixed')) continue;
      assert.deepEqual(
        Buffer.from(encodeFile(fileOf(`// 注\n${text}`, file))),
        save(`// 注\n${text}`),
        `${name} ${manner}`,
      );
    }
  }
  assert.equal(decodeFile(Buffer.from([0x7b, 0xd1, 0xaa, 0xc1, 0xbf])), undefined, 'GBK is refused, and not garbled');
});

test('in every brain, what each field shows means the value that it has', () => {
  for (const [name, text] of everyBrain()) {
    SHAPE.walk(parse(text).top, (item, shape) => {
      if (shape.form !== 'scalar') return;
      const typed = typedOf(text, item, shape);
      assert.deepEqual(
        JSON.parse(jsonOf(typed, shape)),
        JSON.parse(text.slice(item.from, item.to)),
        `${name} ${item.source}`,
      );
    });
  }
});

const COMMENTED = `// The head.
{
\t"vars": { "hp": .5e2, /* why */ "10": 1, "2": 2 }, // Beside.
\t"root": {
\t\t"type": "Selector",
\t\t"children": [
\t\t\t// First.
\t\t\t{ "type": "Flee" }, // Runs.

\t\t\t/* Second. */
\t\t\t{
\t\t\t\t"type": "Wait", // Inside.
\t\t\t\t"seconds": 1.50
\t\t\t},
\t\t],
\t},
}
`;

const EDITS = {
  'a value': [(edit) => edit.set(['vars', 'hp'], 7), ['.5e2', '7']],
  'a key': [(edit) => edit.rename(['vars', '10'], '血'), ['"10"', '"血"']],
  'a new setting': [(edit) => edit.set(['root', 'children', 0, 'speed'], 3), ['"Flee" }', '"Flee", "speed": 3 }']],
  'a new section': [
    (edit) => edit.set(['senses', 'hearing'], 1),
    ['\t"root"', '\t"senses": { "hearing": 1 },\n\t"root"'],
  ],
  'a removal, with its comments': [
    (edit) => edit.remove(['root', 'children', 0]),
    ['\n\t\t\t// First.\n\t\t\t{ "type": "Flee" }, // Runs.', ''],
  ],
  'a move, with its comments': [
    (edit) => edit.reorder(['root', 'children', 0], 1),
    ['\n\t\t\t// First.\n\t\t\t{ "type": "Flee" }, // Runs.', ''],
    ['\t\t\t},\n', '\t\t\t},\n\t\t\t// First.\n\t\t\t{ "type": "Flee" }, // Runs.\n'],
  ],
};

for (const [name, [change, ...replacements]] of Object.entries(EDITS)) {
  test(`nothing else changes with ${name}`, async () => {
    const edit = new Edit(COMMENTED);
    change(edit);
    assert.equal(
      edit.text,
      replacements.reduce((text, [from, to]) => text.replace(from, to), COMMENTED),
    );
    assert.ok((await load()).createWorld().defineBrain(edit.text) > 0);
  });
}

test('random edits of oddly written JSON do what the same edits do to its value, and lose no comment', () => {
  let [seed, serial] = [20, 0];
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const pick = (...choices) => choices[below(choices.length)];
  const gap = () =>
    pick('', '', ' ', '\n', '\n  ', ` // c${++serial}, ]\n`, `/* c${++serial},\n} */`, `\n// c${++serial}\n`);
  function write(depth, kind = depth > 2 ? 0 : below(3)) {
    if (kind === 0) return pick('1', '"a // b"', 'null', '"/*"');
    const members = Array.from(
      { length: below(4) },
      () => gap() + (kind === 1 ? `"k${++serial}"${gap()}:${gap()}` : '') + write(depth + 1) + gap(),
    );
    const body = members.join(',') + (members.length > 0 ? pick('', ',') : '') + gap();
    return kind === 1 ? `{${body}}` : `[${body}]`;
  }
  const commentsOf = (text) => (text.match(/\bc\d+/g) ?? []).sort();

  for (let round = 0; round < 300; round++) {
    const edit = new Edit(write(0, 1));
    const model = read(edit.text);
    for (let step = 0; step < 6; step++) {
      const before = edit.text;
      const { path, children, kind } = pick(...edit.top.all.filter(({ isContainer }) => isContainer));
      const holder = path.reduce((value, key) => value[key], model);
      const entries = Object.entries(holder);
      const [from, to] = [below(children.length + 1), below(children.length || 1)];
      const child = children[from];
      if (child === undefined) {
        const [key, value] = [`k${++serial}`, pick(2, { a: { b: 1 } }, [])];
        edit.insert(path, to, { key: kind === 'object' ? key : undefined, text: edit.print(value) });
        entries.splice(to, 0, [key, value]);
      } else if (child.isContainer || below(2) === 0) {
        edit.reorder(child.path, to);
        entries.splice(to, 0, ...entries.splice(from, 1));
      } else {
        edit.remove(child.path, true);
        entries.splice(from, 1);
      }
      for (const key of Object.keys(holder)) delete holder[key];
      if (kind === 'array') holder.splice(0, Infinity, ...entries.map(([, value]) => value));
      else Object.assign(holder, Object.fromEntries(entries));
      assert.equal(JSON.stringify(read(edit.text)), JSON.stringify(model), `${before}\nbecame\n${edit.text}`);
      assert.deepEqual(commentsOf(edit.text), commentsOf(before), `${before}\nbecame\n${edit.text}`);
    }
  }
});

test('text that is nested too deeply for the runtime is not parsed', () => {
  assert.equal(parse(`{ "root": ${'['.repeat(100_000)}`).isWhole, false);
});
