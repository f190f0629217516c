// An .io game full of bots.
import type { AgentId, World } from 'miniwits';
import type { View } from '../../draw/camera.js';
import { Effects } from '../../draw/effects.js';
import type { Pen } from '../../draw/pen.js';
import type { SliderOptions } from '../../page/controls.js';
import type { PointerAction } from '../../page/input.js';
import type { Host, Scene, SceneDefinition } from '../scene.js';
import { worldVariable } from '../variables.js';
import { Walker } from '../walker.js';
import botSource from './bot.json?raw';
import { drawField, moodOf } from './draw.js';
import { Field } from './field.js';
import fieldSource from './field.ts?raw';
import { MOODS, WORDS } from './words.js';

class BotsScene implements Scene {
  readonly world: World;
  readonly game: Field;
  private readonly walker: Walker;
  private readonly effects = new Effects();
  private sight: 'near' | 'whole' = 'near';
  private showsChoices = true;

  constructor(host: Host) {
    this.world = host.ai.createWorld({ seed: 7, ...host.budget });
    this.game = new Field(this.world, 1, (prey, where) => {
      this.effects.burst(where, 3 * prey.radius, 'coral');
      if (prey.agent === this.game.hero) this.effects.announce(WORDS.eaten, 'coral');
    });
    this.walker = new Walker(this.game, host.input);
    this.addControls(host);
  }

  get star(): AgentId {
    return this.game.hero;
  }

  get view(): View {
    const { side, bots, hero } = this.game;
    const focus = this.sight === 'near' ? this.world.getInterpolated(hero) : undefined;
    return { width: side, height: side, focus, zoom: 1.9 / bots[0].radius ** 0.3 };
  }

  update(dt: number): void {
    this.walker.shareWithBrain();
    this.game.update(dt);
    this.effects.update(dt);
  }

  draw(pen: Pen): void {
    drawField(pen, this.game, this.showsChoices);
    this.effects.draw(pen);
  }

  onPointer(action: PointerAction): void {
    this.walker.onPointer(action);
  }

  private addControls({ score, actions, section }: Host): void {
    const { game, world } = this;
    const weight = (name: string): SliderOptions => ({ min: 0, max: 3, step: 0.1, ...worldVariable(world, name) });
    score
      .figure('size', WORDS.size, () => game.bots[0].radius)
      .figure('place', WORDS.place, () => 1 + game.bots.filter(({ area }) => area > game.bots[0].area).length, 'amber')
      .figure('swallowed', WORDS.swallowed, () => game.swallowed, 'coral');
    const sights = { near: WORDS.near, whole: WORDS.whole };
    actions.choice('sight', sights, { get: () => this.sight, set: (sight) => (this.sight = sight) });
    section(WORDS.bots)
      .list('moods', 'tiles', () =>
        Object.entries(MOODS).map(([mood, look]) => ({
          ...look,
          value: game.bots.filter(({ agent }) => moodOf(world, agent) === mood).length,
        })),
      )
      .slider('fear', WORDS.fear, weight('fear'))
      .slider('greed', WORDS.greed, weight('greed'))
      .toggle('choices', WORDS.showChoices, { get: () => this.showsChoices, set: (on) => (this.showsChoices = on) });
  }
}

export default {
  about: WORDS.about,
  hint: WORDS.hint,
  sources: { 'bot.json': botSource, 'field.ts': fieldSource },
  create: (host) => new BotsScene(host),
} satisfies SceneDefinition;
