// Someone's look at a world, in the inspector or the editor: whom they have selected, and where it pauses.
import type { AgentId, VarValue, World } from '../api.js';
import { createDebugger, type BrainPart, type Debugger } from '../debug/index.js';
import type { Breakpoints } from './breakpoints.js';

/** @internal What moves the world on: the game, or a replay. */
export interface Transport {
  paused: boolean;
  readonly step: number;
  stepOnce(): void;
}

/** @internal For a game that goes on calling `tick`, which does nothing while the world is paused. */
export function liveTransport(world: World): Transport {
  return {
    get paused() {
      return world.paused;
    },
    set paused(paused) {
      world.paused = paused;
    },
    get step() {
      return world.stepCount;
    },
    stepOnce: () => world.step(),
  };
}

/** @internal */
export type Scope = 'agent' | 'team' | 'world';

/** @internal */
export class Session {
  readonly debug: Debugger;
  /** The last breakpoint that was hit, until the world goes on. */
  hit: { agent: AgentId; label: string } | undefined;
  onBreak: (() => void) | undefined;
  ignoresBreakpoints = false;

  private agent: AgentId = 0;
  /** The selected agent's running parts at the last check, if there has been one. */
  private running: BrainPart[] | undefined;
  private readonly wasTracing: boolean;
  private hasPaused = false;
  private readonly stopBreaking: () => void;

  constructor(
    readonly world: World,
    readonly transport: Transport,
    readonly breakpoints: Breakpoints,
  ) {
    this.debug = createDebugger(world);
    this.wasTracing = this.debug.tracing;
    this.debug.tracing = true;
    this.stopBreaking = world.on('enter', (agent, state) => this.entered(agent, state));
  }

  get selected(): AgentId {
    return this.agent;
  }

  select(agent: AgentId): void {
    this.agent = agent;
    this.running = undefined;
  }

  get agents(): AgentId[] {
    return Array.from(this.world.view.ids).filter((agent) => agent !== 0);
  }

  /** Picks someone if nobody has been picked, for preference someone with a brain. */
  selectAnyone(): void {
    if (this.agent !== 0) return;
    const { agents } = this;
    this.select(agents.find((agent) => this.debug.brainOf(agent) !== null) ?? agents[0] ?? 0);
  }

  selectNeighbor(offset: 1 | -1): void {
    const { agents } = this;
    const at = Math.max(agents.indexOf(this.agent), offset < 0 ? 0 : -1);
    if (agents.length > 0) this.select(agents[(at + offset + agents.length) % agents.length]);
  }

  setPaused(paused: boolean): void {
    this.transport.paused = this.hasPaused = paused;
    this.hit = undefined;
  }

  stepOnce(): void {
    this.setPaused(true);
    this.transport.stepOnce();
  }

  /** Sets a variable of an agent, of its team or of the world. */
  setVar(scope: Scope, agent: AgentId, name: string, value: VarValue): void {
    const { world } = this;
    if (scope === 'agent') world.setVar(agent, name, value);
    else if (scope === 'team') world.setTeamVar(world.getTraits(agent).team, name, value);
    else world.setWorldVar(name, value);
  }

  /** Call it after each frame. No event says that a node has started, so this looks at the selected agent's. */
  checkNodeBreakpoints(): void {
    const { agent, breakpoints, debug, running } = this;
    const tree = breakpoints.isEmpty || !this.world.isAlive(agent) ? null : debug.brainOf(agent);
    this.running = tree === null ? undefined : debug.inspect(agent).active.map(({ part }) => tree.parts[part]);
    if (tree === null || running === undefined) return;
    const started = this.running?.find(
      (part) => part.type !== 'State' && !running.includes(part) && breakpoints.has(tree, part),
    );
    if (started !== undefined) this.breakAt(agent, started);
  }

  private entered(agent: AgentId, state: string): void {
    const { breakpoints } = this;
    if (this.ignoresBreakpoints || breakpoints.isEmpty) return;
    if (agent !== this.agent && (!breakpoints.forAnyone || (this.hit !== undefined && this.transport.paused))) return;
    const tree = this.debug.brainOf(agent);
    const part = tree?.parts.find(
      (each) => each.type === 'State' && each.name === state && breakpoints.has(tree, each),
    );
    if (part !== undefined) this.breakAt(agent, part);
  }

  private breakAt(agent: AgentId, { label }: BrainPart): void {
    this.setPaused(true);
    if (agent !== this.agent) this.select(agent);
    this.hit = { agent, label };
    this.onBreak?.();
  }

  /** Leaves the world as it was found. */
  end(): void {
    this.stopBreaking();
    this.debug.tracing = this.wasTracing;
    if (this.hasPaused) this.transport.paused = false;
  }
}
