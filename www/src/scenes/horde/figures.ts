// How the hero and the guards look. They keep a legible size however far out the camera is.
import type { World } from 'miniwits';
import type { Camera } from '../../draw/camera.js';
import { colour } from '../../draw/palette.js';
import { arrow, disc, label, ring } from '../../draw/shapes.js';
import { words } from '../../page/language.js';
import { GUARD_RADIUS, GUARD_SIGHT, type Guard, type GuardState } from './guards.js';
import { HERO_RADIUS, type Hero } from './hero.js';

/** Farther out than this, labels would hide the level. */
const LEAST_LABEL_SCALE = 0.25;

export function drawGuard(context: CanvasRenderingContext2D, camera: Camera, world: World, { id }: Guard): void {
  // A brain has no state until its first think.
  const state = (world.getState(id) || 'patrol') as GuardState;
  const tint = colour(state);
  const centre = camera.toScreen(world.getInterpolated(id));
  const size = Math.max(1.35 * GUARD_RADIUS * camera.scale, 5);
  if (state === 'patrol' || state === 'home') ring(context, centre, GUARD_SIGHT * camera.scale, tint, 0.25, 1);
  const facing = world.getFacing(id);
  arrow(context, centre, facing, size, tint);
  if (camera.scale < LEAST_LABEL_SCALE) return;
  // An attacker's label goes behind it, clear of the hero.
  const side = state === 'attack' && facing.y < 0 ? 1 : -1;
  label(context, { x: centre.x, y: centre.y + side * (size + 13) }, words()[state], tint);
}

export function drawHero(context: CanvasRenderingContext2D, camera: Camera, hero: Hero): void {
  const tint = colour('hero');
  const centre = camera.toScreen(hero.position);
  const size = Math.max(1.2 * HERO_RADIUS * camera.scale, 4);
  if (hero.goal && hero.isWalking) ring(context, camera.toScreen(hero.goal), 5, tint, 0.6);
  disc(context, centre, size + 4, colour('page'), 0.8);
  ring(context, centre, size + 4, tint, 0.7);
  disc(context, centre, size, tint);
}
