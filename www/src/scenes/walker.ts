import type { AgentId, SteeringId, World } from 'miniwits';
import type { Input, PointerAction } from '../page/input.js';

/** Lets the visitor walk an agent: straight on by the keys, or round walls to where they press. */
export class Walker {
  private readonly seek: SteeringId;
  private isOnKeys = false;
  /** The hero whose brain has been stopped for the visitor, or 0. */
  private taken: AgentId = 0;

  constructor(
    private readonly game: { readonly world: World; readonly hero: AgentId },
    private readonly input: Input,
  ) {
    this.seek = game.world.defineSteering({ behaviors: [{ type: 'seek', weight: 2 }] });
  }

  /** A tap may come and go between two frames. */
  onPointer({ type, x, y }: PointerAction): void {
    if (type !== 'down') return;
    const { world, hero } = this.game;
    this.handOver(false);
    world.moveTo(hero, x, y, { partial: true });
  }

  /** In place of `update`, for a hero with a brain. That plays while the visitor does not. */
  shareWithBrain(): void {
    const { isIdle } = this.input;
    this.handOver(isIdle);
    if (!isIdle) this.update();
  }

  private handOver(toBrain: boolean): void {
    const { world, hero } = this.game;
    if (toBrain === (this.taken === hero)) world.setBrainEnabled(hero, toBrain);
    this.taken = toBrain ? 0 : hero;
  }

  update(): void {
    const { world, hero } = this.game;
    const { direction, pointer, isDown } = this.input;
    if (direction) {
      const { x, y } = world.getPosition(hero);
      world.steer(hero, this.seek, { target: { x: x + 1000 * direction.x, y: y + 1000 * direction.y } });
    } else if (isDown && pointer) {
      world.moveTo(hero, pointer.x, pointer.y, { partial: true });
    } else if (this.isOnKeys) {
      world.stop(hero);
    }
    this.isOnKeys = direction !== undefined;
  }
}
