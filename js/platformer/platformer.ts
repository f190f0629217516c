// A side-view level for one kind of body: its map, its probes, and the keys for its agents.
import * as check from '../base/check.js';
import * as take from '../base/take.js';
import * as calls from '../generated/calls.js';
import type { AgentOptions } from '../world/topics/agents.js';
import type { AgentId, LinkId, MapId, Point } from '../world/types.js';
import type { World } from '../world/world.js';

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

/** A side-view level, with the jumps, drops and ladders that join its ledges. `createPlatformer` makes one. */
export class Platformer {
  /** For `findPath` and the like. Its points are half a cell above the feet. */
  readonly map: MapId;
  readonly platforms: readonly Platform[];
  /** The links that the map had when this was made, for `getLink` and `setLinkOpen`. */
  readonly links: readonly LinkId[];

  /** @internal */
  constructor(
    private readonly world: World,
    map: MapId,
  ) {
    this.map = map;
    this.platforms = calls.platforms(world.bridge, map);
    this.links = take.words(world.bridge.core, calls.linksOf(world.bridge, map));
  }

  /** An agent on this map whose body belongs to the game. `x` and `y` are its feet, on the floor or above it. */
  createAgent(agent: AgentOptions): AgentId {
    const { world, map } = this;
    const { x, y, radius, speed } = calls.readPlatformerAgent(world.bridge, map, agent);
    return world.createAgent({ radius, speed, map, avoidance: 'none', ...agent, x, y, motion: 'external' });
  }

  /** The point of the map at or below these feet, for `moveTo` and `findPath`. Null over a pit, or inside a solid. */
  findFloor(feet: Point, out?: Point): Point | null {
    return calls.findFloor(this.world.bridge, this.map, feet, out);
  }

  /** Whether the floor ends, or a hazard begins, within `distance` of the body's front. `direction` is -1 or 1. */
  isLedgeAhead(feet: Point, direction: number, distance = 0): boolean {
    return calls.isLedgeAhead(this.world.bridge, this.map, feet, direction, distance);
  }

  /** Whether a solid, or the level's side, is within `distance` of the body's front. `direction` is -1 or 1. */
  isWallAhead(feet: Point, direction: number, distance = 0): boolean {
    return calls.isWallAhead(this.world.bridge, this.map, feet, direction, distance);
  }

  /** Tells the world where a body is that the game alone moves, such as the player. */
  track(agent: AgentId, body: Body): void {
    const { bridge } = this.world;
    bridge.columns.staleReads = 0;
    calls.trackBody(bridge, this.map, agent, body, check.flag('body.onGround', body?.onGround));
  }

  /** Call before each step of the physics, which will last `dt`. Tells the world where the body is, and says what to press. */
  steer(agent: AgentId, body: Body, dt: number, out?: Controls): Controls {
    const { bridge } = this.world;
    if (out !== undefined) check.object('out', out);
    bridge.columns.staleReads = 0;
    return calls.steerBody(bridge, this.map, agent, body, check.flag('body.onGround', body?.onGround), dt, out);
  }
}
