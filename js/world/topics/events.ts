// Adding and removing listeners.
import * as check from '../../base/check.js';
import { Topic } from '../bridge.js';
import type { WorldEvents } from '../game.js';

/** Listeners. */
export class Events extends Topic {
  /** Adds a listener, and returns a function that removes it. Listeners run inside `tick`, and may change the world. */
  on<Event extends keyof WorldEvents>(event: Event, listener: WorldEvents[Event]): () => void {
    const { listeners } = this.bridge.handlers;
    check.oneOf('event', event, Object.keys(listeners));
    check.callback('listener', listener);
    listeners[event] = listeners[event].concat(listener as () => void);
    return () => this.off(event, listener);
  }

  /** Removes a listener. */
  off<Event extends keyof WorldEvents>(event: Event, listener: WorldEvents[Event]): void {
    const { listeners } = this.bridge.handlers;
    check.oneOf('event', event, Object.keys(listeners));
    listeners[event] = listeners[event].filter((other) => other !== listener);
  }
}
