// Bytes inside files.
import { quote, type Place } from './source.js';

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

export function decodeBase64(text: string, place: Place): Uint8Array {
  const stray = /[^A-Za-z0-9+/=\s]/.exec(text);
  if (stray) place.refuse(`its Base64 data holds ${quote(stray[0])}`);
  const values = new Int8Array(128).fill(-1);
  for (let value = 0; value < 64; value++) values[DIGITS.charCodeAt(value)] = value;
  const bytes = new Uint8Array(Math.ceil((text.length * 3) / 4));
  let length = 0;
  for (let at = 0, word = 0, bits = 0; at < text.length; at++) {
    const value = values[text.charCodeAt(at)];
    if (!(value >= 0)) continue;
    word = (word << 6) | value;
    if ((bits += 6) >= 8) bytes[length++] = word >> (bits -= 8);
  }
  return bytes.subarray(0, length);
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
