import type { MapId, World } from 'miniwits';
import type { Floor } from '../../level/floor.js';
import type { Level } from '../../level/level.js';
import type { Random } from '../../random.js';

export const HERO_TEAM = 1;
/** The guards and the horde are on one team, which leaves the hero as a guard's only target. */
export const ENEMY_TEAM = 2;

/** What the hero, the horde and the guards share. */
export interface Setting {
  readonly world: World;
  readonly map: MapId;
  readonly level: Level;
  readonly floor: Floor;
  readonly random: Random;
}
