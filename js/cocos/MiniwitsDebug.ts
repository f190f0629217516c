import { _decorator, Component } from 'cc';
import { report } from './members.js';
import { MiniwitsWorld } from './MiniwitsWorld.js';
import type * as DebugPart from './parts/debug.js';

const { ccclass, disallowMultiple, menu, property, requireComponent } = _decorator;

/** Draws what the world on this node knows, over everything else in it. It needs the engine's Graphics module. */
@ccclass('MiniwitsDebug')
@menu('Miniwits/Debug')
@disallowMultiple
@requireComponent(MiniwitsWorld)
export class MiniwitsDebug extends Component {
  @property({ tooltip: 'Walls, navmesh polygons and links. 墙壁、导航网格和连接。' })
  maps = true;

  @property({ tooltip: 'An arrow in each cell of every flow field. 流场：每格一个箭头。' })
  fields = false;

  @property({ tooltip: "Each agent's circle and facing, coloured by team. 身体和朝向，按队伍着色。" })
  bodies = true;

  @property({ tooltip: 'A line to where it will be in half a second. 速度：指向半秒后的位置。' })
  velocities = true;

  @property({ tooltip: 'The way that each agent is going. 各单位的路线。' })
  routes = false;

  @property({ tooltip: "Each brain's state, or what it is doing. 当前状态或正在做的事。" })
  states = true;

  @property({ tooltip: 'What each brain can see. 视野范围。' })
  sight = false;

  @property({ tooltip: 'Danger zones, and the lines of dashes. 危险区域和冲刺路线。' })
  zones = true;

  @property({
    min: 0,
    step: 1,
    tooltip: 'Graphics is slow, so only this many are drawn. 最多绘制多少个，以免拖慢游戏。',
  })
  maxAgents = 100;

  private overlay: DebugPart.Overlay | null = null;

  protected override lateUpdate(): void {
    const roster = this.getComponent(MiniwitsWorld)?.roster;
    if (!roster) return;
    try {
      this.overlay ??= new (roster.library.part<typeof DebugPart>('debug').Overlay)(roster);
      this.overlay.draw(this);
    } catch (problem) {
      // A small preset has no debugger, which is worth saying only once.
      this.enabled = false;
      report(this, problem);
    }
  }

  protected override onDisable(): void {
    this.overlay?.destroy();
    this.overlay = null;
  }
}
