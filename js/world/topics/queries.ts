// Finding agents in an area. An agent counts if any of its body is inside. Each query fills the caller's buffer,
// the nearest first, and returns how many it wrote; so a buffer of length k gives the k nearest.
import * as check from '../../base/check.js';
import type { Core } from '../../base/core.js';
import * as take from '../../base/take.js';
import * as calls from '../../generated/calls.js';
import { SLOT_MASK, type Relation } from '../../generated/enums.js';
import { Topic } from '../bridge.js';
import type { AgentId, MapId } from '../types.js';

/** All that are given must hold. */
export interface QueryFilter {
  team?: number;
  /** Only the enemies of this team. */
  enemiesOf?: number;
  /** Only the allies of this team. */
  alliesOf?: number;
  /** Only agents that have one of these tag bits. */
  tags?: number;
  except?: AgentId;
  /** `'distance-left'` puts first whoever has least far to go, as a tower wants. The default is `'nearest'`. */
  order?: 'nearest' | 'distance-left';
}

/** What `queryRay` takes. */
export interface RayFilter extends QueryFilter {
  /** The ray ends at this map's first opaque cell. */
  map?: MapId;
}

/** Such as an Int32Array. Its length is the most that a query returns. */
export interface AgentBuffer {
  readonly length: number;
  [index: number]: AgentId;
}

/** Finding agents in an area, and how their teams stand. */
export class Queries extends Topic {
  /** The nearest agent within `radius`, which may be Infinity, or 0. */
  findNearestAgent(x: number, y: number, radius: number, filter?: QueryFilter): AgentId {
    return calls.queryNearest(this.bridge, x, y, radius, filter);
  }

  /** `circles` holds x, y and radius in turn. `out[n]` gets what `findNearestAgent` would give for the nth, or 0. */
  findNearestAgents(circles: Float32Array, out: Int32Array, filter?: QueryFilter): void {
    const { bridge } = this;
    copyFirsts(bridge.core, calls.queryNearestEach(bridge, circles, filter, found), out);
  }

  /** `segments` holds the x and y of each end in turn. `out[n]` gets the first agent that the nth hits, or 0. */
  findFirstHits(segments: Float32Array, out: Int32Array, filter?: RayFilter): void {
    const { bridge } = this;
    copyFirsts(bridge.core, calls.queryFirstHits(bridge, segments, filter, found), out);
  }

  /** Fills `out` with the agents that touch a circle, the nearest first, and returns how many it wrote. */
  queryCircle(x: number, y: number, radius: number, out: AgentBuffer, filter?: QueryFilter): number {
    const { bridge } = this;
    return copyFound(bridge.core, calls.queryCircle(bridge, x, y, radius, filter, roomIn(out), found), out);
  }

  /** `angle` is the sector's whole width in degrees, round the direction given. */
  querySector(
    x: number,
    y: number,
    radius: number,
    directionX: number,
    directionY: number,
    angle: number,
    out: AgentBuffer,
    filter?: QueryFilter,
  ): number {
    const { bridge } = this;
    return copyFound(
      bridge.core,
      calls.querySector(bridge, x, y, radius, directionX, directionY, angle, filter, roomIn(out), found),
      out,
    );
  }

  /** Takes two opposite corners. The nearest to the box's centre comes first. */
  queryBox(fromX: number, fromY: number, toX: number, toY: number, out: AgentBuffer, filter?: QueryFilter): number {
    const { bridge } = this;
    return copyFound(bridge.core, calls.queryBox(bridge, fromX, fromY, toX, toY, filter, roomIn(out), found), out);
  }

  /** The agents that a line passes through, in the order in which it hits them. */
  queryRay(fromX: number, fromY: number, toX: number, toY: number, out: AgentBuffer, filter?: RayFilter): number {
    const { bridge } = this;
    return copyFound(bridge.core, calls.queryRay(bridge, fromX, fromY, toX, toY, filter, roomIn(out), found), out);
  }

  /** Sets how two teams stand, both ways. A team starts as its own ally and every other's enemy. */
  setRelation(teamA: number, teamB: number, relation: Relation): void {
    calls.setRelation(this.bridge, teamA, teamB, relation);
  }
}

/** Where a query has left its agents. */
const found: calls.Extent = { address: 0, length: 0 };

function copyFound({ words }: Core, { address, length }: calls.Extent, out: AgentBuffer): number {
  for (let at = 0, first = address >>> 2; at < length; at++) out[at] = words[first + at];
  return length;
}

function copyFirsts(core: Core, firsts: calls.Extent, out: Int32Array): void {
  const { address, length } = firsts;
  if (!check.isList(out) || !(out.length >= length))
    check.refuse('out', `a buffer with room for ${length} results, such as new Int32Array(${length})`, out);
  if (out instanceof Int32Array) out.set(take.viewWords(core, address, length));
  else copyFound(core, firsts, out);
}

function roomIn(out: AgentBuffer): number {
  const length = typeof out === 'object' && out !== null ? out.length : 0;
  if (typeof length === 'number' && length > 0 && length >>> 0 === length)
    return length > SLOT_MASK ? SLOT_MASK + 1 : length;
  return check.refuse('out', 'a buffer with room for results, such as new Int32Array(64)', out);
}
