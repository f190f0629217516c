import type { AgentId, Point } from 'miniwits';
import { centreOf } from '../../level/level.js';
import { between } from '../../random.js';
import definition from './guard.json';
import { ENEMY_TEAM, type Setting } from './setting.js';

export type GuardState = keyof typeof definition.root.states;
export const GUARD_STATES = Object.keys(definition.root.states) as GuardState[];
export const GUARD_SIGHT = definition.vars.sight;
export const GUARD_RADIUS = 14;

const MOST_GUARDS = 16;
const CELLS_PER_GUARD = 300;
/** How many of the cells round its post a guard's waypoints are chosen from. */
const BEAT_CELLS = 160;

export interface Guard {
  readonly id: AgentId;
  readonly post: Point;
}

/** Posts guards at growing distances from where the hero starts, each with a beat of its own. */
export function postGuards({ world, map, level, floor, random }: Setting): Guard[] {
  const brain = world.defineBrain(definition);
  const ground = floor.around(floor.start, MOST_GUARDS * CELLS_PER_GUARD);
  const count = Math.ceil(ground.length / CELLS_PER_GUARD);
  return Array.from({ length: count }, (_, number) => {
    const cell = ground[Math.floor(((number + 0.5 + random() / 2) / count) * ground.length)];
    const beat = floor.around(cell, BEAT_CELLS);
    const waypoint = (): Point => centreOf(level, beat[between(random, beat.length >> 1, beat.length - 1)]);
    const post = centreOf(level, cell);
    const id = world.createAgent({
      ...post,
      radius: GUARD_RADIUS,
      speed: 120,
      // Heavy enough to shoulder through the horde.
      mass: 30,
      importance: 'high',
      team: ENEMY_TEAM,
      map,
      brain,
      patrol: [waypoint(), waypoint(), post],
    });
    return { id, post };
  });
}
