// The accessors that a model needs, checked. glTF Transform decodes them, and trusts every length and offset.
import { Accessor, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { Fields, isObject } from '../json.js';
import { Allowance, type Place } from '../source.js';
import type { Container } from './container.js';

/** Three for each corner of as many triangles as the baker takes. */
const MAX_NUMBERS = 24_000_000;
const MESHOPT = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];
const { BYTE, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT, FLOAT } = Accessor.ComponentType;
const INDEX_TYPES = [UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT];
const NUMBER_TYPES = [BYTE, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, FLOAT];

/** The entry of one of the file's lists, such as its "meshes", that `user` refers to by number. */
export function entryOf(file: Fields, list: string, kind: string, number: unknown, user: Place): Fields {
  const json = Number.isInteger(number) ? file.list(list)[number as number] : undefined;
  if (!isObject(json)) return user.refuse(`it refers to a ${kind} that the file does not have`);
  const name = typeof json.name === 'string' && json.name !== '' ? ` ${JSON.stringify(json.name.slice(0, 60))}` : '';
  return new Fields(json, file.place.within(`${kind} ${number}${name}`));
}

export function refuseCompression(place: Place, extension: string): never {
  return place.refuse(`it is compressed with ${extension}, which is not read; export it without compression`);
}

export class Accessors {
  private readonly accessors: GLTF.IAccessor[] = [];
  private readonly bufferViews: GLTF.IBufferView[] = [];
  /** The file's buffers that those lie in, each with the bytes that it must have. */
  private readonly buffers: { buffer: Fields; length: number }[] = [];
  private readonly known = new Map<string, number>();
  private readonly numbers = new Allowance(MAX_NUMBERS, 'numbers in its meshes');

  constructor(private readonly container: Container) {}

  /** Takes in the accessor that `user` has under `key`. Returns its number here, and its count. */
  add(user: Fields, key: string, type: GLTF.AccessorType): { number: number; count: number } {
    const accessor = entryOf(this.container.file, 'accessors', 'accessor', user.get(key), user.place);
    accessor.choice('type', [type]);
    const number = this.once(`accessor ${user.get(key)}`, () => this.accessors.push(this.check(accessor, type)) - 1);
    return { number, count: this.accessors[number].count };
  }

  /** A glTF document of just these accessors and the nodes. */
  async withNodes(nodes: GLTF.INode[]): Promise<JSONDocument> {
    const resources: JSONDocument['resources'] = {};
    const buffers: GLTF.IBuffer[] = [];
    for (const { buffer, length } of this.buffers) {
      const bytes = await this.container.readBuffer(buffer);
      if (bytes.length < length) buffer.place.refuse(`it is cut short: it has ${bytes.length} bytes of ${length}`);
      const uri = `${buffers.length}.bin`;
      resources[uri] = bytes as Uint8Array<ArrayBuffer>;
      buffers.push({ uri, byteLength: length });
    }
    const { accessors, bufferViews } = this;
    return { json: { asset: { version: '2.0' }, buffers, bufferViews, accessors, nodes }, resources };
  }

  private once(key: string, make: () => number): number {
    if (!this.known.has(key)) this.known.set(key, make());
    return this.known.get(key) as number;
  }

  private check(accessor: Fields, type: GLTF.AccessorType): GLTF.IAccessor {
    const count = accessor.integer('count', 0);
    const componentType = componentTypeOf(accessor, type === 'SCALAR' ? INDEX_TYPES : NUMBER_TYPES);
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    this.numbers.take(count * Accessor.getElementSize(type), accessor.place);
    const checked: GLTF.IAccessor = { type, count, componentType, normalized: accessor.flag('normalized') };
    if (checked.normalized && (type === 'SCALAR' || componentType === FLOAT)) accessor.refuse('normalized', 'false');
    if (accessor.has('bufferView')) Object.assign(checked, this.range(accessor, count, size));
    if (!accessor.has('sparse')) return checked;

    const sparse = accessor.object('sparse');
    const changes = sparse.integer('count', 1);
    if (changes > count) sparse.refuse('count', `at most ${count}`);
    const indexType = componentTypeOf(sparse.object('indices'), INDEX_TYPES);
    const indices = this.range(sparse.object('indices'), changes, Accessor.getComponentSize(indexType));
    const values = this.range(sparse.object('values'), changes, size);
    return { ...checked, sparse: { count: changes, indices: { ...indices, componentType: indexType }, values } };
  }

  /** Where `count` elements of `size` bytes lie. */
  private range(user: Fields, count: number, size: number): { bufferView: number; byteOffset: number } {
    const { file } = this.container;
    const view = entryOf(file, 'bufferViews', 'buffer view', user.get('bufferView'), user.place);
    const source = entryOf(file, 'buffers', 'buffer', view.get('buffer'), view.place);
    // The uncompressed copy of a compressed view may be left out.
    const compression = MESHOPT.find((name) => view.object('extensions').has(name));
    if (compression !== undefined && !source.has('uri') && (view.get('buffer') !== 0 || source.has('extensions')))
      refuseCompression(view.place, compression);

    const start = view.integer('byteOffset', 0, 0);
    const byteLength = view.integer('byteLength', 0);
    const byteOffset = user.integer('byteOffset', 0, 0);
    const byteStride = view.integer('byteStride', 0, 0) || size;
    if (byteStride < size) view.refuse('byteStride', `at least ${size}`);
    if (byteOffset + (count - 1) * byteStride + size > byteLength) user.place.refuse('it runs past its buffer view');
    const buffer = this.once(
      `buffer ${view.get('buffer')}`,
      () => this.buffers.push({ buffer: source, length: 0 }) - 1,
    );
    this.buffers[buffer].length = Math.max(this.buffers[buffer].length, start + byteLength);
    return { bufferView: this.bufferViews.push({ buffer, byteOffset: start, byteLength, byteStride }) - 1, byteOffset };
  }
}

function componentTypeOf(user: Fields, types: number[]): GLTF.AccessorComponentType {
  const type = user.integer('componentType', 0);
  if (!types.includes(type)) user.refuse('componentType', `one of ${types.join(', ')}`);
  return type as GLTF.AccessorComponentType;
}
