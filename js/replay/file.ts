// The header and the compression of a replay file. docs/reference/formats.md describes them, and the core reads the content.
import { deflateSync, Inflate } from 'fflate/browser';
import { MiniwitsError } from '../base/errors.js';
import { checksum, HEADER_BYTES as CHECKED_FROM } from '../base/navmesh-file.js';
import { malformed, refuseFile, viewOf } from './bytes.js';
import { MAX_CONTENT_BYTES } from './limits.js';

/** "MWRP", read as a little-endian word. */
const MAGIC = 0x5052574d;
const VERSION = 2;
/** The mark, the version, the checksum and the content's length. */
const HEADER_BYTES = CHECKED_FROM + 4;
/** Deflate packs no better than this. */
const MAX_RATIO = 1032;
/** Inflating goes by slices, so that it stops within a few megabytes of a length that was false. */
const SLICE = 4096;

export function pack(content: Uint8Array): Uint8Array {
  if (content.length > MAX_CONTENT_BYTES)
    throw new MiniwitsError('limit', `a replay holds at most ${MAX_CONTENT_BYTES / 1e6} MB`);
  const packed = deflateSync(content);
  const file = new Uint8Array(HEADER_BYTES + packed.length);
  const header = viewOf(file);
  file.set(packed, HEADER_BYTES);
  header.setUint32(0, MAGIC, true);
  header.setUint32(4, VERSION, true);
  header.setUint32(12, content.length, true);
  header.setUint32(8, checksum(file), true);
  return file;
}

export function unpack(file: Uint8Array): { version: number; content: Uint8Array } {
  const header = viewOf(file);
  if (file.length < 4 || header.getUint32(0, true) !== MAGIC) refuseFile('does not start with MWRP');
  if (file.length < HEADER_BYTES) refuseFile('is cut short');
  const version = header.getUint32(4, true);
  if (!(version >= 1 && version <= VERSION))
    refuseFile(`has format ${version}, and this miniwits reads formats 1 to ${VERSION}`);
  if (header.getUint32(8, true) !== checksum(file)) refuseFile('is damaged or cut short: its checksum is wrong');
  const length = header.getUint32(12, true);
  if (length > MAX_CONTENT_BYTES) refuseFile(`holds over ${MAX_CONTENT_BYTES / 1e6} MB`);
  if (length > MAX_RATIO * file.length) malformed();

  const content = new Uint8Array(length);
  let filled = 0;
  try {
    // Past the end, `set` throws.
    const stream = new Inflate((piece) => content.set(piece, (filled += piece.length) - piece.length));
    for (let at = HEADER_BYTES; at < file.length; at += SLICE) {
      stream.push(file.subarray(at, at + SLICE), at + SLICE >= file.length);
    }
  } catch {
    malformed();
  }
  return filled === length ? { version, content } : malformed();
}
