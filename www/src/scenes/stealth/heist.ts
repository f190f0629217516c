// A thief takes the gems from a generated dungeon, past sentries who see, hear and call each other.
import type { AgentId, BrainId, Dungeon, MapId, Point, World } from 'miniwits';
import { along, distance, towards } from '../../geometry.js';
import sentryBrain from './sentry.json';

export const [CELL, RADIUS, STEP_NOISE, STONE_NOISE] = [32, 12, 150, 240];
const [SNEAK_SPEED, RUN_SPEED, LONGEST_THROW] = [105, 180, 260];

export type Senses = Record<'sight' | 'cone' | 'hearing', number>;

const centreOf = (column: number, row: number): Point => ({ x: (column + 0.5) * CELL, y: (row + 0.5) * CELL });

export class Heist {
  readonly map: MapId;
  readonly hero: AgentId;
  readonly start: Point;
  readonly exit: Point;
  sentries: AgentId[] = [];
  gems: Point[] = [];
  stone?: { from: Point; to: Point; flown: number };
  isRunning = false;
  catches = 0;
  private readonly brain: BrainId;
  private readonly beats: Point[][];
  private sinceStep = 0;

  constructor(
    readonly world: World,
    readonly dungeon: Dungeon,
    private readonly senses: Senses,
    private readonly show: (what: 'step' | 'stone' | 'gem' | 'caught', where: Point) => void,
  ) {
    const map = (this.map = world.createGrid({ ...dungeon, cellSize: CELL }));
    this.brain = world.defineBrain(sentryBrain);
    this.start = centreOf(dungeon.start.column, dungeon.start.row);
    this.exit = centreOf(dungeon.exit.column, dungeon.exit.row);
    this.hero = world.createAgent({ ...this.start, radius: RADIUS, speed: SNEAK_SPEED, team: 1, map });

    this.beats = dungeon.rooms
      .filter((_, room) => room !== dungeon.start.room && room !== dungeon.exit.room)
      .map(({ x, y, width, height }, room) => {
        const [left, top, right, bottom] = [x + 1, y + 1, x + width - 2, y + height - 2];
        if (room % 2 === 0) this.gems.push(centreOf((left + right) / 2, (top + bottom) / 2));
        return [centreOf(left, top), centreOf(right, top), centreOf(right, bottom), centreOf(left, bottom)];
      });
    this.postSentries();

    world.on('attack', (sentry) => {
      const here = world.getPosition(this.hero);
      if (distance(here, world.getPosition(sentry)) > 4 * RADIUS) return;
      this.catches++;
      show('caught', here);
      world.stop(this.hero);
      world.teleport(this.hero, this.start.x, this.start.y);
      this.postSentries();
    });
  }

  /** Fresh ones, who remember nothing. They start at other corners each time, so that no try is like the last. */
  private postSentries(): void {
    const { world, map, brain, senses: vars } = this;
    for (const sentry of this.sentries) world.destroyAgent(sentry);
    this.sentries = this.beats.map((corners, beat) => {
      const patrol = corners.map((_, turn) => corners[(beat + this.catches + turn) % corners.length]);
      return world.createAgent({ ...patrol[0], radius: RADIUS, speed: 115, team: 2, map, brain, vars, patrol });
    });
  }

  /** The brain's senses are expressions of its variables, so a change counts at once. */
  setSense(name: keyof Senses, value: number): void {
    this.senses[name] = value;
    for (const sentry of this.sentries) this.world.setVar(sentry, name, value);
  }

  get hasEscaped(): boolean {
    return this.gems.length === 0 && distance(this.world.getPosition(this.hero), this.exit) < CELL;
  }

  /** It drops at the first wall in its way. */
  throwStone(aim: Point): void {
    if (this.stone) return;
    const from = this.world.getPosition(this.hero);
    const way = towards(from, aim);
    const length = Math.min(distance(from, aim), LONGEST_THROW);
    const end = along(from, way, length);
    const share = this.world.raycast(this.map, from.x, from.y, end.x, end.y);
    this.stone = { from, to: along(from, way, Math.max(share * length - RADIUS, 0)), flown: 0 };
  }

  update(dt: number): void {
    const { world, hero, stone } = this;
    world.setTraits(hero, { speed: this.isRunning ? RUN_SPEED : SNEAK_SPEED });
    world.tick(dt);
    const here = world.getPosition(hero);
    if ((this.sinceStep += dt) > 0.4 && this.isRunning && world.getMoveStatus(hero) === 'moving') {
      this.sinceStep = 0;
      // With a source, those who hear it also learn who it was.
      world.makeNoise(here.x, here.y, STEP_NOISE, hero);
      this.show('step', here);
    }
    if (stone && (stone.flown += dt / 0.45) >= 1) {
      this.stone = undefined;
      world.makeNoise(stone.to.x, stone.to.y, STONE_NOISE);
      this.show('stone', stone.to);
    }
    const taken = this.gems.find((gem) => distance(gem, here) < CELL);
    if (!taken) return;
    this.gems = this.gems.filter((gem) => gem !== taken);
    this.show('gem', taken);
  }
}
