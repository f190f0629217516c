import type { Point } from 'miniwits';
import type { Words } from '../page/language.js';
import type { Tint } from './palette.js';
import type { Pen } from './pen.js';

interface Effect {
  readonly seconds: number;
  /** From 0 to 1. */
  age: number;
  /** Where the world's origin was when it began. */
  readonly origin: Point;
  draw(pen: Pen, age: number): void;
}

/** More than this at once could not be told apart. */
const MOST = 300;
const easeOut = (age: number): number => 1 - (1 - age) ** 3;

/** Marks that flare and fade. */
export class Effects {
  private live: Effect[] = [];
  private origin: Point = { x: 0, y: 0 };
  private news?: { words: Words; tint: Tint; secondsLeft: number };

  /** `draw` is given the effect's age, from 0 to 1. */
  add(seconds: number, draw: Effect['draw']): void {
    if (this.live.length < MOST) this.live.push({ seconds, age: 0, origin: this.origin, draw });
  }

  /** A wave that spreads to `radius`. */
  ring({ x, y }: Point, radius: number, tint: Tint, seconds = 0.5): void {
    this.add(seconds, (pen, age) => {
      pen.circle({ x, y }, radius * easeOut(age), { fill: tint, alpha: 0.16 * (1 - age) });
      pen.paint({ stroke: tint, alpha: 1 - age, width: 2 });
    });
  }

  /** Sparks that fly out to `radius`. */
  burst({ x, y }: Point, radius: number, tint: Tint, sparks = 7): void {
    this.add(0.45, (pen, age) => {
      for (let spark = 0; spark < sparks; spark++) {
        const [angle, reach] = [x + (2 * Math.PI * spark) / sparks, radius * easeOut(age)];
        const at = { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) };
        pen.circle(at, 0.16 * radius * (1 - age), { fill: tint });
      }
    });
  }

  /** Words that rise from the point. */
  shout({ x, y }: Point, words: Words, tint: Tint): void {
    this.add(1, (pen, age) =>
      pen.label({ x, y }, words, tint, { lift: 18 + 26 * easeOut(age), size: 13, alpha: Math.min(3 * (1 - age), 1) }),
    );
  }

  /** A banner, in place of the last. */
  announce(words: Words, tint: Tint, seconds = 1.5): void {
    this.news = { words, tint, secondsLeft: seconds };
  }

  /** Goes with `shiftOrigin`. */
  shift({ x, y }: Point): void {
    this.origin = { x: this.origin.x + x, y: this.origin.y + y };
  }

  update(dt: number): void {
    if (this.news && (this.news.secondsLeft -= dt) <= 0) this.news = undefined;
    this.live = this.live.filter((effect) => (effect.age += dt / effect.seconds) < 1);
  }

  draw(pen: Pen): void {
    for (const { draw, age, origin } of this.live) {
      const [x, y] = [origin.x - this.origin.x, origin.y - this.origin.y];
      pen.context.translate(x, y);
      draw(pen, age);
      pen.context.translate(-x, -y);
    }
    if (this.news) pen.banner(this.news.words, this.news.tint);
  }
}
