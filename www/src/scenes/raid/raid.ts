// The rules: who deals what damage, where zones fall, and when the boss is back. Who goes where is up to the brains.
import type { AgentId, BrainId, MapId, Point, World } from 'miniwits';
import { along, distance, heading } from '../../geometry.js';
import { CELL } from '../../level/level.js';
import { Plan } from '../../level/plan.js';
import boss from './boss.json';
import companion from './companion.json';
import hero from './hero.json';
import minion from './minion.json';
import { covers, PATTERNS, telegraph, type Zone } from './zones.js';

// h the hero, c a companion, B the boss.
const ROWS = [
  '##############################',
  '#......######..............###',
  '#......#####................##',
  '#............................#',
  '#......####..................#',
  '#......####...#..........#...#',
  '##.########..................#',
  '##.########..................#',
  '##.....####..................#',
  '######.####.........B........#',
  '######.####..................#',
  '##......###..................#',
  '##..##..###..................#',
  '##......###...#..........#...#',
  '###.#######..................#',
  '###.#######..................#',
  '#.....######................##',
  '#.ch..#######..............###',
  '#.cc..########################',
  '#.....########################',
  '##############################',
];
export const [RADIUS, BOSS_RADIUS, SWORD_REACH, MINIONS] = [11, 26, 45, 8];
export const BRAINS = { hero, companion, boss, minion };
export type Role = keyof typeof BRAINS;
export const TELEGRAPH_SECONDS = boss.skills.rain.windUp;
/** A knight, an archer and a mage. */
const REACHES = [60, 170, 130];
const SWING_SECONDS = 0.6;
const [PARTY, MONSTERS] = [1, 2];
/** The monsters' senses mind only the hero's tag, and the companions' only the boss's. */
const TAGS = { hero: 1, companion: 2, boss: 4, minion: 8 };

/** The party can shove a minion aside, and nobody the boss. */
const MASSES = { hero: 12, companion: 12, boss: 1000, minion: 1 };

export type Happening = 'swing' | 'shot' | 'stab' | 'hurt' | 'slain' | 'won' | 'lost';

/** One party in one dungeon. */
export interface Quest {
  readonly start: Point;
  readonly lair: Point;
  readonly party: AgentId[];
  readonly minions: Set<AgentId>;
  /** 0 from its death until the hero is home again. */
  boss: AgentId;
  zones: Zone[];
  /** When those were dropped. */
  droppedAt: number;
  swungAt: number;
}

export class Raid {
  readonly plan: Plan;
  readonly map: MapId;
  readonly quests: Quest[] = [];
  wins = 0;
  /** How often a companion has been in a zone as it appeared, and as it struck. */
  threatened = 0;
  struck = 0;
  private readonly brains = {} as Record<Role, BrainId>;
  private readonly questOf = new Map<AgentId, Quest>();

  /** `copies` parties play side by side in the one world. */
  constructor(
    readonly world: World,
    copies = 1,
    private readonly show: (what: Happening | Zone, where: Point, from?: Point) => void = () => {},
  ) {
    const plan = (this.plan = new Plan(ROWS, '', copies));
    this.map = world.createGrid({ ...plan, cellSize: CELL });
    for (const [role, brain] of Object.entries(BRAINS)) this.brains[role as Role] = world.defineBrain(brain);
    for (let copy = 0; copy < copies; copy++) {
      const [[start], [lair]] = [plan.places('h', copy), plan.places('B', copy)];
      const quest: Quest = { start, lair, party: [], minions: new Set(), boss: 0, zones: [], droppedAt: 0, swungAt: 0 };
      quest.party.push(this.create(quest, 'hero', start, 135));
      plan.places('c', copy).forEach((place, at) => {
        const vars = { leader: { agent: quest.party[0] }, reach: REACHES[at] };
        quest.party.push(this.create(quest, 'companion', place, 160, vars));
      });
      this.quests.push(quest);
    }
    world.on('skill', (agent, skill, phase) => phase === 'windUp' && this.dropZones(agent, skill));
    world.on('attack', (agent, target, skill) => this.land(agent, target, skill));
  }

  get hero(): AgentId {
    return this.quests[0].party[0];
  }

  update(dt: number): void {
    const { world } = this;
    world.tick(dt);
    const { time } = world;
    for (const quest of this.quests) {
      if (time < quest.swungAt + SWING_SECONDS) continue;
      quest.swungAt = time;
      const here = world.getPosition(quest.party[0]);
      for (const each of quest.party) this.hurt(each, -2);
      if (quest.boss === 0 && distance(here, quest.start) < 3 * CELL) this.raiseBoss(quest);
      const victim = world.findNearestAgent(here.x, here.y, SWORD_REACH, { team: MONSTERS });
      if (victim === 0) continue;
      this.show('swing', world.getPosition(victim), here);
      this.hurt(victim, 10);
    }
  }

  private create(quest: Quest, role: Role, place: Point, speed: number, vars = {}): AgentId {
    const team = role === 'hero' || role === 'companion' ? PARTY : MONSTERS;
    const body = { radius: role === 'boss' ? BOSS_RADIUS : RADIUS, mass: MASSES[role] };
    const mind = { brain: this.brains[role], vars, team, tags: TAGS[role] };
    const agent = this.world.createAgent({ ...place, ...body, ...mind, speed, map: this.map });
    this.questOf.set(agent, quest);
    return agent;
  }

  private raiseBoss(quest: Quest): void {
    quest.boss = this.create(quest, 'boss', quest.lair, 45);
    this.world.setVar(quest.party[0], 'boss', { agent: quest.boss });
  }

  private dropZones(caster: AgentId, skill: string): void {
    const [{ world }, quest, pattern] = [this, this.questOf.get(caster), PATTERNS[skill]];
    if (!quest || !pattern) return;
    const places = quest.party.map((each) => world.getPosition(each));
    quest.zones = pattern(world.getPosition(caster), places);
    quest.droppedAt = world.time;
    for (const zone of quest.zones) telegraph(world, zone, TELEGRAPH_SECONDS);
    this.threatened += this.inZones(quest).filter((each) => each !== quest.party[0]).length;
  }

  private inZones({ party, zones }: Quest): AgentId[] {
    return party.filter((each) => zones.some((zone) => covers(zone, this.world.getPosition(each))));
  }

  private land(attacker: AgentId, target: AgentId, skill: string): void {
    const { world } = this;
    const quest = this.questOf.get(attacker) as Quest;
    const from = world.getPosition(attacker);
    if (skill === 'summon') return this.summon(quest, from);
    if (PATTERNS[skill]) return this.strikeZones(quest);
    if (!world.isAlive(target)) return;
    const to = world.getPosition(target);
    this.show(skill === 'stab' ? 'stab' : distance(from, to) < 80 ? 'swing' : 'shot', to, from);
    if (skill === 'strike') this.hurt(target, 7);
    else if (distance(from, to) < 44) this.hurt(target, 3);
  }

  private strikeZones(quest: Quest): void {
    const victims = this.inZones(quest);
    for (const zone of quest.zones.splice(0)) this.show(zone, zone.at);
    for (const victim of victims) {
      if (victim !== quest.party[0]) this.struck++;
      this.show('hurt', this.world.getPosition(victim));
      this.hurt(victim, 30);
    }
  }

  private summon(quest: Quest, from: Point): void {
    for (let at = quest.minions.size; at < MINIONS; at++) {
      const place = along(from, heading((2 * Math.PI * at) / MINIONS), BOSS_RADIUS + 2 * RADIUS);
      quest.minions.add(this.create(quest, 'minion', place, 150));
    }
  }

  /** A negative `damage` heals one of the party. Companions do not die. */
  private hurt(agent: AgentId, damage: number): void {
    const { world } = this;
    const quest = this.questOf.get(agent) as Quest;
    const left = Number(world.getVar(agent, 'hp')) - damage;
    world.setVar(agent, 'hp', damage < 0 ? Math.min(left, hero.vars.hp) : Math.max(left, 0));
    if (left > 0) return;
    if (quest.minions.has(agent)) this.slay(quest, agent);
    else if (agent === quest.boss) this.end(quest, 'won');
    else if (agent === quest.party[0]) this.end(quest, 'lost');
  }

  private slay(quest: Quest, monster: AgentId): void {
    this.show('slain', this.world.getPosition(monster));
    this.world.destroyAgent(monster);
    this.questOf.delete(monster);
    quest.minions.delete(monster);
  }

  private end(quest: Quest, outcome: 'won' | 'lost'): void {
    const { world } = this;
    for (const monster of [quest.boss, ...quest.minions]) this.slay(quest, monster);
    Object.assign(quest, { boss: 0, zones: [] });
    this.show(outcome, quest.lair);
    if (outcome === 'won') this.wins++;
    else
      for (const each of quest.party) {
        world.teleport(each, quest.start.x, quest.start.y);
        world.setVar(each, 'hp', hero.vars.hp);
      }
  }
}
