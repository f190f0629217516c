// An environment round a brain's Policy node: its inputs are the observation, and its outputs are the action.
import type { AgentId, BrainDefinition, BrainId, Runtime, World } from '../../api.js';
import * as check from '../../base/check.js';
import { MiniwitsError } from '../../base/errors.js';
import { Headless } from '../headless.js';
import { clamp, finite, positive, whole } from '../numbers.js';
import { createRandom } from '../random.js';
import type { Environment, ResetOptions, ResetResult, StepResult } from './environment.js';
import { ControlledBrain, IS_FRESH } from './controlled-brain.js';
import { Box, Discrete } from './spaces.js';

/** The game in which a Policy node learns. */
export interface EnvironmentOptions {
  /** A brain with a `Policy` node, as an object or as JSON text. */
  brain: BrainDefinition | object | string;
  /** Which node, by its network's name, if there are several. */
  network?: string;
  /** An episode is truncated after this long. */
  seconds: number;
  /** The world's steps a second. The default is 60. */
  stepHz?: number;
  /** The world's steps for each action. The default follows the brain's `thinkHz`. */
  stepsPerAction?: number;
  /** Defines the actions, conditions and other networks that the brain needs, in each new world. */
  prepare?(world: World): void;
  /** Fills a new world. */
  start(setting: EpisodeSetting): Episode;
}

/** What an episode starts from. */
export interface EpisodeSetting {
  /** A new, seeded world, which puts nothing off. */
  world: World;
  /** The brain, for the one agent that learns. */
  brain: BrainId;
  /** Use this in place of `Math.random`. It follows from the seed. */
  random(): number;
  /** What `reset` was given as `options`. */
  options: Record<string, unknown>;
}

/** The game's part in one episode. */
export interface Episode {
  /** The agent that has the brain. Destroying it terminates the episode. */
  agent: AgentId;
  /** Does the game's work after each step of the world, and returns the reward for that step. */
  update(): number;
  /** Whether the task has ended. */
  isOver?(): boolean;
  /** The `info` for `reset` and `step` to return. */
  info?(): Record<string, unknown>;
}

/** Networks hold their inputs within this. */
export const MAX_INPUT = 1e9;
/** Any event makes a brain think. */
const WAKE = '_trainWake';
const KEYS = ['brain', 'network', 'seconds', 'stepHz', 'stepsPerAction', 'prepare', 'start'];

interface Play {
  headless: Headless;
  episode: Episode;
  observation: Float32Array;
  stepsLeft: number;
  /** Earned, and not yet reported. */
  reward: number;
  terminated: boolean;
  canStep: boolean;
}

export class PolicyEnvironment implements Environment {
  readonly observationSpace: Box;
  readonly actionSpace: Box | Discrete;
  private readonly controlled: ControlledBrain;
  private readonly stepsPerAction: number;
  private readonly steps: number;
  private seeds = createRandom(Math.random());
  private play: Play | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly game: EnvironmentOptions,
  ) {
    if (typeof runtime?.createWorld !== 'function') check.refuse('runtime', 'what load() gives', runtime);
    check.object('options', game);
    const {
      brain,
      network,
      seconds,
      stepHz = 60,
      stepsPerAction,
      prepare,
      start,
    } = check.options('options', game, KEYS);
    check.callback('start', start);
    if (prepare !== undefined) check.callback('prepare', prepare);
    const { inputVars, outputVars, steers, thinkHz } = (this.controlled = new ControlledBrain(brain, network));
    this.steps = Math.max(1, Math.round(positive('seconds', seconds) * positive('stepHz', stepHz)));
    this.stepsPerAction = whole(
      'stepsPerAction',
      stepsPerAction ?? clamp(Math.round(stepHz / thinkHz), 1, 1e6),
      1,
      1e6,
    );
    this.observationSpace = new Box(-MAX_INPUT, MAX_INPUT, [inputVars.length]);
    this.actionSpace = steers ? new Box(-1, 1, [2]) : new Discrete(outputVars.length);
  }

  reset(settings?: ResetOptions): ResetResult {
    const { seed, options = {} } = check.options('options', settings, ['seed', 'options']);
    if (seed !== undefined) this.seeds = createRandom(finite('seed', seed));
    this.close();
    const worldSeed = this.seeds() * 2 ** 32;
    const made: Headless[] = [];
    const createWorld = (): World => {
      const { world } = made[made.push(new Headless(this.runtime, worldSeed, this.game.stepHz)) - 1];
      this.game.prepare?.(world);
      return world;
    };
    try {
      const world = createWorld();
      const brain = this.controlled.defineIn(world, createWorld);
      const play = this.begin(made[0], this.game.start({ world, brain, random: createRandom(worldSeed), options }));
      const result = this.observe(play);
      made.shift();
      this.play = play;
      return result;
    } finally {
      for (const { world } of made) world.dispose();
    }
  }

  step(action: number | ArrayLike<number>): StepResult {
    const { actionSpace } = this;
    if (actionSpace instanceof Discrete) {
      if (!actionSpace.contains(action)) check.refuse('action', `a whole number under ${actionSpace.n}`, action);
      return this.stepWithOutputs(this.controlled.outputVars.map((_, at) => (at === action ? 1 : 0)));
    }
    if (!check.isList(action) || action.length !== 2) check.refuse('action', 'a list of 2 numbers', action);
    return this.stepWithOutputs([finite('action[0]', action[0]), finite('action[1]', action[1])]);
  }

  /** With all of a network's outputs, a node that cannot run its first choice falls back on the right one. */
  stepWithOutputs(outputs: ArrayLike<number>): StepResult {
    const { play } = this;
    if (play?.canStep !== true) throw new MiniwitsError('invalid-argument', 'no episode is under way; call reset');
    play.canStep = false;
    if (!play.terminated) {
      const { world } = play.headless;
      this.controlled.outputVars.forEach((name, at) => world.setVar(play.episode.agent, name, outputs[at]));
      const steps = Math.min(this.stepsPerAction, play.stepsLeft);
      play.stepsLeft -= steps;
      for (let step = 1; step <= steps && !play.terminated; step++) advance(play, step === 1, step === steps);
    }
    const { reward, terminated } = play;
    const truncated = play.stepsLeft === 0;
    const { observation, info } = this.observe(play);
    play.reward = 0;
    play.canStep = !terminated && !truncated;
    return { observation, reward, terminated, truncated, info };
  }

  close(): void {
    this.play?.headless.world.dispose();
    this.play = undefined;
  }

  /** Runs one step in which the brain only looks. */
  private begin(headless: Headless, episode: Episode): Play {
    check.object('what start returns', episode);
    check.callback("the episode's update", episode.update);
    const agent = check.handle("the episode's agent", episode.agent);
    try {
      headless.world.getVar(agent, IS_FRESH);
    } catch {
      check.refuse("the episode's agent", 'alive, with the brain that start is given', agent);
    }
    const observation = new Float32Array(this.controlled.inputVars.length);
    const play = { headless, episode, observation, stepsLeft: this.steps, reward: 0, terminated: false, canStep: true };
    advance(play, false, true);
    return play;
  }

  private observe({ headless: { world }, episode, observation }: Play): ResetResult {
    if (world.isAlive(episode.agent)) {
      this.controlled.inputVars.forEach((name, at) => {
        observation[at] = clamp(world.getVar(episode.agent, name) as number, -MAX_INPUT, MAX_INPUT);
      });
    }
    return { observation: observation.slice(), info: episode.info?.() ?? {} };
  }
}

/** One step of the world. To act or to observe, the brain must think in it. */
function advance(play: Play, acts: boolean, observes: boolean): void {
  const { headless, episode } = play;
  headless.world.setVar(episode.agent, IS_FRESH, acts);
  if (acts || observes) headless.world.sendEvent(episode.agent, WAKE);
  headless.world.step();
  play.reward += finite('the reward that update returns', episode.update());
  headless.throwAnyFault();
  play.terminated = !headless.world.isAlive(episode.agent) || Boolean(episode.isOver?.());
}

/**
 * An environment in which the caller stands in for the network of a brain's `Policy` node. The observation is the
 * node's `inputs`. The action is the number of a child, or for a node that steers, a velocity.
 */
export function createEnvironment(runtime: Runtime, options: EnvironmentOptions): Required<Environment> {
  return new PolicyEnvironment(runtime, options);
}
