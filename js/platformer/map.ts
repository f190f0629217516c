// Makes the level an ordinary map: a grid whose floor is where the body can stand, and links between its platforms.
import type { MapId } from '../world/types.js';
import type { World } from '../world/world.js';
import type { Frame } from './frame.js';
import { NOWHERE, SOLID, type Level } from './level.js';
import { findMoves } from './moves.js';

/** Platforms one cell above each other would join up on the grid. Each row is then cut in three, and the middle is floor. */
export function countSlices(level: Level): number {
  for (const { row, first, last } of level.runs)
    for (let column = first; column <= last; column++) if (level.runAt(column, row + 1) !== NOWHERE) return 3;
  return 1;
}

export function createMap(world: World, level: Level, frame: Frame): MapId {
  // First, since it can be refused.
  const moves = findMoves(level);
  const { cellSize, originX, originY } = frame;
  const slices = countSlices(level);
  const { width } = level;
  const height = level.height * slices;
  const walls = new Uint8Array(width * height);
  const opaque = new Uint8Array(walls.length);
  for (let line = 0; line < height; line++) {
    const row = Math.floor((frame.yUp ? line : height - 1 - line) / slices);
    const isMiddle = line % slices === slices >> 1;
    for (let column = 0; column < width; column++) {
      walls[line * width + column] = isMiddle && level.runAt(column, row) !== NOWHERE ? 0 : 1;
      opaque[line * width + column] = level.at(column, row) & SOLID;
    }
  }
  const cell = slices === 1 ? { cellSize } : { cellWidth: cellSize, cellHeight: cellSize / slices };
  const map = world.createGrid({ width, height, walls, opaque, originX, originY, directions: 4, ...cell });
  try {
    for (const move of moves) {
      const { x: fromX, y: fromY } = frame.toAgent(move.from, { x: 0, y: 0 });
      const { x: toX, y: toY } = frame.toAgent(move.to, { x: 0, y: 0 });
      world.addLink(map, { fromX, fromY, toX, toY, kind: move.kind, oneWay: true, cost: move.cost * cellSize });
    }
  } catch (refusal) {
    world.destroyMap(map);
    throw refusal;
  }
  return map;
}
