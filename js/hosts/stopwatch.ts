// Measures short times with the best clock that the host has, whatever its unit.
import { miniGameTimer, standardTimer, type Timer } from './globals.js';

/** How long a mini-game's clock is compared with the date before its unit is decided. */
const CALIBRATION_MS = 8;
/** Over a longer time the phone may have slept, which stops its clock and not the date. */
const LONGEST_CALIBRATION_MS = 1000;
const LAST = 0;
const MS_PER_UNIT = 1;

export class Stopwatch {
  private timer = standardTimer();
  /** In a typed array, because engines may allocate for a double anywhere else. */
  private readonly state = Float64Array.of(0, 1);
  private candidate = miniGameTimer();
  private candidateStart = this.candidate?.now() ?? 0;
  private dateStart = Date.now();

  start(): void {
    if (this.candidate !== undefined) this.calibrate(this.candidate);
    this.state[LAST] = this.timer.now();
  }

  /** Adds the milliseconds since the start, or since the last lap, to `totals[index]`. */
  lap(totals: Float64Array, index: number): void {
    const now = this.timer.now();
    if (now > this.state[LAST]) totals[index] += (now - this.state[LAST]) * this.state[MS_PER_UNIT];
    this.state[LAST] = now;
  }

  private calibrate(candidate: Timer): void {
    const milliseconds = Date.now() - this.dateStart;
    if (milliseconds >= 0 && milliseconds < CALIBRATION_MS) return;
    const unitsPerMs = (candidate.now() - this.candidateStart) / milliseconds;
    const isMicroseconds = unitsPerMs > 30;
    if (milliseconds < 0 || (milliseconds > LONGEST_CALIBRATION_MS && !isMicroseconds)) {
      this.candidateStart = candidate.now();
      this.dateStart = Date.now();
      return;
    }
    this.candidate = undefined;
    // A clock that stands still is worse than the one in use.
    if (!(unitsPerMs > 0)) return;
    this.timer = candidate;
    this.state[MS_PER_UNIT] = isMicroseconds ? 0.001 : 1;
  }
}
