// The face of the core's recorder. It reads the recording straight from memory, and so can save it after a crash.
import type { World } from '../api.js';
import * as check from '../base/check.js';
import { MiniwitsError } from '../base/errors.js';
import * as calls from '../generated/calls.js';
import type { Bridge } from '../world/bridge.js';
import type { Observer } from '../world/observer.js';
import { bridgeOf } from './bridge.js';
import { joinBytes } from './bytes.js';
import { pack } from './file.js';
import type { Recorder, RecordOptions } from './types.js';

/** The words of `Window` in src/world/recording/mod.rs. */
const enum Window {
  Message,
  Extents,
  ExtentCount,
}

/** Starts to record. The recording opens with the world as it is at its next step. */
export function record(world: World, options?: RecordOptions): Recorder {
  const bridge = bridgeOf(world);
  check.options('options', options, ['lastSeconds', 'keyframeSeconds', 'hashSeconds', 'maxBytes']);
  calls.startRecording(bridge, options ?? {});
  const recording = (bridge.handlers.observer = new Recording(bridge));
  return {
    get bytes() {
      return recording.parts().reduce((sum, part) => sum + part.length, 0);
    },
    save() {
      const content = recording.read();
      if (content.length === 0) throw new MiniwitsError('busy', 'nothing has been recorded yet');
      return pack(content);
    },
    stop: () => recording.stop(),
  };
}

class Recording implements Observer {
  readonly standsIn = false;
  private readonly window: number;
  /** The content, once it has stopped. */
  private kept: Uint8Array | undefined;

  constructor(private readonly bridge: Bridge) {
    this.window = calls.locateRecording(bridge) >>> 2;
  }

  /** Windows that hold until the next call into the core. */
  parts(): Uint8Array[] {
    if (this.kept) return [this.kept];
    const { core } = this.bridge;
    // A call that crashed may have grown the memory.
    core.renewViews();
    const { buffer, words } = core;
    const count = words[this.window + Window.ExtentCount];
    const extents = new Uint32Array(buffer, words[this.window + Window.Extents] >>> 0, 2 * count);
    return Array.from({ length: count }, (_, at) => new Uint8Array(buffer, extents[2 * at], extents[2 * at + 1]));
  }

  read(): Uint8Array {
    if (!this.kept && this.bridge.core.crash === undefined) calls.settleRecording(this.bridge);
    return this.kept ?? joinBytes(this.parts());
  }

  stop(): void {
    if (this.kept) return;
    this.kept = this.read();
    this.bridge.handlers.observer = undefined;
    if (this.bridge.core.crash === undefined) calls.stopRecording(this.bridge);
  }

  beforeMessage(position: number): void {
    this.bridge.core.words[this.window + Window.Message] = position;
  }

  afterMessage(_: number, answer: number): number {
    return answer;
  }

  beforeDispose(): void {
    this.stop();
  }
}
