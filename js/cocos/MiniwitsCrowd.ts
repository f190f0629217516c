import { _decorator, Color, Component, Enum, JsonAsset, Material, Node } from 'cc';
import { MiniwitsError, type AgentId, type AgentOptions, type World } from '../api.js';
import { MiniwitsTurning } from './choices.js';
import { report, waitingCrowds } from './members.js';
import { MiniwitsClip } from './MiniwitsClip.js';
import { MiniwitsMap } from './MiniwitsMap.js';
import { MiniwitsVar } from './MiniwitsVar.js';
import type * as CrowdPart from './parts/crowd.js';
import type { Roster } from './parts/scene/roster.js';

const { ccclass, disallowMultiple, menu, property } = _decorator;

/**
 * Spawns agents that have no node, and draws them all in one batch. Its node emits their events, each with the agent's
 * handle first. They are destroyed when it is disabled.
 */
@ccclass('MiniwitsCrowd')
@menu('Miniwits/Crowd')
@disallowMultiple
export class MiniwitsCrowd extends Component {
  @property({ type: [MiniwitsClip], tooltip: 'Read when it joins its world. 动画，加入世界时读取。' })
  clips: MiniwitsClip[] = [];

  @property({ type: JsonAsset, tooltip: 'What they do. Without one, they follow orders. 大脑定义；留空则只听命令。' })
  brain: JsonAsset | null = null;

  @property({ type: Node, tooltip: 'Their fixed target, or the node to chase. 固定目标；没有大脑时直接追它。' })
  target: Node | null = null;

  @property({ min: 0, tooltip: 'In pixels. 半径（像素）。' })
  radius = 16;

  @property({ min: 0, tooltip: 'Pixels a second. 每秒移动的像素。' })
  speed = 120;

  @property({ min: 0, tooltip: 'Degrees a second. 0 turns at once. 每秒转过的角度，0 为立即转向。' })
  turnRate = 0;

  @property({ min: 0, tooltip: 'Pixels a second squared. 0 is no limit. 加速度，0 为不限。' })
  acceleration = 0;

  @property({ min: 0.001, tooltip: 'Of two that overlap, the lighter gives way. 质量：相挤时轻的让路。' })
  mass = 1;

  @property({ min: 0, max: 31, step: 1, tooltip: 'Different teams are enemies. 队伍：不同队伍互为敌人。' })
  team = 1;

  @property({ type: MiniwitsMap, tooltip: "The default is the world's first map. 所在地图，默认是世界的第一张。" })
  map: MiniwitsMap | null = null;

  @property({ tooltip: 'They move and see straight through walls. 移动和视线都无视墙壁。' })
  ignoresWalls = false;

  @property({ type: [MiniwitsVar], tooltip: "Values for the brain's variables. 大脑变量的初始值。" })
  vars: MiniwitsVar[] = [];

  @property({ type: Enum(MiniwitsTurning), tooltip: 'Art faces +x. 转向方式，素材朝 +x。' })
  turning = MiniwitsTurning.Mirror;

  @property({ min: 0, tooltip: 'The size of every picture. 所有图片的缩放。' })
  scale = 1;

  @property({ range: [0, 1], tooltip: 'Where the agent is in its picture: 0 at the feet. 纵向锚点，0 为脚底。' })
  anchorY = 0.5;

  @property({ tooltip: 'Those lower on the screen are drawn in front. 靠下的画在前面。' })
  sortsByY = true;

  @property({ type: Material, tooltip: "In place of the sprites' own. 自定义材质。" })
  material: Material | null = null;

  /** @internal */
  crowd: CrowdPart.Crowd | null = null;
  private jobs: ((world: World) => void)[] = [];

  get world(): World | null {
    return this.crowd?.roster.world ?? null;
  }

  get count(): number {
    return this.crowd?.count() ?? 0;
  }

  /** Runs `job` now, or as soon as agents can be spawned. */
  whenReady(job: (world: World) => void): void {
    if (this.crowd === null) this.jobs.push(job);
    else job(this.crowd.roster.world);
  }

  /** Makes an agent from the fields above, at a place in the world's space. `options` override the fields. */
  spawn(x: number, y: number, options?: Partial<AgentOptions>): AgentId {
    return this.joined().spawn(x, y, options);
  }

  /** Takes in an agent that the game has made itself. */
  add(id: AgentId): void {
    this.joined().add(id);
  }

  /** Whether a handle stands for a living agent of this crowd. */
  has(id: AgentId): boolean {
    return this.crowd?.has(id) ?? false;
  }

  /** One agent's size, which `scale` multiplies. */
  setScale(id: AgentId, scale: number): void {
    this.joined().setScale(id, scale);
  }

  /** Multiplies an agent's picture by a colour, and by its opacity. */
  setTint(id: AgentId, color: Readonly<Color>): void {
    this.joined().setTint(id, color);
  }

  /** Lights an agent up, as when it is hit. */
  flash(id: AgentId, seconds = 0.1, color: Readonly<Color> = Color.WHITE): void {
    this.joined().flash(id, seconds, color);
  }

  /** Shows a clip from its start, whatever the agent does, until this is called with null. */
  play(id: AgentId, clip: string | null): void {
    this.joined().play(id, clip);
  }

  /** @internal */
  join(roster: Roster): void {
    this.crowd = new (roster.library.part<typeof CrowdPart>('crowd').Crowd)(this, roster);
    roster.crowds.push(this);
    for (const job of this.jobs.splice(0)) {
      try {
        job(roster.world);
      } catch (problem) {
        report(this, problem);
      }
    }
  }

  /** @internal */
  leave(): void {
    const { crowd } = this;
    if (crowd === null) return;
    this.crowd = null;
    crowd.roster.crowds = crowd.roster.crowds.filter((other) => other !== this);
    crowd.close();
  }

  private joined(): CrowdPart.Crowd {
    if (this.crowd === null) throw new MiniwitsError('busy', 'the crowd is in no world yet: wait for whenReady');
    return this.crowd;
  }

  protected override onEnable(): void {
    waitingCrowds.add(this);
  }

  protected override onDisable(): void {
    waitingCrowds.delete(this);
    this.jobs.length = 0;
    this.leave();
  }
}
