// Numbers and text as bytes, in the forms that docs/formats.md lists.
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

export class Writer {
  length = 0;
  /** Something did not fit within the limit, so what has been written since the last whole record is of no use. */
  hasOverflowed = false;
  private buffer = new Uint8Array(1024);
  private view = viewOf(this.buffer);

  constructor(readonly limit: number) {}

  get written(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  /** Returns where `size` bytes go. Past the limit it returns -1. */
  private claim(size: number): number {
    const at = this.length;
    if (this.hasOverflowed || at + size > this.limit) {
      this.hasOverflowed = true;
      return -1;
    }
    if ((this.length += size) > this.buffer.length) {
      const old = this.buffer;
      this.buffer = new Uint8Array(Math.min(Math.max(2 * old.length, this.length), this.limit));
      this.buffer.set(old);
      this.view = viewOf(this.buffer);
    }
    return at;
  }

  /** Forgets all but the first `length` bytes. */
  rewind(length: number): void {
    this.length = length;
    this.hasOverflowed = false;
  }

  byte(value: number): void {
    const at = this.claim(1);
    if (at >= 0) this.buffer[at] = value;
  }

  /** Up to 2³² − 1. */
  whole(value: number): void {
    for (; value > 127; value >>>= 7) this.byte((value & 127) | 128);
    this.byte(value);
  }

  f32(value: number): void {
    const at = this.claim(4);
    if (at >= 0) this.view.setFloat32(at, value, true);
  }

  f64(value: number): void {
    const at = this.claim(8);
    if (at >= 0) this.view.setFloat64(at, value, true);
  }

  text(text: string): void {
    this.whole(text.length);
    for (let at = 0; at < text.length && !this.hasOverflowed; at++) this.whole(text.charCodeAt(at));
  }

  raw(bytes: Uint8Array): void {
    const at = this.claim(bytes.length);
    if (at >= 0) this.buffer.set(bytes, at);
  }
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

  /** The next byte, which is left unread. Undefined at the end. */
  peek(): number | undefined {
    return this.bytes[this.at];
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
