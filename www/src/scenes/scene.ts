import type { Point, World } from 'miniwits';
import type { Camera } from '../draw/camera.js';
import type { Surface } from '../draw/surface.js';
import type { Level } from '../level/level.js';

/** What the stage needs in order to run a scene. */
export interface Scene {
  readonly world: World;
  readonly level: Level;
  /** What the camera follows. */
  readonly focus: Point;
  /** Advances by a frame. `aim` is where the user points, in world units. */
  update(dt: number, aim: Point | undefined): void;
  draw(surface: Surface, camera: Camera): void;
}
