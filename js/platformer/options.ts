// What the game says about its level and its body.
import { flagsOf, type Cells } from '../base/cells.js';
import * as check from '../base/check.js';
import * as range from '../base/ranges.js';
import { PlatformerOptionsKeys } from '../generated/calls.js';
import type { MapId } from '../world/types.js';

type Flags = Cells<number | boolean>;

/** As on any grid, cell (column, row) covers x from `column * cellSize` and y from `row * cellSize`. */
export interface PlatformerOptions {
  /** Up to 2048. */
  width: number;
  /** Up to 682. */
  height: number;
  solids: Flags;
  /** Cells whose top holds a body that comes from above. */
  oneWays?: Flags;
  /** The top of a ladder is a one-way platform. */
  ladders?: Flags;
  /** Cells that no route stands in or flies through. */
  hazards?: Flags;
  /** The default is 1. */
  cellSize?: number;
  originX?: number;
  originY?: number;
  /** Whether y points up, so that row 0 is the lowest. The default is false. */
  yUp?: boolean;

  bodyWidth: number;
  bodyHeight: number;
  /** How far a full jump lifts the feet. 0 for a body that cannot jump. */
  jumpHeight: number;
  /** On the ground and in the air. */
  runSpeed: number;
  /** Positive, in world units a second squared. */
  gravity: number;
  /** The default is no limit. */
  maxFallSpeed?: number;
  /** It only weighs ladders against other ways. The default is half of `runSpeed`. */
  climbSpeed?: number;
  /** How far below its start a link may end. The default is no limit. */
  maxDrop?: number;
  /** Whether pressing down falls through a one-way platform. The default is true. */
  dropsThrough?: boolean;
  /** The lowest rate of the game's physics at which every link must work. The default is 30. */
  minFrameRate?: number;

  /** In a restored world, the map that these same options made before the snapshot. */
  map?: MapId;
}

const REQUIRED = ['bodyWidth', 'bodyHeight', 'jumpHeight', 'runSpeed', 'gravity'] as const;
const LAYERS = ['solids', 'oneWays', 'ladders', 'hazards'] as const;
const MAX_WIDTH = 2048;
const MAX_HEIGHT = 682;

/** @internal The options as the core takes them. */
export function readOptions(options: PlatformerOptions): object {
  check.object('options', options);
  check.options('options', options, PlatformerOptionsKeys.concat('map'), true);
  // Checked here as well as in the core, so that nothing is allocated for a level that will be refused.
  const width = range.within('width', check.integer('width', options.width), 1, MAX_WIDTH);
  const height = range.within('height', check.integer('height', options.height), 1, MAX_HEIGHT);
  for (const name of REQUIRED) check.number(name, options[name]);
  const read = check.pick(options, PlatformerOptionsKeys) as Record<string, unknown>;
  for (const name of LAYERS)
    if (name === 'solids' || options[name] !== undefined) read[name] = flagsOf(name, options[name], width, height);
  return read;
}
