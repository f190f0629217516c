// The agents and maps of one world, and the frame that keeps their nodes and the simulation in step.
import type { JsonAsset, Node } from 'cc';
import type { AgentId, BrainId, MapId, Runtime, World } from '../index.js';
import { Body } from './body.js';
import { MiniwitsEvent } from './choices.js';
import { report, waitingAgents, waitingMaps, worldNodeOf } from './members.js';
import type { MiniwitsAgent } from './MiniwitsAgent.js';
import type { MiniwitsMap } from './MiniwitsMap.js';
import type { Space } from './space.js';

/** @internal */
export class Roster {
  /** Those that have left stay until the next frame, so that a listener may remove any of them at any time. */
  readonly bodies: Body[] = [];
  readonly maps: MiniwitsMap[] = [];
  private readonly agents = new Map<AgentId, MiniwitsAgent>();
  private readonly brains = new Map<JsonAsset, BrainId>();

  constructor(
    private readonly runtime: Runtime,
    readonly world: World,
    readonly space: Space,
  ) {
    const nodeOf = (id: AgentId): Node | null => this.agentOf(id)?.node ?? null;
    world.on('state', (id, to, from) => nodeOf(id)?.emit(MiniwitsEvent.State, to, from));
    world.on('attack', (id, target, skill) => nodeOf(id)?.emit(MiniwitsEvent.Attack, nodeOf(target), skill));
    world.on('skill', (id, skill, phase, target) =>
      nodeOf(id)?.emit(MiniwitsEvent.Skill, skill, phase, nodeOf(target)),
    );
    world.on('stop', (id, status) => nodeOf(id)?.emit(MiniwitsEvent.Stop, status));
    world.on('sense', (id, sensation, other) => nodeOf(id)?.emit(MiniwitsEvent.Sense, sensation, nodeOf(other)));
    world.on('target', (id, target) => nodeOf(id)?.emit(MiniwitsEvent.Target, nodeOf(target)));
    world.on('signal', (id, signal) => nodeOf(id)?.emit(MiniwitsEvent.Signal, signal));
    world.on('link', (id, _link, kind) => this.agentOf(id)?.body?.startLink(kind));
  }

  agentOf(id: AgentId): MiniwitsAgent | undefined {
    return this.agents.get(id);
  }

  brainOf(asset: JsonAsset): BrainId {
    let brain = this.brains.get(asset);
    if (brain === undefined) this.brains.set(asset, (brain = this.world.defineBrain(asset.json as object)));
    return brain;
  }

  tick(dt: number): void {
    const { bodies, world } = this;
    // The call that crashed has thrown. The nodes now stand still until the next scene, which loads a new instance.
    if (this.runtime.crashed) return;
    this.space.expire();
    const hasMaps = waitingMaps.size === 0 || this.admitMaps();
    if (hasMaps && waitingAgents.size > 0) this.admitAgents();

    let kept = 0;
    for (let at = 0; at < bodies.length; at++) {
      const body = bodies[at];
      if (body.isAlive()) body.read();
      if (body.id !== 0) bodies[kept++] = body;
    }
    bodies.length = kept;

    world.tick(dt);
    for (let at = 0; at < bodies.length; at++) if (bodies[at].isAlive()) bodies[at].write();
  }

  /** Returns false while one is loading its baker. Later ones wait too, since the first is the agents' default. */
  private admitMaps(): boolean {
    let isReady = true;
    waitingMaps.forEach((map) => {
      if (worldNodeOf(map.node) !== this.space.root || !(isReady &&= map.prepare())) return;
      waitingMaps.delete(map);
      try {
        map.join(this);
      } catch (problem) {
        report(map, problem);
      }
    });
    return isReady;
  }

  /** A node from a pool is enabled before it is placed, which is why agents join here and not in `onEnable`. */
  private admitAgents(): void {
    const first = this.bodies.length;
    waitingAgents.forEach((agent) => {
      if (worldNodeOf(agent.node) !== this.space.root) return;
      waitingAgents.delete(agent);
      try {
        const body = (agent.body = new Body(agent, this));
        this.bodies.push(body);
        this.agents.set(body.id, agent);
      } catch (problem) {
        report(agent, problem);
      }
    });
    // Now that all have joined, their orders may name each other.
    for (let at = first; at < this.bodies.length; at++) this.bodies[at].agent.catchUp();
  }

  dismiss(body: Body): void {
    const { id, agent } = body;
    body.id = 0;
    agent.body = null;
    if (!this.runtime.crashed && this.world.isAlive(id)) this.world.destroyAgent(id);
    // Only now, since its actions' abort handlers may ask for the component.
    this.agents.delete(id);
  }

  /** Frees a map, after moving its agents to another, or with 0 to none. The game may have made some of them itself. */
  replaceMap(old: MapId, map: MapId): void {
    if (this.runtime.crashed) return;
    for (const id of Array.from(this.world.view.ids)) {
      if (id !== 0 && this.world.getTraits(id).map === old) this.world.setTraits(id, { map });
    }
    this.world.destroyMap(old);
  }

  /** Members that outlive the world, as those on persistent nodes do, wait for the next one. */
  close(): void {
    for (const body of this.bodies) {
      if (body.id === 0) continue;
      this.dismiss(body);
      if (body.agent.enabledInHierarchy) waitingAgents.add(body.agent);
    }
    for (const map of this.maps.slice()) {
      map.leave();
      if (map.enabledInHierarchy) waitingMaps.add(map);
    }
    this.world.dispose();
  }
}
