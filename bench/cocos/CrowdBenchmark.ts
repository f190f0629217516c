// Animated, mirrored and sorted sprites as nodes, against the same in a MiniwitsCrowd. It needs the engine itself: copy
// this file into a Creator project, add it to an empty node under the Canvas, and read the console.
import { _decorator, Component, director, Director, log, Node, Rect, Sprite, SpriteFrame, Texture2D } from 'cc';
import { MiniwitsAgent, MiniwitsClip, MiniwitsCrowd, MiniwitsTurning, MiniwitsWorld } from 'db://miniwits/index';

const [SIDE, FRAME_COUNT, FPS] = [16, 4, 10];
const TRAITS = { radius: 4, speed: 60, turning: MiniwitsTurning.Mirror };
/** The sides take turns, so that a slow spell falls on all of them. The first round only warms up. */
const [FRAMES_IN_TURN, ROUNDS] = [30, 7];
const NAMES = ['empty', 'nodes', 'crowd'];

function createFrames(): SpriteFrame[] {
  const texture = new Texture2D();
  texture.reset({ width: SIDE * FRAME_COUNT, height: SIDE });
  texture.uploadData(new Uint8Array(4 * SIDE * SIDE * FRAME_COUNT).map((_, at) => (at % 4 === 3 ? 255 : at)));
  return Array.from({ length: FRAME_COUNT }, (_, at) => {
    const frame = new SpriteFrame();
    frame.reset({ texture, rect: new Rect(SIDE * at, 0, SIDE, SIDE) });
    frame.packable = false;
    return frame;
  });
}

function addChild(parent: Node, x = 0, y = 0): Node {
  const node = new Node();
  node.layer = parent.layer;
  node.setPosition(x, y, 0);
  node.parent = parent;
  return node;
}

@_decorator.ccclass('CrowdBenchmark')
export class CrowdBenchmark extends Component {
  @_decorator.property
  count = 1000;

  private frames: SpriteFrame[] = [];
  private sprites: Sprite[] = [];
  private layer: Node | null = null;
  private hero: Node | null = null;
  private host: MiniwitsWorld | null = null;
  private turn = -1;
  private frame = 0;
  private frameStart = 0;
  private readonly totals = NAMES.map(() => ({ outsideAi: 0, own: 0 }));

  protected override start(): void {
    this.frames = createFrames();
    this.nextTurn();
    director.on(Director.EVENT_BEFORE_UPDATE, () => (this.frameStart = performance.now()), this);
    director.on(Director.EVENT_AFTER_DRAW, this.endFrame, this);
  }

  private nextTurn(): void {
    this.host?.node.destroy();
    const level = addChild(this.node);
    const target = (this.hero = addChild(level));
    const layer = (this.layer = addChild(level));
    const name = NAMES[++this.turn % NAMES.length];
    const places = Array.from({ length: this.count }, (_, at) => [
      ((at * 61.8) % 600) - 300,
      (at / this.count - 0.5) * 440,
    ]);
    this.host = level.addComponent(MiniwitsWorld);
    this.frame = -10;
    this.sprites = (name === 'nodes' ? places : []).map(([x, y]) => {
      const node = addChild(layer, x, y);
      Object.assign(node.addComponent(MiniwitsAgent), TRAITS, { target });
      return node.addComponent(Sprite);
    });
    if (name !== 'crowd') return;
    const clips = [Object.assign(new MiniwitsClip(), { frames: this.frames, fps: FPS })];
    const crowd = Object.assign(layer.addComponent(MiniwitsCrowd), TRAITS, { target, clips });
    crowd.whenReady(() => places.forEach(([x, y]) => crowd.spawn(x, y)));
  }

  protected override update(): void {
    this.hero?.setPosition(200 * Math.cos(this.frame / 20), 150 * Math.sin(this.frame / 20), 0);
  }

  /** The cheapest way to do with nodes what a crowd does: one loop, and no Animation components. */
  protected override lateUpdate(): void {
    const { sprites, frames } = this;
    const step = ((this.frame + 60) * FPS) / 60;
    for (let at = 0; at < sprites.length; at++)
      sprites[at].spriteFrame = frames[Math.floor(step + at / 7) % FRAME_COUNT];
    if (sprites.length > 0) this.layer?.children.sort((a, b) => b.position.y - a.position.y);
  }

  private endFrame(): void {
    const milliseconds = performance.now() - this.frameStart;
    const stats = this.host?.stats;
    if (!stats) return;
    if (this.frame >= 0 && this.turn >= NAMES.length) {
      const total = this.totals[this.turn % NAMES.length];
      total.outsideAi += milliseconds - stats.ms;
      total.own += stats.syncMs + stats.drawMs;
    }
    if (++this.frame < FRAMES_IN_TURN) return;
    if (this.turn + 1 < NAMES.length * ROUNDS) this.nextTurn();
    else this.finish();
  }

  private finish(): void {
    director.targetOff(this);
    const perFrame = (total: number): string => (total / FRAMES_IN_TURN / (ROUNDS - 1)).toFixed(2);
    const [, nodes, crowd] = this.totals.map(({ outsideAi }) => outsideAi - this.totals[0].outsideAi);
    log(`${this.count} as nodes: ${perFrame(nodes)} ms a frame, of which syncing ${perFrame(this.totals[1].own)}`);
    log(`${this.count} as a crowd: ${perFrame(crowd)} ms a frame, of which filling ${perFrame(this.totals[2].own)}`);
    log(`The crowd costs ${(crowd / nodes).toFixed(2)} of the nodes.`);
  }
}
