// A glTF file's JSON and its buffers, whether those are in a GLB, in the JSON or in files of their own.
import { strFromU8 } from 'fflate/browser';
import { decodeBase64, viewOf } from '../bytes.js';
import { Fields, parseJson } from '../json.js';
import { MAX_CHARACTERS, quote, resolvePath, type Place } from '../source.js';

/** A file's bytes. */
export type Bytes = ArrayBuffer | ArrayBufferView;
/** Gives the bytes of a buffer that is a file of its own. */
export type ReadBytes = (path: string) => Bytes | PromiseLike<Bytes>;

/** As little-endian words. */
const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** Not by instanceof, since a mini-game's buffers come from another realm. */
function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  const isBuffer = Object.prototype.toString.call(value) === '[object ArrayBuffer]';
  return isBuffer ? new Uint8Array(value as ArrayBuffer) : undefined;
}

/** @internal */
export class Container {
  readonly file: Fields;
  private binary: Uint8Array | undefined;

  constructor(
    source: string | Bytes | object,
    private readonly place: Place,
    private readonly readFile: ReadBytes | undefined,
  ) {
    const bytes = asBytes(source);
    if (typeof source === 'string' && source.startsWith('glTF'))
      place.refuse('it is a GLB file that was decoded as text; pass its bytes');
    this.file = new Fields(parseJson(bytes === undefined ? source : this.textIn(bytes), place), place);
    if (!this.file.has('asset')) place.refuse('it is not glTF: it has no "asset"');
    const version = this.file.object('asset').text('version');
    if (!/^2(\.|$)/.test(version)) place.refuse(`it is glTF ${quote(version)}, and only version 2 is read`);
  }

  async readBuffer(buffer: Fields): Promise<Uint8Array> {
    const { place } = buffer;
    if (!buffer.has('uri')) return this.binary ?? place.refuse('it has no "uri", and the file has no binary chunk');
    const uri = buffer.text('uri');
    if (uri.startsWith('data:')) {
      const start = /^[^,]*;base64,/.exec(uri) ?? place.refuse('its data is not Base64');
      return decodeBase64(uri.slice(start[0].length), place);
    }
    if (this.readFile === undefined) return place.refuse(`it needs the file ${quote(uri)}; pass readFile`);
    let content: unknown;
    try {
      // Some exporters leave a bare percent sign in a name.
      content = await this.readFile(resolvePath('', uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent)));
    } catch (error) {
      place.refuse(`cannot read ${quote(uri)}`, error);
    }
    return asBytes(content) ?? place.refuse(`readFile must return the bytes of ${quote(uri)}`);
  }

  private textIn(bytes: Uint8Array): string {
    const isGlb = bytes.length >= 4 && viewOf(bytes).getUint32(0, true) === GLB_MAGIC;
    const json = isGlb ? this.openGlb(bytes) : bytes;
    if (json.length > MAX_CHARACTERS) this.place.exceed(`it has over ${MAX_CHARACTERS} characters`);
    try {
      return strFromU8(json);
    } catch (error) {
      return this.place.refuse('its JSON is not UTF-8', error);
    }
  }

  /** Keeps the binary chunk, and returns the JSON chunk. */
  private openGlb(bytes: Uint8Array): Uint8Array {
    const cutShort = (): never => this.place.refuse('it is a GLB file that is cut short');
    const word = (at: number): number => (at + 4 <= bytes.length ? viewOf(bytes).getUint32(at, true) : cutShort());
    if (word(4) !== 2) this.place.refuse(`it is GLB version ${word(4)}, and only version 2 is read`);
    const end = word(8) <= bytes.length ? word(8) : cutShort();
    const chunkAt = (at: number, type: number): Uint8Array | undefined => {
      if (at >= end || word(at + 4) !== type) return undefined;
      const start = at + CHUNK_HEADER_BYTES;
      return start + word(at) <= end ? bytes.subarray(start, start + word(at)) : cutShort();
    };
    const json = chunkAt(HEADER_BYTES, JSON_CHUNK) ?? this.place.refuse('it is a GLB file without JSON');
    this.binary = chunkAt(HEADER_BYTES + CHUNK_HEADER_BYTES + json.length, BINARY_CHUNK);
    return json;
  }
}
