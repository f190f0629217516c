// What the two threads say to each other.
import type { Path, PathOptions } from '../world/topics/paths.js';

/** Each attachment has its own number, so that several worlds can share a worker. */
export interface Order {
  client: number;
  /** Asks whether the worker is ready, or tells it to forget this client. */
  greeting?: 'hello' | 'goodbye';
  /** A snapshot of the maps, a byte to each character. */
  maps?: string;
  /** For each edit since, the map, the column, the row, the part and the value. */
  edits?: number[];
  request?: { id: number; map: number; ends: number[]; options: PathOptions };
}

export interface Reply {
  /** Left out when the worker speaks to all. */
  client?: number;
  state?: 'ready' | 'failed';
  id?: number;
  /** Left out if the worker could not serve the request. */
  path?: PlainPath;
}

type PlainPath = Pick<Path, 'status' | 'cost' | 'links'> & { points: number[]; heights?: number[] };

export function packPath({ status, cost, points, heights, links }: Path): PlainPath {
  return {
    status,
    cost: points.length > 0 ? cost : 0,
    points: Array.from(points),
    heights: heights && Array.from(heights),
    links,
  };
}

export function unpackPath({ status, cost, points, heights, links }: PlainPath): Path {
  const path: Path = { status, cost: points.length > 0 ? cost : Infinity, points: new Float32Array(points) };
  if (heights) path.heights = new Float32Array(heights);
  if (links) path.links = links;
  return path;
}

export function packBytes(bytes: Uint8Array): string {
  let text = '';
  for (let start = 0; start < bytes.length; start += 4096)
    text += String.fromCharCode.apply(null, bytes.subarray(start, start + 4096) as unknown as number[]);
  return text;
}

export function unpackBytes(text: string): Uint8Array {
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}
