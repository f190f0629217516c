// Which way to press in the air. It goes by where the body is and never by the time, so it suits any frame rate.
import type { Point } from '../world/types.js';
import { HAZARD, SOLID, TOUCH, type Level } from './level.js';

/** The gap that the body leaves to a wall, since friction would hold it there. */
const SKIN = 0.02;
/** How far past the middle of a platform's last cell a body walks. A long jump takes off there. */
export const LIP = 0.4;

export type MoveKind = 'jump' | 'drop' | 'ladder';

/** A link, between two places for the feet. */
export interface Move {
  kind: MoveKind;
  readonly from: Point;
  readonly to: Point;
}

export interface Aim {
  x: number;
  /** Whether going further would meet a solid or a hazard. */
  isBarred: boolean;
}

/** Heads for the end of the move, as far as is safe. A body on its way up waits beside what would hit its head. */
export function aimInFlight(level: Level, { from, to }: Move, feet: Point, aim: Aim): void {
  const isBelow = feet.y < to.y - TOUCH;
  // From the take-off, so that a body which has strayed under an overhang backs out.
  const start = isBelow ? from : feet;
  const step = to.x > start.x ? 1 : -1;
  const first = (step > 0 ? level.rightColumn(start) : level.leftColumn(start)) + step;
  const last = step > 0 ? level.rightColumn(to) : level.leftColumn(to);
  const column = level.firstWith(
    SOLID | HAZARD,
    first,
    last,
    step,
    level.feetRow(feet),
    level.headRow(isBelow ? to : feet),
  );
  aim.isBarred = (last - column) * step >= 0;
  aim.x = aim.isBarred ? column + 0.5 - step * (0.5 + level.athlete.halfWidth + SKIN) : to.x;
}
