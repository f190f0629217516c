// Works out what to press, along a platform or over a link. It remembers nothing from one frame to the next.
import type { Point } from '../world/types.js';
import { aimInFlight, LIP, type Aim, type Move } from './flight.js';
import { NOWHERE, TOUCH, type Level } from './level.js';

/** What to press in this frame. */
export interface Controls {
  /** From -1 to 1: the share of `runSpeed` to move at along x. */
  move: number;
  /** `move`, for a body that runs at full speed or not at all. */
  left: boolean;
  right: boolean;
  /** Pressed on the ground, and held until the landing. */
  jump: boolean;
  /** Climb a ladder. */
  up: boolean;
  /** Climb down a ladder, or fall through a one-way platform. */
  down: boolean;
}

/** The body in this frame, in the level's units. */
export interface Situation {
  readonly feet: Point;
  /** The run that it stands on, or NOWHERE. */
  run: number;
  /** How far it runs in the frame. */
  stride: number;
}

const aim: Aim = { x: 0.5, isBarred: false };

export function release(controls: Controls): Controls {
  controls.move = 0;
  controls.left = controls.right = controls.jump = controls.up = controls.down = false;
  return controls;
}

/** A wide body that climbs down may catch on a one-way platform beside the ladder. It is not there yet. */
export function isPassing(level: Level, { kind, from, to }: Move, { feet }: Situation): boolean {
  const column = Math.floor(from.x);
  const isOnLadder = kind === 'ladder' && Math.floor(feet.x) === column && feet.y < from.y && feet.y > to.y;
  return isOnLadder && level.runAt(column, Math.round(feet.y)) === NOWHERE;
}

/** Whether the body has left the link: it stands elsewhere or well away from the start, or has climbed all the way. */
export function hasEnded(level: Level, { kind, from, to }: Move, { feet, run }: Situation): boolean {
  if (run === NOWHERE) return kind === 'ladder' && (to.y > from.y ? feet.y > to.y - TOUCH : feet.y < to.y + TOUCH);
  return run !== level.runAt(Math.floor(from.x), from.y) || Math.abs(feet.x - from.x) > 2 + level.athlete.halfWidth;
}

/** Turns the wish in `controls.move` into keys. It stops at a ledge, which a target that has jumped would lure it over. */
export function walk(level: Level, { feet, run, stride }: Situation, controls: Controls): void {
  const wish = controls.move;
  let room = Infinity;
  if (run !== NOWHERE) {
    const { first, last } = level.runs[run];
    room = Math.max(wish > 0 ? last + 0.5 + LIP - feet.x : feet.x - (first + 0.5 - LIP), 0) / stride;
  }
  controls.move = wish > 0 ? Math.min(wish, room, 1) : Math.max(wish, -room, -1) + 0;
  controls.left = wish < 0 && room > 0.5;
  controls.right = wish > 0 && room > 0.5;
}

/** Moves the feet to where this frame will take them. Routes turn at the middles of cells, so it does not skip one. */
export function anticipate({ feet, stride }: Situation, { move }: Controls): void {
  const middle = move > 0 ? Math.floor(feet.x + 0.5) + 0.5 : Math.ceil(feet.x - 0.5) - 0.5;
  const isPassed = move !== 0 && Math.abs(middle - feet.x) <= stride + TOUCH;
  feet.x = isPassed ? middle : feet.x + move * stride;
}

export function cross(level: Level, move: Move, body: Situation, controls: Controls): void {
  const { kind, from, to } = move;
  const isStanding = body.run !== NOWHERE;
  const isAtMark = Math.abs(from.x - body.feet.x) <= body.stride / 2 + TOUCH;
  const isStraight = Math.abs(to.x - from.x) < 0.05;
  const walksOff = kind === 'drop' && !isStraight;
  if (kind === 'ladder' || (isStanding && !isAtMark && !walksOff)) {
    aim.x = from.x;
    aim.isBarred = false;
  } else aimInFlight(level, move, body.feet, aim);
  head(body, controls);

  if (isStanding && walksOff) {
    controls.right = to.x > from.x;
    controls.left = !controls.right;
  }
  if (isStanding && !isAtMark) return;
  controls.jump = kind === 'jump';
  controls.up = kind === 'ladder' && to.y > from.y;
  controls.down = kind === 'ladder' ? to.y < from.y : kind === 'drop' && isStraight && body.feet.y > from.y - 0.25;
}

function head(body: Situation, controls: Controls): void {
  const strides = (aim.x - body.feet.x) / body.stride;
  controls.move = Math.max(-1, Math.min(1, strides));
  // A whole stride may overshoot a landing, but must not carry the body under a solid.
  const least = aim.isBarred ? 1 : 0.5;
  controls.left = strides < -least;
  controls.right = strides > least;
}
