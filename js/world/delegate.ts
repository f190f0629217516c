// What a world and its path worker know of each other.
import type { Path, PathOptions } from './topics/paths.js';
import type { MapId } from './types.js';

export const enum CellPart {
  Wall,
  Opaque,
  Cost,
  Terrain,
}

export interface PathRequest {
  map: MapId;
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
  options: PathOptions;
  resolve(path: Path): void;
  reject(error: unknown): void;
}

export interface PathDelegate {
  /** Returns false if the world must serve it. */
  take(request: PathRequest): boolean;
  edited(map: MapId, column: number, row: number, part: CellPart, value: number): void;
  /** The maps have changed in some other way. */
  changed(): void;
  /** Called once a frame. */
  poll(): void;
  /** Gives back every request that it holds. */
  recall(isLast: boolean): void;
}

export interface PathClient {
  giveBack(request: PathRequest): void;
  snapshotMaps(): Uint8Array;
}
