// Reads a MiniwitsMap's source into a grid or a navmesh.
import { warn } from 'cc';
import { MiniwitsError, readNavMesh, type BakedNavMesh, type GridOptions } from '../../api.js';
import type { Baker } from '../../bake/api.js';
import { MiniwitsPlane, MiniwitsSource } from '../choices.js';
import type { MiniwitsMap } from '../MiniwitsMap.js';
import { placeNavMesh } from './maps/baked.js';
import { gridFromColliders } from './maps/colliders.js';
import { trianglesUnder } from './maps/meshes.js';
import { gridFromTileLayer } from './maps/tile-layer.js';
import { gridFromTiledObjects } from './maps/tiled-objects.js';
import type { Space } from './scene/space.js';

/** A warning names an island that is cut off if it has this share of the largest one's area. */
const NOTABLE_ISLAND = 0.05;

/** `baker` is needed only for meshes. */
export function readMap(map: MiniwitsMap, space: Space, baker: Baker): GridOptions | BakedNavMesh {
  const { node, source, layer, cellSize, file } = map;
  if (source === MiniwitsSource.BakedFile) {
    if (file === null) throw new MiniwitsError('invalid-argument', 'Source is BakedFile, but File is empty');
    return placeNavMesh(readNavMesh(new Uint8Array(file.buffer())), node, space);
  }
  if (source === MiniwitsSource.Meshes) return bake(map, space, baker);
  if (space.plane !== MiniwitsPlane.XY)
    throw new MiniwitsError('invalid-argument', 'on the XZ plane, the Source of a map must be BakedFile or Meshes');
  if (source === MiniwitsSource.TileLayer) return gridFromTileLayer(node, layer, space);
  if (source === MiniwitsSource.TiledObjects) return gridFromTiledObjects(node, layer, cellSize, space);
  return gridFromColliders(node, cellSize, space);
}

function bake(map: MiniwitsMap, space: Space, baker: Baker): BakedNavMesh {
  const { bodyRadius: radius, bodyHeight: height, maxSlope, maxStep, jumpHeight, jumpReach } = map;
  if (space.plane !== MiniwitsPlane.XZ)
    throw new MiniwitsError('invalid-argument', "Source is Meshes, so the world's Plane must be XZ");
  const body = { radius, height, maxSlope, maxStep, jumpHeight, jumpReach };
  const dropHeight = Math.max(map.dropHeight, jumpHeight);
  const mesh = baker.bakeTriangles({ ...trianglesUnder(map.node, space), ...body, dropHeight });
  map.islands = mesh.islands;
  const places = mesh.islands
    .filter(({ area, canEnter }) => !canEnter && area >= NOTABLE_ISLAND * mesh.islands[0].area)
    .map(({ x, y, height }) => `(${[x, height, y].map((value) => value.toFixed(1)).join(', ')})`);
  if (places.length > 0)
    warn(`miniwits, on the node "${map.node.name}": no way leads to the floor at ${places.join(', ')}`);
  return mesh;
}
