// The game's own flow fields, and the questions that a tower defence asks of them.
import * as check from '../../base/check.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import type { AgentId, Cell, FieldId, MapId, Point, Points } from '../types.js';
import type { MoveOptions } from './moves.js';
import type { Path } from './paths.js';

/** A rectangle of cells, one by one unless it says otherwise, or a list of cells. */
export type Footprint = (Cell & { width?: number; height?: number }) | readonly Cell[];

/** What `checkPlacement` gives. */
export interface Placement {
  /** The cells are floor, and building on them would cut nobody off. */
  allowed: boolean;
  /** Every cell is floor on the map. */
  onFloor: boolean;
  /** The numbers of the spawns from which no exit could be reached. */
  cutSpawns: number[];
  /** The agents that would lose their way to an exit or to where they were sent, or that stand on the cells. */
  cutAgents: AgentId[];
  /** The route that would lead from each spawn, cell by cell. */
  routes: Path[];
}

const MAX_FOOTPRINT = 4096;
const sample: calls.FieldSample = { x: NaN, y: NaN, cost: NaN };

/** The game's own flow fields. */
export class Fields extends Topic {
  /**
   * Makes a field that leads to the nearest exit. It is built at once, outside the budget. After an edit it is built
   * again within the budget, and agents follow the old one until the new one is whole.
   */
  createFlowField(map: MapId, exits: Points, options?: { radius?: number }): FieldId {
    const { radius = 0 } = check.options('options', options, ['radius']);
    return calls.createFlowField(this.bridge, map, exits, radius);
  }

  /** Those who follow it stop as cancelled. */
  destroyFlowField(field: FieldId): void {
    calls.destroyFlowField(this.bridge, field);
    this.bridge.deliverMail();
  }

  /** Sends the agent to the field's nearest exit. While it can reach none, it stands and waits for a way to open. */
  followField(agent: AgentId, field: FieldId, options?: Pick<MoveOptions, 'range'>): void {
    calls.followField(this.bridge, agent, field, options);
  }

  /** The cost left from a point, or Infinity. `heading` gets the unit vector that the field leads along there. */
  sampleField(field: FieldId, x: number, y: number, heading?: Point): number {
    const { x: headingX, y: headingY, cost } = calls.readField(this.bridge, field, x, y, sample);
    if (heading !== undefined) {
      check.object('out', heading);
      heading.x = headingX;
      heading.y = headingY;
    }
    return cost;
  }

  /** Says what would come of making walls of a footprint. It changes nothing. `routes: false` spares the searches. */
  checkPlacement(field: FieldId, footprint: Footprint, spawns: Points = [], options?: { routes?: boolean }): Placement {
    const { routes = true } = check.options('options', options, ['routes']);
    const placement = calls.checkPlacement(this.bridge, field, listCells(footprint), spawns, routes);
    const allowed = placement.onFloor && placement.cutSpawns.length + placement.cutAgents.length === 0;
    return Object.assign({ allowed }, placement);
  }
}

/** Columns and rows in turn. */
function listCells(footprint: Footprint): number[] {
  const cells: number[] = [];
  for (const part of Array.isArray(footprint) ? footprint : [footprint]) {
    check.object('footprint', part);
    const {
      column,
      row,
      width = 1,
      height = 1,
    } = check.options('footprint', part, ['column', 'row', 'width', 'height'], true);
    const area = check.count('width', width) * check.count('height', height);
    if (area === 0) check.refuse("a footprint's width and height", 'at least 1', 0);
    if (area + cells.length / 2 > MAX_FOOTPRINT) check.refuse('footprint', `at most ${MAX_FOOTPRINT} cells`, footprint);
    for (let at = 0; at < area; at++)
      cells.push(check.integer('column', column) + (at % width), check.integer('row', row) + Math.floor(at / width));
  }
  return cells;
}
