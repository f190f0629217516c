// Following a leader.
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import type { AgentId, Point } from '../types.js';

/** How to follow a leader. */
export interface FollowOptions {
  /** The follower's place beside a leader who walks along the x axis. Without it, followers spread out behind. */
  offset?: Readonly<Point>;
  /** How far behind those without an offset keep. The default is two and a half times the sum of the radii. */
  range?: number;
}

/** Followers. */
export class Following extends Topic {
  /** Has the agent keep its place beside a leader and get out of its way, until the leader is destroyed. */
  follow(agent: AgentId, leader: AgentId, options?: FollowOptions): void {
    calls.follow(this.bridge, agent, leader, options);
  }
}
