// Running a world: frames, steps, statistics and its end.
import * as check from '../../base/check.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import { runSteps } from '../frame.js';
import type { Stats } from '../stats.js';

/** Frames and steps, their statistics, and the end of a world. */
export class Stepping extends Topic {
  /** Runs as many steps as a frame of `dt` seconds calls for. A frame counts for a tenth of a second at most. */
  tick(dt: number): void {
    const { bridge } = this;
    bridge.requireSteppable();
    runSteps(bridge, calls.stepsFor(bridge, dt), true);
  }

  /** Runs exactly `count` steps, even while paused. Each has the whole budget. */
  step(count = 1): void {
    this.bridge.requireSteppable();
    runSteps(this.bridge, check.count('count', count), false);
  }

  get stepCount(): number {
    return calls.countSteps(this.bridge);
  }

  /** Steps a second, as the world was made with. */
  get stepHz(): number {
    this.bridge.requireOpen();
    return this.bridge.settings.stepHz;
  }

  /** The seconds that its steps add up to, which brains read as `time`. */
  get time(): number {
    return this.stepCount / this.stepHz;
  }

  /** How far the last frame is between two steps, from 0 to 1. */
  get interpolation(): number {
    return calls.interpolation(this.bridge);
  }

  /** While true, `tick` does nothing. */
  get paused(): boolean {
    return calls.isPaused(this.bridge);
  }

  set paused(paused: boolean) {
    calls.setPaused(this.bridge, paused);
  }

  /** What each frame's seconds are multiplied by, from 0 to 100. */
  get timeScale(): number {
    return calls.timeScale(this.bridge);
  }

  set timeScale(scale: number) {
    calls.setTimeScale(this.bridge, scale);
  }

  /** What the last `tick` or `step` did. Each read fills in the same object. */
  get stats(): Stats {
    return this.bridge.tally.read();
  }

  /** A digest of the simulation. It is equal on two devices for as long as they are in step. */
  hash(): number {
    this.bridge.requireIdle();
    return calls.hashWorld(this.bridge);
  }

  /** Aborts the running actions and frees the world's memory. A second call does nothing. It may follow a crash. */
  dispose(): void {
    const { bridge } = this;
    if (bridge.isDisposed) return;
    if (bridge.core.crash === undefined) {
      bridge.requireIdle();
      bridge.handlers.observer?.beforeDispose();
      // A preset without brains has no actions to abort.
      if (bridge.core.exports.stop_brains !== undefined) calls.stopBrains(bridge);
      bridge.deliverMail();
      calls.disposeWorld(bridge.services.runtime, bridge.handle);
    }
    bridge.cancelPromises(true);
    bridge.isDisposed = bridge.haveColumnsMoved = true;
  }
}
