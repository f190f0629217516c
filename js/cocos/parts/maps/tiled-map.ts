// What the two Tiled sources share. Engine classes are named by string, because a project may leave their modules out.
import type { Node, TiledMap } from 'cc';
import { MiniwitsError } from '../../../api.js';

/** The engine's `Orientation`, which it does not export. */
export const HEXAGONAL = 1;
export const ISOMETRIC = 2;

export function tiledMapOf(node: Node): TiledMap {
  const map = node.getComponent('cc.TiledMap') as TiledMap | null;
  if (!map?.tmxAsset) throw new MiniwitsError('invalid-argument', 'the node has no TiledMap with a Tmx Asset');
  return map;
}

export function refuseLayer(kind: string, name: string, names: string[]): never {
  const others = names.length === 0 ? 'it has none' : `it has "${names.join('", "')}"`;
  throw new MiniwitsError('invalid-argument', `the TiledMap has no ${kind} layer "${name}": ${others}`);
}
