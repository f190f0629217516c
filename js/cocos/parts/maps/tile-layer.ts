// A grid from a tile layer. Tiled counts rows down and Cocos has y up, so the grid is the layer's mirror image.
import type { Node, TiledLayer, TiledMap } from 'cc';
import { MiniwitsError, type GridOptions } from '../../../api.js';
import type { Space } from '../scene/space.js';
import { HEXAGONAL, ISOMETRIC, refuseLayer, tiledMapOf } from './tiled-map.js';

/** The rest of a tile's number says how it is flipped. */
const TILE_BITS = 0x0fffffff;
/** The engine's `StaggerAxis` and `StaggerIndex`. */
const STAGGER_X = 0;
const STAGGER_ODD = 0;

type MapInfo = NonNullable<TiledMap['_mapInfo']>;

export function gridFromTileLayer(node: Node, name: string, space: Space): GridOptions {
  const map = tiledMapOf(node);
  const names = map.getLayers().map((layer) => layer.getLayerName());
  const layer = map.getLayer(name) ?? refuseLayer('tile', name, names);
  const info = map._mapInfo as MapInfo;
  const { m00: scaleX, m05: scaleY, m01: turnX, m04: turnY, m12: x, m13: y } = space.placement(layer.node);
  if (!(scaleX > 0 && scaleY > 0) || Math.abs(turnX) + Math.abs(turnY) > 1e-6 * scaleX)
    throw new MiniwitsError('invalid-argument', "a tile layer must not be turned or mirrored within the world's node");

  const tile = layer.getMapTileSize();
  const { offset } = info.getLayers()[names.indexOf(name)];
  const grid = {
    ...cellsOf(layer, info.getOrientation() === ISOMETRIC),
    cellWidth: tile.width * scaleX,
    cellHeight: tile.height * scaleY,
    originX: x + (offset.x - layer.leftDownToCenterX) * scaleX,
    originY: y - (offset.y + layer.leftDownToCenterY) * scaleY,
  };
  if (info.getOrientation() === ISOMETRIC) return { ...grid, shape: 'isometric' };
  if (info.getOrientation() !== HEXAGONAL) return grid;

  // The engine keeps the first tile in its place, so the shifted ones may stick out of the layer's rectangle.
  const isOdd = info.getStaggerIndex() === STAGGER_ODD;
  if (info.getStaggerAxis() === STAGGER_X) {
    const originY = grid.originY - (isOdd ? grid.cellHeight / 2 : 0);
    const sideLength = info.getHexSideLength() * scaleX;
    return { ...grid, shape: 'hex', sideLength, originY, staggerAxis: 'x', staggerIndex: isOdd ? 'even' : 'odd' };
  }
  const originX = grid.originX - (isOdd ? 0 : grid.cellWidth / 2);
  const staggerIndex = isOdd === (grid.height % 2 === 1) ? 'odd' : 'even';
  return { ...grid, shape: 'hex', sideLength: info.getHexSideLength() * scaleY, originX, staggerIndex };
}

/** Mirroring a diamond also swaps its columns and rows. */
function cellsOf(layer: TiledLayer, isDiamond: boolean): Pick<GridOptions, 'width' | 'height' | 'walls'> {
  const { width, height } = layer.getLayerSize();
  const walls = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const up = height - 1 - row;
      const cell = isDiamond ? (width - 1 - column) * height + up : up * width + column;
      walls[cell] = +((Number(layer.tiles[row * width + column]) & TILE_BITS) !== 0);
    }
  }
  return isDiamond ? { width: height, height: width, walls } : { width, height, walls };
}
