// Decompression, which stops as soon as there is more than the layer has room for.
import { Gunzip, Unzlib } from 'fflate/browser';
import { Decompress } from 'fzstd';
import { viewOf } from '../bytes.js';
import type { Place } from '../source.js';

export const COMPRESSIONS = ['', 'zlib', 'gzip', 'zstd'] as const;

/** Deflate packs at most 1032 to 1, so a slice overshoots by about 4 MB at the worst. */
const SLICE = 4096;
const ZSTD_MAGIC = 0xfd2fb528;
const ZSTD_BLOCK = 1 << 17;

/** Returns up to `size` bytes, and refuses more. */
export function decompress(packed: Uint8Array, compression: string, size: number, place: Place): Uint8Array {
  const bytes = new Uint8Array(size);
  let length = 0;
  const take = (piece: Uint8Array): void => {
    // Past the end, this throws, which stops the stream.
    bytes.set(piece, (length += piece.length) - piece.length);
  };
  try {
    if (compression === 'zstd') new Decompress(take).push(withSmallWindow(packed, size), true);
    else inflate(packed, compression === 'gzip' ? new Gunzip(take) : new Unzlib(take));
  } catch (error) {
    if (length > size) place.exceed(`its ${compression} data unpacks to more than its ${size / 4} cells`);
    place.refuse(`its ${compression} data is damaged`, error);
  }
  if (length === size && !isIntact(packed, compression, bytes))
    place.refuse(`its ${compression} data is damaged: the checksum is wrong`);
  return bytes.subarray(0, length);
}

function inflate(packed: Uint8Array, stream: Gunzip | Unzlib): void {
  for (let at = 0; at < packed.length; at += SLICE)
    stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
}

/** fflate does not verify checksums, and damaged data would otherwise pass as other tiles. Tiled's zstd has none. */
function isIntact(packed: Uint8Array, compression: string, bytes: Uint8Array): boolean {
  if (compression === 'zstd') return true;
  if (packed.length < 8) return false;
  const trailer = viewOf(packed.subarray(-8));
  return compression === 'zlib' ? trailer.getUint32(4) === adler32(bytes) : trailer.getInt32(0, true) === crc32(bytes);
}

let crcTable: Int32Array | undefined;

function crc32(bytes: Uint8Array): number {
  crcTable ??= new Int32Array(256).map((_, entry) => {
    for (let bit = 0; bit < 8; bit++) entry = (entry >>> 1) ^ (entry & 1 ? 0xedb88320 : 0);
    return entry;
  });
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = crcTable[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc;
}

function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let at = 0; at < bytes.length; at++) high = (high + (low = (low + bytes[at]) % 65521)) % 65521;
  return high * 65536 + low;
}

/**
 * The first frame, under a header that asks for no more memory than the layer takes. The decoder allocates whatever
 * window a header names, up to 2 GB, and shifts all of it at each block. See RFC 8878, section 3.1.1.
 */
function withSmallWindow(packed: Uint8Array, size: number): Uint8Array {
  if (packed.length < 9 || viewOf(packed).getUint32(0, true) !== ZSTD_MAGIC) throw new Error('no zstd frame');
  const descriptor = packed[4];
  if (descriptor & 3) throw new Error('it needs a dictionary');
  const isOneSegment = (descriptor & 32) !== 0;
  const start = (isOneSegment ? 5 : 6) + (descriptor >> 6 ? 1 << (descriptor >> 6) : Number(isOneSegment));
  let end = start;
  for (let isLast = false, blocks = 0; !isLast; blocks++) {
    if (end + 3 > packed.length) throw new Error('unexpected EOF');
    if (blocks > 64 + (8 * size) / ZSTD_BLOCK) throw new Error('it has more blocks than its cells need');
    const header = packed[end] | (packed[end + 1] << 8) | (packed[end + 2] << 16);
    const isRun = ((header >> 1) & 3) === 1;
    isLast = (header & 1) === 1;
    end += 3 + (isRun ? 1 : header >> 3);
  }
  // One byte of room over, since a block that does not fit its window is cut short without a word.
  const exponent = Math.max(Math.ceil(Math.log2(size + 1)) - 10, 0);
  const frame = new Uint8Array(6 + Math.min(end, packed.length) - start);
  frame.set(packed.subarray(0, 4));
  frame[5] = exponent << 3;
  frame.set(packed.subarray(start, end), 6);
  return frame;
}
