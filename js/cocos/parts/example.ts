// What Miniwits → Example runs. Touch the screen to send the blue hero past the guards.
// Miniwits → Example 运行的代码。点击屏幕，指挥蓝色的主角躲过守卫。
import { Color, Component, Input, input, JsonAsset, Node, Vec3, type EventTouch, type Graphics } from 'cc';
import { MiniwitsAgent, MiniwitsDebug, MiniwitsEvent, MiniwitsWorld, type BrainDefinition } from '../index.js';

const GUARD: BrainDefinition = {
  senses: { sightRange: 200, sightAngle: 100, memory: 1 },
  root: {
    type: 'StateMachine',
    states: {
      stroll: {
        do: { type: 'Wander', radius: 120 },
        speed: 50,
        transitions: [{ to: 'chase', when: 'target.visible' }],
      },
      chase: { do: { type: 'Chase', follow: true }, transitions: [{ to: 'stroll', when: '!target.exists' }] },
    },
  },
};

export class Example extends Component {
  private hero: MiniwitsAgent | null = null;

  protected override start(): void {
    if (!this.getComponent(MiniwitsWorld)) this.node.addComponent(MiniwitsWorld);
    this.node.addComponent(MiniwitsDebug).sight = true;

    this.hero = this.spawn('Hero', 0, -200, '#5cc8ff');
    this.hero.team = 0;
    this.hero.speed = 220;

    // In the editor, you would drag a .json file onto the Brain property.
    const brain = Object.assign(new JsonAsset(), { json: GUARD });
    for (const x of [-200, 0, 200]) {
      const guard = this.spawn('Guard', x, 120, '#ff8a5c');
      guard.brain = brain;
      // The place to play an animation.
      guard.node.on(MiniwitsEvent.State, (state: string) => {
        const size = state === 'chase' ? 1.3 : 1;
        guard.node.setScale(size, size, 1);
      });
    }
  }

  protected override onEnable(): void {
    input.on(Input.EventType.TOUCH_START, this.onTouch, this);
  }

  protected override onDisable(): void {
    input.off(Input.EventType.TOUCH_START, this.onTouch, this);
  }

  private onTouch(touch: EventTouch): void {
    const { x, y } = touch.getUILocation();
    this.hero?.moveTo(new Vec3(x, y, 0));
  }

  private spawn(name: string, x: number, y: number, color: string): MiniwitsAgent {
    const node = new Node(name);
    node.layer = this.node.layer;
    node.parent = this.node;
    node.setPosition(x, y, 0);
    const pen = node.addComponent('cc.Graphics') as Graphics;
    pen.fillColor = new Color().fromHEX(color);
    pen.circle(0, 0, 14);
    pen.fill();
    return node.addComponent(MiniwitsAgent);
  }
}
