// A side-view level for one kind of body: its map, its probes, and the keys for its agents.
import * as check from '../base/check.js';
import type { AgentOptions } from '../world/topics/agents.js';
import type { AgentId, MapId, Point } from '../world/types.js';
import type { World } from '../world/world.js';
import type { Move } from './flight.js';
import { Frame } from './frame.js';
import { FLOOR, HAZARD, Level, NOWHERE, SOLID, TOUCH } from './level.js';
import { countSlices, createMap } from './map.js';
import { readAthlete, type PlatformerOptions } from './options.js';
import { anticipate, cross, hasEnded, isPassing, release, walk, type Controls, type Situation } from './pilot.js';

/** A body in the game's physics. `x` and `y` are the middle of its feet. */
export interface Body extends Point {
  onGround: boolean;
}

/** A stretch that the body can walk along. `y` is its surface. */
export interface Platform {
  readonly left: number;
  readonly right: number;
  readonly y: number;
}

/** Physics engines rest a body a little above or below the surface. In cells. */
const SINKAGE = 0.25;
/** A body on a crate or among spikes counts as on the floor, if that is within this many cells. */
const STRAY = 3;

/** A side-view level, with the jumps, drops and ladders that join its ledges. `createPlatformer` makes one. */
export class Platformer {
  /** For `findPath` and the like. Its points are half a cell above the feet. */
  readonly map: MapId;
  readonly platforms: readonly Platform[];

  private readonly level: Level;
  private readonly frame: Frame;
  private readonly radius: number;
  // Scratch space, so that a frame allocates nothing.
  private readonly body: Situation = { feet: { x: 0.5, y: 0.5 }, run: NOWHERE, stride: 0.5 };
  private readonly move: Move = { kind: 'jump', from: { x: 0.5, y: 0.5 }, to: { x: 0.5, y: 0.5 } };
  private readonly point = { x: 0.5, y: 0.5 };
  private readonly link = {} as ReturnType<World['getLink']>;

  /** @internal */
  constructor(
    private readonly world: World,
    options: PlatformerOptions,
  ) {
    if (typeof world?.addLink !== 'function') check.refuse('world', 'a world', world);
    const level = (this.level = new Level(options, readAthlete(options)));
    const frame = (this.frame = new Frame(options));
    // Agents touch when their bodies do, unless that radius would not fit in a row of the map.
    this.radius = Math.min(level.athlete.halfWidth, 0.499 / countSlices(level)) * frame.cellSize;
    this.platforms = level.runs.map(({ row, first, last }) => {
      const { x: left, y } = frame.toWorld({ x: first, y: row }, { x: 0, y: 0 });
      return { left, right: left + (last + 1 - first) * frame.cellSize, y };
    });
    this.map = options.map === undefined ? createMap(world, level, frame) : check.handle('map', options.map);
  }

  /** An agent on this map whose body belongs to the game. `x` and `y` are its feet, on the floor or above it. */
  createAgent(agent: AgentOptions): AgentId {
    const { frame, radius, map } = this;
    const feet = frame.read('agent', agent, { x: 0, y: 0 });
    const { x, y } = this.findFloor(agent) ?? frame.toAgent(feet, feet);
    const speed = this.level.athlete.runSpeed * frame.cellSize;
    return this.world.createAgent({ radius, speed, map, avoidance: 'none', ...agent, x, y, motion: 'external' });
  }

  /** The point of the map at or below these feet, for `moveTo` and `findPath`. Null over a pit, or inside a solid. */
  findFloor(feet: Point, out: Point = { x: 0, y: 0 }): Point | null {
    const { level, frame } = this;
    const place = frame.read('feet', feet, this.body.feet);
    for (let row = Math.min(Math.floor(place.y + SINKAGE), level.height); row > 0; row--) {
      if (level.at(Math.floor(place.x), row) & SOLID) break;
      if (!this.putOn(row)) continue;
      // Any nearer to a wall, and the body might not get there.
      const { first, last } = level.runs[level.runAt(Math.floor(this.point.x), row)];
      this.point.x = Math.max(first + 0.5, Math.min(last + 0.5, this.point.x));
      return frame.toAgent(this.point, out);
    }
    return null;
  }

  /** Whether the floor ends, or a hazard begins, within `distance` of the body's front. `direction` is -1 or 1. */
  isLedgeAhead(feet: Point, direction: number, distance = 0): boolean {
    const { level } = this;
    const last = this.probe(feet, direction, distance);
    const row = level.feetRow(this.point);
    for (let column = Math.floor(this.point.x); (last - column) * direction >= 0; column += direction) {
      const ahead = level.within(column, column, row, level.headRow(this.point));
      if (ahead & SOLID) return false;
      if (ahead & HAZARD || !(level.at(column, row - 1) & FLOOR)) return true;
    }
    return false;
  }

  /** Whether a solid, or the level's side, is within `distance` of the body's front. `direction` is -1 or 1. */
  isWallAhead(feet: Point, direction: number, distance = 0): boolean {
    const { level, point } = this;
    const last = this.probe(feet, direction, distance);
    const wall = level.firstWith(
      SOLID,
      Math.floor(point.x),
      last,
      direction,
      level.feetRow(point),
      level.headRow(point),
    );
    return (last - wall) * direction >= 0;
  }

  /** Tells the world where a body is that the game alone moves, such as the player. */
  track(agent: AgentId, body: Body): void {
    this.observe(body);
    this.report(agent);
  }

  /** Call before each step of the physics, which will last `dt`. Tells the world where the body is, and says what to press. */
  steer(agent: AgentId, body: Body, dt: number, out: Controls = {} as Controls): Controls {
    const { level, body: now } = this;
    if (typeof dt !== 'number' || !(dt >= 0 && dt < Infinity)) check.refuse('dt', '0 or more', dt);
    check.object('out', out);
    this.observe(body);
    now.stride = Math.max(level.athlete.runSpeed * dt, TOUCH);
    release(out);

    const isCrossing = this.readLink(agent);
    if (isCrossing) {
      const isOnLadder = isPassing(level, this.move, now);
      if (isOnLadder) now.run = NOWHERE;
      const hasLanded = body.onGround && !isOnLadder && this.wasAloft(agent);
      if (!hasLanded && !hasEnded(level, this.move, now)) {
        this.report(agent);
        cross(level, this.move, now, out);
        return out;
      }
    }
    // A body that is falling or knocked back stays where it was on the map, so that its order does not fail.
    const stray = body.onGround ? STRAY : 0;
    if (this.putNear(stray)) {
      if (!isCrossing) this.walk(agent, out);
      // The world's next step comes after this move, and would answer a frame late if it were not told of it.
      anticipate(now, out);
      if (this.putNear(stray)) this.place(agent);
    }
    if (isCrossing) this.world.finishLink(agent);
    return out;
  }

  /** Puts the feet in `point`, and returns the furthest column within `distance` of the front. */
  private probe(feet: Point, direction: number, distance: number): number {
    const { level, frame, point } = this;
    if (direction !== 1 && direction !== -1) check.refuse('direction', '-1 or 1', direction);
    if (typeof distance !== 'number' || !(distance >= 0)) check.refuse('distance', '0 or more', distance);
    frame.read('feet', feet, point);
    if (Math.abs(point.y - Math.round(point.y)) < SINKAGE) point.y = Math.round(point.y);
    const reach = Math.min(level.athlete.halfWidth + distance / frame.cellSize + TOUCH, level.width + 1);
    return Math.floor(point.x + direction * reach);
  }

  private observe(body: Body): void {
    const { level, body: now } = this;
    const feet = this.frame.read('body', body, now.feet);
    const row = Math.round(feet.y);
    const isStanding = check.flag('body.onGround', body.onGround) && Math.abs(feet.y - row) < SINKAGE;
    now.run = isStanding ? level.runAt(level.footing(feet, row), row) : NOWHERE;
    if (now.run !== NOWHERE) feet.y = row;
  }

  /** Puts in `point` the place in that row that stands for the body, if there is one. */
  private putOn(row: number, beside = 0): boolean {
    const { feet } = this.body;
    const column = this.level.footing(feet, row, beside);
    if (column === NOWHERE) return false;
    this.point.x = Math.max(column + TOUCH, Math.min(column + 1 - TOUCH, feet.x));
    this.point.y = row;
    return true;
  }

  /** Puts in `point` the body's place on the map, or one up to `cells` below it or beside it. */
  private putNear(cells: number): boolean {
    const row = Math.floor(this.body.feet.y + SINKAGE);
    for (let depth = 0; depth <= cells; depth++) if (this.putOn(row - depth)) return true;
    return this.putOn(row, cells);
  }

  private report(agent: AgentId): void {
    const { feet, run } = this.body;
    if (run === NOWHERE || !this.putOn(this.level.runs[run].row)) {
      this.point.x = feet.x;
      this.point.y = feet.y;
    }
    this.place(agent);
  }

  private place(agent: AgentId): void {
    const position = this.frame.toAgent(this.point, this.point);
    this.world.setPosition(agent, position.x, position.y);
  }

  /** The world still has the last frame's position, and that is in the middle of a row only if it stood. */
  private wasAloft(agent: AgentId): boolean {
    const feet = this.frame.fromAgent(this.world.getPosition(agent, this.point), this.point);
    return Math.abs(feet.y - this.move.from.y) > 10 * TOUCH;
  }

  private walk(agent: AgentId, controls: Controls): void {
    // Without an order, the world would give back the body's own velocity.
    if (this.world.getMoveStatus(agent) === 'idle') return;
    const { x } = this.world.getVelocity(agent, this.point);
    controls.move = x / (this.level.athlete.runSpeed * this.frame.cellSize);
    walk(this.level, this.body, controls);
  }

  /** Puts the agent's link in `move`, if it is on one of ours. The game sees to any others. */
  private readLink(agent: AgentId): boolean {
    const { world, frame, move, link } = this;
    const crossing = world.getCrossing(agent);
    if (!crossing) return false;
    const { kind } = world.getLink(crossing, link);
    if (kind !== 'jump' && kind !== 'drop' && kind !== 'ladder') return false;
    move.kind = kind;
    move.from.x = link.fromX;
    move.from.y = link.fromY;
    move.to.x = link.toX;
    move.to.y = link.toY;
    move.from.y = Math.round(frame.fromAgent(move.from, move.from).y);
    move.to.y = Math.round(frame.fromAgent(move.to, move.to).y);
    return true;
  }
}
