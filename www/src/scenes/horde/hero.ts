import type { AgentId, Point } from 'miniwits';
import { CELL, centreOf } from '../../level/level.js';
import { HERO_TEAM, type Setting } from './setting.js';

export const HERO_RADIUS = 13;
const SPEED = 190;

/** An agent like any other, so the library takes it round walls. */
export class Hero {
  readonly id: AgentId;
  goal?: Point;

  constructor(private readonly setting: Setting) {
    const { world, map, level, floor } = setting;
    this.id = world.createAgent({
      ...centreOf(level, floor.start),
      radius: HERO_RADIUS,
      speed: SPEED,
      team: HERO_TEAM,
      map,
      // No crowd may trap the player, and no shortage of budget keep them waiting.
      avoidance: 'none',
      importance: 'high',
    });
  }

  get position(): Point {
    return this.setting.world.getInterpolated(this.id);
  }

  get isWalking(): boolean {
    const status = this.setting.world.getMoveStatus(this.id);
    return status === 'planning' || status === 'moving';
  }

  /** May be called in every frame: only a goal that has moved starts a new search. */
  walkTo(goal: Point): void {
    if (this.goal && Math.hypot(goal.x - this.goal.x, goal.y - this.goal.y) < CELL / 2) return;
    this.goal = goal;
    this.setting.world.moveTo(this.id, goal.x, goal.y, { partial: true });
  }
}
