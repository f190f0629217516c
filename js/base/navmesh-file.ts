// Reads a baked navmesh. docs/reference/formats.md describes the file, and js/bake/write.ts writes it.
import { refuse } from './check.js';
import { MiniwitsError } from './errors.js';
import type { LinkOptions } from './link-options.js';

/** A file stores a kind's position here, so the list can only grow at its end. */
export const STORED_LINK_KINDS = ['walk', 'teleport', 'door', 'jump', 'drop', 'ladder'] as const;
/** @internal In the file's order. Those from the fifth on may be left out. */
export const STORED_LINK_NUMBERS = ['fromX', 'fromY', 'toX', 'toY', 'fromHeight', 'toHeight', 'cost'] as const;
/** @internal "MWNM", read as a little-endian word. */
export const MAGIC = 0x4d4e574d;
/** @internal */
export const VERSION = 1;
/** @internal */
export const HEADER_BYTES = 12;

/** A link that is stored with its mesh, as `addLink` takes it. */
export type NavMeshLink = Omit<LinkOptions, 'open'>;

/** What the baker makes, a file holds and `createNavMesh` takes. */
export interface BakedNavMesh {
  /** x and y in turn. For a 3D level they are its x and z. */
  vertices: Float32Array;
  /** Each is convex, and lists the numbers of its vertices. */
  polygons: number[][];
  /** One for each vertex: a 3D level's y. */
  heights?: Float32Array;
  /** One for each polygon. */
  costs?: Float32Array;
  /** One for each polygon. */
  terrain?: Uint8Array;
  /** What the floor was shrunk by. */
  radius: number;
  links?: NavMeshLink[];
}

/** @internal FNV-1a of all that follows the header. */
export function checksum(file: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let at = HEADER_BYTES; at < file.length; at++) hash = Math.imul(hash ^ file[at], 0x01000193);
  return hash >>> 0;
}

function reject(reason: string): never {
  throw new MiniwitsError('invalid-file', `the navmesh file ${reason}`);
}

/** Reads a file that `writeNavMesh` made, for `createNavMesh`. It needs no baker. */
export function readNavMesh(bytes: ArrayBuffer | ArrayBufferView): BakedNavMesh {
  // Not instanceof, since a mini-game's buffers come from another realm.
  if (typeof bytes?.byteLength !== 'number') refuse('bytes', 'an ArrayBuffer or a Uint8Array', bytes);
  const { buffer = bytes as ArrayBuffer, byteOffset, byteLength } = bytes as ArrayBufferView;
  const data = new DataView(buffer, byteOffset, byteLength);
  if (byteLength < HEADER_BYTES || data.getUint32(0, true) !== MAGIC) reject('does not start with MWNM');
  if (data.getUint32(4, true) !== VERSION) reject('needs a later miniwits');
  const damaged = (): never => reject('is damaged or cut short');
  if (data.getUint32(8, true) !== checksum(new Uint8Array(buffer, byteOffset, byteLength))) damaged();

  let end = HEADER_BYTES;
  const take = (size: number): number => ((end += size) > byteLength ? damaged() : end - size);
  const byte = (): number => data.getUint8(take(1));
  const float = (): number => data.getFloat32(take(4), true);
  const whole = (): number => {
    let value = 0;
    for (let scale = 1, part = 128; part > 127; scale *= 128) value += ((part = byte()) & 127) * scale;
    return value;
  };
  const list = <T>(read: () => T): T[] => {
    const items = [];
    for (let left = whole(); left > 0; left--) items.push(read());
    return items;
  };

  let newest = -1;
  const corner = (): number => {
    const vertex = whole();
    return vertex === 0 ? ++newest : vertex - 1;
  };
  const link = (): NavMeshLink => {
    const fields = { kind: STORED_LINK_KINDS[byte()] ?? damaged(), oneWay: byte() > 0 } as NavMeshLink;
    for (const key of STORED_LINK_NUMBERS) {
      const value = float();
      if (value === value) fields[key] = value;
    }
    return fields;
  };
  const mesh = { radius: float(), vertices: new Float32Array(list(float)), polygons: list(() => list(corner)) };
  const extras = {
    heights: new Float32Array(list(float)),
    costs: new Float32Array(list(float)),
    terrain: new Uint8Array(list(byte)),
    links: list(link),
  };
  for (const key of Object.keys(extras) as (keyof typeof extras)[]) {
    if (extras[key].length > 0) Object.assign(mesh, { [key]: extras[key] });
  }
  return mesh;
}
