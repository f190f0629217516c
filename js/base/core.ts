// One wasm instance: its exports, views of its memory, and the strings that it has been given.
import { MiniwitsError } from './errors.js';
import { Registers } from '../generated/enums.js';

/** Every export but those of `Plumbing` takes a world's handle, and returns a `Status`. */
export type Export = (handle: number) => number;

/** src/abi/instance.rs has these. */
interface Plumbing {
  memory: { buffer: ArrayBuffer };
  initialize(): number;
  panic_unit(position: number): number;
  reserve_list(register: number, bytes: number): number;
  keep_string(number: number): void;
}

/** Beyond this many, the names kept in wasm are forgotten. */
const KEPT_NAMES = 4096;

export class Core {
  /** A preset leaves out those that it has no code for. */
  readonly exports: Record<string, Export | undefined>;
  /** The arguments of the next call. Like all the views, it is replaced when memory grows. */
  registers!: Float64Array;
  /** The result of the last call. */
  results!: Float64Array;
  buffer!: ArrayBuffer;
  words!: Int32Array;
  /** What `take.viewWords` last gave. */
  lastView: Int32Array | undefined;
  floats!: Float32Array;
  doubles!: Float64Array;
  /** The number by which the core knows each name. */
  readonly names = new Map<string, number>();
  /** How many of its worlds are in the middle of calling the game. */
  deliveries = 0;
  /** What every call throws after a trap. */
  crash: MiniwitsError | undefined = undefined;

  private readonly plumbing: Plumbing;
  private readonly registersAddress: number;
  private readonly resultsAddress: number;

  constructor(exports: object) {
    // A copy, since engines are slow to read from an instance's own object.
    this.exports = Object.assign({}, exports) as Core['exports'];
    this.plumbing = exports as Plumbing;
    this.registersAddress = this.plumbing.initialize();
    this.resultsAddress = new Float64Array(this.plumbing.memory.buffer, this.registersAddress, 1)[0];
    this.renewViews();
  }

  renewViews(): void {
    const { buffer } = this.plumbing.memory;
    // Some hosts do not empty the old buffer when memory grows, so only its identity tells.
    if (buffer === this.buffer) return;
    this.buffer = buffer;
    this.registers = new Float64Array(buffer, this.registersAddress, Registers.Count);
    this.results = new Float64Array(buffer, this.resultsAddress, Registers.Count);
    this.words = new Int32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
  }

  /** Marks the instance as crashed, and returns the error to throw. */
  fail(trap: unknown): MiniwitsError {
    let panic = '';
    try {
      for (let unit; (unit = this.plumbing.panic_unit(panic.length)) !== 0;) panic += String.fromCharCode(unit);
    } catch {
      // A trap does not unwind the stack, so after an overflow this call can trap too.
      panic = 'its message was lost';
    }
    const reason = panic === '' ? 'it has probably run out of memory' : panic;
    const message = `this miniwits instance has crashed, and a new load() is needed (${reason})`;
    return (this.crash = new MiniwitsError('crashed', message, trap));
  }

  /** Throws if the instance has crashed. Reads that bypass the exports call this. */
  requireAlive(): void {
    if (this.crash !== undefined) throw this.crash;
  }

  /** Makes a register stand for a list of this many bytes, and returns their address. */
  reserveList(register: number, bytes: number): number {
    return this.guard(this.plumbing.reserve_list, register, bytes) >>> 0;
  }

  /** Has the core keep `text` under a number. */
  keepString(number: number, text: string): void {
    const address = this.reserveList(Registers.Text, 2 * text.length);
    const units = new Uint16Array(this.buffer, address, text.length);
    for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
    this.guard(this.plumbing.keep_string, number, 0);
  }

  private guard<Result>(run: (a: number, b: number) => Result, a: number, b: number): Result {
    this.requireAlive();
    try {
      const result = run(a, b);
      this.renewViews();
      return result;
    } catch (trap) {
      throw this.fail(trap);
    }
  }

  /** Call only where no name's number is in a register. */
  trimNames(): void {
    if (this.names.size > KEPT_NAMES) this.names.clear();
  }
}
