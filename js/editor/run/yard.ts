// The test yard: a few creatures run the brain, with a hero for them to mind and stand-ins for the game's handlers.
import type { AgentId, BrainId, MapId, Point, SteeringId, World } from '../../api.js';
import { Debuggee } from '../../link/debuggee.js';
import type { Catalog } from '../../link/protocol.js';
import type { Brain } from '../brain/brain.js';
import { callsOf, unique } from '../brain/names.js';

export const [CELL, RADIUS, NOISE] = [32, 12, 560];
export const ROWS = [
  '##################',
  '#................#',
  '#................#',
  '#...##.......#...#',
  '#...##.......#...#',
  '#............#...#',
  '#................#',
  '#................#',
  '#...#............#',
  '#...###.....##...#',
  '#................#',
  '#................#',
  '##################',
];
export const MAX_CREATURES = 30;
const HOMES = [
  { x: 80, y: 80 },
  { x: 496, y: 80 },
  { x: 496, y: 352 },
  { x: 80, y: 352 },
];
const FIRST_CREATURES = 2;
/** How long the stand-in for an action runs, and how long the hero stays where it was sent. */
const ACTION_SECONDS = 0.6;
const OBEDIENT_SECONDS = 10;
/** The share of its first health that a creature loses or gains at once. */
const BLOW = 0.2;
/** A target this far away keeps its direction from anywhere in the yard. */
const FAR = 1e5;
const HEALTH = /^(hp|health|life|血量?|生命值?)$/i;

/** Something to show for a moment: a hit from one place to another, a word, or a ring of noise. */
export interface Flash {
  readonly kind: 'hit' | 'word' | 'noise';
  readonly at: Point;
  readonly to?: Point;
  readonly text?: string;
  readonly time: number;
}

export class Yard {
  readonly debuggee: Debuggee;
  readonly brain: BrainId;
  readonly hero: AgentId;
  readonly creatures: AgentId[] = [];
  /** What the stand-in for each of the game's conditions answers. */
  readonly answers = new Map<string, boolean>();
  /** The variable that hurting and healing change, with its first value. */
  readonly health: { name: string; full: number } | undefined;
  readonly hasSight: boolean;
  flashes: Flash[] = [];
  hits = 0;
  private readonly map: MapId;
  private readonly seek: SteeringId;
  private obedientUntil = 0;
  private isWalking = false;

  /**
   * Throws a MiniwitsError that lists the brain's faults. Everyone starts where they stood in `before`, but afresh:
   * `setBrain` would keep their variables, and hide an edit of a first value.
   */
  constructor(
    readonly world: World,
    readonly text: string,
    source: Brain,
    catalog: Pick<Catalog, 'conditions' | 'networks'>,
    before?: Yard,
  ) {
    this.debuggee = new Debuggee(world);
    this.standIn(source, catalog, before);
    this.brain = world.defineBrain(text);
    const health = source.at(['vars'])?.children.find(({ key, kind }) => kind === 'number' && HEALTH.test(String(key)));
    this.health = health && { name: String(health.key), full: health.value as number };
    this.hasSight = source.at(['senses', 'sightRange']) !== undefined;

    const walls = Uint8Array.from(ROWS.join(''), (cell) => Number(cell === '#'));
    const map = (this.map = world.createGrid({ width: ROWS[0].length, height: ROWS.length, walls, cellSize: CELL }));
    const start = before?.world.getPosition(before.hero) ?? { x: 288, y: 208 };
    this.hero = world.createAgent({ ...start, radius: RADIUS, speed: 80, mass: 5, team: 1, map });
    this.seek = world.defineSteering({ behaviors: [{ type: 'seek', weight: 2 }] });
    for (let at = 0; at < (before?.creatures.length ?? FIRST_CREATURES); at++)
      this.spawn(before?.world.getPosition(before.creatures[at]));

    world.on('signal', (creature, text) => this.flash({ kind: 'word', at: world.getPosition(creature), text }));
    world.on('attack', (creature, target, text) => {
      const at = world.getPosition(creature);
      this.hits += Number(target === this.hero);
      this.flash({ kind: 'word', at, text });
      if (target !== 0) this.flash({ kind: 'hit', at, to: world.getPosition(target) });
    });
  }

  private standIn(source: Brain, catalog: Pick<Catalog, 'conditions' | 'networks'>, before?: Yard): void {
    const { world, answers } = this;
    for (const { name, text } of catalog.networks) world.defineNetwork(name, text);
    const tests = new Map(catalog.conditions.map(({ name, test }) => [name, test]));
    for (const name of unique([...source.game.conditions, ...callsOf(source, 'Condition').map(String)])) {
      const test = tests.get(name);
      if (!test && this.text.includes(name)) answers.set(name, before?.answers.get(name) ?? false);
      world.defineCondition(name, test ?? (() => answers.get(name) ?? false));
    }
    for (const name of unique(callsOf(source, 'Action').map(String))) {
      const starts = new Map<AgentId, number>();
      world.defineAction(name, {
        start: (creature) => {
          starts.set(creature, world.time);
          this.flash({ kind: 'word', at: world.getPosition(creature), text: name });
          return 'running';
        },
        update: (creature) => (world.time - (starts.get(creature) ?? 0) < ACTION_SECONDS ? 'running' : 'success'),
      });
    }
  }

  private flash(flash: Omit<Flash, 'time'>): void {
    const { time } = this.world;
    // A brain may signal at every think.
    const lasting = this.flashes.filter((each) => time - each.time < 1).slice(-4 * MAX_CREATURES);
    this.flashes = [...lasting, { ...flash, time }];
  }

  spawn(place?: Point): AgentId {
    const { world, map, brain, creatures } = this;
    const at = creatures.length % HOMES.length;
    const patrol = [...HOMES.slice(at), ...HOMES.slice(0, at)];
    const creature = world.createAgent({
      ...(place ?? HOMES[at]),
      radius: RADIUS,
      speed: 90,
      team: 2,
      map,
      brain,
      patrol,
    });
    world.setHome(creature, HOMES[at].x, HOMES[at].y);
    creatures.push(creature);
    return creature;
  }

  /** With a `sign` of -1 the hero hurts the creature, and with 1 it is healed. */
  changeHealth(creature: AgentId, sign: 1 | -1): void {
    const { world, health } = this;
    if (sign < 0) world.addThreat(creature, this.hero, 1);
    if (health === undefined) return;
    const next = (world.getVar(creature, health.name) as number) + sign * BLOW * health.full;
    world.setVar(creature, health.name, Math.min(Math.max(next, 0), health.full));
  }

  makeNoise(): void {
    const at = this.world.getPosition(this.hero);
    this.world.makeNoise(at.x, at.y, NOISE, this.hero);
    this.flash({ kind: 'noise', at });
  }

  sendHero({ x, y }: Point): void {
    this.obedientUntil = this.world.time + OBEDIENT_SECONDS;
    this.world.moveTo(this.hero, x, y, { partial: true });
  }

  /** Has the hero walk straight along `way`, sliding along walls, until it is given (0, 0). */
  walkHero(way: Point): void {
    const { world, hero } = this;
    this.isWalking = way.x !== 0 || way.y !== 0;
    this.obedientUntil = world.time + OBEDIENT_SECONDS;
    const { x, y } = world.getPosition(hero);
    if (this.isWalking) world.steer(hero, this.seek, { target: { x: x + FAR * way.x, y: y + FAR * way.y } });
    else world.stop(hero);
  }

  update(dt: number): void {
    const { world, hero, map } = this;
    if (this.isWalking) this.obedientUntil = world.time + OBEDIENT_SECONDS;
    if (world.time >= this.obedientUntil && !['planning', 'moving'].includes(world.getMoveStatus(hero))) {
      const { x, y } = world.getPosition(hero);
      const goal = world.findRandomPoint(map, x, y, 300, { radius: RADIUS });
      if (goal) world.moveTo(hero, goal.x, goal.y, { range: RADIUS });
    }
    world.tick(dt);
  }
}
