// The rules: the armies, their orders, damage, and towers. Whom to fight or heal, and how to get there, is up to the library.
import type { AgentId, BrainId, Point, World } from 'miniwits';
import { distance } from '../../geometry.js';
import { seeded } from '../../random.js';
import { Shots } from '../shots.js';
import archer from './archer.json';
import { CELL, Field } from './field.js';
import healer from './healer.json';
import shield from './shield.json';
import sword from './sword.json';
import tower from './tower.json';

export type Side = 'blue' | 'red';
export type Formation = 'block' | 'line' | 'wedge' | 'ring';
export const TEAMS = { blue: 1, red: 2 };
const FOES = { blue: 'red', red: 'blue' } as const;
/** Swords are no use against shields, so their senses leave out that tag. */
const [SOLDIER, SHIELD, BUILDING] = [1, 2, 4];
export const KINDS = {
  sword: { health: 100, radius: 7, speed: 62, tags: SOLDIER },
  archer: { health: 60, radius: 7, speed: 56, tags: SOLDIER },
  healer: { health: 60, radius: 7, speed: 54, tags: SOLDIER },
  shield: { health: 600, radius: 8, speed: 62, tags: SHIELD },
  tower: { health: 500, radius: CELL, speed: 0, tags: BUILDING },
  keep: { health: 5000, radius: 1.5 * CELL, speed: 0, tags: BUILDING },
};
export type Kind = keyof typeof KINDS;
const BRAINS = { sword, archer, healer, shield, tower };
const DAMAGE: Record<string, number> = { slash: 26, bash: 15, heal: -20 };
export const ARROW_DAMAGE = 14;
/** An army of 150: each squad's kind and number, how far across the field it stands, and how far down for each side. */
const ARMY: [Kind, number, number, Record<Side, number>][] = [
  ['sword', 24, 0.27, { blue: 0.6, red: 0.24 }],
  ['sword', 24, 0.3, { blue: 0.76, red: 0.76 }],
  ['sword', 24, 0.27, { blue: 0.91, red: 0.91 }],
  ['sword', 24, 0.16, { blue: 0.72, red: 0.72 }],
  ['archer', 16, 0.15, { blue: 0.88, red: 0.88 }],
  ['archer', 16, 0.22, { blue: 0.24, red: 0.1 }],
  ['healer', 12, 0.06, { blue: 0.78, red: 0.78 }],
  ['shield', 10, 0.39, { blue: 0.25, red: 0.5 }],
];
/** Each side raises a tower at these seconds of a battle, and at these places. */
const TOWERS = [
  [14, 0.36, 0.6],
  [28, 0.2, 0.38],
];
export const MOST_TOWERS = 6;
/** A new battle begins when nobody has been hurt for this long, or this long after a keep has fallen. */
const [LULL_SECONDS, PAUSE_SECONDS] = [40, 3];

export interface Squad {
  readonly side: Side;
  readonly kind: Kind;
  readonly members: Set<AgentId>;
}

export interface Unit {
  readonly side: Side;
  readonly kind: Kind;
  readonly squad?: Squad;
  wounds: number;
}

export type Happening = 'slain' | 'healed' | 'built' | 'razed';

export class Battle {
  readonly field: Field;
  readonly units = new Map<AgentId, Unit>();
  readonly keeps: Record<Side, AgentId> = { blue: 0, red: 0 };
  /** By the side that they hurt. */
  readonly arrows: Record<Side, Shots>;
  readonly wins = { blue: 0, red: 0 };
  squads: Squad[] = [];
  winner?: Side;
  /** The world's times. */
  beganAt = 0;
  private hurtAt = 0;
  private towersRaised = 0;
  private readonly brains: Partial<Record<Kind, BrainId>> = {};
  /** The groups of shield-bearers, who hold their ground when they arrive. */
  private readonly holders = new Map<number, Squad>();
  private readonly random = seeded(2);

  /** `size` multiplies the armies and the field. */
  constructor(
    readonly world: World,
    private readonly size = 1,
    private readonly show: (what: Happening, where: Point, side: Side) => void = () => {},
  ) {
    this.field = new Field(world, size);
    for (const [kind, brain] of Object.entries(BRAINS)) this.brains[kind as Kind] = world.defineBrain(brain);
    const quiver = (side: Side): Shots =>
      new Shots(80 * size, archer.skills.shoot.shotSpeed, 270, { team: TEAMS[side] });
    this.arrows = { blue: quiver('blue'), red: quiver('red') };
    world.on('attack', (agent, target, skill) => this.land(agent, target, skill));
    world.on('group', (group, status) => {
      const squad = status === 'cancelled' ? undefined : this.holders.get(group);
      for (const member of squad?.members ?? []) world.holdPosition(member);
      this.holders.delete(group);
    });
    this.begin();
  }

  begin(): void {
    const { world, field } = this;
    for (const agent of [...this.units.keys()]) this.remove(agent);
    Object.assign(this, { squads: [], winner: undefined, beganAt: world.time, hurtAt: world.time, towersRaised: 0 });
    for (const side of ['blue', 'red'] as const) {
      this.keeps[side] = this.raise(side, 'keep', field.at(side, 0.08, 0.5));
      world.setTeamVar(TEAMS[FOES[side]], 'goal', { agent: this.keeps[side] });
      // How far forward an army begins decides on which bank they meet.
      const depth = 0.5 + 0.6 * this.random();
      for (const [kind, count, across, down] of ARMY)
        this.muster(
          side,
          kind,
          count * this.size,
          field.at(side, kind === 'shield' ? across : 0.05 + depth * (across - 0.05), down[side]),
        );
    }
    for (const squad of this.squads) {
      if (squad.kind !== 'shield') this.charge(squad);
      else if (squad.side === 'blue') this.holdBridge(squad, 0);
      else this.march(squad, field.at('red', 0.17, 0.5), 'line', { facing: { x: -1, y: 0 } });
    }
  }

  update(dt: number): void {
    const { world } = this;
    world.tick(dt);
    if (dt === 0) return;
    const strike = (victim: AgentId): boolean => (this.hurt(victim, ARROW_DAMAGE), true);
    this.arrows.blue.update(world, dt, strike);
    this.arrows.red.update(world, dt, strike);
    const { time } = world;
    const next = TOWERS[this.towersRaised];
    if (next && time - this.beganAt >= next[0]) {
      this.towersRaised++;
      for (const side of ['blue', 'red'] as const) this.build(side, this.field.at(side, next[1], next[2]));
    }
    if (time - this.hurtAt > (this.winner ? PAUSE_SECONDS : LULL_SECONDS)) this.begin();
  }

  /** The squad marches in formation, and stays where it is sent. */
  march(squad: Squad, { x, y }: Point, formation: Formation, more = {}): void {
    const { world } = this;
    if (squad.members.size === 0) return;
    const group = world.moveGroup([...squad.members], x, y, { formation, ...more });
    if (squad.kind === 'shield') return void this.holders.set(group, squad);
    for (const member of squad.members) world.setVar(member, 'charges', false);
  }

  /** It marches on the other keep, and breaks ranks to fight. */
  charge(squad: Squad): void {
    const { world } = this;
    const keep = this.keeps[FOES[squad.side]];
    if (squad.members.size === 0 || !world.isAlive(keep)) return;
    const { x, y } = world.getPosition(keep);
    const short = (squad.side === 'blue' ? -4 : 4) * CELL;
    world.moveGroup([...squad.members], x + short, y, { formation: 'block', breakRanks: true });
    for (const member of squad.members) world.setVar(member, 'charges', true);
  }

  /** In ranks across its near end. */
  holdBridge(squad: Squad, bridge: number): void {
    const { y, width } = this.field.bridges[bridge];
    const spacing = 2 * KINDS.shield.radius + 1;
    const ranks = { columns: Math.floor(width / spacing), spacing, facing: { x: 1, y: 0 } };
    this.march(squad, { x: this.field.river.left + 1.5 * CELL, y }, 'block', ranks);
  }

  /** A tower stands on its own bank, clear of the river, the edges and other buildings, so that it cuts nobody off. */
  build(side: Side, place: Point): boolean {
    const { world, field } = this;
    const at = { x: CELL * Math.round(place.x / CELL), y: CELL * Math.round(place.y / CELL) };
    const across = side === 'blue' ? at.x : field.width - at.x;
    const room = Math.min(across, field.river.left - across - CELL, at.y, field.height - at.y);
    const buildings = [...this.units].filter(([, unit]) => !unit.squad && unit.side === side);
    const isClear = buildings.every(([agent]) => distance(world.getPosition(agent), at) >= 4.5 * CELL);
    if (room < 2 * CELL || !isClear || buildings.length > MOST_TOWERS) return false;
    this.raise(side, 'tower', at);
    this.show('built', at, side);
    return true;
  }

  remove(agent: AgentId): void {
    this.units.get(agent)?.squad?.members.delete(agent);
    this.units.delete(agent);
    this.world.destroyAgent(agent);
  }

  private raise(side: Side, kind: Kind, place: Point): AgentId {
    const { radius, tags } = KINDS[kind];
    const { map } = this.field;
    // The middle of a cell for an odd number of them, and a corner for an even one.
    const snap = (value: number): number => CELL * Math.round((value - radius) / CELL) + radius;
    const options = { x: snap(place.x), y: snap(place.y), map, team: TEAMS[side], tags, brain: this.brains[kind] };
    const agent = this.world.createBuilding(2 * radius, 2 * radius, options);
    this.units.set(agent, { side, kind, wounds: 0 });
    return agent;
  }

  private muster(side: Side, kind: Kind, count: number, { x, y }: Point): void {
    const { radius, speed, tags } = KINDS[kind];
    const [files, gap] = [Math.ceil(Math.sqrt(count)), 2.6 * radius];
    const places = Array.from({ length: count }, (_, at) => ({
      x: x + gap * (Math.floor(at / files) - (count / files - 1) / 2) + this.random(),
      y: y + gap * ((at % files) - (files - 1) / 2) + this.random(),
    }));
    const template = { radius, speed, tags, team: TEAMS[side], map: this.field.map, brain: this.brains[kind] };
    const squad = { side, kind, members: new Set(this.world.createAgents(template, places)) };
    for (const member of squad.members) this.units.set(member, { side, kind, squad, wounds: 0 });
    this.squads.push(squad);
  }

  private land(agent: AgentId, target: AgentId, skill: string): void {
    const { world } = this;
    if (skill !== 'shoot') return this.hurt(target, DAMAGE[skill]);
    const { side } = this.units.get(agent) as Unit;
    // The skill has a `shotSpeed`, so the aim leads a target that moves.
    this.arrows[FOES[side]].fire(world.getPosition(agent), world.getAim(agent));
  }

  private hurt(agent: AgentId, damage: number): void {
    const { world } = this;
    const unit = this.units.get(agent);
    if (!unit || this.winner) return;
    if (damage > 0) this.hurtAt = world.time;
    else this.show('healed', world.getPosition(agent), unit.side);
    unit.wounds = Math.max(unit.wounds + damage, 0);
    if (unit.wounds < KINDS[unit.kind].health) return world.setVar(agent, 'wounds', unit.wounds);
    this.show(unit.squad ? 'slain' : 'razed', world.getPosition(agent), unit.side);
    this.remove(agent);
    if (unit.kind === 'keep') this.wins[(this.winner = FOES[unit.side])]++;
  }
}
