// The face of the core's player. It follows the player's cues through the world's own methods, so that listeners, the
// view and the debugger see a replay as they would a game.
import type { Runtime, World } from '../api.js';
import * as check from '../base/check.js';
import { MiniwitsError } from '../base/errors.js';
import * as take from '../base/take.js';
import * as calls from '../generated/calls.js';
import type { Bridge } from '../world/bridge.js';
import type { Observer } from '../world/observer.js';
import { bridgeOf } from './bridge.js';
import { bytesOf } from './bytes.js';
import { diffWorlds } from './diff.js';
import { unpack } from './file.js';
import { makeCall, type MethodCall } from './format-1/calls.js';
import { convertFormat1 } from './format-1/convert.js';
import type { Difference, Divergence, Replay } from './types.js';

/** Reads a file that a recorder saved. The replay stands at its first step. */
export function loadReplay(runtime: Runtime, bytes: Uint8Array | ArrayBuffer): Replay {
  if (typeof runtime?.restoreWorld !== 'function') check.refuse('runtime', 'what load() gave', runtime);
  const file = unpack(bytesOf('bytes', bytes));
  const { content, methodCalls } = file.version === 1 ? convertFormat1(file.content) : { ...file, methodCalls: [] };
  const world = runtime.createWorld();
  try {
    return new Player(runtime, world, content, methodCalls);
  } catch (error) {
    world.dispose();
    throw error;
  }
}

class Player implements Replay, Observer {
  readonly standsIn = true;
  readonly firstStep: number;
  readonly lastStep: number;
  readonly keyframes: readonly number[];
  readonly isSameVersion: boolean;
  step = 0;
  divergence: Divergence | null = null;

  private readonly bridge: Bridge;
  /** How the world differed from each keyframe that has had to correct it, as far as that is of interest. */
  private readonly differences: (Difference | null)[] = [];

  constructor(
    private readonly runtime: Runtime,
    readonly world: World,
    content: Uint8Array,
    private readonly methodCalls: readonly MethodCall[],
  ) {
    this.bridge = bridgeOf(world);
    const overview = calls.startPlaying(this.bridge, content);
    this.firstStep = overview.firstStep;
    this.lastStep = overview.lastStep;
    this.keyframes = overview.keyframes;
    this.isSameVersion = overview.isSameVersion;
    this.bridge.handlers.observer = this;
    this.followCues();
  }

  advance(): boolean {
    this.requireIdle();
    if (this.step === this.lastStep) return false;
    calls.aimPlayer(this.bridge, this.step + 1, false);
    this.followCues();
    return true;
  }

  seek(step: number): void {
    this.requireIdle();
    if (typeof step !== 'number' || Number.isNaN(step))
      check.refuse('step', `a whole number from ${this.firstStep} to ${this.lastStep}`, step);
    calls.aimPlayer(this.bridge, step, true);
    this.followCues();
  }

  dispose(): void {
    this.world.dispose();
  }

  private requireIdle(): void {
    this.bridge.requireOpen();
    if (this.bridge.core.deliveries > 0) throw new MiniwitsError('busy', 'a listener cannot advance or seek a replay');
  }

  private followCues(): void {
    const { bridge, world } = this;
    for (let isDone = false; !isDone;) {
      const { kind, number, step } = calls.nextCue(bridge);
      this.step = step;
      bridge.columns.staleReads = 0;
      if (kind === 'done') isDone = true;
      else if (kind === 'step') this.attempt('the step', () => world.step());
      else if (kind === 'mail') bridge.handlers.deliver();
      else if (kind === 'call') this.call(number);
      else this.restore(number, kind === 'correct');
    }
    const found = calls.findDivergence(bridge);
    if (!found) return;
    const { step, agreedStep, message, nextKeyframe } = found;
    this.divergence = { step, agreedStep, message, difference: this.differences[nextKeyframe] ?? null };
  }

  private restore(number: number, isCorrection: boolean): void {
    const keyframe = take.bytes(this.bridge.core, calls.copyKeyframe(this.bridge, number));
    if (isCorrection && number <= (calls.findDivergence(this.bridge)?.nextKeyframe ?? number))
      this.differences[number] = diffWorlds(this.runtime, keyframe, this.world);
    this.world.restore(keyframe);
  }

  private call(number: number): void {
    const call: MethodCall | undefined = this.methodCalls[number];
    this.attempt(call?.method ?? '', () => makeCall(this.world, call));
  }

  /** `run` may return a problem. */
  private attempt(what: string, run: () => unknown): void {
    let problem: unknown;
    try {
      problem = run();
    } catch (error) {
      this.bridge.core.requireAlive();
      problem = `${what} is now refused (${(error as Error).message})`;
    }
    if (typeof problem === 'string') calls.reportDivergence(this.bridge, problem);
  }

  beforeMessage(): void {}

  afterMessage(position: number): number {
    for (;;) {
      const { kind, number } = calls.playMessage(this.bridge, position);
      if (kind === 'done') return number;
      this.call(number);
    }
  }

  beforeDispose(): void {}
}
