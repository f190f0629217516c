// A party against a boss and its minions.
import type { AgentId, Point, World } from 'miniwits';
import type { View } from '../../draw/camera.js';
import { Effects } from '../../draw/effects.js';
import type { Pen } from '../../draw/pen.js';
import { along, towards } from '../../geometry.js';
import { CELL } from '../../level/level.js';
import type { PointerAction } from '../../page/input.js';
import type { Host, Scene, SceneDefinition } from '../scene.js';
import { countStates } from '../states.js';
import { worldVariable } from '../variables.js';
import { Walker } from '../walker.js';
import bossSource from './boss.json?raw';
import companionSource from './companion.json?raw';
import { drawRaid, drawZone, healthOf } from './draw.js';
import minionSource from './minion.json?raw';
import { MINIONS, Raid, SWORD_REACH, type Happening } from './raid.js';
import raidSource from './raid.ts?raw';
import { STATES, WORDS } from './words.js';
import type { Zone } from './zones.js';
import zonesSource from './zones.ts?raw';

class RaidScene implements Scene {
  readonly world: World;
  readonly game: Raid;
  readonly star: AgentId;
  private readonly walker: Walker;
  private readonly effects = new Effects();

  constructor(host: Host) {
    this.world = host.ai.createWorld({ seed: 7, ...host.budget });
    this.game = new Raid(this.world, 1, (what, where, from) => this.show(what, where, from));
    this.star = this.game.quests[0].party[1];
    this.walker = new Walker(this.game, host.input);
    this.addControls(host);
  }

  get view(): View {
    const { plan, hero } = this.game;
    return { width: plan.width * CELL, height: plan.height * CELL, focus: this.world.getInterpolated(hero), zoom: 1.1 };
  }

  update(dt: number): void {
    this.walker.shareWithBrain();
    this.game.update(dt);
    this.effects.update(dt);
  }

  draw(pen: Pen): void {
    drawRaid(pen, this.game);
    this.effects.draw(pen);
  }

  onPointer(action: PointerAction): void {
    this.walker.onPointer(action);
  }

  private show(what: Happening | Zone, where: Point, from = where): void {
    const { effects } = this;
    const way = towards(from, where);
    if (typeof what === 'object') effects.add(0.35, (pen, age) => drawZone(pen, what, 1, 0.75 * (1 - age)));
    else if (what === 'swing')
      effects.add(0.2, (pen, age) => pen.sector(from, SWORD_REACH, way, 90, { fill: 'hero', alpha: 0.4 * (1 - age) }));
    else if (what === 'shot')
      effects.add(0.2, (pen, age) =>
        pen.circle(along(from, { x: where.x - from.x, y: where.y - from.y }, age), 4, { fill: 'sky' }),
      );
    else if (what === 'stab') effects.burst(along(from, way, 20), 14, 'coral', 5);
    else if (what === 'hurt') effects.shout(where, WORDS.ouch, 'coral');
    else if (what === 'slain') effects.burst(where, 40, 'violet');
    else effects.announce(WORDS[what], what === 'won' ? 'mint' : 'coral', 3);
  }

  private addControls({ score, section }: Host): void {
    const { game, world } = this;
    const [{ hero }, [quest]] = [game, game.quests];
    score
      .gauge('health', WORDS.health, () => healthOf(world, hero, 'hero'), 'mint')
      .gauge('boss-health', WORDS.boss, () => healthOf(world, quest.boss, 'boss'), 'coral')
      .figure('wins', WORDS.wins, () => game.wins, 'amber');
    section(WORDS.companions)
      .list('companions', 'tiles', () => countStates(world, quest.party.slice(1), STATES))
      .figure('threatened', WORDS.threatened, () => game.threatened)
      .figure('struck', WORDS.struck, () => game.struck, 'coral')
      .slider('reaction', WORDS.reaction, { min: 0, max: 1.5, step: 0.05, ...worldVariable(world, 'reaction') });
    section(WORDS.minions)
      .list('minions', 'tiles', () => [
        { label: WORDS.attacking, tint: 'coral', value: world.getClaimHolders('attack', hero).length },
        { label: WORDS.circling, tint: 'violet', value: world.getClaimQueue('attack', hero).length },
      ])
      .slider('attackers', WORDS.tokens, { min: 1, max: MINIONS, ...worldVariable(world, 'attackers') });
  }
}

export default {
  about: WORDS.about,
  hint: WORDS.hint,
  sources: {
    'companion.json': companionSource,
    'minion.json': minionSource,
    'boss.json': bossSource,
    'raid.ts': raidSource,
    'zones.ts': zonesSource,
  },
  create: (host) => new RaidScene(host),
} satisfies SceneDefinition;
