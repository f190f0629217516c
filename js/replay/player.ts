// Plays a recording on a world of its own, in the game's place, and notices when that stops doing what was recorded.
import type { Runtime, World } from '../api.js';
import * as check from '../base/check.js';
import { MiniwitsError } from '../base/errors.js';
import { identifyRun } from '../generated/calls.js';
import { TOPICS } from '../generated/enums.js';
import type { Witness } from '../world/witness.js';
import { bytesOf } from './bytes.js';
import { diffWorlds } from './diff.js';
import { readRecording, type Segment } from './file.js';
import { INPUTS } from './inputs.js';
import { internalsOf, isCrash, methodsOf, type Internals } from './internals.js';
import { LogReader, usualAnswer, type Call, type Entry, type Message } from './log.js';
import { findSection, isSameBytes, joinPieces } from './sections.js';
import type { Divergence, Replay } from './types.js';

const SIMULATION_SECTION = 128;
/** How many recorded messages are searched for one that has moved. */
const LOOK_AHEAD = 256;

/** Reads a file that a recorder saved. The replay stands at its first step. */
export function loadReplay(runtime: Runtime, bytes: Uint8Array | ArrayBuffer): Replay {
  if (typeof runtime?.restoreWorld !== 'function') check.refuse('runtime', 'what load() gave', runtime);
  return new Player(runtime, bytesOf('bytes', bytes));
}

class Player implements Replay, Witness {
  readonly standsIn = true;
  readonly world: World;
  readonly firstStep: number;
  readonly lastStep: number;
  readonly keyframes: readonly number[];
  readonly isSameVersion: boolean;
  step = 0;
  divergence: Divergence | null = null;

  private readonly inner: Internals;
  private readonly methods: readonly string[];
  private readonly segments: readonly Segment[];
  private segment = 0;
  private log!: LogReader;
  private agreedStep = 0;
  /** Where the world has left the recording, until the next keyframe brings it back. */
  private drift: Divergence | null = null;
  /** False if this version hashes the same world differently. Only keyframes can be compared then. */
  private canCompareHashes = true;
  /** The recorded messages that the step or call in hand has yet to send, the next one last. */
  private waiting: Message[] = [];
  /** How many it has sent. */
  private sent = 0;

  constructor(
    private readonly runtime: Runtime,
    file: Uint8Array,
  ) {
    const { methods, segments, lastStep } = readRecording(file);
    const first = joinPieces(segments[0].pieces);
    this.methods = methods;
    this.segments = segments;
    this.firstStep = segments[0].start;
    this.lastStep = lastStep;
    this.keyframes = segments.map(({ start, isCut }, at) => Math.min(start + +(isCut && at > 0), lastStep));
    this.world = runtime.restoreWorld(first);
    this.inner = internalsOf(this.world);
    this.inner.handlers.witness = this;
    const versionOf = (snapshot: Uint8Array): Uint8Array => findSection(snapshot, SIMULATION_SECTION);
    this.isSameVersion = isSameBytes(versionOf(first), versionOf(this.world.snapshot()));
    this.begin(0, true);
    this.playRest();
  }

  advance(): boolean {
    this.requireIdle();
    if (this.step === this.lastStep) return false;
    if (this.segments[this.segment + 1]?.start === this.step) this.restore(this.segment + 1);
    this.step++;
    for (let entry; entry?.kind !== 'step';) this.play((entry = this.log.next() as Entry));
    if (this.log.isAtHash) this.play(this.log.next() as Entry);
    const next: Segment | undefined = this.segments[this.segment + 1];
    if (next?.start === this.step && !next.isCut) this.reachKeyframe(next);
    this.playRest();
    return true;
  }

  seek(step: number): void {
    this.requireIdle();
    if (!(Number.isInteger(step) && step >= this.firstStep && step <= this.lastStep))
      check.refuse('step', `a whole number from ${this.firstStep} to ${this.lastStep}`, step);
    // A cut's keyframe is what its first step starts from, and not how the step before it ended.
    let segment = this.segments.length - 1;
    while (segment > 0 && this.segments[segment].start + +this.segments[segment].isCut > step) segment--;
    if (step < this.step || segment > this.segment) {
      this.restore(segment);
      this.playRest();
    }
    while (this.step < step) this.advance();
  }

  dispose(): void {
    this.world.dispose();
  }

  private requireIdle(): void {
    this.inner.requireOpen();
    if (this.inner.core.deliveries > 0) throw new MiniwitsError('busy', 'a listener cannot advance or seek a replay');
  }

  private restore(segment: number): void {
    this.world.restore(joinPieces(this.segments[segment].pieces));
    this.begin(segment, true);
  }

  private begin(segment: number, isRestored: boolean): void {
    const { start, hash, log } = this.segments[segment];
    this.segment = segment;
    this.log = new LogReader(log, this.methods.length);
    this.step = this.agreedStep = start;
    this.drift = null;
    if (isRestored) this.canCompareHashes = this.world.hash() === hash;
  }

  /** Goes on as it is if the world agrees with the keyframe, and otherwise from the keyframe. */
  private reachKeyframe({ hash, pieces }: Segment): void {
    const agrees = this.canCompareHashes && this.drift === null && this.world.hash() === hash;
    if (agrees) return this.begin(this.segment + 1, false);
    const difference = diffWorlds(this.runtime, joinPieces(pieces), this.world);
    if (difference !== null) this.diverge('the world differs from the keyframe');
    if (this.drift !== null && this.drift.step === this.divergence?.step)
      this.divergence = { ...this.drift, difference };
    this.restore(this.segment + 1);
  }

  /** At the last step, plays the calls that came after it, so that the replay ends as the world was when saved. */
  private playRest(): void {
    if (this.step < this.lastStep) return;
    if (this.segment + 1 < this.segments.length) this.restore(this.segment + 1);
    for (let entry; (entry = this.log.next());) this.play(entry);
  }

  private play(entry: Entry): void {
    if (entry.kind === 'hash') return this.compareHash(entry.hash);
    this.waiting = entry.messages.slice().reverse();
    this.sent = 0;
    if (entry.kind === 'call') this.call(entry.call);
    else this.attempt('the step', () => this.world.step());
    const missed = this.waiting.splice(0).reverse();
    if (missed.length > 0) this.diverge(`the game was given ${describe(missed[0])}, and now is not`);
    for (const { calls } of missed) for (const call of calls) this.call(call);
  }

  private compareHash(hash: number): void {
    if (!this.canCompareHashes || this.drift !== null) return;
    if (this.world.hash() === hash) this.agreedStep = this.step;
    else this.diverge('the hash differs from the recorded one');
  }

  private call({ method, args, result }: Call): void {
    const { world, inner } = this;
    const name = this.methods[method];
    if (!INPUTS.includes(name)) return this.diverge(`the game called ${JSON.stringify(name)}, which is no input here`);
    this.attempt(name, () => {
      if (name === 'finishAction') args = [identifyRun(inner, check.count('run', args[0])), args[1]];
      const got = methodsOf(world)[name].apply(world, args as unknown[]);
      if (result !== undefined && got !== result) this.diverge(`${name} now has another result`);
    });
  }

  private attempt(what: string, run: () => void): void {
    try {
      run();
    } catch (error) {
      if (isCrash(error)) throw error;
      this.diverge(`${what} is now refused (${(error as Error).message})`);
    }
  }

  private diverge(problem: string): void {
    if (this.drift !== null) return;
    const { step, agreedStep } = this;
    this.drift = { step, agreedStep, message: `at step ${step}, ${problem}`, difference: null };
    if (this.divergence === null || step < this.divergence.step) this.divergence = this.drift;
  }

  beforeStep(quota: Float64Array): void {
    quota.set(this.log.quota);
  }

  afterMessage(topic: number, agent: number): number {
    const message = this.takeMessage(topic, agent);
    for (const call of message?.calls ?? []) this.call(call);
    return message?.answer || usualAnswer(topic);
  }

  private takeMessage(topic: number, agent: number): Message | undefined {
    const { waiting } = this;
    const isSame = (message: Message): boolean => message.topic === topic && message.agent === agent;
    if (this.drift === null) {
      const next: Message | undefined = waiting[waiting.length - 1];
      if (this.sent++ !== next?.position) return undefined;
      if (isSame(next) || next.agent === 0) return waiting.pop();
      this.diverge(`the game was given ${describe(next)}, and now is given ${describe({ topic, agent })}`);
    }
    // Once adrift, positions have shifted, and the best guess is the next message of the same kind for the same agent.
    for (let at = waiting.length - 1; at >= Math.max(waiting.length - LOOK_AHEAD, 0); at--) {
      if (isSame(waiting[at])) return waiting.splice(at, 1)[0];
    }
    return undefined;
  }

  afterStep(): void {}
}

function describe({ topic, agent }: Pick<Message, 'topic' | 'agent'>): string {
  return `"${TOPICS[topic] ?? topic}" for agent ${agent}`;
}
