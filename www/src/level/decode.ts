/** Text as editors save it: UTF-8 or UTF-16 in either byte order, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Without a mark, UTF-16 shows in the zero byte beside an opening ASCII letter.
  const isLittleEndian = (first === 0xff && second === 0xfe) || (first > 0 && second === 0);
  const isBigEndian = (first === 0xfe && second === 0xff) || (first === 0 && second > 0);
  return new TextDecoder(isLittleEndian ? 'utf-16le' : isBigEndian ? 'utf-16be' : 'utf-8').decode(bytes);
}
