// The game's own queries, buildings, its part in claims, and danger zones.
import * as check from '../../base/check.js';
import * as take from '../../base/take.js';
import type { FindNode } from '../../generated/brain.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import { toJson } from '../json.js';
import type { AgentId, MapId, Point, Points } from '../types.js';
import type { AgentOptions } from './agents.js';

/** What `createBuilding` takes. The building's `radius` is half of its shorter side unless it is given. */
export interface BuildingOptions extends Omit<AgentOptions, 'motion' | 'avoidance'> {
  map: MapId;
}

/** The fields of a Find node, but for `into`. */
export type Query = Omit<FindNode, 'into'>;

/** What `findBest` takes beside its query. */
export interface FindOptions {
  /** How many candidates to return at most. The default is 1. */
  limit?: number;
  /** The candidates of a query among `'points'`, such as the result of `findMoves`. The default is the agent's patrol. */
  points?: Points;
}

/** An agent or a point that has passed a query's filter. */
export interface Candidate extends Point {
  /** 0 for a point. */
  agent: AgentId;
  /** A point's position in `points`, or an agent's in the view. */
  index: number;
  height: number;
  score: number;
}

/** Queries, buildings, claims and danger zones. */
export class Tactics extends Topic {
  /**
   * Runs a query as a Find node of the agent would, at once and outside the budget, and returns the best candidates first.
   * The agent needs no brain. It changes nothing, so one device of several may ask.
   */
  findBest(agent: AgentId, query: Query | string, options?: FindOptions): Candidate[] {
    const { limit = 1, points } = check.options('options', options, ['limit', 'points']);
    return calls.listBest(this.bridge, agent, toJson(query), points ?? [], points !== undefined, limit);
  }

  /**
   * Adds an agent that blocks a box of its map, centred on its position, until it is destroyed. On a grid, the cells whose
   * centres are in the box become walls. Brains see it, and measure range, to its edge.
   */
  createBuilding(width: number, height: number, agent: BuildingOptions): AgentId {
    this.bridge.columns.staleReads = 0;
    return calls.createBuilding(this.bridge, width, height, agent);
  }

  /** Where the dash that the agent is winding up or making will end, or null if there is none. */
  getDashEnd(agent: AgentId, out?: Point): Point | null {
    return calls.dashEnd(this.bridge, agent, out);
  }

  /**
   * Takes a seat in a claim, as a Claim node does, until it is released or either agent is destroyed. It is on the agent `of`,
   * or else shared by the world. Returns false if it is full.
   */
  claim(agent: AgentId, name: string, options?: { of?: AgentId; capacity?: number }): boolean {
    const { of, capacity = 1 } = check.options('options', options, ['of', 'capacity']);
    return calls.claim(this.bridge, agent, name, of, capacity);
  }

  /** Gives up what `claim` took. */
  releaseClaim(agent: AgentId, name: string, of?: AgentId): void {
    calls.releaseClaim(this.bridge, agent, name, of);
  }

  /** Those who hold a claim, in the order in which they came. */
  getClaimHolders(name: string, of?: AgentId): AgentId[] {
    return take.words(this.bridge.core, calls.claimants(this.bridge, name, of, false));
  }

  /** Those who wait for a claim, the next first. */
  getClaimQueue(name: string, of?: AgentId): AgentId[] {
    return take.words(this.bridge.core, calls.claimants(this.bridge, name, of, true));
  }

  /** Marks a circle as dangerous for a while. Brains read it as `danger(place)`, after their `reactionDelay`. */
  addDangerCircle(x: number, y: number, radius: number, seconds: number): void {
    calls.addDangerCircle(this.bridge, x, y, radius, seconds);
  }

  /** The same for a sector, whose whole `angle` is in degrees. */
  addDangerSector(
    x: number,
    y: number,
    radius: number,
    directionX: number,
    directionY: number,
    angle: number,
    seconds: number,
  ): void {
    calls.addDangerSector(this.bridge, x, y, radius, directionX, directionY, angle, seconds);
  }

  /** The same for a box with these opposite corners. */
  addDangerBox(fromX: number, fromY: number, toX: number, toY: number, seconds: number): void {
    calls.addDangerBox(this.bridge, fromX, fromY, toX, toY, seconds);
  }

  /** The same for a line with round ends. */
  addDangerLine(fromX: number, fromY: number, toX: number, toY: number, width: number, seconds: number): void {
    calls.addDangerLine(this.bridge, fromX, fromY, toX, toY, width, seconds);
  }
}
