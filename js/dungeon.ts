// Asks the core for a dungeon, and copies it out.
import type { Caller } from './base/caller.js';
import * as check from './base/check.js';
import * as calls from './generated/calls.js';
import type { Cell } from './world/types.js';

/** What `generateDungeon` takes. Sizes are in cells. */
export interface DungeonOptions {
  /** Up to 2048. */
  width: number;
  /** Up to 2048. */
  height: number;
  /** The least floor cells on a side of a room. The default is 4. A partition is two more, for its walls. */
  minRoomSize?: number;
  /** How many times the map is cut in two, up to 16. The default is 5, which gives 32 rooms at most. */
  depth?: number;
  /** The default is 0. The same options always give the same dungeon. */
  seed?: number;
}

/** A cell, and the number of the room that it belongs to. */
export interface RoomCell extends Cell {
  room: number;
}

/** Give it to `createGrid` as it is. Every floor cell can be reached from every other. */
export interface Dungeon {
  width: number;
  height: number;
  walls: Uint8Array;
  /** Their floors, in cells. */
  rooms: { x: number; y: number; width: number; height: number }[];
  /** The room graph, which is a tree. Each joins two rooms, and passes through the wall of each at a door. */
  corridors: { from: number; to: number; doors: [RoomCell, RoomCell] }[];
  /** All of those doors. They are floor. */
  doors: RoomCell[];
  /** In the two rooms that are furthest apart on the graph. */
  start: RoomCell;
  exit: RoomCell;
}

/** @internal */
export function generateDungeon(runtime: Caller, options: DungeonOptions): Dungeon {
  check.object('options', options);
  const { width, height } = check.options('options', options, calls.DungeonOptionsKeys);
  check.count('width', width);
  check.count('height', height);
  const { walls, rooms, doors, ends } = calls.generateDungeon(runtime, options);
  const corridors: Dungeon['corridors'] = [];
  for (let at = 0; at < doors.length; at += 2)
    corridors.push({ from: doors[at].room, to: doors[at + 1].room, doors: [doors[at], doors[at + 1]] });
  return { width, height, walls, rooms, corridors, doors, start: ends[0], exit: ends[1] };
}
