// One agent's life in a world: what its component and node say goes in before the tick, and the result comes out after.
import { Mat4, Vec3, type JsonAsset, type Node } from 'cc';
import { MiniwitsError, type AgentId, type AgentTraits, type LinkKind, type MapId, type Point } from '../../../api.js';
import { LEAST_SIDEWAYS, MiniwitsEvent, MiniwitsMotion, MiniwitsPlane, MiniwitsTurning } from '../../choices.js';
import type { Columns } from './columns.js';
import { report } from '../../members.js';
import { agentFor, type MiniwitsAgent } from '../../MiniwitsAgent.js';
import { driveOf, type Drive } from './physics.js';
import type { Roster } from './roster.js';
import { transformDirection, type Frame } from './space.js';

const DEGREES = 180 / Math.PI;
// An enum's member is looked up at each use.
const STEERED = MiniwitsMotion.Steered;
const { None: NO_TURNING, Mirror: MIRROR } = MiniwitsTurning;

const spot = new Vec3();
const placement = new Mat4();
const point: Point = { x: 0, y: 0 };

export class Body {
  /** 0 once it has left. */
  id: AgentId;
  private readonly index: number;
  private readonly node: Node;
  /** The node's own vector, which saves calling its getter. */
  private readonly position: Readonly<Vec3>;
  /** Whether the plane is XY. */
  private readonly isFlat: boolean;
  private frame: Frame;
  private frameVersion: number;
  /** The node's position when it was last in step: in its parent's space, and in the world's. */
  private readonly local = new Vec3();
  private readonly shown = new Vec3();
  private readonly facing: Point = { x: NaN, y: NaN };
  private drive: Drive | undefined;
  /** While the game takes the node across a link, neither its position nor its rigid body is touched. */
  private isLent = false;

  // The component's fields as the world last had them.
  private radius = NaN;
  private speed = NaN;
  private turnRate = NaN;
  private acceleration = NaN;
  private mass = NaN;
  private team = NaN;
  private motion = MiniwitsMotion.Steered;
  private map: MapId = 0;
  private hasHeights = false;
  private brain: JsonAsset | null;
  private targetNode: Node | null = null;
  private targetAgent: MiniwitsAgent | null = null;
  private target: AgentId = 0;

  constructor(
    readonly agent: MiniwitsAgent,
    readonly roster: Roster,
  ) {
    const { world, space } = roster;
    const { node, brain } = agent;
    if (node === space.root) throw new MiniwitsError('invalid-argument', "an agent cannot be on its world's own node");
    this.isFlat = space.plane === MiniwitsPlane.XY;
    this.node = node;
    this.position = node.position;
    this.frame = space.frameOf(node.parent as Node);
    this.frameVersion = this.frame.version;
    this.brain = brain;
    Vec3.transformMat4(this.shown, this.local.set(node.position), this.frame.toWorld);

    const vars: Record<string, number> = {};
    for (const { name, value } of agent.vars) vars[name] = value;
    const stops = agent.patrol.filter((stop) => stop?.isValid).map((stop) => space.locate(stop));
    this.id = world.createAgent({
      x: this.shown.x,
      y: this.shown[space.across],
      height: this.shown[space.up],
      ...this.takeTraits(),
      ...(brain && { brain: roster.brainOf(brain) }),
      ...(stops.length > 0 && { patrol: stops.map((stop) => ({ x: stop.x, y: stop[space.across] })) }),
      ...(agent.vars.length > 0 && { vars }),
    });
    this.index = world.view.indexOf(this.id);

    const forward = this.isFlat ? spot.set(1, 0, 0) : spot.set(0, 0, 1);
    transformDirection(forward, space.placement(node, placement));
    if (forward.x !== 0 || forward[space.across] !== 0) world.setFacing(this.id, forward.x, forward[space.across]);
  }

  /** False also if the game has destroyed the agent through the world's own API. */
  isAlive(): boolean {
    if (this.id !== 0 && !this.roster.world.isAlive(this.id)) this.roster.dismiss(this);
    return this.id !== 0;
  }

  /** Whether `read` would find nothing to do, as for most agents in most frames. Calls are slow without a JIT, so this has few. */
  isUntouched(ids: Int32Array, now: number, firstMap: MapId): boolean {
    const { agent, frame, position, local, targetAgent } = this;
    return (
      ids[this.index] === this.id &&
      this.id !== 0 &&
      position.x === local.x &&
      position.y === local.y &&
      position.z === local.z &&
      frame.checkedAt === now &&
      frame.version === this.frameVersion &&
      frame.node === this.node.parent &&
      agent.radius === this.radius &&
      agent.speed === this.speed &&
      agent.turnRate === this.turnRate &&
      agent.acceleration === this.acceleration &&
      agent.mass === this.mass &&
      agent.team === this.team &&
      agent.motion === this.motion &&
      agent.brain === this.brain &&
      agent.target === this.targetNode &&
      (targetAgent === null || (targetAgent.body?.id ?? 0) === this.target) &&
      (agent.ignoresWalls ? 0 : agent.map === null ? firstMap : agent.map.id) === this.map &&
      !this.isLent
    );
  }

  /** Tells the world what the game has changed. */
  read(): void {
    try {
      this.isLent &&= this.roster.world.getMoveStatus(this.id) === 'crossing';
      if (!this.isLent || this.motion !== MiniwitsMotion.Steered) this.readNode();
      if (this.haveTraitsChanged()) this.roster.world.setTraits(this.id, this.takeTraits());
      this.readTarget();
      // Last, because the old brain's abort handlers may remove the agent.
      if (this.agent.brain !== this.brain) this.readBrain();
    } catch (problem) {
      report(this.agent, problem);
    }
  }

  private haveTraitsChanged(): boolean {
    const { radius, speed, turnRate, acceleration, mass, team, motion } = this.agent;
    const isSameBody = Object.is(radius, this.radius) && Object.is(speed, this.speed) && Object.is(mass, this.mass);
    const isAsAgile = Object.is(turnRate, this.turnRate) && Object.is(acceleration, this.acceleration);
    const map = this.roster.mapFor(this.agent)?.id ?? 0;
    return !(isSameBody && isAsAgile && Object.is(team, this.team) && motion === this.motion && map === this.map);
  }

  /** Notes the values even if the world then refuses them, so that a bad one is reported once. */
  private takeTraits(): Partial<AgentTraits> {
    const { agent } = this;
    const map = this.roster.mapFor(agent);
    this.hasHeights = map?.hasHeights ?? false;
    const traits = {
      radius: (this.radius = agent.radius),
      speed: (this.speed = agent.speed),
      turnRate: (this.turnRate = agent.turnRate),
      acceleration: (this.acceleration = agent.acceleration),
      mass: (this.mass = agent.mass),
      team: (this.team = agent.team),
      map: (this.map = map?.id ?? 0),
      motion: (this.motion = agent.motion) === MiniwitsMotion.Steered ? ('steered' as const) : ('external' as const),
    };
    this.drive = undefined;
    if (agent.motion === MiniwitsMotion.Physics) this.drive = driveOf(agent.node);
    return traits;
  }

  private readBrain(): void {
    this.brain = this.agent.brain;
    // The target is given to a brain in one way, and to a bare agent in another.
    this.target = 0;
    this.roster.world.setBrain(this.id, this.brain && this.roster.brainOf(this.brain));
  }

  private readTarget(): void {
    const { agent } = this;
    const node = agent.target?.isValid ? agent.target : null;
    if (node !== this.targetNode) {
      this.targetNode = node;
      this.targetAgent = node && agentFor(node);
    }
    const target = this.roster.idOf(this.targetAgent);
    if (target === this.target) return;
    const { world } = this.roster;
    const wasAlive = world.isAlive(this.target);
    this.target = target;
    if (this.brain !== null) world.setTarget(this.id, target || null);
    else if (target !== 0) world.chase(this.id, target);
    else if (wasAlive) world.stop(this.id);
  }

  private hasNodeMoved(): boolean {
    const { position, local } = this;
    if (this.node.parent !== this.frame.node) return true;
    // The slower test is needed too, because the engine ignores a new position that is nearly the old one.
    return (position.x !== local.x || position.y !== local.y || position.z !== local.z) && !position.equals(local);
  }

  private readNode(): void {
    const { world, space } = this.roster;
    const { node } = this.agent;
    const hasMoved = this.hasNodeMoved();
    const isSteered = this.motion === MiniwitsMotion.Steered;
    this.frame = space.frameOf(node.parent as Node, this.frame);
    // A parent that moves carries the game's own nodes along. A steered one stays where the world has it.
    if (!hasMoved && (isSteered || this.frame.version === this.frameVersion)) return;

    this.frameVersion = this.frame.version;
    Vec3.transformMat4(spot, this.local.set(node.position), this.frame.toWorld);
    const distance = Math.abs(spot.x - this.shown.x) + Math.abs(spot[space.across] - this.shown[space.across]);
    this.shown.set(spot);
    if (isSteered && distance > 2 * this.radius) world.teleport(this.id, spot.x, spot[space.across], spot[space.up]);
    // A hop leaves the place in the plane as it was, give or take rounding.
    else if (!isSteered || distance > 1e-4 * this.radius)
      world.setPosition(this.id, spot.x, spot[space.across], spot[space.up]);
  }

  /** Shows the tick's result on the node, and touches only what has changed. */
  write(columns: Columns): void {
    const { index, node, agent } = this;
    if (this.isLent || columns.ids[index] !== this.id || this.id === 0) return;
    if (this.motion === STEERED) {
      const { shown, frame, local } = this;
      const x = columns.interpolated[2 * index];
      const y = columns.interpolated[2 * index + 1];
      const isStill = x === shown.x && y === (this.isFlat ? shown.y : shown.z) && frame.version === this.frameVersion;
      // What a listener did to the node during the tick stands, and is read in the next frame.
      if (!isStill && !this.hasNodeMoved()) {
        shown.x = x;
        if (this.isFlat) shown.y = y;
        else shown.z = y;
        if (this.hasHeights) shown.y = columns.heights[index];
        this.frameVersion = frame.version;
        if (frame.isIdentity) {
          local.x = x;
          local.y = shown.y;
          local.z = shown.z;
        } else Vec3.transformMat4(local, shown, frame.toLocal);
        node.setPosition(local);
      }
    } else if (this.drive !== undefined && this.speed > 0 && this.isAlive()) this.drive(this.desiredVelocity(spot));
    // A listener for the node's transform may have removed the agent.
    if (agent.turning !== NO_TURNING && this.id !== 0)
      this.writeFacing(columns.facings[2 * index], columns.facings[2 * index + 1]);
  }

  private writeFacing(facingX: number, facingY: number): void {
    const { node, facing, frame } = this;
    if (facingX === facing.x && facingY === facing.y) return;
    facing.x = facingX;
    facing.y = facingY;
    let x = facingX;
    let y = facingY;
    if (!frame.isIdentity) {
      const { space } = this.roster;
      transformDirection(space.lift(x, y, spot), frame.toLocal).normalize();
      x = spot.x;
      y = spot[space.across];
    }
    if (this.agent.turning === MIRROR) {
      const { scale } = node;
      if (x * scale.x < 0 && Math.abs(x) > LEAST_SIDEWAYS) node.setScale(-scale.x, scale.y, scale.z);
    } else if (this.isFlat) node.setRotationFromEuler(0, 0, Math.atan2(y, x) * DEGREES);
    else node.setRotationFromEuler(0, Math.atan2(x, y) * DEGREES, 0);
  }

  startLink(kind: LinkKind): void {
    const { world, space } = this.roster;
    const end = { x: 0, y: 0, height: 0 };
    if (world.getMoveStatus(this.id) !== 'crossing' || world.getCrossing(this.id, end) === 0) return;
    this.isLent = true;
    const place = space.lift(end.x, end.y, new Vec3());
    place[space.up] = this.hasHeights ? end.height : this.shown[space.up];
    this.agent.node.emit(MiniwitsEvent.Link, kind, Vec3.transformMat4(place, place, space.root.worldMatrix));
  }

  /** In the scene's world space. At rest the world reports how the game moves an agent, which must not be fed back. */
  desiredVelocity(out: Vec3): Vec3 {
    const { world, space } = this.roster;
    const { id } = this;
    const isHeld = world.paused || world.getEffectTime(id, 'stun') > 0 || world.getEffectTime(id, 'root') > 0;
    if (isHeld || world.getMoveStatus(id) !== 'moving') return out.set(0, 0, 0);
    world.getVelocity(id, point);
    const { timeScale } = world;
    return transformDirection(space.lift(point.x * timeScale, point.y * timeScale, out), space.root.worldMatrix);
  }
}
