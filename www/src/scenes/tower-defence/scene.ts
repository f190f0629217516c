// A tower defence in a maze of the visitor's own making.
import type { AgentId, Cell, Point, World } from 'miniwits';
import { Effects } from '../../draw/effects.js';
import type { Pen } from '../../draw/pen.js';
import type { PointerAction } from '../../page/input.js';
import { fill, type Words } from '../../page/language.js';
import type { Host, Scene, SceneDefinition } from '../scene.js';
import { CELL, COLUMNS, CREEPS, Defence, ROWS, TOWERS, type TowerKind } from './defence.js';
import source from './defence.ts?raw';
import { drawBattle, drawField, drawGround, drawProspect, drawRoute, type Prospect } from './draw.js';
import { LAYOUT } from './layout.js';
import { CREEP_LOOKS, TOWER_LOOKS, WORDS } from './words.js';

const TOOLS = Object.keys(TOWERS) as TowerKind[];
/** Played before the scene is shown, so that the first wave is already in the maze. */
const HEAD_START_SECONDS = 9;
const MOURNING_SECONDS = 3;

class DefenceScene implements Scene {
  readonly view = { width: COLUMNS * CELL, height: ROWS * CELL };
  readonly usesCursor = true;
  readonly usesTaps = true;
  game!: Defence;
  private readonly effects = new Effects();
  private tool: TowerKind = 'cannon';
  private showsField = true;
  private sinceFall = 0;
  /** From then on, the gold is the visitor's to spend. */
  private hasBuilt = false;

  constructor(private readonly host: Host) {
    this.start();
    for (let frame = 0; frame < 20 * HEAD_START_SECONDS; frame++) this.update(1 / 20);
    this.addControls(host);
  }

  get world(): World {
    return this.game.world;
  }

  get star(): AgentId | undefined {
    return this.game.creeps.keys().next().value;
  }

  update(dt: number): void {
    const { game, effects } = this;
    effects.update(dt);
    if (game.lives === 0) {
      if ((this.sinceFall += dt) > MOURNING_SECONDS) this.start();
      return;
    }
    const { lives } = game;
    game.update(dt);
    if (game.lives < lives) effects.ring(game.keep, 60, 'coral');
    const next = this.hasBuilt || !this.host.input.isIdle ? undefined : LAYOUT.find((cell) => !game.towerAt(cell));
    if (next && dt > 0 && game.gold >= TOWERS[next.kind].price + 40) this.build(next.kind, next);
  }

  draw(pen: Pen): void {
    const { game } = this;
    const { world, map, gate, keep } = game;
    const prospect = this.prospect();
    const detour = prospect?.placement.allowed ? prospect.placement.routes[0] : undefined;
    drawGround(pen, game);
    if (this.showsField) drawField(pen, game);
    const route = detour ?? world.findPath(map, gate.x, gate.y, keep.x, keep.y, { smooth: false });
    drawRoute(pen, route.points, game.now, detour !== undefined);
    drawBattle(pen, game);
    if (prospect) drawProspect(pen, game, prospect);
    this.effects.draw(pen);
    if (game.lives === 0) pen.banner(fill(WORDS.fallen, { wave: game.wave }), 'coral');
  }

  onPointer(action: PointerAction): void {
    const { game, effects } = this;
    const cell = this.cellAt(action);
    if (!action.isTap || !cell || game.lives === 0) return;
    this.hasBuilt = true;
    const tower = game.towerAt(cell);
    if (tower) {
      game.sell(tower);
      return effects.shout(tower, `+${TOWERS[tower.kind].price}`, 'amber');
    }
    const outcome = this.build(this.tool, cell);
    // Kept in from the edges, where the words would be cut off.
    const place = {
      x: Math.min(Math.max(action.x, 4 * CELL), this.view.width - 4 * CELL),
      y: Math.max(action.y, 2 * CELL),
    };
    if (outcome !== 'built') effects.shout(place, WORDS[outcome], 'coral');
  }

  onKey(code: string): void {
    this.tool = TOOLS.find((_, at) => code === `Digit${at + 1}`) ?? this.tool;
  }

  private start(): void {
    const game = new Defence(this.host.ai.createWorld({ seed: 7, ...this.host.budget }));
    const { gold } = game;
    game.gold = Infinity;
    for (const cell of LAYOUT) if (!cell.isLater) game.build(cell.kind, cell);
    game.gold = gold;
    game.onSlain = (place, { kind }) => this.effects.burst(place, 2.4 * CREEPS[kind].radius, CREEP_LOOKS[kind].tint);
    this.game?.world.dispose();
    Object.assign(this, { game, sinceFall: 0, hasBuilt: false });
  }

  private build(kind: TowerKind, cell: Cell): ReturnType<Defence['build']> {
    const outcome = this.game.build(kind, cell);
    const tower = this.game.towerAt(cell);
    if (outcome === 'built' && tower) this.effects.ring(tower, CELL, TOWER_LOOKS[kind].tint);
    return outcome;
  }

  private cellAt({ x, y }: Point): Cell | undefined {
    const isOnBoard = x >= 0 && y >= 0 && x < this.view.width && y < this.view.height;
    return isOnBoard ? this.world.worldToCell(this.game.map, x, y) : undefined;
  }

  private prospect(): Prospect | undefined {
    const { pointer } = this.host.input;
    const cell = pointer && this.cellAt(pointer);
    return cell && { cell, kind: this.tool, placement: this.game.preview(cell) };
  }

  private addControls({ score, actions, section }: Host): void {
    score
      .figure('lives', WORDS.lives, () => this.game.lives, 'pink')
      .figure('gold', WORDS.gold, () => this.game.gold, 'amber')
      .figure('wave', WORDS.wave, () => this.game.wave);
    const tools: Record<string, Words> = {};
    for (const kind of TOOLS) tools[kind] = fill(TOWER_LOOKS[kind].name, { price: TOWERS[kind].price });
    actions.choice<TowerKind>('tool', tools, { get: () => this.tool, set: (tool) => (this.tool = tool) });
    section(WORDS.battle)
      .slider('speed', WORDS.speed, {
        min: 0,
        max: 4,
        step: 0.5,
        get: () => this.world.timeScale,
        set: (speed) => (this.world.timeScale = speed),
        format: (speed) => `${speed}×`,
      })
      .toggle('field', WORDS.showField, { get: () => this.showsField, set: (on) => (this.showsField = on) })
      .button('next-wave', WORDS.callWave, () => this.game.callWave())
      .button('clear', WORDS.clear, () => {
        this.hasBuilt = true;
        for (const tower of [...this.game.towers]) this.game.sell(tower);
      });
    section(WORDS.creeps)
      .list('creeps', 'tiles', () =>
        Object.entries(CREEP_LOOKS).map(([kind, look]) => ({
          ...look,
          value: [...this.game.creeps.values()].filter((creep) => creep.kind === kind).length,
        })),
      )
      .note('creeps-note', WORDS.creepsNote);
  }
}

export default {
  about: WORDS.about,
  hint: WORDS.hint,
  sources: { 'defence.ts': source },
  create: (host) => new DefenceScene(host),
} satisfies SceneDefinition;
