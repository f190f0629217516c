import type { Point } from 'miniwits';
import { between, type Random } from '../../random.js';
import type { Hero } from './hero.js';

/** Long enough for a guard to come and strike. */
const PAUSE_SECONDS = 2.2;
/** How long the hero waits for a user who has let go. */
const HANDOVER_SECONDS = 8;
const CHOICES = 4;

/** Walks the hero from one guard's post to another while nobody plays, so that every state is seen. */
export class Autopilot {
  private wait = 0;

  constructor(
    private readonly hero: Hero,
    private readonly posts: readonly Point[],
    private readonly random: Random,
  ) {}

  standBack(): void {
    this.wait = HANDOVER_SECONDS;
  }

  update(dt: number): void {
    if (this.hero.isWalking || (this.wait -= dt) > 0) return;
    this.wait = PAUSE_SECONDS;
    const { x, y } = this.hero.position;
    const nearestFirst = [...this.posts].sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
    // The nearest is the one that it stands at.
    this.hero.walkTo(nearestFirst[Math.min(between(this.random, 1, CHOICES), nearestFirst.length - 1)]);
  }
}
