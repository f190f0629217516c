// The enemies: a crowd of chasers that share a flow field, and a few with a brain. They come in waves from off screen.
import type { AgentId, BrainId, MapId, Point, World } from 'miniwits';
import { along, distance, heading } from '../../geometry.js';
import { seeded } from '../../random.js';
import boss from './boss.json';
import charger from './charger.json';
import guard from './guard.json';
import kiter from './kiter.json';

export const ENEMIES = 2;
/** Nothing further than this from the hero is on the screen. */
export const SIGHT = 650;
/** Less than the way to the edge of the endless map's grid. */
const FAR_BEHIND = 900;
/** `share` is of the usual 600. The swarm makes up the rest. */
export const KINDS = {
  boss: { share: 1, radius: 28, speed: 125, mass: 100, health: 80 },
  guard: { share: 4, radius: 18, speed: 140, mass: 30, health: 25 },
  charger: { share: 5, radius: 14, speed: 150, mass: 12, health: 12 },
  kiter: { share: 5, radius: 11, speed: 150, mass: 2, health: 8 },
  brute: { share: 30, radius: 15, speed: 120, mass: 4, health: 5 },
  grunt: { share: 90, radius: 11, speed: 165, mass: 2, health: 3 },
  swarm: { share: 0, radius: 8, speed: 185, mass: 1, health: 2 },
};
export type Kind = keyof typeof KINDS;
export const USUAL_COUNT = 600;
const BRAINS = { boss, guard, charger, kiter };
/** A wave comes from one side, for this long. */
const WAVE_SECONDS = 1.5;

export interface Enemy {
  readonly kind: Kind;
  readonly fullHealth: number;
  health: number;
  /** The world's time. */
  hitAt: number;
}

export class Horde {
  readonly enemies = new Map<AgentId, Enemy>();
  readonly byKind = {} as Record<Kind, Set<AgentId>>;
  /** What the health of newcomers is multiplied by, but for the swarm's. */
  toughness = 1;
  private readonly wanted = {} as Record<Kind, number>;
  private readonly kinds = Object.keys(KINDS) as Kind[];
  private readonly brains: Partial<Record<Kind, BrainId>> = {};
  private readonly random = seeded(9);
  private count = 0;

  constructor(
    public world: World,
    private readonly map: MapId,
    private readonly hero: AgentId,
  ) {
    for (const kind of this.kinds) this.byKind[kind] = new Set();
    for (const [kind, brain] of Object.entries(BRAINS)) this.brains[kind as Kind] = world.defineBrain(brain);
  }

  resize(count: number): void {
    let left = (this.count = count);
    for (const kind of this.kinds) {
      // Those with a brain grow fewer in proportion, or their blows would fill the screen.
      const scale = kind in BRAINS ? Math.cbrt(count / USUAL_COUNT) : count / USUAL_COUNT;
      left -= this.wanted[kind] = kind === 'swarm' ? left : Math.round(KINDS[kind].share * scale);
      for (const spare of Array.from(this.byKind[kind]).slice(this.wanted[kind])) this.remove(spare);
    }
    this.reinforce(count);
  }

  /** Replaces the dead, but no more than `most` at once. */
  reinforce(most = this.count / 60): void {
    if (this.enemies.size >= this.count) return;
    const here = this.world.getPosition(this.hero);
    // Each wave comes from another side, but never from behind the hero.
    const { x, y } = this.world.getFacing(this.hero);
    const side = Math.atan2(y, x) + 1.5 * Math.sin(2.4 * Math.floor(this.world.time / WAVE_SECONDS));
    const spread = most < this.count ? 2.5 : 2 * Math.PI;
    for (const kind of this.kinds)
      while (this.byKind[kind].size < this.wanted[kind] && most-- > 0)
        this.spawn(kind, this.offScreen(here, side, spread));
  }

  remove(agent: AgentId): void {
    const enemy = this.enemies.get(agent);
    if (enemy) this.byKind[enemy.kind].delete(agent);
    this.enemies.delete(agent);
    this.world.destroyAgent(agent);
  }

  /** Those who have been left far behind come again in a later wave. */
  dropStragglers(): void {
    const { view } = this.world;
    const { ids, positions } = view;
    const here = this.world.getPosition(this.hero);
    const stragglers: AgentId[] = [];
    for (let index = 0; index < view.length; index++) {
      const x = positions[2 * index] - here.x;
      const y = positions[2 * index + 1] - here.y;
      if (x * x + y * y > FAR_BEHIND ** 2 && this.enemies.has(ids[index])) stragglers.push(ids[index]);
    }
    for (const each of stragglers) this.remove(each);
  }

  private spawn(kind: Kind, { x, y }: Point): void {
    const { world, map, hero } = this;
    const { radius, speed, mass, health } = KINDS[kind];
    const brain = this.brains[kind];
    const agent = world.createAgent({ x, y, radius, speed, mass, team: ENEMIES, map, brain });
    // One order is all that a chaser needs. The library sees that many have the same.
    if (brain === undefined) world.chase(agent, hero);
    if (kind === 'guard') {
      const post = this.anywhere(world.getPosition(hero), SIGHT / 2);
      const beat = [-160, 160].map((east) => world.findNearestFloor(map, post.x + east, post.y, { radius }) ?? post);
      world.setPatrol(agent, beat);
    }
    const fullHealth = kind === 'swarm' ? health : health * this.toughness;
    this.enemies.set(agent, { kind, fullHealth, health: fullHealth, hitAt: -Infinity });
    this.byKind[kind].add(agent);
  }

  /** Somewhere that the hero can be reached from. A small map may have nothing off screen. */
  private offScreen(here: Point, side: number, spread: number): Point {
    const { world, map, random } = this;
    for (let tries = 0; tries < 8; tries++) {
      const place = along(here, heading(side + spread * (random() - 0.5)), SIGHT + 60 + 120 * random());
      if (world.isReachable(map, place.x, place.y, here.x, here.y)) return place;
    }
    const places = [1, 2, 3, 4].map(() => this.anywhere(here, 2 * SIGHT));
    return places.reduce((far, place) => (distance(place, here) > distance(far, here) ? place : far));
  }

  private anywhere(centre: Point, range: number): Point {
    const seed = Math.floor(2 ** 31 * this.random());
    return this.world.findRandomPoint(this.map, centre.x, centre.y, range, { seed }) ?? centre;
  }
}
