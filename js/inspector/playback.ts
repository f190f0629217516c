// Plays a replay in real time, and its timeline.
import type { Replay } from '../replay/index.js';
import type { Transport } from '../session/session.js';
import { html, iconButton, show } from './dom.js';
import type { LoggedSession } from './logged-session.js';
import type { Context } from './pane.js';

/** As in `tick`, a long frame is not made up for. */
const LONGEST_FRAME = 0.1;

/** @internal */
export class Playback implements Transport {
  private isPaused = true;
  private owed = 0;

  constructor(readonly replay: Replay) {}

  get paused(): boolean {
    return this.isPaused;
  }

  set paused(paused: boolean) {
    this.isPaused = paused;
    this.owed = 0;
  }

  get step(): number {
    return this.replay.step;
  }

  stepOnce(): void {
    this.replay.advance();
  }

  play(seconds: number): void {
    if (!this.isPaused) this.owed += Math.min(seconds, LONGEST_FRAME) * this.replay.world.stepHz;
    while (this.owed >= 1) {
      this.owed--;
      if (!this.replay.advance()) this.paused = true;
    }
  }

  seek(session: LoggedSession, step: number): void {
    session.log.clear();
    session.hit = undefined;
    session.ignoresBreakpoints = true;
    try {
      this.replay.seek(step);
    } finally {
      session.ignoresBreakpoints = false;
    }
  }
}

/** @internal */
export class Timeline {
  readonly element: HTMLElement;
  private readonly slider: HTMLInputElement;
  private readonly marks = html('div', 'marks');
  private readonly time = html('span', 'figure muted');
  /** Where the slider has been dragged to. A drag sends many events a frame, and a seek may take several. */
  private wanted: number | undefined;

  constructor(
    private readonly context: Context,
    private readonly playback: Playback,
  ) {
    const { words, session, refresh } = context;
    const { firstStep, lastStep } = playback.replay;
    const goTo = (step: number): void => {
      session.setPaused(true);
      this.wanted = Math.max(step, firstStep);
      refresh();
    };
    this.slider = html('input', { type: 'range', min: firstStep, max: lastStep, 'aria-label': words.timeline });
    this.slider.addEventListener('input', () => goTo(this.slider.valueAsNumber));
    const back = iconButton('back', words.back, () => goTo((this.wanted ?? playback.step) - 1));
    this.element = html('div', 'timeline', back, html('div', 'track', this.marks, this.slider), this.time);
  }

  update(): void {
    const { replay } = this.playback;
    if (this.wanted !== undefined) this.playback.seek(this.context.session, this.wanted);
    this.wanted = undefined;
    const { step, firstStep, lastStep, keyframes, divergence } = replay;
    const { stepHz } = replay.world;
    const mark = (at: number, kind: string): HTMLElement => {
      const element = html('i', kind);
      element.style.left = `${(100 * (at - firstStep)) / Math.max(lastStep - firstStep, 1)}%`;
      return element;
    };
    this.slider.value = String(step);
    show(this.marks, ...keyframes.map((at) => mark(at, '')), divergence !== null && mark(divergence.step, 'diverged'));
    show(this.time, `${((step - firstStep) / stepHz).toFixed(1)} / ${((lastStep - firstStep) / stepHz).toFixed(1)} s`);
  }
}
