// The agents, crowds and maps of one world, and the frame that keeps their nodes and the simulation in step.
import type { JsonAsset, Node } from 'cc';
import type { AgentId, BrainId, MapId, Runtime, World } from '../../../api.js';
import { Body } from './body.js';
import { MiniwitsEvent } from '../../choices.js';
import { Columns } from './columns.js';
import type { Library } from '../../library.js';
import { report, waitingAgents, waitingCrowds, waitingMaps, worldNodeOf } from '../../members.js';
import { agentFor, type MiniwitsAgent } from '../../MiniwitsAgent.js';
import type { MiniwitsCrowd } from '../../MiniwitsCrowd.js';
import type { MiniwitsMap } from '../../MiniwitsMap.js';
import type { SceneStats } from '../../MiniwitsWorld.js';
import type * as CorePart from '../core.js';
import type { Space } from './space.js';

/** Positions in `Roster.times`. */
const SYNC = 0;
const DRAW = 1;

export class Roster {
  /** Those that have left stay until the next frame, so that a listener may remove any of them at any time. */
  readonly bodies: Body[] = [];
  readonly maps: MiniwitsMap[] = [];
  /** Replaced and not changed, so that a listener may remove one at any time. */
  crowds: MiniwitsCrowd[] = [];
  private readonly agents = new Map<AgentId, MiniwitsAgent>();
  private readonly brains = new Map<JsonAsset, BrainId>();
  private readonly columns = new Columns();
  private readonly stopwatch: CorePart.Stopwatch;
  private readonly times = new Float64Array(2);
  private readonly figures = { syncMs: 0, drawMs: 0 };

  constructor(
    readonly library: Library,
    readonly runtime: Runtime,
    readonly world: World,
    readonly space: Space,
  ) {
    this.stopwatch = new (library.part<typeof CorePart>('core').Stopwatch)();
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

  stats(): SceneStats {
    this.figures.syncMs = this.times[SYNC];
    return Object.assign(this.figures, this.world.stats);
  }

  /** The map that an agent or a crowd walks on. */
  mapFor({ map, ignoresWalls }: MiniwitsAgent | MiniwitsCrowd): MiniwitsMap | null {
    const chosen = map ?? this.maps[0];
    return ignoresWalls || chosen?.roster !== this ? null : chosen;
  }

  /** An agent's handle, or 0 while it is not in this world. */
  idOf(agent: MiniwitsAgent | null): AgentId {
    const body = agent?.body;
    return body?.roster === this && body.isAlive() ? body.id : 0;
  }

  targetOf(node: Node | null): AgentId {
    return node?.isValid ? this.idOf(agentFor(node)) : 0;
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
    const { bodies, world, columns, stopwatch, times } = this;
    // The call that crashed has thrown. The nodes now stand still until the next scene, which loads a new instance.
    if (this.runtime.crashed) return;
    times[SYNC] = 0;
    // Crowds are drawn after the tick, so what is reported is their last frame.
    this.figures.drawMs = times[DRAW];
    times[DRAW] = 0;
    this.space.expire();
    const hasMaps = waitingMaps.size === 0 || this.admitMaps();
    if (hasMaps && waitingAgents.size > 0) this.admitAgents();
    if (hasMaps && waitingCrowds.size > 0) this.admitCrowds();

    stopwatch.start();
    this.readNodes();
    for (const { crowd } of this.crowds) crowd?.read();
    stopwatch.lap(times, SYNC);

    world.tick(dt);

    stopwatch.start();
    if (bodies.length > 0) columns.copy(world.view);
    for (let at = 0; at < bodies.length; at++) bodies[at].write(columns);
    stopwatch.lap(times, SYNC);
  }

  private readNodes(): void {
    const { bodies } = this;
    const { view } = this.world;
    const { now } = this.space;
    const firstMap = this.maps[0]?.id ?? 0;
    let { ids } = view;
    let kept = 0;
    for (let at = 0; at < bodies.length; at++) {
      const body = bodies[at];
      if (!body.isUntouched(ids, now, firstMap)) {
        if (body.isAlive()) body.read();
        ids = view.ids;
        if (body.id === 0) continue;
      }
      bodies[kept++] = body;
    }
    bodies.length = kept;
  }

  timeDrawing(painter: { draw(): void }): void {
    this.stopwatch.start();
    painter.draw();
    this.stopwatch.lap(this.times, DRAW);
  }

  /** Returns false while one is loading its baker. Later ones wait too, since the first is the agents' default. */
  private admitMaps(): boolean {
    let isReady = true;
    waitingMaps.forEach((map) => {
      if (worldNodeOf(map.node) !== this.space.root || !(isReady &&= map.prepare(this.library))) return;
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

  private admitCrowds(): void {
    waitingCrowds.forEach((crowd) => {
      if (worldNodeOf(crowd.node) !== this.space.root) return;
      waitingCrowds.delete(crowd);
      try {
        crowd.join(this);
      } catch (problem) {
        report(crowd, problem);
      }
    });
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
    for (const crowd of this.crowds) {
      crowd.leave();
      if (crowd.enabledInHierarchy) waitingCrowds.add(crowd);
    }
    for (const map of this.maps.slice()) {
      map.leave();
      if (map.enabledInHierarchy) waitingMaps.add(map);
    }
    this.world.dispose();
  }
}
