// Between a file's bytes and the text that is edited, which has no byte-order mark and ends its lines with "\n".

/** The runtime's own limit. */
export const MAX_BYTES = 4 << 20;

/** A file exactly as it is, with its mark and its line ends. */
export interface FileText {
  readonly encoding: 'utf-8' | 'utf-16le' | 'utf-16be';
  readonly content: string;
}

const MARK = '\ufeff';

/** Undefined unless it is UTF-8, or UTF-16 with a mark. */
export function decodeFile(bytes: Uint8Array): FileText | undefined {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  try {
    return { encoding, content: new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch {
    return undefined;
  }
}

export function encodeFile({ encoding, content }: FileText): Uint8Array<ArrayBuffer> {
  if (encoding === 'utf-8') return new TextEncoder().encode(content) as Uint8Array<ArrayBuffer>;
  const view = new DataView(new ArrayBuffer(2 * content.length));
  for (let at = 0; at < content.length; at++) view.setUint16(2 * at, content.charCodeAt(at), encoding === 'utf-16le');
  return new Uint8Array(view.buffer);
}

export const textOf = ({ content }: FileText): string => content.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

/** An edited text in the manner of the file that it came from. */
export function fileOf(text: string, original: FileText | undefined): FileText {
  if (original === undefined) return { encoding: 'utf-8', content: text };
  if (text === textOf(original)) return original;
  const { encoding, content } = original;
  const lines = content.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  return { encoding, content: content.startsWith(MARK) ? MARK + lines : lines };
}
