// A horde and some guards after one hero.
import type { Point, Runtime, World } from 'miniwits';
import { Backdrop } from '../../draw/backdrop.js';
import type { Camera } from '../../draw/camera.js';
import { CrowdLayer } from '../../draw/crowd.js';
import type { Surface } from '../../draw/surface.js';
import { Floor } from '../../level/floor.js';
import { CELL, type Level } from '../../level/level.js';
import { seeded } from '../../random.js';
import type { Scene } from '../scene.js';
import { Autopilot } from './autopilot.js';
import { Effects } from './effects.js';
import { drawGuard, drawHero } from './figures.js';
import { postGuards, type Guard } from './guards.js';
import { Hero, HERO_RADIUS } from './hero.js';
import { Horde, HORDE_RADIUS, HORDE_SPEED } from './horde.js';

const BLAST_RADIUS = 115;
const BLAST_SECONDS = 0.8;
const STRIKE_RADIUS = 70;

export class HordeScene implements Scene {
  readonly world: World;
  readonly hero: Hero;
  readonly horde: Horde;
  readonly guards: Guard[];
  readonly score = { slain: 0, hits: 0 };

  private readonly autopilot: Autopilot;
  private readonly backdrop: Backdrop;
  private readonly crowd = new CrowdLayer();
  private readonly effects = new Effects();
  private sinceBlast = 0;

  constructor(
    ai: Runtime,
    readonly level: Level,
  ) {
    const world = (this.world = ai.createWorld({ seed: 7 }));
    const map = world.createGrid({ ...level, cellSize: CELL });
    const setting = { world, map, level, floor: new Floor(level), random: seeded(7) };
    this.hero = new Hero(setting);
    this.guards = postGuards(setting);
    this.horde = new Horde(setting, this.hero);
    const posts = this.guards.map(({ post }) => post);
    this.autopilot = new Autopilot(this.hero, posts, setting.random);
    this.backdrop = new Backdrop(level);
    world.on('attack', (guard) => {
      const [from, to] = [world.getPosition(guard), world.getPosition(this.hero.id)];
      this.effects.add('strike', from, STRIKE_RADIUS);
      // The brain says when a blow lands. Whether the hero has dodged it is the game's rule.
      if (Math.hypot(to.x - from.x, to.y - from.y) > STRIKE_RADIUS + HERO_RADIUS) return;
      this.score.hits++;
    });
  }

  get focus(): Point {
    return this.hero.position;
  }

  update(dt: number, aim: Point | undefined): void {
    if (aim) {
      this.autopilot.standBack();
      this.hero.walkTo(aim);
    } else {
      this.autopilot.update(dt);
    }
    this.effects.update(dt);
    this.horde.update(dt);
    if ((this.sinceBlast += dt) >= BLAST_SECONDS) this.blast();
    this.world.tick(dt);
  }

  private blast(): void {
    this.sinceBlast = 0;
    const centre = this.hero.position;
    const fallen = this.horde.slay(centre, BLAST_RADIUS);
    if (fallen.length > 0) this.effects.add('blast', centre, BLAST_RADIUS);
    for (const place of fallen) this.effects.add('spark', place, HORDE_RADIUS);
    this.score.slain += fallen.length;
  }

  draw(surface: Surface, camera: Camera): void {
    const { context } = surface;
    this.backdrop.draw(surface, camera);
    // Drawn a little small, so that touching bodies can be told apart.
    this.crowd.draw(surface, camera, this.world.view, this.horde.agents, 0.8 * HORDE_RADIUS, HORDE_SPEED / 3);
    this.effects.draw(context, camera);
    for (const guard of this.guards) drawGuard(context, camera, this.world, guard);
    drawHero(context, camera, this.hero);
  }
}
