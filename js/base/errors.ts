import type { ErrorCode as CoreErrorCode } from '../generated/enums.js';

/** The kind of a {@link MiniwitsError}. docs/reference/limits.md says what each means. */
export type ErrorCode =
  | CoreErrorCode
  | 'crashed'
  | 'disposed'
  | 'handler-failed'
  | 'invalid-file'
  | 'load-failed'
  | 'missing-handler'
  | 'no-wasm';

/** Why a call was refused. A refused call changes nothing. */
export class MiniwitsError extends Error {
  /** One of the {@link ErrorCode}s. Later versions may add more. */
  readonly code: string;
  /** What a handler or the host threw, if that was the reason. */
  readonly cause: unknown;

  constructor(code: ErrorCode, message: string, cause?: unknown) {
    super(cause === undefined ? message : `${message}: ${messageOf(cause)}`);
    // Compiling to ES5, as some game builds do, would otherwise break instanceof.
    Object.setPrototypeOf(this, MiniwitsError.prototype);
    this.name = 'MiniwitsError';
    this.code = code;
    this.cause = cause;
  }
}

function messageOf(thrown: unknown): string {
  if (typeof thrown !== 'object' || thrown === null) return String(thrown);
  // WeChat rejects with plain objects that have errMsg.
  const { message, errMsg } = thrown as { message?: unknown; errMsg?: unknown };
  const text = message ?? errMsg;
  return typeof text === 'string' ? text : Object.prototype.toString.call(thrown);
}

/** @internal */
export function needsPreset(what: string, preset: string): MiniwitsError {
  return new MiniwitsError('not-in-preset', `${what} is not in this preset of miniwits: use the "${preset}" preset`);
}
