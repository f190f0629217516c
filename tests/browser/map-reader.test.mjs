// The demo's reader of Moving AI maps, on files as people save them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { movingAi } from '../support/grids.mjs';
import { YARD } from './support.mjs';
import { importFromDemo } from '../support/www-module.mjs';

const { openMap, REASONS } = await importFromDemo('level/moving-ai.js');

const read = (data) => openMap(new Blob([data]));
const utf16 = (text) => Buffer.from(text, 'utf16le');
const ROWS = YARD.slice(YARD.indexOf('@'));

const READABLE = {
  'a plain file': YARD,
  'a byte-order mark': `\ufeff${YARD}`,
  'UTF-16': utf16(`\ufeff${YARD}`),
  'big-endian UTF-16': utf16(`\ufeff${YARD}`).swap16(),
  'UTF-16 without a mark': utf16(YARD),
  'big-endian UTF-16 without a mark': utf16(YARD).swap16(),
  CRLF: YARD.replaceAll('\n', '\r\n'),
  'CR alone': YARD.replaceAll('\n', '\r'),
  'no last line end': YARD.trimEnd(),
  'trailing blanks': `${YARD.replaceAll('\n', ' \t\n')}\n\n\x1a`,
  'a header in another order and case': `\nWIDTH\t16\nType Octile\nHeight  9\nMAP\n${ROWS}`,
};

for (const [name, data] of Object.entries(READABLE)) {
  test(`it reads ${name}`, async () => assert.deepEqual(await read(data), movingAi(YARD)));
}

test('it reads the largest map, in UTF-16', async () => {
  const { walls } = await read(utf16(`height 2048\r\nwidth 2048\r\nmap\r\n${`${'.@'.repeat(1024)}\r\n`.repeat(2048)}`));
  assert.equal(walls.length, 2048 * 2048);
});

const REFUSED = {
  'an empty file': [' \n', { cause: 'empty' }],
  'a huge file': [new Uint8Array(11e6), { cause: 'fileTooLarge' }],
  'a scenario file': ['version 1\n0\tyard.map', { cause: 'foreign', line: 1, found: 'version 1' }],
  'a picture': [Buffer.from('\x89PNG\r\n\x1a\n\0\0', 'latin1'), { cause: 'binary' }],
  'a source map': [`{"version":3,"mappings":"${'A'.repeat(1e6)}"}`, { cause: 'foreign', line: 1 }],
  'a missing width': [YARD.replace('width 16\n', ''), { cause: 'missingSide', line: 4, side: 'width' }],
  'two heights': [YARD.replace('width', 'height'), { cause: 'repeatedSide', line: 3 }],
  'an oversized map': [YARD.replace('16', '99999999'), { cause: 'badSide', line: 3, found: '99999999' }],
  'a fractional height': [YARD.replace('9', '9.5'), { cause: 'badSide', line: 2 }],
  'an unknown cell': [YARD.replace('G', '#'), { cause: 'badCell', line: 8, column: 4, found: '#' }],
  'a long row, after CRLF': [YARD.replace('G', 'GG').replaceAll('\n', '\r\n'), { cause: 'ragged', line: 8, found: 17 }],
  'a file cut within a row': [YARD.slice(0, -25), { cause: 'truncated', line: 12, found: 7, expected: 9 }],
  'a file cut after its header': [YARD.replace(ROWS, ''), { cause: 'truncated', line: 4, found: 0 }],
  'too many rows': [YARD + ROWS, { cause: 'extraRow', line: 14 }],
  'a map without floor': ['height 1\nwidth 2\nmap\n@T', { cause: 'noFloor' }],
};

for (const [name, [data, expected]] of Object.entries(REFUSED)) {
  test(`it refuses ${name}`, async () => {
    await assert.rejects(read(data), ({ fault }) => {
      assert.deepEqual(fault, { ...fault, ...expected });
      for (const reason of Object.values(REASONS[fault.cause])) {
        const named = Array.from(reason.matchAll(/\{(\w+)\}/g), ([, key]) => key);
        assert.deepEqual(new Set(['cause', ...named]), new Set(Object.keys(fault)), 'the message gives every detail');
      }
      return true;
    });
  });
}
