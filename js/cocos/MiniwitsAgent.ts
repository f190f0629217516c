import { _decorator, Component, Enum, JsonAsset, Node, Vec3, warn } from 'cc';
import type { AgentId, FollowOptions, MoveOptions, VarValue, World } from '../api.js';
import type { Body } from './parts/scene/body.js';
import { MiniwitsMotion, MiniwitsTurning } from './choices.js';
import { report, waitingAgents, worldNodes } from './members.js';
import { MiniwitsMap } from './MiniwitsMap.js';
import { MiniwitsVar } from './MiniwitsVar.js';

const { ccclass, disallowMultiple, menu, property } = _decorator;

/**
 * Makes its node an agent of the nearest MiniwitsWorld above it, or else of the scene's first. It joins at the end of
 * the frame in which it is enabled, and leaves when it is disabled, so a node from a pool starts afresh. Its methods
 * may be called at any time, and wait until it has joined.
 */
@ccclass('MiniwitsAgent')
@menu('Miniwits/Agent')
@disallowMultiple
export class MiniwitsAgent extends Component {
  @property({ type: JsonAsset, tooltip: 'What it does. Without one, it follows orders. 大脑定义；留空则只听命令。' })
  brain: JsonAsset | null = null;

  @property({
    type: Node,
    tooltip: "Its brain's fixed target, or with no brain, the node to chase. 大脑的固定目标；没有大脑时直接追它。",
  })
  target: Node | null = null;

  @property({
    type: Enum(MiniwitsMotion),
    tooltip:
      'What moves the node: the world, your game (a player, root motion), or its rigid body. ' +
      '由谁移动节点：世界（Steered）、游戏自己（Game）或刚体（Physics）。',
  })
  motion = MiniwitsMotion.Steered;

  @property({ min: 0, tooltip: "In the world's units: pixels in 2D, metres in 3D. 半径：2D 为像素，3D 为米。" })
  radius = 16;

  @property({ min: 0, tooltip: 'Units a second. 每秒移动的距离。' })
  speed = 120;

  @property({ min: 0, tooltip: 'Degrees a second. 0 turns at once. 每秒转过的角度，0 为立即转向。' })
  turnRate = 0;

  @property({ min: 0, tooltip: 'Units a second squared. 0 is no limit. 加速度，0 为不限。' })
  acceleration = 0;

  @property({ min: 0.001, tooltip: 'Of two that overlap, the lighter gives way. 质量：相挤时轻的让路。' })
  mass = 1;

  @property({ min: 0, max: 31, step: 1, tooltip: 'Different teams are enemies. 队伍：不同队伍互为敌人。' })
  team = 1;

  @property({
    type: Enum(MiniwitsTurning),
    tooltip: 'How the node shows its facing. Art faces +x in 2D, +z in 3D. 转向方式：2D 素材朝 +x，3D 模型朝 +z。',
  })
  turning = MiniwitsTurning.None;

  @property({ type: MiniwitsMap, tooltip: "The default is the world's first map. 所在地图，默认是世界的第一张。" })
  map: MiniwitsMap | null = null;

  @property({ tooltip: 'It moves and sees straight through walls. 移动和视线都无视墙壁。' })
  ignoresWalls = false;

  @property({ type: [Node], tooltip: "The waypoints of its brain's Patrol. Read when it joins. 巡逻点，加入时读取。" })
  patrol: Node[] = [];

  @property({ type: [MiniwitsVar], tooltip: "Its own values for its brain's variables. 大脑变量的初始值。" })
  vars: MiniwitsVar[] = [];

  /** @internal */
  body: Body | null = null;
  private jobs: ((body: Body) => void)[] = [];

  /** Its handle in `world`, or 0 while it is in none. */
  get id(): AgentId {
    return this.body?.id ?? 0;
  }

  get world(): World | null {
    return this.body?.roster.world ?? null;
  }

  /** The path of its brain's active state, or `''`. */
  get state(): string {
    return this.body?.isAlive() ? this.body.roster.world.getState(this.body.id) : '';
  }

  /** Runs `job` now, or as soon as it has joined. This is the way to the rest of the world's API. */
  whenReady(job: (world: World, id: AgentId) => void): void {
    this.withBody((body) => job(body.roster.world, body.id));
  }

  /** Sends it to where a node is, or to a position in the scene's world space, such as a `worldPosition`. */
  moveTo(place: Node | Readonly<Vec3>, options?: MoveOptions): void {
    // Games reuse their vectors.
    const goal = 'parent' in place ? place : new Vec3(place.x, place.y, place.z);
    this.withBody(({ roster: { world, space }, id }) => {
      const spot = space.locate(goal);
      world.moveTo(id, spot.x, spot[space.across], { height: spot[space.up], ...options });
    });
  }

  /** Has it keep its place beside a node, and get out of that one's way. An offset's x is to the leader's front. */
  follow(leader: Node, options?: FollowOptions): void {
    agentFor(leader).whenReady((_, other) => this.whenReady((world, id) => world.follow(id, other, options)));
  }

  /** Ends its order, if it has one. */
  stop(): void {
    this.whenReady((world, id) => world.stop(id));
  }

  /** Sets one of its variables. */
  setVar(name: string, value: VarValue): void {
    this.whenReady((world, id) => world.setVar(id, name, value));
  }

  /** Sends an event to its brain. */
  sendEvent(event: string): void {
    this.whenReady((world, id) => world.sendEvent(id, event));
  }

  /** Ends the skill in use as done. An animation's frame event can call this by name. */
  finishSkill(): void {
    if (this.body?.isAlive()) this.body.roster.world.finishSkill(this.body.id);
  }

  /** Says that the node has crossed the link of the last `Link` event. */
  finishLink(): void {
    if (this.body?.isAlive()) this.body.roster.world.finishLink(this.body.id);
  }

  /** The velocity that its order asks for, in the scene's world space: for root motion and for blending animations. */
  getDesiredVelocity(out = new Vec3()): Vec3 {
    return this.body?.isAlive() ? this.body.desiredVelocity(out) : out.set(0, 0, 0);
  }

  /** @internal Runs the calls that were made before it joined. */
  catchUp(): void {
    for (const job of this.jobs.splice(0)) {
      try {
        if (this.body !== null) job(this.body);
      } catch (problem) {
        report(this, problem);
      }
    }
  }

  private withBody(job: (body: Body) => void): void {
    if (this.body?.isAlive()) job(this.body);
    else this.jobs.push(job);
  }

  protected override onEnable(): void {
    waitingAgents.add(this);
  }

  protected override start(): void {
    if (worldNodes.length === 0) warn(`miniwits: "${this.node.name}" stands still until the scene has a MiniwitsWorld`);
  }

  protected override onDisable(): void {
    waitingAgents.delete(this);
    this.jobs.length = 0;
    this.body?.roster.dismiss(this.body);
  }
}

/** @internal The agent of a target. A plain node is given one: a point on team 0 that the game moves. */
export function agentFor(node: Node): MiniwitsAgent {
  const marker = { motion: MiniwitsMotion.Game, radius: 0, speed: 0, team: 0 };
  return node.getComponent(MiniwitsAgent) ?? Object.assign(node.addComponent(MiniwitsAgent), marker);
}
