// Numbers and text as bytes, in the forms that docs/reference/formats.md lists.
import { refuse } from '../base/check.js';
import { MiniwitsError } from '../base/errors.js';

/** The bytes of a buffer or a view, without a copy. */
export function bytesOf(name: string, bytes: ArrayBuffer | ArrayBufferView): Uint8Array {
  // Not instanceof, since a mini-game's buffers come from another realm.
  if (typeof bytes?.byteLength !== 'number') refuse(name, 'an ArrayBuffer or a Uint8Array', bytes);
  const { buffer = bytes as ArrayBuffer, byteOffset, byteLength } = bytes as ArrayBufferView;
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function refuseFile(reason: string): never {
  throw new MiniwitsError('invalid-file', `the replay ${reason}`);
}

export function malformed(): never {
  return refuseFile('is damaged: its parts do not fit together');
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}

export class Reader {
  private at = 0;
  private readonly view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.view = viewOf(bytes);
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  private take(size: number): number {
    if (size > this.left) malformed();
    return (this.at += size) - size;
  }

  byte(): number {
    return this.bytes[this.take(1)];
  }

  whole(): number {
    let value = 0;
    for (let shift = 0; shift < 32; shift += 7) {
      const part = this.byte();
      value |= (part & 127) << shift;
      if (part < 128) return value >>> 0;
    }
    return malformed();
  }

  /** The length of a list. Each item takes a byte at least, so a false one cannot ask for much memory. */
  count(most = Infinity): number {
    const count = this.whole();
    return count <= Math.min(most, this.left) ? count : malformed();
  }

  list<Item>(read: (at: number) => Item, count = this.count()): Item[] {
    const items = [];
    for (let at = 0; at < count; at++) items.push(read(at));
    return items;
  }

  u32(): number {
    return this.view.getUint32(this.take(4), true);
  }

  f32(): number {
    return this.view.getFloat32(this.take(4), true);
  }

  f64(): number {
    return this.view.getFloat64(this.take(8), true);
  }

  text(): string {
    let text = '';
    for (let left = this.count(); left > 0; left -= 4096) {
      text += String.fromCharCode.apply(
        null,
        this.list(() => this.whole(), Math.min(left, 4096)),
      );
    }
    return text;
  }

  /** A window on the input, not a copy. */
  raw(size: number): Uint8Array {
    return this.bytes.subarray(this.take(size), this.at);
  }
}
