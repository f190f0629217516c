// What the readers of 3D models share.
import * as check from '../base/check.js';
import type { FileOptions } from './source.js';

/** What every reader of models takes. */
export interface ModelOptions extends FileOptions {
  /** The file's up axis. The default is 'y'. With 'z', the model is turned so that y is up. */
  up?: 'y' | 'z';
  /** What every coordinate is multiplied by. */
  scale?: number;
}

/** What `bakeTriangles` takes, beside the agent's measurements, and what `importNavMesh` takes. */
export interface Triangles {
  /** x, y and z in turn. */
  positions: Float32Array;
  indices: Uint32Array;
}

/** @internal */
export const MODEL_KEYS = ['fileName', 'up', 'scale'];

/** @internal */
export interface Orientation {
  scale: number;
  /** Brings a point's y up. */
  turn(point: number[]): number[];
}

/** @internal */
export function orientationOf({ up, scale = 1 }: ModelOptions): Orientation {
  const isZUp = check.choice('up', up, ['y', 'z']) === 1;
  if (!(check.number('scale', scale) > 0 && scale < Infinity)) check.refuse('scale', 'above 0', scale);
  return { scale, turn: (point) => (isZUp ? [point[0], point[2], 0 - point[1]] : point) };
}
