// The rules of an .io game: eat pellets and smaller bots to grow. The larger a bot is, the slower.
import type { AgentId, BrainId, MapId, Point, World } from 'miniwits';
import { distance } from '../../geometry.js';
import { seeded } from '../../random.js';
import botBrain from './bot.json';

export const [BOTS, PELLETS] = [60, 1000];
export const PELLET_RADII = [3, 3, 3, 6];
/** How many times as wide as its prey a bot must be. */
export const ADVANTAGE = 1.15;
/** The same limits bind the bots and the visitor: degrees a second, and units a second squared. */
export const THUMB = { turnRate: 400, acceleration: 500 };
const [FIRST_RADIUS, MOST_RADIUS] = [13, 70];
/** The map is open, and only has edges. A cell holds the largest bot. */
const [CELL, CELLS_ACROSS] = [160, 15];
/** The brain finds agents by these tags. */
const [BOT, PELLET] = [1, 2];
/** Each bot is weighed, and tries to swallow another, once in this many frames. */
const TURNS = 6;
/** The share of its area that a bot loses in a second. */
const DECAY = 0.02;

export interface Bot {
  readonly agent: AgentId;
  /** The square of the radius that it is growing to. */
  area: number;
  radius: number;
}

export class Field {
  readonly side: number;
  readonly map: MapId;
  /** The first is the visitor's. One that is swallowed is replaced at its index. */
  readonly bots: Bot[] = [];
  /** Each with its radius. */
  readonly pellets = new Map<AgentId, number>();
  swallowed = 0;
  eaten = 0;
  private readonly brain: BrainId;
  private readonly random = seeded(5);
  private readonly mouths: Float32Array;
  private readonly bites: Int32Array;
  private frames = 0;

  /** `size` multiplies the bots, the pellets and the area. */
  constructor(
    readonly world: World,
    size = 1,
    private readonly show: (prey: Bot, where: Point) => void = () => {},
  ) {
    const cells = Math.round(CELLS_ACROSS * Math.sqrt(size));
    this.side = cells * CELL;
    this.map = world.createGrid({ width: cells, height: cells, cellSize: CELL, walls: new Uint8Array(cells ** 2) });
    this.brain = world.defineBrain(botBrain);
    while (this.pellets.size < PELLETS * size) this.scatter();
    while (this.bots.length < BOTS * size) this.bots.push(this.hatch(FIRST_RADIUS * (1 + 2 * this.random() ** 4)));
    this.mouths = new Float32Array(3 * this.bots.length);
    this.bites = new Int32Array(this.bots.length);
  }

  get hero(): AgentId {
    return this.bots[0].agent;
  }

  update(dt: number): void {
    this.world.tick(dt);
    if (dt === 0) return;
    this.graze();
    for (let at = this.frames++ % TURNS; at < this.bots.length; at += TURNS) {
      this.swallow(this.bots[at]);
      this.weigh(this.bots[at], TURNS * dt);
    }
  }

  private scatter(): void {
    const radius = PELLET_RADII[Math.floor(this.random() * PELLET_RADII.length)];
    const pellet = this.world.createAgent({ ...this.anywhere(), radius, tags: PELLET, avoidance: 'none' });
    this.pellets.set(pellet, radius);
  }

  private hatch(radius: number): Bot {
    const { world, map, brain } = this;
    const agent = world.createAgent({
      ...this.anywhere(),
      ...build(radius),
      ...THUMB,
      map,
      brain,
      tags: BOT,
      avoidance: 'none',
    });
    return { agent, area: radius ** 2, radius };
  }

  private anywhere(): Point {
    const along = (): number => MOST_RADIUS + this.random() * (this.side - 2 * MOST_RADIUS);
    return { x: along(), y: along() };
  }

  /** One call finds the pellet that each bot touches. */
  private graze(): void {
    const { world, bots, mouths, bites, pellets } = this;
    const { view } = world;
    const { positions } = view;
    for (let at = 0; at < bots.length; at++) {
      const index = view.indexOf(bots[at].agent);
      mouths[3 * at] = positions[2 * index];
      mouths[3 * at + 1] = positions[2 * index + 1];
      mouths[3 * at + 2] = bots[at].radius;
    }
    world.findNearestAgents(mouths, bites, { tags: PELLET });
    for (let at = 0; at < bots.length; at++) {
      const radius = bites[at] && pellets.get(bites[at]);
      if (!radius) continue;
      bots[at].area += radius ** 2;
      this.eaten++;
      pellets.delete(bites[at]);
      world.destroyAgent(bites[at]);
      this.scatter();
    }
  }

  private swallow(bot: Bot): void {
    const { world, bots } = this;
    const here = world.getPosition(bot.agent);
    const touched = world.findNearestAgent(here.x, here.y, bot.radius, { tags: BOT, except: bot.agent });
    if (touched === 0) return;
    const at = bots.findIndex(({ agent }) => agent === touched);
    const [prey, there] = [bots[at], world.getPosition(touched)];
    if (bot.radius <= ADVANTAGE * prey.radius || distance(here, there) > bot.radius) return;
    bot.area += prey.area;
    this.swallowed++;
    this.show(prey, there);
    world.destroyAgent(touched);
    bots[at] = this.hatch(FIRST_RADIUS);
  }

  private weigh(bot: Bot, seconds: number): void {
    bot.area = Math.min(Math.max(bot.area * (1 - DECAY * seconds), FIRST_RADIUS ** 2), MOST_RADIUS ** 2);
    const radius = Math.round(Math.sqrt(bot.area));
    if (radius !== bot.radius) this.world.setTraits(bot.agent, build((bot.radius = radius)));
  }
}

const build = (radius: number): { radius: number; speed: number } => ({ radius, speed: 330 / radius ** 0.3 });
