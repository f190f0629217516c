// The inspector's session, which also keeps the world's events and timings.
import type { AgentId } from '../api.js';
import { Session } from '../session/session.js';
import { EventLog } from './events.js';
import { Timings } from './timings.js';

/** @internal */
export class LoggedSession extends Session {
  readonly log = new EventLog(this.world);
  readonly timings = new Timings(this.world, this.debug.settings);

  override select(agent: AgentId): void {
    super.select(agent);
    this.log.follow(agent);
  }

  override end(): void {
    this.log.stop();
    super.end();
  }
}
