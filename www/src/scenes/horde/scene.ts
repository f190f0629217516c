// A survivor game against thousands.
import type { AgentId, Build, Point, Runtime, World } from 'miniwits';
import type { View } from '../../draw/camera.js';
import { CrowdLayer } from '../../draw/crowd.js';
import { Effects } from '../../draw/effects.js';
import type { Pen } from '../../draw/pen.js';
import { CELL, type Level } from '../../level/level.js';
import { openMap } from '../../level/moving-ai.js';
import { pickFiles } from '../../page/files.js';
import type { PointerAction } from '../../page/input.js';
import { fill, reasonOf, type Words } from '../../page/language.js';
import { runtimeOf } from '../../wasm.js';
import type { Host, Scene, SceneDefinition } from '../scene.js';
import { Walker } from '../walker.js';
import chargerSource from './charger.json?raw';
import { drawSurvival } from './draw.js';
import guardSource from './guard.json?raw';
import heroSource from './hero.json?raw';
import { SIGHT, type Kind } from './horde.js';
import hordeSource from './horde.ts?raw';
import kiterSource from './kiter.json?raw';
import landSource from './land.ts?raw';
import { REACHES, Survival, UPGRADES, type Happening } from './survival.js';
import survivalSource from './survival.ts?raw';
import { BUILDS, KIND_LOOKS, UPGRADE_NAMES, WORDS } from './words.js';

/** Played before the scene is shown, so that the first wave is in sight. */
const HEAD_START_SECONDS = 2;

class HordeScene implements Scene {
  game!: Survival;
  ai: Runtime;
  private walker!: Walker;
  private readonly crowd = new CrowdLayer();
  private readonly effects = new Effects();
  private levelName: Words = WORDS.town;
  private count = 2000;
  private showsWholeMap = false;
  /** These count the visitor's choices, so that a slow one cannot overrule a later one, or outlive the scene. */
  private levelChoices = 0;
  private buildChoices = 0;

  constructor(private readonly host: Host) {
    this.ai = host.ai;
    this.start();
    for (let frame = 0; frame < 10 * HEAD_START_SECONDS; frame++) this.update(1 / 10);
    this.addControls(host);
  }

  get world(): World {
    return this.game.world;
  }

  get star(): AgentId {
    return this.game.horde.byKind.boss.values().next().value ?? this.game.hero;
  }

  get view(): View {
    const { land, hero } = this.game;
    const { level, origin } = land;
    const focus = this.showsWholeMap ? undefined : this.world.getInterpolated(hero);
    return { width: level.width * CELL, height: level.height * CELL, focus, origin, zoom: 0.56, sight: SIGHT };
  }

  update(dt: number): void {
    const { game } = this;
    if (this.host.input.isIdle) game.upgrade(game.health < 0.5 ? 'heal' : UPGRADES[game.rank % 2]);
    this.walker.shareWithBrain();
    game.update(dt);
    this.effects.update(dt);
  }

  draw(pen: Pen): void {
    drawSurvival(pen, this.game, this.crowd);
    this.effects.draw(pen);
  }

  onPointer(action: PointerAction): void {
    this.walker.onPointer(action);
  }

  onKey(code: string): void {
    UPGRADES.forEach((kind, at) => code === `Digit${at + 1}` && this.game.upgrade(kind));
  }

  async openFiles(files: File[]): Promise<void> {
    // Maps come with their .scen files, and both may be dragged at once.
    const file = files.find(({ name }) => /\.map$/i.test(name)) ?? files[0];
    const choice = ++this.levelChoices;
    const level = await openMap(file);
    if (choice === this.levelChoices) this.useLevel(level, file.name);
  }

  dispose(): void {
    this.levelChoices++;
    this.buildChoices++;
  }

  private start(level?: Level): void {
    const world = this.ai.createWorld({ seed: 7, ...this.host.budget });
    const game = new Survival(world, 1, (what, where) => this.show(what, where), level);
    this.game?.world.dispose();
    this.game = game;
    this.walker = new Walker(game, this.host.input);
    this.resize(this.count);
  }

  private useLevel(level: Level | undefined, name: Words): void {
    this.levelChoices++;
    this.start(level);
    this.levelName = name;
  }

  private async useBuild(build: Build): Promise<void> {
    const choice = ++this.buildChoices;
    try {
      const ai = await runtimeOf(build);
      if (choice !== this.buildChoices || ai === this.ai) return;
      this.game.moveTo(ai);
      this.ai = ai;
    } catch (problem) {
      this.host.notice.show(reasonOf(problem));
    }
  }

  private resize(count: number): void {
    this.count = count;
    this.game.horde.resize(Math.min(count, this.game.capacity));
  }

  private show(what: Happening, where: Point): void {
    const { effects } = this;
    if (what === 'blast') effects.ring(where, this.game.blastRadius, 'hero');
    else if (what === 'strike' || what === 'slam') effects.ring(where, REACHES[what], 'coral');
    else if (what === 'level') effects.shout(where, WORDS.levelUp, 'pink');
    else if (what === 'shift') effects.shift(where);
    else if (what === 'kill') effects.add(0.2, (pen, age) => pen.circle(where, 9 * (1 - age), { fill: 'hero' }));
    else {
      const words = fill(WORDS.overrun, { seconds: Math.round(this.game.seconds) });
      effects.announce(words, 'coral', 2.5);
    }
  }

  private addControls({ score, actions, section }: Host): void {
    score
      .gauge('health', WORDS.health, () => this.game.health, 'coral')
      .figure('rank', WORDS.rank, () => this.game.rank, 'pink')
      .figure('slain', WORDS.slain, () => this.game.slain);
    UPGRADES.forEach((kind, at) => {
      const options = { key: `${at + 1}`, tint: 'pink', isEnabled: () => this.game.upgrades > 0 } as const;
      actions.button(kind, UPGRADE_NAMES[kind], () => this.game.upgrade(kind), options);
    });
    section(WORDS.horde)
      .slider('count', WORDS.count, {
        min: 0,
        max: 10_000,
        step: 100,
        get: () => this.count,
        set: (count) => this.resize(count),
        format: () => Math.min(this.count, this.game.capacity),
      })
      .note('count-note', () => (this.count > this.game.capacity ? WORDS.levelFull : ''))
      .choice('build', BUILDS, { get: () => this.ai.build, set: (build) => void this.useBuild(build) })
      .note('build-note', WORDS.buildNote)
      .list('kinds', 'chips', () =>
        Object.entries(KIND_LOOKS).map(([kind, look]) => ({
          ...look,
          value: this.game.horde.byKind[kind as Kind].size,
          isActive: true,
        })),
      );
    section(WORDS.map)
      .figure(
        'level-name',
        () => `${this.game.land.level.width} × ${this.game.land.level.height}`,
        () => this.levelName,
        'text',
      )
      .toggle('whole-map', WORDS.wholeMap, { get: () => this.showsWholeMap, set: (on) => (this.showsWholeMap = on) })
      .button('open', WORDS.openMap, pickFiles)
      .button('new-town', WORDS.newTown, () => this.useLevel(undefined, WORDS.town), {
        isEnabled: () => !this.game.land.isEndless,
      })
      .note('drop-hint', WORDS.dropHint);
  }
}

export default {
  about: WORDS.about,
  hint: WORDS.hint,
  sources: {
    'horde.ts': hordeSource,
    'land.ts': landSource,
    'charger.json': chargerSource,
    'kiter.json': kiterSource,
    'guard.json': guardSource,
    'hero.json': heroSource,
    'survival.ts': survivalSource,
  },
  create: (host) => new HordeScene(host),
} satisfies SceneDefinition;
