import { _decorator, Component, Enum, type JsonAsset } from 'cc';
import { MiniwitsError, type AgentId, type BrainId, type Runtime, type Stats, type World } from '../api.js';
import { MiniwitsPlane } from './choices.js';
import { loadLibrary, type Library } from './library.js';
import { loadMiniwits } from './load.js';
import * as members from './members.js';
import { report, worldNodes } from './members.js';
import { agentFor, type MiniwitsAgent } from './MiniwitsAgent.js';
import type * as ScenePart from './parts/scene.js';

const { ccclass, disallowMultiple, executionOrder, menu, property } = _decorator;

/** The wait before loading again doubles from one second up to this many. */
const LONGEST_WAIT = 16;

/** What the last frame cost: the world's own statistics, and the components' time, which is outside the budget. */
export interface SceneStats extends Stats {
  /** Keeping the nodes of MiniwitsAgents in step. */
  readonly syncMs: number;
  /** Filling the batches of MiniwitsCrowds. */
  readonly drawMs: number;
}

/**
 * Loads the wasm, and runs a world whose coordinates are those of this node's children. It ticks after every `update`,
 * tween and animation, and before physics and other components' `lateUpdate`. So it pauses when the director does.
 */
@ccclass('MiniwitsWorld')
@menu('Miniwits/World')
@disallowMultiple
@executionOrder(-100)
export class MiniwitsWorld extends Component {
  @property({ type: Enum(MiniwitsPlane), tooltip: 'XY for 2D, XZ for 3D. 2D 游戏选 XY，3D 游戏选 XZ。' })
  plane = MiniwitsPlane.XY;

  @property({ min: 0, step: 1, tooltip: "Seeds the agents' random choices. 随机种子。" })
  seed = 0;

  @property({ min: 1, max: 1000, step: 1, tooltip: 'Simulation steps a second. 每秒模拟的步数。' })
  stepHz = 60;

  @property({ min: 0.1, tooltip: 'The milliseconds that AI may take in a frame. AI 每帧可用的毫秒数。' })
  budgetMs = 2;

  /** @internal */
  roster: ScenePart.Roster | null = null;
  private jobs: ((world: World) => void)[] = [];
  private failures = 0;
  private secondsToRetry = Infinity;

  /** The library's world, with its whole API. It is null until the wasm has loaded. */
  get world(): World | null {
    return this.roster?.world ?? null;
  }

  /** Null until the wasm has loaded. Each read fills in the same object. */
  get stats(): SceneStats | null {
    return this.roster?.stats() ?? null;
  }

  /** Runs `job` once there is a world, and before any agent joins it: the time to define actions and conditions. */
  whenReady(job: (world: World) => void): void {
    if (this.roster === null) this.jobs.push(job);
    else job(this.roster.world);
  }

  /** The component of an agent that a handler or a query has named, if it has one. */
  agentOf(id: AgentId): MiniwitsAgent | null {
    return this.roster?.agentOf(id) ?? null;
  }

  /** An asset's brain, which is compiled once. */
  brainOf(asset: JsonAsset): BrainId {
    if (this.roster === null) throw new MiniwitsError('busy', 'the wasm is still loading: call brainOf in whenReady');
    return this.roster.brainOf(asset);
  }

  protected override onLoad(): void {
    worldNodes.push(this.node);
    this.startLoading();
  }

  private startLoading(): void {
    this.secondsToRetry = Infinity;
    Promise.all([loadMiniwits(), loadLibrary()])
      .then((loaded) => this.isValid && this.open(loaded[0], loaded[1]))
      .catch((problem) => {
        if (!this.isValid) return;
        if (this.failures === 0) report(this, problem);
        // A phone's network comes and goes.
        if (problem?.code === 'load-failed') this.secondsToRetry = Math.min(2 ** this.failures, LONGEST_WAIT);
        this.failures++;
      });
  }

  private open(runtime: Runtime, library: Library): void {
    const { Roster, Space } = library.part<typeof ScenePart>('scene', Object.assign({ agentFor }, members));
    const world = runtime.createWorld({ seed: this.seed, stepHz: this.stepHz, budgetMs: this.budgetMs });
    this.roster = new Roster(library, runtime, world, new Space(this.node, this.plane));
    for (const job of this.jobs.splice(0)) {
      try {
        job(world);
      } catch (problem) {
        report(this, problem);
      }
    }
  }

  protected override lateUpdate(dt: number): void {
    if (this.roster !== null) this.roster.tick(dt);
    else if ((this.secondsToRetry -= dt) <= 0) this.startLoading();
  }

  protected override onDestroy(): void {
    worldNodes.splice(worldNodes.indexOf(this.node), 1);
    this.roster?.close();
    this.roster = null;
  }
}
