// Reading and editing the cells of a grid, and converting between cells and the world.
import * as check from '../../base/check.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import { CellPart } from '../delegate.js';
import type { Cell, MapId, Point } from '../types.js';

/** The cells of a grid. */
export class Cells extends Topic {
  /** Builds or removes a wall. Routes catch up by themselves, and the next step moves out anyone walled in. */
  setWall(map: MapId, column: number, row: number, wall: boolean): void {
    const isWall = typeof wall === 'number' ? check.number('wall', wall) !== 0 : wall;
    calls.setWall(this.bridge, map, column, row, isWall);
    this.bridge.pathDelegate?.edited(map, column, row, CellPart.Wall, +isWall);
  }

  /** Makes a cell block sight, or not. From the first call on, `setWall` no longer changes what blocks sight. */
  setOpaque(map: MapId, column: number, row: number, opaque: boolean): void {
    calls.setOpaque(this.bridge, map, column, row, opaque);
    this.bridge.pathDelegate?.edited(map, column, row, CellPart.Opaque, +opaque);
  }

  /** Sets what distance in a cell is multiplied by. */
  setCost(map: MapId, column: number, row: number, cost: number): void {
    calls.setCost(this.bridge, map, column, row, cost);
    this.bridge.pathDelegate?.edited(map, column, row, CellPart.Cost, cost);
  }

  /** Sets the kind of ground in a cell, which each movement class has its own cost for. */
  setTerrain(map: MapId, column: number, row: number, terrain: number): void {
    calls.setTerrain(this.bridge, map, column, row, terrain);
    this.bridge.pathDelegate?.edited(map, column, row, CellPart.Terrain, terrain);
  }

  /** Whether a cell is a wall, or for a movement class, ground that it cannot enter. Everything outside the map is. */
  isWall(map: MapId, column: number, row: number): boolean {
    return calls.isWall(this.bridge, map, column, row);
  }

  /** What distance in a cell is multiplied by. */
  getCost(map: MapId, column: number, row: number): number {
    return calls.cost(this.bridge, map, column, row);
  }

  /** The kind of ground in a cell. */
  getTerrain(map: MapId, column: number, row: number): number {
    return calls.terrain(this.bridge, map, column, row);
  }

  /** The centre of a cell, which may be beyond the map's edge. */
  cellToWorld(map: MapId, column: number, row: number, out?: Point): Point {
    return calls.cellToWorld(this.bridge, map, column, row, out);
  }

  /** The cell that holds a point, which may be beyond the map's edge. */
  worldToCell(map: MapId, x: number, y: number, out?: Cell): Cell {
    return calls.worldToCell(this.bridge, map, x, y, out);
  }

  /** The cells of the map that are one move away, walls included. */
  getNeighbors(map: MapId, column: number, row: number): Cell[] {
    return calls.neighbors(this.bridge, map, column, row);
  }
}
