// One agent's life in a world: what its component and node say goes in before the tick, and the result comes out after.
import { Mat4, Vec3, type JsonAsset, type Node } from 'cc';
import { MiniwitsError, type AgentId, type AgentTraits, type LinkKind, type MapId, type Point } from '../index.js';
import { MiniwitsEvent, MiniwitsMotion, MiniwitsPlane, MiniwitsTurning } from './choices.js';
import { report } from './members.js';
import type { MiniwitsAgent } from './MiniwitsAgent.js';
import type { MiniwitsMap } from './MiniwitsMap.js';
import { driveOf, type Drive } from './physics.js';
import type { Roster } from './roster.js';
import { transformDirection, type Frame } from './space.js';

const DEGREES = 180 / Math.PI;
/** A mirrored sprite keeps its side while it walks nearly straight up or down, where it would flicker. */
const LEAST_SIDEWAYS = 0.2;

const spot = new Vec3();
const placement = new Mat4();
const point: Point = { x: 0, y: 0 };

/** @internal */
export class Body {
  /** 0 once it has left. */
  id: AgentId;
  private readonly index: number;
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
  private mass = NaN;
  private team = NaN;
  private motion = MiniwitsMotion.Steered;
  private map: MapId = 0;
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
      vars,
    });
    this.index = world.view.indexOf(this.id);

    const forward = space.plane === MiniwitsPlane.XY ? spot.set(1, 0, 0) : spot.set(0, 0, 1);
    transformDirection(forward, space.placement(node, placement));
    if (forward.x !== 0 || forward[space.across] !== 0) world.setFacing(this.id, forward.x, forward[space.across]);
  }

  /** False also if the game has destroyed the agent through the world's own API. */
  isAlive(): boolean {
    if (this.id !== 0 && !this.roster.world.isAlive(this.id)) this.roster.dismiss(this);
    return this.id !== 0;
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

  private currentMap(): MiniwitsMap | null {
    const { map, ignoresWalls } = this.agent;
    const chosen = map ?? this.roster.maps[0];
    return ignoresWalls || chosen?.roster !== this.roster ? null : chosen;
  }

  private haveTraitsChanged(): boolean {
    const { radius, speed, mass, team, motion } = this.agent;
    const isSameBody = Object.is(radius, this.radius) && Object.is(speed, this.speed) && Object.is(mass, this.mass);
    const map = this.currentMap()?.id ?? 0;
    return !(isSameBody && Object.is(team, this.team) && motion === this.motion && map === this.map);
  }

  /** Notes the values even if the world then refuses them, so that a bad one is reported once. */
  private takeTraits(): Partial<AgentTraits> {
    const { agent } = this;
    const traits = {
      radius: (this.radius = agent.radius),
      speed: (this.speed = agent.speed),
      mass: (this.mass = agent.mass),
      team: (this.team = agent.team),
      map: (this.map = this.currentMap()?.id ?? 0),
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
      this.targetAgent = node && agent.agentFor(node);
    }
    const body = this.targetAgent?.body;
    const target = body?.roster === this.roster && body.isAlive() ? body.id : 0;
    if (target === this.target) return;
    const { world } = this.roster;
    const wasAlive = world.isAlive(this.target);
    this.target = target;
    if (this.brain !== null) world.setTarget(this.id, target || null);
    else if (target !== 0) world.chase(this.id, target);
    else if (wasAlive) world.stop(this.id);
  }

  private hasNodeMoved(): boolean {
    const { parent, position } = this.agent.node;
    const { local } = this;
    if (parent !== this.frame.node) return true;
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
  write(): void {
    if (this.isLent) return;
    if (this.motion === MiniwitsMotion.Steered) this.writePosition();
    else if (this.drive !== undefined && this.speed > 0) this.drive(this.desiredVelocity(spot));
    // A listener for the node's transform may have removed the agent.
    if (this.agent.turning !== MiniwitsTurning.None && this.id !== 0) this.writeFacing();
  }

  private writePosition(): void {
    const { world, space } = this.roster;
    const { shown, frame } = this;
    const { interpolated } = world.view;
    const x = interpolated[2 * this.index];
    const y = interpolated[2 * this.index + 1];
    if (x === shown.x && y === shown[space.across] && frame.version === this.frameVersion) return;
    // What a listener did to the node during the tick stands, and is read in the next frame.
    if (this.hasNodeMoved()) return;
    shown.x = x;
    shown[space.across] = y;
    if (this.currentMap()?.hasHeights) shown[space.up] = world.getHeight(this.id);
    this.frameVersion = frame.version;
    this.agent.node.setPosition(Vec3.transformMat4(this.local, shown, frame.toLocal));
  }

  private writeFacing(): void {
    const { world, space } = this.roster;
    const { node, turning } = this.agent;
    world.getFacing(this.id, point);
    if (point.x === this.facing.x && point.y === this.facing.y) return;
    this.facing.x = point.x;
    this.facing.y = point.y;
    const { x, y, z } = transformDirection(space.lift(point.x, point.y, spot), this.frame.toLocal).normalize();
    if (turning === MiniwitsTurning.Mirror) {
      const { scale } = node;
      if (Math.abs(x) > LEAST_SIDEWAYS && x * scale.x < 0) node.setScale(-scale.x, scale.y, scale.z);
    } else if (space.plane === MiniwitsPlane.XY) node.setRotationFromEuler(0, 0, Math.atan2(y, x) * DEGREES);
    else node.setRotationFromEuler(0, Math.atan2(x, z) * DEGREES, 0);
  }

  startLink(kind: LinkKind): void {
    const { world, space } = this.roster;
    const end = { x: 0, y: 0, height: 0 };
    if (world.getMoveStatus(this.id) !== 'crossing' || world.getCrossing(this.id, end) === 0) return;
    this.isLent = true;
    const place = space.lift(end.x, end.y, new Vec3());
    place[space.up] = this.currentMap()?.hasHeights ? end.height : this.shown[space.up];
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
