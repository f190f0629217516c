// An opponent who learns your habits.
import type { AgentId, World } from 'miniwits';
import { Effects } from '../../draw/effects.js';
import type { Pen } from '../../draw/pen.js';
import type { Row } from '../../page/controls.js';
import type { PointerAction } from '../../page/input.js';
import { fill } from '../../page/language.js';
import type { Host, Scene, SceneDefinition } from '../scene.js';
import { drawShootout, PITCH, SHOWN_KICKS } from './draw.js';
import keeperSource from './keeper.json?raw';
import { Shootout, SIDES, spotOf, type Side } from './shootout.js';
import shootoutSource from './shootout.ts?raw';
import { ARROWS, MODELS, SIDE_NAMES, WORDS } from './words.js';

/** The autopilot keeps to each of these for a while, so that the keeper is seen to learn, and to learn again. */
const HABITS: readonly Side[][] = [
  ['left', 'right', 'middle'],
  ['right', 'right', 'left'],
  ['left', 'middle', 'left', 'right'],
];
const [KICKS_PER_HABIT, PAUSE_SECONDS] = [24, 0.45];
const KEYS: Record<string, Side | undefined> = {
  ArrowLeft: 'left',
  KeyA: 'left',
  ArrowUp: 'middle',
  KeyW: 'middle',
  ArrowRight: 'right',
  KeyD: 'right',
};

const percent = (share: number): string => `${Math.round(100 * share)}%`;

class HabitsScene implements Scene {
  readonly view = PITCH;
  readonly world: World;
  readonly star: AgentId;
  readonly game: Shootout;
  private readonly effects = new Effects();
  /** A press during one kick is the next. */
  private wanted?: Side;
  private hasOwnKicks = false;
  private showsGuess = true;
  private waited = PAUSE_SECONDS;

  constructor(private readonly host: Host) {
    this.world = host.ai.createWorld({ seed: 7, ...host.budget });
    this.game = new Shootout(this.world);
    this.star = this.game.keeper;
    this.addControls(host);
  }

  update(dt: number): void {
    const { game, wanted } = this;
    this.waited = game.kick ? 0 : this.waited + dt;
    if (wanted && !game.kick) {
      if (!this.hasOwnKicks) this.takeOver();
      this.wanted = undefined;
      game.shoot(wanted);
    } else if (!this.hasOwnKicks && this.waited >= PAUSE_SECONDS) {
      const habit = HABITS[Math.floor(game.kicks.length / KICKS_PER_HABIT) % HABITS.length];
      game.shoot(habit[game.kicks.length % habit.length]);
    }
    // The autopilot would spoil what has been learnt of the visitor, so it never comes back.
    if (this.hasOwnKicks) this.host.input.wake();
    const decided = game.update(dt);
    this.effects.update(dt);
    if (!decided) return;
    const [words, tint] = decided.isSaved ? ([WORDS.saved, 'violet'] as const) : ([WORDS.goal, 'mint'] as const);
    this.effects.burst(spotOf(decided.side), 55, tint, 10);
    this.effects.add(0.7, (pen) => pen.label({ x: PITCH.width / 2, y: 235 }, words, tint, { size: 20 }));
  }

  draw(pen: Pen): void {
    // Once the ball is struck, it is too late to make use of the guess.
    const isInFlight = this.game.kick !== undefined && this.game.kick.isSaved === undefined;
    drawShootout(pen, this.game, this.showsGuess || isInFlight);
    this.effects.draw(pen);
  }

  onPointer({ type, x }: PointerAction): void {
    if (type === 'down') this.wanted = SIDES.find((side) => x < spotOf(side).x + 50) ?? 'right';
  }

  onKey(code: string): void {
    this.wanted = KEYS[code] ?? this.wanted;
  }

  /** The autopilot's habits are not the visitor's, and a guess that can be seen is easy to beat. */
  private takeOver(): void {
    this.game.forget(this.game.model);
    this.hasOwnKicks = true;
    this.showsGuess = false;
  }

  private expectations(): Row[] {
    const { action, chances } = this.world.getPrediction('shot');
    return SIDES.map((side, at) => {
      if (!this.showsGuess) return { label: SIDE_NAMES[side], value: '?', tint: 'violet' };
      const share = chances[at];
      return { label: SIDE_NAMES[side], value: percent(share), share, tint: 'violet', isActive: side === action };
    });
  }

  private rates(): Row[] {
    const last = this.game.kicks.slice(-SHOWN_KICKS);
    const share = last.filter(({ isSaved }) => isSaved).length / Math.max(last.length, 1);
    return [
      { label: fill(WORDS.rate, { count: SHOWN_KICKS }), value: percent(share), share, tint: 'violet', isActive: true },
      { label: WORDS.luck, value: percent(1 / SIDES.length), share: 1 / SIDES.length, tint: 'muted' },
    ];
  }

  private addControls({ score, actions, section }: Host): void {
    const { game } = this;
    const count = (isSaved: boolean) => (): number => game.kicks.filter((kick) => kick.isSaved === isSaved).length;
    score.figure('goals', WORDS.goals, count(false)).figure('saves', WORDS.saves, count(true), 'violet');
    for (const side of SIDES)
      actions.button(side, SIDE_NAMES[side], () => (this.wanted = side), { key: ARROWS[side], isInstant: true });
    section(WORDS.expects)
      .list('chances', 'bars', () => this.expectations())
      .toggle('peek', WORDS.peek, { get: () => this.showsGuess, set: (on) => (this.showsGuess = on) });
    section(WORDS.predictor)
      .list('rates', 'bars', () => this.rates())
      .choice('model', MODELS, { get: () => game.model, set: (model) => model === game.model || game.forget(model) })
      .button('forget', WORDS.forget, () => game.forget(game.model));
  }
}

export default {
  about: WORDS.about,
  hint: WORDS.hint,
  sources: { 'shootout.ts': shootoutSource, 'keeper.json': keeperSource },
  create: (host) => new HabitsScene(host),
} satisfies SceneDefinition;
