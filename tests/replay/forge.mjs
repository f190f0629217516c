// Opens and seals replay files and snapshots by docs/reference/formats.md, without the library.
import assert from 'node:assert/strict';
import { deflateRawSync, inflateRawSync } from 'node:zlib';

export const contentOf = (file) => inflateRawSync(file.subarray(16));

/** A file with a right checksum. */
export function seal(content, { length = content.length, version = 2, packed = deflateRawSync(content) } = {}) {
  const file = Buffer.concat([Buffer.from('MWRP'), Buffer.alloc(12), packed]);
  file.writeUInt32LE(version, 4);
  file.writeUInt32LE(length, 12);
  file.writeUInt32LE(file.subarray(12).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0, 8);
  return file;
}

/** The file with the first place that has the bytes `old` changed. */
export function replaced(file, old, fresh) {
  const content = contentOf(file);
  const at = content.indexOf(old);
  assert.ok(at >= 0 && old.length === fresh.length);
  content.set(fresh, at);
  return seal(content);
}

export const double = (value) => Buffer.from(Float64Array.of(value).buffer);

/** By its tag, a record's name, its count of numbers, and whether bytes follow. */
const FORMS =
  'signature 0 +,keyframe 3,piece 0 +,call 1 +,result 1,step 0,mail 0,message 3,innerCall 1 +,answer 1,hash 1,quota 2,epoch 1,stripe 3'
    .split(',')
    .map((form) => form.split(' '));

/** The records, and each segment's pieces and log. The bytes are windows on `content`. */
export function parse(content) {
  let at = 0;
  const whole = () => {
    let value = 0;
    for (let scale = 1, byte = 128; byte > 127; scale *= 128) value += ((byte = content[at++]) & 127) * scale;
    return value;
  };
  const readBytes = (length = whole()) => content.subarray(at, (at += length));
  const [records, segments] = [[], []];
  for (let logStart = 0; at < content.length;) {
    const [name, count, hasBytes] = FORMS[whole()];
    const record = { name, numbers: Array.from({ length: +count }, whole), bytes: hasBytes && readBytes() };
    records.push(record);
    if (name === 'keyframe') segments.push({ pieces: [] });
    if (name === 'piece') logStart = (segments.at(-1).pieces.push(record.bytes), at);
    if (name !== 'signature') segments.at(-1).log = content.subarray(logStart, at);
  }
  assert.equal(at, content.length);
  return { records, segments };
}
