import type { AgentId, Point } from 'miniwits';
import { CELL, cellAt, centreOf } from '../../level/level.js';
import { between } from '../../random.js';
import type { Hero } from './hero.js';
import { ENEMY_TEAM, type Setting } from './setting.js';

export const HORDE_RADIUS = 10;
export const HORDE_SPEED = 100;
/** Bodies fit about three to a cell, and half of that leaves them room to flow. */
const MOST_PER_CELL = 1.5;
/** Agents appear within this many cells of the hero, or on a large map they would be minutes away. */
const SPAWN_CELLS = 10_000;
/** Tells the horde from the guards, who have the default tag of 1. */
const HORDE_TAG = 2;
const SURVEY_SECONDS = 0.5;
/** The shares of the spawning ground, nearest the hero, that newcomers and replacements keep out of. */
const [NEAR, FAR] = [0.02, 0.5];

/** Agents with no brain and one order: chase the hero. The library sees that they can share a flow field. */
export class Horde {
  private readonly caught = new Int32Array(256);
  readonly agents: AgentId[] = [];
  /** The most that the level has room for. */
  readonly capacity: number;

  /** Floor cells, nearest the hero first. */
  private ground: Int32Array;
  private sinceSurvey = 0;

  constructor(
    private readonly setting: Setting,
    private readonly hero: Hero,
  ) {
    this.capacity = Math.floor(setting.floor.area * MOST_PER_CELL);
    this.ground = this.survey();
  }

  resize(wanted: number): void {
    const { agents } = this;
    const count = Math.min(wanted, this.capacity);
    for (const agent of agents.splice(count)) this.setting.world.destroyAgent(agent);
    while (agents.length < count) agents.push(this.spawn(NEAR));
  }

  update(dt: number): void {
    if ((this.sinceSurvey += dt) < SURVEY_SECONDS) return;
    this.sinceSurvey = 0;
    this.ground = this.survey();
  }

  /** Destroys those in a circle and replaces them far away. Returns where they fell. */
  slay(centre: Point, radius: number): Point[] {
    const { world } = this.setting;
    const count = world.queryCircle(centre.x, centre.y, radius, this.caught, { tags: HORDE_TAG });
    return Array.from(this.caught.subarray(0, count), (agent) => {
      const place = world.getPosition(agent);
      world.destroyAgent(agent);
      this.agents[this.agents.indexOf(agent)] = this.spawn(FAR);
      return place;
    });
  }

  private survey(): Int32Array {
    const { floor, level } = this.setting;
    return floor.around(cellAt(level, this.hero.position), SPAWN_CELLS);
  }

  private spawn(keepOut: number): AgentId {
    const { world, map, level, random } = this.setting;
    const { ground } = this;
    const { x, y } = centreOf(level, ground[between(random, Math.floor(ground.length * keepOut), ground.length - 1)]);
    const scatter = (): number => (random() - 0.5) * (CELL - 2 * HORDE_RADIUS);
    const agent = world.createAgent({
      x: x + scatter(),
      y: y + scatter(),
      radius: HORDE_RADIUS,
      speed: HORDE_SPEED,
      team: ENEMY_TEAM,
      tags: HORDE_TAG,
      map,
    });
    world.chase(agent, this.hero.id);
    return agent;
  }
}
