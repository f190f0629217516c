// Sentries, cones and noises in a generated dungeon.
import type { AgentId, Point, World } from 'miniwits';
import { Effects } from '../../draw/effects.js';
import type { Pen } from '../../draw/pen.js';
import { along } from '../../geometry.js';
import type { Binding } from '../../page/controls.js';
import type { PointerAction } from '../../page/input.js';
import type { Host, Scene, SceneDefinition } from '../scene.js';
import { countStates } from '../states.js';
import { Walker } from '../walker.js';
import { Autopilot } from './autopilot.js';
import { drawHeist } from './draw.js';
import { CELL, Heist, STEP_NOISE, STONE_NOISE, type Senses } from './heist.js';
import heistSource from './heist.ts?raw';
import sentryBrain from './sentry.json';
import sentrySource from './sentry.json?raw';
import { STATES, WORDS } from './words.js';

const DUNGEON = { width: 34, height: 28, minRoomSize: 6, depth: 4 };
/** After this many catches in one dungeon, the autopilot tries another. */
const MOST_CATCHES = 4;

class StealthScene implements Scene {
  readonly view = { width: DUNGEON.width * CELL, height: DUNGEON.height * CELL };
  game!: Heist;
  caught = 0;
  escapes = 0;
  private walker!: Walker;
  private readonly autopilot = new Autopilot();
  private readonly effects = new Effects();
  private readonly senses: Senses = { ...sentryBrain.vars };
  private gait: 'sneak' | 'run' = 'sneak';
  private seed = 0;

  constructor(private readonly host: Host) {
    this.start();
    this.addControls(host);
  }

  get world(): World {
    return this.game.world;
  }

  get star(): AgentId {
    return this.game.sentries[0];
  }

  update(dt: number): void {
    const { game } = this;
    const { input } = this.host;
    if (input.isIdle) {
      if (game.catches >= MOST_CATCHES) return this.start();
      this.autopilot.update(game, dt);
    } else {
      // A thief who stands still is hiding, so the autopilot never comes back.
      input.wake();
      game.isRunning = this.gait === 'run';
      this.walker.update();
    }
    game.update(dt);
    this.effects.update(dt);
    if (!game.hasEscaped) return;
    this.escapes++;
    this.effects.announce(WORDS.escaped, 'mint');
    this.start();
  }

  draw(pen: Pen): void {
    drawHeist(pen, this.game);
    this.effects.draw(pen);
  }

  onPointer(action: PointerAction): void {
    this.walker.onPointer(action);
  }

  onKey(code: string): void {
    if (code === 'Space') this.throwStone(this.host.input.pointer);
    if (code === 'KeyR') this.gait = this.gait === 'run' ? 'sneak' : 'run';
  }

  /** With no mouse to aim by, it goes straight ahead. */
  private throwStone(aim?: Point): void {
    const { world, hero } = this.game;
    this.game.throwStone(aim ?? along(world.getPosition(hero), world.getFacing(hero), this.view.width));
  }

  private start(): void {
    const { ai, budget, input } = this.host;
    const seed = ++this.seed;
    this.game?.world.dispose();
    const [world, dungeon] = [ai.createWorld({ seed, ...budget }), ai.generateDungeon({ ...DUNGEON, seed })];
    this.game = new Heist(world, dungeon, this.senses, (what, where) => {
      if (what === 'gem') return this.effects.burst(where, 1.5 * CELL, 'pink');
      if (what !== 'caught') return this.effects.ring(where, what === 'step' ? STEP_NOISE : STONE_NOISE, 'hero', 0.7);
      this.caught++;
      this.effects.burst(where, 2 * CELL, 'coral');
      this.effects.announce(WORDS.caughtYou, 'coral');
    });
    this.walker = new Walker(this.game, input);
  }

  private addControls({ score, actions, section }: Host): void {
    const sense = (name: keyof Senses): Binding<number> => ({
      get: () => this.senses[name],
      set: (value) => this.game.setSense(name, value),
    });
    score
      .figure('gems', WORDS.gemsLeft, () => this.game.gems.length, 'pink')
      .figure('caught', WORDS.caught, () => this.caught, 'coral')
      .figure('escapes', WORDS.escapes, () => this.escapes);
    actions
      .choice(
        'gait',
        { sneak: WORDS.sneak, run: WORDS.run },
        { get: () => this.gait, set: (gait) => (this.gait = gait) },
      )
      .button('stone', WORDS.stone, () => this.throwStone(), { key: 'Space', isInstant: true });
    section(WORDS.sentries)
      .list('sentries', 'tiles', () => countStates(this.world, this.game.sentries, STATES))
      .slider('sight', WORDS.sight, { min: 40, max: 400, step: 10, ...sense('sight') })
      .slider('cone', WORDS.cone, { min: 20, max: 360, step: 10, format: (angle) => `${angle}°`, ...sense('cone') })
      .slider('hearing', WORDS.hearing, { min: 0, max: 3, step: 0.1, ...sense('hearing') })
      .button('new-dungeon', WORDS.newDungeon, () => this.start());
  }
}

export default {
  about: WORDS.about,
  hint: WORDS.hint,
  sources: { 'sentry.json': sentrySource, 'heist.ts': heistSource },
  create: (host) => new StealthScene(host),
} satisfies SceneDefinition;
