// The rules: the hero's weapons fire by themselves, gems buy upgrades, and the horde grows tougher.
import type { AgentId, Point, Runtime, World } from 'miniwits';
import { distance, heading } from '../../geometry.js';
import type { Level } from '../../level/level.js';
import { generateTown } from '../../level/town.js';
import { seeded } from '../../random.js';
import { Shots } from '../shots.js';
import heroBrain from './hero.json';
import { ENEMIES, Horde, KINDS, USUAL_COUNT, type Enemy } from './horde.js';
import kiterBrain from './kiter.json';
import { Land } from './land.js';

export const HERO_RADIUS = 15;
/** How far the blows that can be dodged reach. */
export const REACHES: Record<string, number> = { strike: 80, slam: 150 };
export const UPGRADES = ['power', 'blast', 'heal'] as const;
export type Upgrade = (typeof UPGRADES)[number];
const [BULLETS, BULLET_SPEED, BULLET_RANGE, ARMS] = [300, 380, 380, 3];
/** Bullets pierce, and hurt an enemy only once in this many seconds. */
const GRACE_SECONDS = 0.35;
const [BLAST_SECONDS, KILLS_PER_GEM, MOST_GEMS, PICKUP_RANGE] = [2, 40, 60, 70];
/** The hero's brain finds gems by this tag. */
const GEM = 4;
const [HERO, OF_ENEMIES, OF_GEMS] = [1, { team: ENEMIES }, { tags: GEM }];

export type Happening = 'blast' | 'kill' | 'strike' | 'slam' | 'level' | 'overrun' | 'shift';

export class Survival {
  readonly land: Land;
  readonly hero: AgentId;
  readonly horde: Horde;
  readonly bullets: Shots;
  readonly enemyShots = new Shots(200, kiterBrain.skills.shoot.shotSpeed, 600, { team: HERO });
  /** The oldest first. */
  readonly gems = new Set<AgentId>();
  /** The most enemies that the level has room for. */
  readonly capacity: number;
  health = 1;
  seconds = 0;
  slain = 0;
  rank = 1;
  /** From 0 to 1, towards the next rank. */
  progress = 0;
  upgrades = 0;
  power = 1;
  blastRadius = 130;
  hurtAt = -Infinity;
  private sinceBlast = 0;
  private fired = 0;
  private readonly found = new Int32Array(1024);

  /** `size` multiplies the enemies and the bullets. Without a `level`, the map is endless. */
  constructor(
    public world: World,
    size = 1,
    private readonly show: (what: Happening, where: Point) => void = () => {},
    level?: Level,
  ) {
    this.land = new Land(world, level ?? generateTown(seeded(3)), level === undefined);
    const { map, floor } = this.land;
    // No crowd may trap the player, and no shortage of budget keep them waiting.
    const traits = { radius: HERO_RADIUS, speed: 150, team: HERO, avoidance: 'none', importance: 'high' } as const;
    this.hero = world.createAgent({ ...floor.start, ...traits, map, brain: world.defineBrain(heroBrain) });
    this.capacity = level ? Math.floor(1.5 * floor.cells) : Infinity;
    this.bullets = new Shots(BULLETS * size, BULLET_SPEED, BULLET_RANGE, OF_ENEMIES);
    this.horde = new Horde(world, map, this.hero);
    this.horde.resize(Math.min(USUAL_COUNT * size, this.capacity));
    this.listen();
  }

  /** Goes on in the other wasm build. A snapshot holds all but the listeners. */
  moveTo(ai: Runtime): void {
    const snapshot = this.world.snapshot();
    this.world.dispose();
    this.world = this.horde.world = ai.restoreWorld(snapshot);
    this.listen();
  }

  upgrade(kind: Upgrade): void {
    if (this.upgrades === 0) return;
    this.upgrades--;
    if (kind === 'power') this.power += 0.25;
    else if (kind === 'blast') this.blastRadius += 12;
    else this.health = Math.min(this.health + 0.5, 1);
  }

  update(dt: number): void {
    const { world, horde, found } = this;
    world.tick(dt);
    if (dt === 0) return;
    this.scroll();
    const here = world.getPosition(this.hero);
    this.seconds += dt;
    horde.toughness = 1 + this.seconds / 150;
    this.shoot(here, dt);
    if ((this.sinceBlast += dt) >= BLAST_SECONDS) this.blast(here);
    this.enemyShots.update(world, dt, () => (this.suffer(0.03), true));
    const biters = world.queryCircle(here.x, here.y, HERO_RADIUS + 2, found, OF_ENEMIES);
    if (biters > 0) this.suffer(0.03 * Math.min(biters, 6) * dt);
    const gem = world.findNearestAgent(here.x, here.y, PICKUP_RANGE, OF_GEMS);
    if (gem !== 0) this.pickUp(gem, here);
    if (this.health <= 0) this.beginAgain(here);
    horde.reinforce();
  }

  private scroll(): void {
    const shift = this.land.follow(this.world, this.world.getPosition(this.hero));
    if (!shift) return;
    this.bullets.shift(shift);
    this.enemyShots.shift(shift);
    this.horde.dropStragglers();
    this.show('shift', shift);
  }

  private shoot(here: Point, dt: number): void {
    const { world, bullets, horde } = this;
    const { time } = world;
    bullets.update(world, dt, (victim, shot) => {
      const enemy = horde.enemies.get(victim);
      if (!enemy || time < enemy.hitAt + GRACE_SECONDS) return false;
      enemy.hitAt = time;
      const push = 16 / KINDS[enemy.kind].mass;
      if (this.hurt(victim, enemy) && push > 2)
        world.knockBack(victim, push * bullets.ways[2 * shot], push * bullets.ways[2 * shot + 1], 0.1);
      return false;
    });
    // The arms of a spiral.
    const rate = (bullets.capacity * BULLET_SPEED) / BULLET_RANGE;
    for (; this.fired < rate * time; this.fired++)
      bullets.fire(here, heading(2 * Math.PI * (this.fired / ARMS + (0.45 * this.fired) / rate)));
  }

  private blast(here: Point): void {
    const { world, found } = this;
    this.sinceBlast = 0;
    this.show('blast', here);
    const count = world.queryCircle(here.x, here.y, this.blastRadius, found, OF_ENEMIES);
    for (const victim of found.subarray(0, count)) {
      const enemy = this.horde.enemies.get(victim);
      if (enemy) this.hurt(victim, enemy);
    }
    world.knockBackAll(found, count, here.x, here.y, 70);
  }

  /** Returns whether it lives. */
  private hurt(agent: AgentId, enemy: Enemy): boolean {
    if ((enemy.health -= this.power) > 0) return true;
    const { world, gems } = this;
    const place = world.getPosition(agent);
    this.horde.remove(agent);
    this.show('kill', place);
    if (++this.slain % KILLS_PER_GEM > 0) return false;
    const gem = world.createAgent({ ...place, tags: GEM });
    world.setTargetable(gem, false);
    gems.add(gem);
    if (gems.size > MOST_GEMS) this.removeGem(gems.values().next().value as AgentId);
    return false;
  }

  private suffer(damage: number): void {
    this.health -= damage;
    this.hurtAt = this.world.time;
  }

  /** A brain says when a blow lands. Whether the hero has dodged it is the game's rule. */
  private listen(): void {
    const { world, enemyShots } = this;
    world.on('skill', (enemy, skill, phase) => {
      if (phase !== 'windUp' || !(skill in REACHES)) return;
      const { x, y } = world.getPosition(enemy);
      world.addDangerCircle(x, y, REACHES[skill], 1);
    });
    world.on('attack', (enemy, target, skill) => {
      const from = world.getPosition(enemy);
      if (skill === 'shoot') enemyShots.fire(from, world.getAim(enemy));
      if (skill === 'volley') for (let at = 0; at < 16; at++) enemyShots.fire(from, heading((at * Math.PI) / 8));
      if (skill === 'charge' && target === this.hero) this.suffer(0.1);
      if (skill !== 'strike' && skill !== 'slam') return;
      this.show(skill, from);
      if (distance(from, world.getPosition(this.hero)) < REACHES[skill]) this.suffer(0.1);
    });
  }

  private pickUp(gem: AgentId, here: Point): void {
    this.removeGem(gem);
    if ((this.progress += 1 / (3 + 4 * this.rank)) < 1) return;
    this.progress = 0;
    this.rank++;
    this.upgrades++;
    this.show('level', here);
  }

  private removeGem(gem: AgentId): void {
    this.gems.delete(gem);
    this.world.destroyAgent(gem);
  }

  private beginAgain(here: Point): void {
    this.show('overrun', here);
    Object.assign(this, { health: 1, seconds: 0, rank: 1, progress: 0, upgrades: 0, power: 1, blastRadius: 130 });
    for (const enemy of [...this.horde.enemies.keys()]) this.horde.remove(enemy);
  }
}
