// What every group of a world's methods stands on. The groups extend each other, so that users see one flat object.
import type { Prices } from '../base/budget.js';
import * as check from '../base/check.js';
import type { Core } from '../base/core.js';
import type { Stopwatch } from '../hosts/stopwatch.js';
import type { PathDelegate } from './delegate.js';
import type { WorldEvents } from './game.js';
import { Handlers } from './handlers.js';
import type { Point } from './types.js';
import { Columns } from './view.js';

/** What the worlds of one instance share. */
export interface Services {
  /** @internal */
  readonly core: Core;
  /** @internal */
  readonly prices: Prices;
  /** @internal Those of `findPathAsync`, kept apart so that it never changes the agents' quota. */
  readonly requestPrices: Prices;
  /** @internal */
  readonly stopwatch: Stopwatch;
}

/** @internal How `miniwits/debug` follows a world. */
export interface Watcher {
  restored(hasSameBrains: boolean): void;
}

export abstract class WorldBase {
  /** @internal */
  protected readonly core: Core;
  /** @internal */
  protected readonly columns: Columns;
  /** @internal */
  protected readonly handlers: Handlers;
  /** @internal */
  protected pathDelegate: PathDelegate | undefined;
  /** @internal */
  protected watcher: Watcher | undefined;
  private readonly handle: number;

  /** @internal */
  constructor(core: Core, handle: number) {
    this.core = core;
    this.handle = handle;
    this.columns = new Columns(core, handle);
    this.handlers = new Handlers(core, handle, this.columns);
  }

  /** @internal The world's handle in the core. */
  protected get id(): number {
    this.columns.requireOpen();
    return this.handle;
  }

  /** @internal Takes the result of a call that may have left aborts or events for the game. */
  protected settle(hasMail: number): void {
    if (hasMail !== 0) this.handlers.deliver();
  }

  /** @internal Passes on the result of a call that has changed the maps, other than in one cell. */
  protected changeMaps(result: number): number {
    this.pathDelegate?.changed();
    return result;
  }

  /** @internal */
  protected putPoint(x: unknown, y: unknown): void {
    this.core.registers[0] = check.number('x', x);
    this.core.registers[1] = check.number('y', y);
  }

  /** @internal */
  protected putEnds(fromX: unknown, fromY: unknown, toX: unknown, toY: unknown): void {
    const { registers } = this.core;
    registers[0] = check.number('fromX', fromX);
    registers[1] = check.number('fromY', fromY);
    registers[2] = check.number('toX', toX);
    registers[3] = check.number('toY', toY);
  }

  /** @internal The point that the last call left. */
  protected takePoint(out: Point = { x: 0, y: 0 }): Point {
    check.object('out', out);
    out.x = this.core.registers[0];
    out.y = this.core.registers[1];
    return out;
  }

  /** @internal The number by which the core knows the argument `name`. It may overwrite the registers. */
  protected string(name: string, value: unknown): number {
    return this.core.string(check.text(name, value));
  }

  /** Adds a listener, and returns a function that removes it. Listeners run inside `tick`, and may change the world. */
  on<Event extends keyof WorldEvents>(event: Event, listener: WorldEvents[Event]): () => void {
    const { listeners } = this.handlers;
    check.oneOf('event', event, Object.keys(listeners));
    check.callback('listener', listener);
    listeners[event] = listeners[event].concat(listener as () => void);
    return () => this.off(event, listener);
  }

  /** Removes a listener. */
  off<Event extends keyof WorldEvents>(event: Event, listener: WorldEvents[Event]): void {
    const { listeners } = this.handlers;
    check.oneOf('event', event, Object.keys(listeners));
    listeners[event] = listeners[event].filter((other) => other !== listener);
  }
}
