// Two armies, a river and two bridges.
import type { AgentId, Point, World } from 'miniwits';
import type { View } from '../../draw/camera.js';
import { Effects } from '../../draw/effects.js';
import type { Pen } from '../../draw/pen.js';
import type { PointerAction } from '../../page/input.js';
import { fill } from '../../page/language.js';
import type { Host, Scene, SceneDefinition } from '../scene.js';
import archerSource from './archer.json?raw';
import { Battle, TEAMS, type Happening, type Side, type Squad } from './battle.js';
import battleSource from './battle.ts?raw';
import { drawBattle, SIDE_TINTS } from './draw.js';
import { CELL } from './field.js';
import healerSource from './healer.json?raw';
import shieldSource from './shield.json?raw';
import swordSource from './sword.json?raw';
import { KIND_NAMES, TOOLS, WORDS } from './words.js';

type Tool = keyof typeof TOOLS;

class ArenaScene implements Scene {
  readonly usesCursor = true;
  readonly usesTaps = true;
  readonly world: World;
  readonly game: Battle;
  readonly view: View;
  private readonly effects = new Effects();
  private tool: Tool = 'block';
  private chosen?: Squad;

  constructor(host: Host) {
    this.world = host.ai.createWorld({ seed: 7, ...host.budget });
    this.game = new Battle(this.world, 1, (what, where, side) => this.show(what, where, side));
    this.view = this.game.field;
    this.addControls(host);
  }

  /** The one that the visitor has tapped, for as long as it lives, or else Blue's first. */
  get selected(): Squad | undefined {
    const { chosen, game } = this;
    return chosen?.members.size ? chosen : game.squads.find(({ side, members }) => side === 'blue' && members.size > 0);
  }

  get star(): AgentId | undefined {
    return this.selected?.members.values().next().value;
  }

  update(dt: number): void {
    this.game.update(dt);
    this.effects.update(dt);
  }

  draw(pen: Pen): void {
    const { winner } = this.game;
    drawBattle(pen, this.game, this.selected);
    this.effects.draw(pen);
    if (winner) pen.banner(fill(WORDS.won, { side: WORDS[winner] }), SIDE_TINTS[winner]);
  }

  onPointer(action: PointerAction): void {
    if (!action.isTap) return;
    const { game, tool, effects, selected } = this;
    if (tool === 'tower') {
      if (!game.build('blue', action)) effects.announce(WORDS.noRoom, 'coral', 1);
      return;
    }
    const tapped = game.units.get(
      this.world.findNearestAgent(action.x, action.y, CELL / 2, { team: TEAMS.blue }),
    )?.squad;
    if (tapped && tapped !== selected) {
      this.chosen = tapped;
    } else if (selected) {
      game.march(selected, action, tool);
      effects.ring(action, 2 * CELL, 'hero');
    }
  }

  onKey(code: string): void {
    this.tool = (Object.keys(TOOLS) as Tool[]).find((_, at) => code === `Digit${at + 1}`) ?? this.tool;
  }

  private show(what: Happening, where: Point, side: Side): void {
    const { effects } = this;
    if (what === 'healed') effects.ring(where, 16, 'mint');
    else if (what === 'built') effects.ring(where, 3 * CELL, SIDE_TINTS[side]);
    else effects.burst(where, what === 'slain' ? 16 : 4 * CELL, SIDE_TINTS[side]);
  }

  private addControls({ score, actions, section }: Host): void {
    const { game } = this;
    const count = (wanted: Side, kind?: string): number =>
      game.squads
        .filter((squad) => squad.side === wanted && squad.kind === (kind ?? squad.kind))
        .reduce((sum, { members }) => sum + members.size, 0);
    const holdBridge = (bridge: number) => (): void => {
      this.chosen = game.squads.find(({ side, kind }) => side === 'blue' && kind === 'shield');
      if (this.chosen) game.holdBridge(this.chosen, bridge);
    };
    const hasShields = { isEnabled: () => count('blue', 'shield') > 0 };
    score
      .figure('blue', WORDS.blue, () => count('blue'), 'sky')
      .figure('red', WORDS.red, () => count('red'), 'coral')
      .figure('wins', WORDS.wins, () => `${game.wins.blue} : ${game.wins.red}`, 'text');
    actions
      .choice('tool', TOOLS, { get: () => this.tool, set: (tool) => (this.tool = tool) })
      .button('charge', WORDS.charge, () => this.selected && game.charge(this.selected), {
        isEnabled: () => this.selected !== undefined && this.selected.kind !== 'shield',
      });
    section(WORDS.blue)
      .list('army', 'tiles', () =>
        Object.entries(KIND_NAMES).map(([kind, label]) => ({ label, tint: 'sky', value: count('blue', kind) })),
      )
      .button('north', WORDS.north, holdBridge(0), hasShields)
      .button('south', WORDS.south, holdBridge(1), hasShields)
      .button('again', WORDS.again, () => game.begin());
  }
}

export default {
  about: WORDS.about,
  hint: WORDS.hint,
  sources: {
    'battle.ts': battleSource,
    'sword.json': swordSource,
    'archer.json': archerSource,
    'healer.json': healerSource,
    'shield.json': shieldSource,
  },
  create: (host) => new ArenaScene(host),
} satisfies SceneDefinition;
