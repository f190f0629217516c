// Sending many agents to one place in formation.
import * as check from '../../base/check.js';
import * as take from '../../base/take.js';
import * as calls from '../../generated/calls.js';
import type { Formation } from '../../generated/enums.js';
import { Topic } from '../bridge.js';
import type { AgentId, GroupId, Point, Points } from '../types.js';

/** How a group marches. */
export interface GroupOptions {
  /** The default is `'block'`. */
  formation?: Formation;
  /** The game's own slots in place of that, round a goal at (0, 0) and with x to the front. At least one for each agent. */
  offsets?: Points;
  /** From centre to centre. The default is three times the largest radius, and the least is twice. */
  spacing?: number;
  /** How many stand in a row of a block. The default makes it square. */
  columns?: number;
  /** The direction that it faces at the goal. The default is the one in which it comes there. */
  facing?: Readonly<Point>;
  /** A speed below that of its slowest member. */
  speed?: number;
  /** A member leaves when its brain has a target. By default a brain cannot move a member. */
  breakRanks?: boolean;
  /** On a navmesh with storeys, the height of the goal. The default is that of the first agent. */
  height?: number;
}

/** The most that a list may hold before the core is asked. The core's own limit is lower, and has its own error. */
const MAX_LISTED = 1 << 17;

/** Group orders. */
export class Groups extends Topic {
  /** Sends agents on one map to a point in formation, in place of their earlier orders. It ends with one `'group'` event. */
  moveGroup(agents: ArrayLike<AgentId>, x: number, y: number, options?: GroupOptions): GroupId {
    this.bridge.requireOpen();
    const handles = Array.from(check.numbers('agents', agents, MAX_LISTED), (agent) => check.handle('agent', agent));
    return calls.moveGroup(this.bridge, handles, x, y, options);
  }

  /** Stops a group's members where they are, and reports it as cancelled. Returns false if it had ended already. */
  stopGroup(group: GroupId): boolean {
    const wasUnderWay = calls.stopGroup(this.bridge, group);
    this.bridge.deliverMail();
    return wasUnderWay;
  }

  /** The group that the agent is in, or 0. */
  getGroup(agent: AgentId): GroupId {
    return calls.group(this.bridge, agent);
  }

  /** Those who are still in a group. One that has ended has none. */
  getGroupMembers(group: GroupId): AgentId[] {
    return take.words(this.bridge.core, calls.groupMembers(this.bridge, group));
  }

  /** Where the agent will stand at its group's goal, or null until the group has its route. Members may trade slots. */
  getGroupSlot(agent: AgentId, out?: Point): Point | null {
    return calls.groupSlot(this.bridge, agent, out);
  }
}
