import type { AgentId, Point, RayFilter, World } from 'miniwits';

/** Bullets or arrows of one side. They are no agents: one call in each frame finds what all of them hit. */
export class Shots {
  count = 0;
  /** For each shot, the x and y at which the last frame began, and those at which it ended. */
  readonly segments: Float32Array;
  /** Unit vectors. */
  readonly ways: Float32Array;
  private readonly secondsLeft: Float32Array;
  private readonly hits: Int32Array;

  constructor(
    readonly capacity: number,
    private readonly speed: number,
    private readonly range: number,
    private readonly victims: RayFilter,
  ) {
    this.segments = new Float32Array(4 * capacity);
    this.ways = new Float32Array(2 * capacity);
    this.secondsLeft = new Float32Array(capacity);
    this.hits = new Int32Array(capacity);
  }

  fire(from: Point, way: Point): void {
    if (this.count === this.capacity) return;
    const { segments, ways } = this;
    const shot = this.count++;
    segments[4 * shot] = segments[4 * shot + 2] = from.x;
    segments[4 * shot + 1] = segments[4 * shot + 3] = from.y;
    ways[2 * shot] = way.x;
    ways[2 * shot + 1] = way.y;
    this.secondsLeft[shot] = this.range / this.speed;
  }

  /** `hit` says whether the shot is spent. An earlier shot of the frame may have destroyed the victim. */
  update(world: World, dt: number, hit: (victim: AgentId, shot: number) => boolean): void {
    const { segments, ways, secondsLeft, hits, count } = this;
    if (count === 0) return;
    const stride = this.speed * dt;
    for (let shot = 0, at = 0; shot < count; shot++, at += 4) {
      segments[at + 2] = (segments[at] = segments[at + 2]) + stride * ways[2 * shot];
      segments[at + 3] = (segments[at + 1] = segments[at + 3]) + stride * ways[2 * shot + 1];
    }
    world.findFirstHits(segments.subarray(0, 4 * count), hits, this.victims);
    for (let shot = count - 1; shot >= 0; shot--)
      if ((hits[shot] !== 0 && hit(hits[shot], shot)) || (secondsLeft[shot] -= dt) <= 0) this.remove(shot);
  }

  /** Goes with `shiftOrigin`. */
  shift({ x, y }: Point): void {
    for (let at = 0; at < 4 * this.count; at++) this.segments[at] -= at % 2 === 0 ? x : y;
  }

  private remove(shot: number): void {
    const last = --this.count;
    this.segments.copyWithin(4 * shot, 4 * last, 4 * last + 4);
    this.ways.copyWithin(2 * shot, 2 * last, 2 * last + 2);
    this.secondsLeft[shot] = this.secondsLeft[last];
  }
}
