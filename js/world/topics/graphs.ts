// Waypoint graphs: points joined by lanes, with forks.
import * as check from '../../base/check.js';
import { flattenPoints } from '../../base/put.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import type { AgentId, GraphId, Points } from '../types.js';
import type { Path } from './paths.js';

/** A straight way between two points, by their numbers. */
export interface Lane {
  from: number;
  to: number;
  /** How likely it is to be taken at a fork, beside the others. The default is 1. With 0, only to get to a goal. */
  weight?: number;
  /** It can be taken backwards too. The default is false. */
  twoWay?: boolean;
}

/** What `followGraph` takes. */
export interface GraphMoveOptions {
  /** The number of the point to go to first. The default is the nearest. */
  start?: number;
  /** The number of the point to take the shortest way to. Without it, the agent picks a lane at each fork. */
  goal?: number;
  /** Stop this far from the end. */
  range?: number;
  /** Turn for the next point once this near to one. */
  waypointRange?: number;
}

const LANE_KEYS = ['from', 'to', 'weight', 'twoWay'];
const MOVE_KEYS = ['start', 'goal', 'range', 'waypointRange'];
const MAX_LANES = 1 << 20;

/** Waypoint graphs. */
export class Graphs extends Topic {
  /** Makes a graph of points joined by lanes, for `followGraph` and `findGraphPath`. */
  createWaypointGraph(graph: { points: Points; lanes: readonly Lane[] }): GraphId {
    check.object('graph', graph);
    const { points, lanes } = check.options('graph', graph, ['points', 'lanes'], true);
    const coordinates = flattenPoints('points', points);
    if (!Array.isArray(lanes) || lanes.length > MAX_LANES) check.refuse('lanes', `a list of up to ${MAX_LANES}`, lanes);
    const oneWayLanes: Lane[] = [];
    lanes.forEach((lane: Lane, at) => {
      const name = `lanes[${at}]`;
      check.object(name, lane);
      const { from, to, weight = 1, twoWay = false } = check.options(name, lane, LANE_KEYS);
      for (const end of [from, to])
        if (check.count(`an end of ${name}`, end) >= coordinates.length / 2)
          check.refuse(`an end of ${name}`, 'the number of a point', end);
      oneWayLanes.push({ from, to, weight: check.number(`${name}.weight`, weight) });
      if (check.flag(`${name}.twoWay`, twoWay)) oneWayLanes.push({ from: to, to: from, weight });
    });
    return calls.createWaypointGraph(this.bridge, coordinates, oneWayLanes);
  }

  /** Those who follow it keep their routes. */
  destroyWaypointGraph(graph: GraphId): void {
    calls.destroyWaypointGraph(this.bridge, graph);
  }

  /** The shortest way between two points of a graph, by their numbers. */
  findGraphPath(graph: GraphId, start: number, goal: number): Path {
    return calls.findGraphPath(this.bridge, graph, start, goal);
  }

  /** Sends the agent along a graph, to a goal or to a dead end. Returns false, and changes nothing, if there is no way. */
  followGraph(agent: AgentId, graph: GraphId, options?: GraphMoveOptions): boolean {
    const { start, goal, range, waypointRange } = check.options('options', options, MOVE_KEYS);
    return calls.followGraph(this.bridge, agent, graph, start, goal, { range, waypointRange });
  }
}
