// Sending agents places.
import * as check from '../../base/check.js';
import * as take from '../../base/take.js';
import * as calls from '../../generated/calls.js';
import { MOVE_STATUSES, type MoveStatus } from '../../generated/enums.js';
import { Topic } from '../bridge.js';
import type { AgentId, Points } from '../types.js';

/** How an order to move is carried out. */
export interface MoveOptions {
  /** Stop this far from the goal, from centre to centre along the route. A chaser stops at touching in any case. */
  range?: number;
  /** If the goal cannot be reached, go to the nearest place that can. The default is to stand. */
  partial?: boolean;
  /** For `followPath`: turn for the next point once this near to one. The default is 0. */
  waypointRange?: number;
  /** On a navmesh with storeys, the height of the point. The default is the agent's own. */
  height?: number;
}

/** Orders to move. */
export class Moves extends Topic {
  /** Sends the agent to a point, round walls and other agents. An earlier order ends without an event. */
  moveTo(agent: AgentId, x: number, y: number, options?: MoveOptions): void {
    calls.moveTo(this.bridge, agent, x, y, options);
  }

  /** Sends the agent after another. It stops within range and sets off again, until the target is destroyed. */
  chase(agent: AgentId, target: AgentId, options?: MoveOptions): void {
    calls.chase(this.bridge, agent, target, options);
  }

  /** Sends the agent along the game's own points. If they turn out blocked, it finds its own way to the last. */
  followPath(agent: AgentId, points: Points, options?: MoveOptions): void {
    calls.followPath(this.bridge, agent, points, options);
  }

  /** Ends the agent's order, if it has one, as cancelled. */
  stop(agent: AgentId): void {
    calls.stop(this.bridge, agent);
    this.bridge.deliverMail();
  }

  /** Ends the agent's order, and has it stand firm until its next one or `stop`: it is not shoved, and makes no way. */
  holdPosition(agent: AgentId): void {
    calls.holdPosition(this.bridge, agent);
    this.bridge.deliverMail();
  }

  /** The corners ahead on the agent's way, x and y in turn and the next first, as far as its goal or the next link. */
  getRoute(agent: AgentId): Float32Array {
    const { bridge } = this;
    return take.floats(bridge.core, calls.route(bridge, agent), 2);
  }

  /** The number that stands for a status in `view.statuses`. */
  getStatusNumber(status: MoveStatus): number {
    this.bridge.requireOpen();
    return check.oneOf('status', status, MOVE_STATUSES);
  }

  /** What the agent is doing, or why it stopped. */
  getMoveStatus(agent: AgentId): MoveStatus {
    return calls.moveStatus(this.bridge, agent);
  }

  /** How far the agent has still to go along its route: 0 once it has arrived, and Infinity while it has none. */
  getDistanceLeft(agent: AgentId): number {
    return calls.distanceLeft(this.bridge, agent);
  }
}
