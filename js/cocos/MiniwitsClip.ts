import { _decorator, Asset, SpriteFrame } from 'cc';

const { ccclass, property } = _decorator;

/** One animation of a crowd. */
@ccclass('MiniwitsClip')
export class MiniwitsClip {
  @property({ tooltip: 'A state of the brain, or move or idle. 大脑的状态名，或 move、idle。' })
  name = 'idle';

  // A 3D project may leave out the engine's 2D module, and SpriteFrame with it.
  @property({ type: [SpriteFrame ?? Asset], tooltip: 'All from one atlas. 所有帧须来自同一图集。' })
  frames: SpriteFrame[] = [];

  @property({ min: 0, tooltip: 'Frames a second. 每秒帧数。' })
  fps = 10;

  @property({ tooltip: 'Otherwise it stops at its last frame. 不循环则停在最后一帧。' })
  loops = true;
}
