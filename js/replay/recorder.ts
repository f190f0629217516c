// Records a world by standing between the game and the world's inputs, and by witnessing its steps and its mail.
import type { World } from '../api.js';
import * as check from '../base/check.js';
import { MiniwitsError } from '../base/errors.js';
import { identifyRun } from '../generated/calls.js';
import { SLOT_MASK } from '../generated/enums.js';
import type { Witness } from '../world/witness.js';
import { bytesOf } from './bytes.js';
import { writeRecording, type Segment } from './file.js';
import { INPUTS } from './inputs.js';
import { internalsOf, isCrash, methodsOf, type Internals, type Method } from './internals.js';
import { MAX_CONTENT_BYTES, MAX_LOG_BYTES } from './limits.js';
import { MAX_ARGUMENTS } from './log.js';
import { isPrimitive, spy, type Spied } from './spy.js';
import { Tape } from './tape.js';
import type { Recorder, RecordOptions } from './types.js';

/** To restore a snapshot that is at most this old is a rollback, and the steps since then never happened. */
const ROLLBACK_SECONDS = 2;
const DEFINE_ACTION = INPUTS.indexOf('defineAction');
const FINISH_ACTION = INPUTS.indexOf('finishAction');

/** Starts to record. The recording opens with the world as it is at its next step. */
export function record(world: World, options?: RecordOptions): Recorder {
  const given = check.options('options', options, ['lastSeconds', 'keyframeSeconds', 'hashSeconds', 'maxBytes']);
  const read = (name: keyof RecordOptions, usual: number, most = Infinity): number => {
    const value = given[name] === undefined ? usual : check.number(name, given[name]);
    return value >= 0 && value <= most
      ? value
      : check.refuse(name, most < Infinity ? `from 0 to ${most}` : '0 or more', value);
  };
  const lastSeconds = read('lastSeconds', Infinity);
  const session = new Session(world, {
    lastSeconds,
    keyframeSeconds: read('keyframeSeconds', Math.min(10, lastSeconds / 2)),
    hashSeconds: read('hashSeconds', 0.25),
    maxBytes: read('maxBytes', 64e6, MAX_CONTENT_BYTES / 2),
  });
  return {
    get bytes() {
      return session.tape.bytes;
    },
    save: () => writeRecording({ methods: INPUTS, segments: session.readSegments() }),
    stop: () => session.stop(),
  };
}

/** A call of the game's that has not returned yet. */
interface OpenCall {
  readonly method: number;
  readonly args: readonly unknown[];
}

class Session implements Witness {
  readonly standsIn = false;
  readonly tape: Tape;
  private readonly inner: Internals;
  private readonly undo: (() => void)[] = [];
  private readonly takeSnapshot: () => Uint8Array;
  private stepHz = 0;
  private isStopped = false;
  private isStepping = false;
  /** The call from outside any handler, and the one from inside. */
  private readonly calls: (OpenCall | undefined)[] = [undefined, undefined];

  constructor(
    private readonly world: World,
    private readonly options: Required<RecordOptions>,
  ) {
    this.inner = internalsOf(world);
    this.inner.requireOpen();
    if (this.inner.handlers.witness)
      throw new MiniwitsError('busy', 'this world is already being recorded or replayed');
    this.inner.handlers.witness = this;
    this.tape = new Tape(options.maxBytes);
    this.takeSnapshot = world.snapshot.bind(world);

    INPUTS.forEach((name, method) => this.wrap(name, (real, args) => this.input(method, real, args)));
    this.wrap('snapshot', (real, args) => {
      const snapshot = real.apply(world, args) as Uint8Array;
      if (!this.tape.isOpen) this.addKeyframe(snapshot);
      this.tape.mark(snapshot);
      return snapshot;
    });
    this.wrap('restore', (real, args) => {
      real.apply(world, args);
      this.stepHz = world.stepHz;
      this.tape.rewind(bytesOf('snapshot', args[0] as Uint8Array), this.tape.step - this.stepsIn(ROLLBACK_SECONDS));
    });
    this.wrap('dispose', (real) => {
      if (!this.inner.handlers.isDelivering) this.stop();
      real.call(world);
    });
  }

  /** Hides one of the world's methods behind a property of its own. */
  private wrap(name: string, run: (real: Method, args: unknown[]) => unknown): void {
    const methods = methodsOf(this.world);
    const real = methods[name];
    const wasOwn = Object.prototype.hasOwnProperty.call(methods, name);
    const wrapper: Method = (...args) => (this.isStopped ? real.apply(methods, args) : run(real, args));
    methods[name] = wrapper;
    this.undo.push(() => {
      if (methods[name] !== wrapper) return;
      if (wasOwn) methods[name] = real;
      else Reflect.deleteProperty(methods, name);
    });
  }

  private input(method: number, real: Method, given: unknown[]): unknown {
    const level = +this.inner.handlers.isDelivering;
    // An input that calls another is noted once.
    if (this.calls[level] || !this.tape.isOpen) return real.apply(this.world, given);

    given.length = Math.min(given.length, MAX_ARGUMENTS);
    const call = { method, args: given.every(isPrimitive) ? given : watch(method, given) };
    let result: unknown;
    this.calls[level] = call;
    try {
      result = real.apply(this.world, given);
    } catch (error) {
      // A refused call changes nothing, so it is left out.
      if (isCrash(error)) this.noteCrash(level, call);
      throw error;
    } finally {
      this.calls[level] = undefined;
    }
    if (method !== FINISH_ACTION || this.nameRunByIndex(given))
      this.note(level, call, typeof result === 'object' ? undefined : result);
    return result;
  }

  /** Run ids differ after each restore, but their indexes do not. Returns false for a stale id, which does nothing. */
  private nameRunByIndex(args: unknown[]): boolean {
    const run = args[0] as number;
    args[0] = run & SLOT_MASK;
    return run !== 0 && identifyRun(this.inner, run & SLOT_MASK) === run;
  }

  private note(level: number, { method, args }: OpenCall, result: unknown): void {
    const { tape } = this;
    if (!tape.isOpen) return;
    if (level === 0) tape.log.call(method, args, result);
    else tape.log.innerCall(method, args, result);
    if (tape.log.hasOverflowed) tape.close();
  }

  /** The recording ends with the call that crashed, so that its replay crashes too. */
  private noteCrash(level: number, call: OpenCall): void {
    if (level === 1) this.note(level, call, undefined);
    this.stop();
  }

  beforeStep(quota: Float64Array): void {
    const { tape } = this;
    if (!tape.isOpen) this.addKeyframe();
    // Without a limit in milliseconds, the prices mean nothing.
    if (!(quota[0] < Infinity)) quota.fill(Infinity, 0, 1).fill(1, 1);
    tape.log.takeQuota(quota);
    this.isStepping = true;
  }

  afterMessage(topic: number, agent: number, answer: number): number {
    if (this.tape.isOpen) this.tape.log.message(topic, agent, answer);
    return answer;
  }

  afterStep(): void {
    const { tape, options } = this;
    this.isStepping = false;
    if (!tape.isOpen) return;
    tape.log.step();
    if (tape.log.hasOverflowed) return tape.close();
    tape.step++;
    const isDue = tape.step - tape.last.start >= this.stepsIn(options.keyframeSeconds);
    if (isDue || tape.log.length > Math.min(MAX_LOG_BYTES / 2, options.maxBytes / 4)) this.addKeyframe();
    else if (tape.step % this.stepsIn(options.hashSeconds) === 0) tape.log.hash(this.world.hash());
    tape.forgetUpTo(tape.step - this.stepsIn(options.lastSeconds));
  }

  private stepsIn(seconds: number): number {
    return Math.max(Math.round(seconds * this.stepHz), 1);
  }

  private addKeyframe(snapshot = this.takeSnapshot()): void {
    this.stepHz = this.world.stepHz;
    this.tape.addKeyframe(snapshot, this.world.hash(), this.world.stepCount);
  }

  /** The tape up to this moment, which may be in the middle of a step or a call. */
  readSegments(): readonly Segment[] {
    const { tape } = this;
    const isIdle = !this.isStopped && !this.inner.handlers.isDelivering && this.isAlive();
    if (isIdle && !tape.isOpen) this.addKeyframe();
    if (tape.segments.length === 0) throw new MiniwitsError('busy', 'nothing has been recorded yet');
    if (!tape.isOpen) return tape.segments;
    const call = this.calls[0];
    const log = tape.log.readEnded(() => {
      if (isIdle) tape.log.hash(this.world.hash());
      else if (call) tape.log.call(call.method, call.args, undefined);
      else if (this.isStepping) tape.log.step();
    });
    return tape.segments.slice(0, -1).concat({ ...tape.last, log });
  }

  private isAlive(): boolean {
    return !this.inner.isDisposed && this.inner.core.crash === undefined;
  }

  stop(): void {
    if (this.isStopped) return;
    const { tape } = this;
    if (tape.segments.length > 0 || (!this.inner.handlers.isDelivering && this.isAlive())) {
      const segments = this.readSegments();
      tape.close();
      tape.last.log = segments[segments.length - 1].log;
    }
    this.isStopped = true;
    this.inner.handlers.witness = undefined;
    for (const undo of this.undo) undo();
  }
}

/** Puts decoys in place of the arguments, and returns the copies that reading them fills. */
function watch(method: number, args: unknown[]): unknown[] {
  const met = new Map<unknown, Spied>();
  // The world keeps an action, so it must get the real one. All that matters is which functions that has.
  if (method === DEFINE_ACTION) {
    const { start, canStart, update } = (args[1] ?? {}) as Record<string, unknown>;
    const copyOf = (value: unknown): unknown => spy(value, met).copy;
    return [copyOf(args[0]), { start: copyOf(start), canStart: copyOf(canStart), update: copyOf(update) }];
  }
  return args.map((value, at) => {
    const { decoy, copy } = spy(value, met);
    args[at] = decoy;
    return copy;
  });
}
