// A restaurant that runs itself by claims.
import type { AgentId, Point, World } from 'miniwits';
import type { View } from '../../draw/camera.js';
import { Effects } from '../../draw/effects.js';
import type { Pen } from '../../draw/pen.js';
import { CELL } from '../../level/level.js';
import type { PointerAction } from '../../page/input.js';
import type { Host, Scene, SceneDefinition } from '../scene.js';
import { drawRestaurant, stateOfGuest } from './draw.js';
import guestSource from './guest.json?raw';
import { MOST_WAITERS, Restaurant, type Happening } from './restaurant.js';
import restaurantSource from './restaurant.ts?raw';
import waiterSource from './waiter.json?raw';
import { STATES, WORDS } from './words.js';

/** Played before the scene is shown, so that the tables have filled. */
const HEAD_START_SECONDS = 30;

class RestaurantScene implements Scene {
  readonly usesCursor = true;
  readonly usesTaps = true;
  readonly world: World;
  readonly game: Restaurant;
  readonly view: View;
  private readonly effects = new Effects();
  private showsClaims = true;
  /** When each guest of the last minute paid. */
  private payments: number[] = [];

  constructor(host: Host) {
    this.world = host.ai.createWorld({ seed: 7, ...host.budget });
    this.game = new Restaurant(this.world, 1, (what, where) => this.show(what, where));
    this.view = { width: this.game.plan.width * CELL, height: this.game.plan.height * CELL };
    for (let frame = 0; frame < 10 * HEAD_START_SECONDS; frame++) this.update(1 / 10);
    this.addControls(host);
  }

  get star(): AgentId | undefined {
    return this.game.waiters.keys().next().value;
  }

  update(dt: number): void {
    this.game.update(dt);
    this.effects.update(dt);
  }

  draw(pen: Pen): void {
    drawRestaurant(pen, this.game, this.showsClaims);
    this.effects.draw(pen);
  }

  onPointer(action: PointerAction): void {
    const person = action.isTap && this.game.personAt(action);
    if (!person) return;
    this.effects.burst(this.world.getPosition(person), CELL, 'hero');
    this.game.remove(person);
  }

  private show(what: Happening, where: Point): void {
    const { effects, world } = this;
    if (what === 'gaveUp') effects.shout(where, WORDS.grumble, 'coral');
    if (what !== 'paid') return;
    effects.shout(where, '+1', 'lime');
    this.payments = [...this.lastMinute, world.time];
  }

  private get lastMinute(): number[] {
    return this.payments.filter((time) => time > this.world.time - 60);
  }

  private addControls({ score, actions, section }: Host): void {
    const { game, world } = this;
    score
      .figure('paid', WORDS.paid, () => game.paid, 'lime')
      .figure('rate', WORDS.rate, () => this.lastMinute.length)
      .figure('gave-up', WORDS.gaveUp, () => game.gaveUp, 'coral');
    actions.choice(
      'collisions',
      { on: WORDS.bodies, off: WORDS.ghosts },
      { get: () => (game.hasCollisions ? 'on' : 'off'), set: (choice) => (game.hasCollisions = choice === 'on') },
    );
    section(WORDS.guests)
      .list('guests', 'tiles', () => {
        const states = Array.from(game.guests, (guest) => stateOfGuest(world, guest));
        return Object.entries(STATES).map(([state, look]) => ({
          ...look,
          value: states.filter((each) => each === state).length,
        }));
      })
      .slider('arrivals', WORDS.guestsPerMinute, {
        min: 10,
        max: 90,
        step: 5,
        get: () => game.guestsPerMinute,
        set: (rate) => (game.guestsPerMinute = rate),
      });
    section(WORDS.restaurant)
      .slider('staff', WORDS.staff, { min: 0, max: MOST_WAITERS, get: () => game.staff, set: (n) => (game.staff = n) })
      .toggle('claims', WORDS.showClaims, { get: () => this.showsClaims, set: (on) => (this.showsClaims = on) });
  }
}

export default {
  about: WORDS.about,
  hint: WORDS.hint,
  sources: { 'guest.json': guestSource, 'waiter.json': waiterSource, 'restaurant.ts': restaurantSource },
  create: (host) => new RestaurantScene(host),
} satisfies SceneDefinition;
