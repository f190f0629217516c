import type { Point } from 'miniwits';
import type { Camera } from '../../draw/camera.js';
import { colour } from '../../draw/palette.js';
import { disc, ring } from '../../draw/shapes.js';

const SECONDS = 0.45;

interface Effect {
  readonly kind: 'blast' | 'spark' | 'strike';
  readonly place: Point;
  readonly radius: number;
  /** From 0 to 1. */
  age: number;
}

/** Marks that flare and fade: the hero's blast, those that it fells, and the guards' strikes. */
export class Effects {
  private live: Effect[] = [];

  add(kind: Effect['kind'], place: Point, radius: number): void {
    this.live.push({ kind, place, radius, age: 0 });
  }

  update(dt: number): void {
    this.live = this.live.filter((effect) => (effect.age += dt / SECONDS) < 1);
  }

  draw(context: CanvasRenderingContext2D, camera: Camera): void {
    for (const { kind, place, radius, age } of this.live) {
      const centre = camera.toScreen(place);
      const size = radius * camera.scale;
      if (kind === 'spark') {
        disc(context, centre, size * (1 - age), colour('hero'), 0.7 * (1 - age));
        continue;
      }
      const tint = colour(kind === 'blast' ? 'hero' : 'attack');
      const reach = size * (1 - (1 - age) ** 4);
      disc(context, centre, reach, tint, (kind === 'blast' ? 0.14 : 0.55) * (1 - age));
      ring(context, centre, reach, tint, 1 - age, kind === 'blast' ? 1.5 : 3);
    }
  }
}
