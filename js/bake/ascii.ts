// What the wasm's glue uses in place of TextDecoder and TextEncoder, which phones may lack. Only names of fields and
// the baker's own messages cross as text, and they are ASCII.

export class AsciiDecoder {
  decode(bytes: ArrayLike<number> = []): string {
    return Array.from(bytes, (code) => String.fromCharCode(code)).join('');
  }
}

export class AsciiEncoder {
  encode(text: string): Uint8Array {
    return Uint8Array.from(text.split(''), (letter) => letter.charCodeAt(0) & 127);
  }
}
