// Creating agents, and reading and changing what and where they are.
import * as calls from '../../generated/calls.js';
import type { Avoidance, EffectKind, Importance } from '../../generated/enums.js';
import { Topic } from '../bridge.js';
import type { AgentId, BrainId, MapId, Point, Points, VarValue } from '../types.js';
import { Column, type AgentView } from '../view.js';

/** What an agent is. `setTraits` can change any of it later. */
export interface AgentTraits {
  /** The default is 0: a point that touches nobody. */
  radius: number;
  /** World units a second. The default is 0, and it is an error to send such an agent anywhere. */
  speed: number;
  /** Degrees a second. The default is 0: it turns at once. */
  turnRate: number;
  /** World units a second squared, for speeding up, braking and turning. The default is 0: no limit. */
  acceleration: number;
  /** Of two that overlap, the lighter gives way more. The default is 1. */
  mass: number;
  /** From 0, the default, to 31. */
  team: number;
  /** The map whose walls it keeps out of. 0, the default, is none. All maps share one plane, so bodies on different maps still meet. */
  map: MapId;
  /** `'external'` means that the game owns its position. It then pushes others, and is never pushed. */
  motion: 'steered' | 'external';
  /** `'none'` passes through other bodies, and `'orca'` looks ahead to pass them. The default is `'separation'`. */
  avoidance: Avoidance;
  /** It takes account only of bodies that have one of these `tags` bits. The default is all bodies. */
  avoids: number;
  /** Of two that use ORCA, the one with the lower priority does the avoiding. The default is 0. */
  priority: number;
  /** How well it is served when the budget is short. The default is `'normal'`. */
  importance: Importance;
  /** Thirty-two bits that the game gives meaning to, for queries, senses and `avoids`. The default is 1. */
  tags: number;
  /** The effects that do not work on it. */
  immunities: readonly EffectKind[];
}

/** What `createAgent` takes. */
export interface AgentOptions extends Partial<AgentTraits> {
  /** Where it starts, and its home. If that is in a wall, the nearest floor is taken. From outside its grid, it walks in. */
  x: number;
  y: number;
  /** On a navmesh with storeys, it starts on the one nearest to this. The default is 0. */
  height?: number;
  brain?: BrainId;
  /** Its own values for its brain's variables, and any others. One that is undefined is left out. */
  vars?: Readonly<Record<string, VarValue | undefined>>;
  /** Its own waypoints for its brain's Patrol nodes. */
  patrol?: Points;
}

/** Agents, and what and where they are. */
export class Agents extends Topic {
  /** All agents' positions, velocities and facings, for reading in one loop. */
  get view(): AgentView {
    return this.bridge.columns;
  }

  get agentCount(): number {
    return calls.countAgents(this.bridge);
  }

  /** Adds an agent, and returns its handle. */
  createAgent(agent: AgentOptions): AgentId {
    this.bridge.columns.staleReads = 0;
    return calls.createAgent(this.bridge, agent);
  }

  /** Its running actions are aborted, and those chasing it stop as cancelled. */
  destroyAgent(agent: AgentId): void {
    calls.destroyAgent(this.bridge, agent);
    this.bridge.deliverMail();
  }

  /** Whether the handle stands for an agent that has not been destroyed. */
  isAlive(agent: AgentId): boolean {
    return this.bridge.columns.has(agent);
  }

  /** The agent's traits, in a new object. */
  getTraits(agent: AgentId): AgentTraits {
    return calls.traits(this.bridge, agent);
  }

  /** Changes the traits given. The agent keeps its order, and finds a new route if it needs one. */
  setTraits(agent: AgentId, traits: Partial<AgentTraits>): void {
    this.bridge.columns.staleReads = 0;
    calls.changeTraits(this.bridge, agent, traits);
  }

  /** Says that the game has moved the agent. Its route goes on. `height` picks a storey, and defaults to its last. */
  setPosition(agent: AgentId, x: number, y: number, height?: number): void {
    this.bridge.columns.staleReads = 0;
    calls.relocate(this.bridge, agent, x, y, height, false);
  }

  /** Makes the agent jump: it finds a new route to the same goal, and is not drawn in between. */
  teleport(agent: AgentId, x: number, y: number, height?: number): void {
    this.bridge.columns.staleReads = 0;
    calls.relocate(this.bridge, agent, x, y, height, true);
  }

  /** Turns the agent to face along (x, y), until it next moves. */
  setFacing(agent: AgentId, x: number, y: number): void {
    calls.setFacing(this.bridge, agent, x, y);
  }

  /** Where the agent is as of the last step. */
  getPosition(agent: AgentId, out?: Point): Point {
    return this.bridge.columns.read(Column.Positions, agent, out);
  }

  /** The height of the floor that it stands on. It is 0 but on a navmesh that has heights. */
  getHeight(agent: AgentId): number {
    const { columns, core } = this.bridge;
    const at = columns.indexOf(agent) + columns.start(Column.Heights);
    return core.floats[at];
  }

  /** Where to draw the agent: between its last two positions, by how far the frame is into the next step. */
  getInterpolated(agent: AgentId, out?: Point): Point {
    return this.bridge.columns.readInterpolated(agent, out);
  }

  /** In world units a second. For an external agent with an order, it is the velocity that the game should apply. */
  getVelocity(agent: AgentId, out?: Point): Point {
    return this.bridge.columns.read(Column.Velocities, agent, out);
  }

  /** A unit vector. */
  getFacing(agent: AgentId, out?: Point): Point {
    return this.bridge.columns.read(Column.Facings, agent, out);
  }
}
